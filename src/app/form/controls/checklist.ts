import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { live } from 'lit/directives/live.js';
import { isObject, type Json, type JsonObject } from '../../../expression/json.js';
import { ITEM_RESULT_NAMES } from '../../../messages/en/controls.js';
import { t } from '../../../messages/t.js';
import {
  failuresIn,
  ITEM_RESULTS,
  type ItemResult,
  isChecklistAnswer,
  itemPath,
  itemsOf,
  resultOf,
} from '../../../workflow/fields/checklist.js';
import type { Field } from '../../../workflow/fields/field.js';
import { scoreText } from '../checklist-text.js';
import { RUN_LENGTH } from '../runs.js';
import { describedBy, type FieldView, frame, labelId, renderProblem } from './frame.js';
import type { Nesting } from './repeat.js';

/** Gives each failed item an entry for its follow-up answers. An entry stays when its item passes, in case that was a slip. */
export function withFailureEntries(field: Field, held: Json): Json {
  if (!isObject(held)) return held;
  const failures = failuresIn(held);
  const entered = new Set(failures.map((failure) => failure['item']));
  const added = itemsOf(field)
    .filter(({ item }) => resultOf(held, item) === 'fail' && !entered.has(item))
    .map(({ item }) => ({ item }));
  return added.length === 0 ? held : { ...held, failures: [...failures, ...added] };
}

function withResult(field: Field, held: Json, item: string, result: ItemResult): Json {
  const results = isObject(held) && isObject(held['results']) ? held['results'] : {};
  return withFailureEntries(field, { results: { ...results, [item]: result }, failures: failuresIn(held) });
}

export function checklistControl(view: FieldView, nesting: Nesting): TemplateResult {
  const { field, value, answer, required, readonly } = view;
  const items = itemsOf(field);
  const entries = new Map(failuresIn(value).map((failure) => [failure['item'], failure]));

  function renderFollowUps(entry: JsonObject | undefined, path: string) {
    if (!entry || !field.fields?.length) return nothing;
    return html`<div class="fields follow-ups">${nesting.renderFields(field.fields, entry, `${path}.`)}</div>`;
  }

  function renderItem({ item, label }: (typeof items)[number], index: number) {
    const [id, path, result] = [`${view.id}-${index}`, itemPath(view.path, item), resultOf(value, item)];
    const { problem, formerProblem } = nesting.problemsAt(path, id);
    const choice = (each: ItemResult) => html`<label class="choice ${each}">
      <input type="radio" name=${id} .checked=${live(result === each)} ?disabled=${readonly}
        @change=${() => view.set(withResult(field, view.latest(), item, each))}>${ITEM_RESULT_NAMES[each]}
    </label>`;
    return html`<div class="check" role="group" aria-labelledby="${id}-label">
      <div class="field" data-path=${path}>
        <div><span id="${id}-label">${label}</span>${renderProblem({ id, problem, formerProblem })}</div>
        <div class="options results" role="radiogroup" aria-labelledby="${id}-label" aria-required=${required}
          aria-invalid=${problem ? 'true' : nothing} aria-describedby=${problem ? `${id}-error` : nothing}>${ITEM_RESULTS.map(choice)}</div>
      </div>
      ${result === 'fail' ? renderFollowUps(entries.get(item), path) : nothing}
    </div>`;
  }

  /** While only follow-up answers are typed, a run in which nothing failed stays as it is. */
  function renderRun(from: number) {
    const run = items.slice(from, from + RUN_LENGTH);
    const hasFailure = run.some(({ item }) => entries.has(item));
    return guard(
      [nesting.drawing, view.path, required, hasFailure ? view : isObject(value) && value['results']],
      () => html`<div class="run">${run.map((each, at) => renderItem(each, from + at))}</div>`,
    );
  }

  const runs = Array.from({ length: Math.ceil(items.length / RUN_LENGTH) }, (_, at) => renderRun(at * RUN_LENGTH));
  const scored = isChecklistAnswer(answer) ? answer : undefined;
  const done = scored ? Object.keys(scored.results).length : 0;
  return frame(
    view,
    html`<div class="checks" role="group" aria-labelledby=${labelId(view)} aria-describedby=${describedBy(view, 'mark')}>${runs}</div>
      <p class="row spread">
        <span class="help">${t('{done, number} of {total, number} checked', { done, total: items.length })}</span>
        <strong>${scored ? scoreText(scored) : nothing}</strong>
      </p>`,
    true,
  );
}
