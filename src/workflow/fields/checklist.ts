// A checklist's answer: a result for each of its `options`, answers to its `fields` for each failure, and the score.
import { getOwn, isList, isObject, type Json, type JsonObject, setOwn } from '../../expression/json.js';
import { CHECKLIST_PART_NAMES } from '../../messages/en/controls.js';
import { fact } from '../../messages/fact.js';
import type { Fact } from '../../messages/message.js';
import { oncePer } from '../once.js';
import { clip } from '../report.js';
import { type Field, optionsOf } from './declaration.js';

export const ITEM_RESULTS = ['pass', 'fail', 'na'] as const;
export type ItemResult = (typeof ITEM_RESULTS)[number];

/** The item's value and its label, beside the answers to the follow-up fields. */
export type Failure = JsonObject & { readonly item: string; readonly label: string };

export type ChecklistAnswer = {
  /** By the item's value. An item that was left blank is absent. */
  readonly results: Readonly<Record<string, ItemResult>>;
  /** In the order of the items. */
  readonly failures: readonly Failure[];
  readonly passed: number;
  readonly failed: number;
  /** The passes as a percentage of passes and failures, to one decimal. Null if there are neither. */
  readonly score: number | null;
};

/** No follow-up field can have these names. */
export const FAILURE_MEMBERS: readonly string[] = ['item', 'label'];

export const itemsOf = oncePer((field: Field) =>
  optionsOf(field).map(({ label, value }) => ({ item: String(value), label })),
);

/** `checks[ties]`. The paths of its follow-up fields go on with a dot and their name. */
export function itemPath(checklistPath: string, item: string): string {
  return `${checklistPath}[${item}]`;
}

const isResult = (value: unknown): value is ItemResult => value === 'pass' || value === 'fail' || value === 'na';
const itemValuesOf = oncePer((field: Field) => new Set<Json | undefined>(itemsOf(field).map(({ item }) => item)));

export function resultOf(value: Json | undefined, item: string): ItemResult | undefined {
  const results = isObject(value) ? value['results'] : undefined;
  const given = isObject(results) ? getOwn(results, item) : undefined;
  return isResult(given) ? given : undefined;
}

export function failuresIn(value: Json | undefined): JsonObject[] {
  const failures = isObject(value) ? value['failures'] : undefined;
  return isList(failures) ? failures.filter(isObject) : [];
}

/** Whether the value is a checklist's answer as the engine stores it. */
export function isChecklistAnswer(value: unknown): value is ChecklistAnswer {
  return (
    isObject(value) && isObject(value['results']) && isList(value['failures']) && typeof value['passed'] === 'number'
  );
}

export function checklistFault(field: Field, value: Json): Fact | undefined {
  const results = isObject(value) ? value['results'] : undefined;
  const failures = (isObject(value) ? value['failures'] : undefined) ?? [];
  if (!isObject(results) || !isList(failures)) return fact('field.notChecklist');
  const offered = itemValuesOf(field);
  for (const item of Object.keys(results)) {
    if (!offered.has(item)) return fact('field.noSuchItem', { item: clip(item) });
    if (results[item] !== null && !isResult(results[item])) return fact('field.notChecklist');
  }
  const named = failures.map((failure) => (isObject(failure) ? failure['item'] : undefined));
  const isSound = named.every((item) => offered.has(item)) && new Set(named).size === named.length;
  return isSound ? undefined : fact('field.notFailures');
}

/** Works out all but the results afresh. Follow-up answers count only for an item that failed. Null if all are blank. */
export function scored(field: Field, value: Json): ChecklistAnswer | null {
  const followUps = new Map(failuresIn(value).map((failure) => [failure['item'], failure]));
  const results: Record<string, ItemResult> = {};
  const failures: Failure[] = [];
  let [answered, passed] = [0, 0];
  for (const { item, label } of itemsOf(field)) {
    const result = resultOf(value, item);
    if (!result) continue;
    setOwn(results, item, result);
    answered++;
    if (result === 'pass') passed++;
    if (result === 'fail') failures.push({ ...followUps.get(item), item, label });
  }
  if (answered === 0) return null;
  const counted = passed + failures.length;
  return {
    results,
    failures,
    passed,
    failed: failures.length,
    score: counted === 0 ? null : Math.round((1000 * passed) / counted) / 10,
  };
}

/** What each failure holds, described as fields. */
export const failureFields = (field: Field): readonly Field[] => [
  { name: 'label', type: 'string', label: CHECKLIST_PART_NAMES.label, required: true },
  ...(field.fields ?? []),
  {
    name: 'item',
    type: 'string',
    widget: 'radio',
    label: CHECKLIST_PART_NAMES.item,
    options: field.options,
    hidden: true,
  },
];

/** Whether the field is a failure's `item`, which a reader is not shown, since its `label` says the same. */
export function repeatsAnother(field: Field): boolean {
  return field.hidden === true && field.name === 'item' && !field.calculate;
}

export function isFailureList({ fields }: Field): boolean {
  return fields?.some(repeatsAnother) === true;
}

/** The members of the answer that conditions and later steps read, described as fields. */
export const checklistParts = (field: Field): readonly Field[] => [
  { name: 'failed', type: 'number', label: CHECKLIST_PART_NAMES.failed, integer: true, required: true },
  { name: 'score', type: 'number', label: CHECKLIST_PART_NAMES.score, unit: '%' },
  { name: 'passed', type: 'number', label: CHECKLIST_PART_NAMES.passed, integer: true, required: true },
  {
    name: 'failures',
    type: 'object',
    widget: 'repeat',
    label: CHECKLIST_PART_NAMES.failures,
    itemLabel: CHECKLIST_PART_NAMES.failure,
    fields: failureFields(field),
  },
];
