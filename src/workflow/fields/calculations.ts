// Calculated fields: the order in which they are worked out, and the value of each.
import { evaluateExpression, type Scope, toText } from '../../expression/index.js';
import type { Json } from '../../expression/json.js';
import { append } from '../collections.js';
import { oncePer } from '../once.js';
import { hasText } from '../optional.js';
import { type Field, isCalculated } from './field.js';
import { formReads } from './reads.js';

export interface CalculationOrder {
  /** Each comes after those that it reads. */
  readonly ordered: readonly Field[];
  /** Fields that read each other, each the next and the last the first. Those, and their readers, are not `ordered`. */
  readonly circle: readonly Field[];
}

type Fields = readonly Field[];

const byName = oncePer((fields: readonly Field[]) => new Map(fields.map((field) => [field.name, field])));

/** The calculated fields of a form at any depth, each with the fields beside it and those beside its group. */
function calculatedIn(fields: Fields, outer: Fields = []): (readonly [Field, Fields, Fields])[] {
  return fields.flatMap((field) =>
    isCalculated(field) ? [[field, fields, outer] as const] : calculatedIn(field.fields ?? [], fields),
  );
}

/** Of a group, it reads only the calculated fields that it names. So an entry can work out its share of a total. */
function sourcesOf(field: Field, siblings: Fields, outer: Fields, form: Fields): Field[] {
  const reads = formReads([field.calculate ?? '']);
  const named = [
    ...[...reads.form].flatMap((name) => byName(form).get(name) ?? []),
    ...[...reads.item].flatMap((name) => (siblings === form ? [] : (byName(siblings).get(name) ?? []))),
    ...[...reads.parent].flatMap((name) => byName(outer).get(name) ?? []),
  ];
  return named.flatMap((source) =>
    isCalculated(source)
      ? source
      : calculatedIn(source.fields ?? []).flatMap(([inner]) => (reads.members.has(inner.name) ? inner : [])),
  );
}

export const calculationOrder = oncePer((form: readonly Field[]): CalculationOrder => {
  const waiting = new Map(
    calculatedIn(form).map(([field, siblings, outer]) => [field, new Set(sourcesOf(field, siblings, outer, form))]),
  );
  const readers = new Map<Field, Field[]>();
  for (const [field, sources] of waiting) for (const source of sources) append(readers, source, field);
  const ordered: Field[] = [];
  const ready = [...waiting].flatMap(([field, sources]) => (sources.size === 0 ? field : []));
  // One that may read any field, as `form[name]` does, waits until nothing else can be worked out.
  const isOpen = (field: Field) => formReads([field.calculate ?? '']).isOpen;
  const [first, last] = [ready.filter((field) => !isOpen(field)).reverse(), ready.filter(isOpen).reverse()];
  for (let field = first.pop() ?? last.pop(); field; field = first.pop() ?? last.pop()) {
    ordered.push(field);
    waiting.delete(field);
    for (const reader of readers.get(field) ?? []) {
      const sources = waiting.get(reader);
      if (sources?.delete(field) && sources.size === 0) (isOpen(reader) ? last : first).push(reader);
    }
  }
  return { ordered, circle: circleAmong(waiting) };
});

/** Each field that is left waits for another that is left, so following them comes round. */
function circleAmong(waiting: ReadonlyMap<Field, ReadonlySet<Field>>): Field[] {
  const way = new Set<Field>();
  let [field] = waiting.keys();
  while (field && !way.has(field)) {
    way.add(field);
    [field] = waiting.get(field) ?? [];
  }
  return field ? [...way].slice([...way].indexOf(field)) : [];
}

/** Blank where it cannot be worked out, as a share is while its whole is still 0. */
export function calculate({ calculate: expression, type }: Field, roots: Scope): Json {
  let value: Json;
  try {
    value = evaluateExpression(expression, roots);
  } catch {
    return null;
  }
  if (value === null || (typeof value === 'string' && !hasText(value))) return null;
  // A copy, since the result may be a part of the form, which is still being changed.
  if (typeof value === 'object') return JSON.parse(JSON.stringify(value)) as Json;
  return !hasText(type) || type === 'string' ? toText(value) : value;
}
