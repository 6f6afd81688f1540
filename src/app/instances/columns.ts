// The questions of a workflow that a person has chosen to see, in the list of instances and in the CSV.
import { css, html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { getOwn, type JsonObject } from '../../expression/json.js';
import { t } from '../../messages/t.js';
import { isChecklistAnswer } from '../../workflow/fields/checklist.js';
import { type Field, holdsAnswer, keyOf, labelOf } from '../../workflow/fields/field.js';
import { declaredFields, nameOf } from '../../workflow/reading.js';
import { callOf, type Step, stepsOf } from '../../workflow/subflows.js';
import type { AppContext } from '../context.js';
import { readableText } from '../form/answer-text.js';
import { scoreText } from '../form/checklist-text.js';
import type { Query } from '../paths.js';
import { shownWorkflow } from './shown-workflow.js';

export interface Question {
  /** Steps that save under one key are one question. */
  readonly key: string;
  readonly field: Field;
  readonly step: string;
  /** Its answers stay with an item of a list or inside a called workflow, so only the CSV can have them. */
  readonly isApart: boolean;
}

export const columnStyles = css`
  .ticks { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(14rem, 100%), 1fr)); column-gap: var(--space-4); margin-bottom: var(--space-2); }
  .values { display: grid; grid-template-columns: repeat(auto-fill, minmax(8rem, 1fr)); gap: var(--space-1) var(--space-4); margin-top: var(--space-1); }
  .values dd { display: -webkit-box; overflow: hidden; -webkit-box-orient: vertical; -webkit-line-clamp: 3; }
`;

/** The keys, which the address has with commas between them. */
export const readColumns = ({ columns = '' }: Query): string[] =>
  columns
    .split(',')
    .filter(Boolean)
    .map((key) => key.replaceAll('%2C', ',').replaceAll('%25', '%'));

export const writeColumns = (keys: readonly string[]): string =>
  keys.map((key) => key.replaceAll('%', '%25').replaceAll(',', '%2C')).join();

const isApart = ({ def, within: { parent } }: Step): boolean =>
  Boolean(def.forEach) || (parent !== undefined && (Boolean(callOf(parent.def)) || isApart(parent)));

/** Those of the workflow's current version, in its order. */
export async function loadQuestions(app: AppContext, workflowId: string | undefined): Promise<Question[]> {
  const definition = workflowId === undefined ? undefined : await app.engine.getWorkflow(workflowId);
  const steps = definition ? [...stepsOf(shownWorkflow(definition.workflow)).values()] : [];
  const questions = steps.flatMap((step) =>
    declaredFields(step.def)
      .filter(holdsAnswer)
      .map((field) => ({ key: keyOf(field), field, step: nameOf(step.def), isApart: isApart(step) })),
  );
  return [...Map.groupBy(questions, ({ key }) => key).values()].flatMap(
    (alike) => alike.find((each) => !each.isApart) ?? alike.slice(0, 1),
  );
}

/** A tick for each question, under its step. */
export function columnChoice(
  questions: readonly Question[],
  chosen: readonly string[],
  set: (keys: string[]) => void,
): TemplateResult {
  const ticked = new Set(chosen);
  const tick = ({ key, field }: Question) => {
    const toggle = () => set(questions.map((each) => each.key).filter((each) => ticked.has(each) !== (each === key)));
    return html`<label class="choice"><input type="checkbox" .checked=${live(ticked.has(key))} @change=${toggle} />${labelOf(field)}</label>`;
  };
  return html`${[...Map.groupBy(questions, ({ step }) => step)].map(
    ([step, own]) =>
      html`<fieldset><legend class="small">${step}</legend><div class="ticks">${own.map(tick)}</div></fieldset>`,
  )}`;
}

/** An instance's answers to the questions, for its row of the list. */
export function columnValues(questions: readonly Question[], values: JsonObject | undefined) {
  if (!values || questions.length === 0) return nothing;
  return html`<dl class="values small">${questions.map(({ key, field }) => {
    const value = getOwn(values, key) ?? null;
    const text = isChecklistAnswer(value) ? scoreText(value) : readableText(field, value);
    return html`<div><dt class="muted">${labelOf(field)}</dt><dd>${text || t('None')}</dd></div>`;
  })}</dl>`;
}
