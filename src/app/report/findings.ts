// What a report opens with: each form's score, what else it worked out, and its failures.
import { css, html, nothing, type TemplateResult } from 'lit';
import { type Finding, findingsIn, isScoreField } from '../../engine/findings.js';
import { getOwn } from '../../expression/json.js';
import { ITEM_RESULT_NAMES } from '../../messages/en/controls.js';
import { t } from '../../messages/t.js';
import type { InstanceSummary } from '../../protocol/instances.js';
import { itemsOf } from '../../workflow/fields/checklist.js';
import { keyOf, labelOf } from '../../workflow/fields/field.js';
import '../form/answers.js';
import type { Telling } from '../instance/entry-frame.js';
import type { Chronicle } from '../instance/history.js';
import { itemPathWords } from '../instance/item-words.js';
import { isOwnBallot, isSealed } from '../instance/sealed.js';
import { position } from '../instances/row.js';
import { scoreWords } from '../summary/words.js';
import { banner } from '../ui/marks.js';

type Reading = Chronicle & Pick<Telling, 'reader' | 'attachments'>;

export const findingStyles = css`
  .finding > * + *, .failures > * + * { margin-top: var(--space-3); }
  .finding + .finding { margin-top: var(--space-5); }
  .score { margin-inline-end: var(--space-2); font-size: 1.5rem; }
  .failures { padding: 0; list-style: none; }
  .failures > li { padding-inline-start: var(--space-3); border-inline-start: 3px solid var(--danger); break-inside: avoid; }
  .fail { color: var(--danger); }
`;

/** In place of a result, while there is none. */
export function stillOpen(instance: InstanceSummary): TemplateResult | typeof nothing {
  if (instance.status !== 'waiting') return nothing;
  return banner('neutral', html`<strong>${t('Not finished.')}</strong> ${position(instance)}`);
}

function renderFailures({ attachments }: Reading, { checklists }: Finding) {
  const failures = checklists.flatMap(({ field, answer }) => {
    const labels = new Map(itemsOf(field).map(({ item, label }) => [item, label]));
    return answer.failures.map(
      ({ item, label, ...followUps }) => html`<li>
        <strong><span class="fail">${ITEM_RESULT_NAMES.fail}</span> ${checklists.length > 1 ? `${labelOf(field)}: ` : ''}${labels.get(item) ?? label}</strong>
        <ab-answers whole .fields=${field.fields ?? []} .values=${followUps} .attachments=${attachments}></ab-answers>
      </li>`,
    );
  });
  return failures.length > 0 ? html`<ol class="failures" aria-label=${t('Failures')}>${failures}</ol>` : nothing;
}

function headingOf({ view, nesting, rounds }: Reading, { visit }: Finding): string {
  const round = rounds.get(visit.seq) ?? 1;
  const parts = [
    view.under(visit).fullNameOf(visit.nodeId),
    itemPathWords(view, nesting.itemsAround(visit)),
    round > 1 ? t('Round {round}', { round }) : '',
  ];
  return parts.filter(Boolean).join(' · ');
}

function renderFinding(reading: Reading, finding: Finding, isAlone: boolean): TemplateResult {
  const { score, unit, checklists, fields, values } = finding;
  const total = (part: 'passed' | 'failed') => checklists.reduce((sum, { answer }) => sum + answer[part], 0);
  const worked = fields.filter((field) => field.calculate && !field.hidden && !isScoreField(field));
  const shown = Object.fromEntries(worked.map((field) => [field.name, getOwn(values, keyOf(field)) ?? null]));
  return html`<div class="finding">
    ${isAlone ? nothing : html`<h3>${headingOf(reading, finding)}</h3>`}
    <p>
      <strong class="score">${score === null ? t('No score') : t('Score {score}', { score: scoreWords(score, unit) })}</strong>
      ${checklists.length > 0 ? t('{passed, number} passed, {failed, number} failed', { passed: total('passed'), failed: total('failed') }) : nothing}
    </p>
    ${worked.length > 0 ? html`<ab-answers whole .fields=${worked} .values=${shown} .attachments=${reading.attachments}></ab-answers>` : nothing}
    ${renderFailures(reading, finding)}
  </div>`;
}

export function renderFindings(reading: Reading): TemplateResult | typeof nothing {
  const { view, history, reader, uncounted } = reading;
  const findings = findingsIn(history, (visit) => view.under(visit).nodes.get(visit.nodeId)).filter(
    ({ visit }) => !uncounted.cameLate(visit) && (!isSealed(view, visit) || isOwnBallot(reader, visit)),
  );
  if (findings.length === 0) return nothing;
  return html`<section aria-labelledby="findings">
    <h2 id="findings" class="visually-hidden">${t('Result')}</h2>
    ${findings.map((finding) => renderFinding(reading, finding, findings.length === 1))}
  </section><hr />`;
}
