// Which question a path in an expression, such as `context.amount` or `form.safe`, refers to.
import { syntaxOf, type Term } from '../expression/index.js';
import { answerName, type Saved } from './answers.js';
import { repeats } from './collections.js';
import type { ExpressionSite } from './expressions.js';
import { failureFields } from './fields/checklist.js';
import { type Field, holdsAnswer, kindOf, labelOf, membersOf } from './fields/field.js';
import { FIELD_KINDS } from './fields/kinds.js';
import { rowFields } from './fields/picker.js';
import { keyInWords } from './labels.js';
import { oncePer } from './once.js';
import { declaredFields, itemNameOf } from './reading.js';
import { partsOfPath } from './source.js';

export interface Reference {
  /** "Request: Amount". */
  readonly name: string;
  /** Each different declaration of the answer. There is none if some step computes it, since it could then be anything. */
  readonly fields: readonly Field[];
}

/** What the paths of one expression can refer to. */
export interface Surroundings {
  readonly answers: ReadonlyMap<string, readonly Saved[]>;
  /** The fields under every other root: `form`, `item`, or the parameter of a lambda over a repeating group. An item that is an entry of one has its fields under `each.name`. */
  readonly forms: ReadonlyMap<string, readonly Field[]>;
}

export function surroundingsOf(
  answers: Surroundings['answers'],
  { node, edge, place, roots, groups, lists }: ExpressionSite,
): Surroundings {
  const forms = new Map<string, readonly Field[]>();
  for (const { forEach } of lists) {
    if (!forEach) continue;
    const root = itemRoot(itemNameOf(forEach));
    const entries = entryFields(referenceTo(syntaxOf(forEach.in), { answers, forms }));
    if (entries) forms.set(root, entries);
    else forms.delete(root);
  }
  if (roots.includes('form')) forms.set('form', answerFields(node ? declaredFields(node) : (edge?.on?.outputs ?? [])));
  for (const [root, group] of [
    ['item', groups.at(-1)],
    ['parent', groups.at(-2)],
  ] as const) {
    if (!group || !roots.includes(root)) continue;
    forms.set(root, answerFields(kindOf(group) === 'checklist' ? failureFields(group) : (group.fields ?? [])));
  }
  return { answers: place === 'callOutput' ? new Map() : answers, forms };
}

const answerFields = oncePer((fields: readonly Field[]) => fields.filter(holdsAnswer));

const itemRoot = (name: string) => `each.${name}`;

/** Like `partsOfPath`, but `each.name` is one root. */
export function rootedPath(term: Term | undefined): readonly string[] {
  const parts = partsOfPath(term) ?? [];
  const [root, name, ...keys] = parts;
  return root === 'each' && name !== undefined ? [itemRoot(name), ...keys] : parts;
}

export function referenceTo(term: Term | undefined, around: Surroundings): Reference | undefined {
  const [root, key, member, ...deeper] = rootedPath(term);
  if (root === undefined || key === undefined || deeper.length > 0) return undefined;
  const whole = answerAt(root, key, around);
  if (member === undefined || !whole) return whole;
  const fields = whole.fields.flatMap((field) => membersOf(field).find(({ name }) => name === member) ?? []);
  return fields[0] && { name: `${whole.name}: ${labelOf(fields[0])}`, fields };
}

function answerAt(root: string, key: string, { answers, forms }: Surroundings): Reference | undefined {
  const form = forms.get(root);
  if (form) {
    const field = form.find(({ name }) => name === key);
    return field && { name: labelOf(field), fields: [field] };
  }
  const savers = root === 'context' || root === 'branch' ? answers.get(key) : undefined;
  return savers && referenceOf(savers);
}

export const referenceOf = oncePer((savers: readonly Saved[]): Reference => {
  const declared = savers.flatMap(({ field }) => field ?? []);
  const question = declared[0] ? labelOf(declared[0]) : keyInWords(savers[0]?.key ?? '');
  const repeated = new Set(
    repeats(declared, ({ type, widget, options, fields }) => JSON.stringify([type, widget, options, fields])),
  );
  const fields = declared.filter((field, index) => index === 0 || !repeated.has(field));
  return { name: answerName(question, savers), fields: declared.length === savers.length ? fields : [] };
});

/** The fields of each entry, if the reference is to a repeating group or to several picked rows. */
export function entryFields(reference: Reference | undefined): readonly Field[] | undefined {
  const groups = reference?.fields ?? [];
  // A picker that declares no columns may have any.
  const picksRows = (field: Field) => kindOf(field) === 'picker' && field.multiple && field.columns;
  if (groups.length > 0 && groups.every(picksRows)) return groups.flatMap(rowFields);
  const isGroup = groups.length > 0 && groups.every((field) => FIELD_KINDS[kindOf(field)].hasEntries);
  return isGroup ? groups.flatMap(({ fields }) => fields ?? []) : undefined;
}
