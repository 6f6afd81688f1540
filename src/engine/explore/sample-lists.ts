// The lists worth giving to a for-each step: of one item and of several, with each kind of item that a condition tells apart.
import type { Json, JsonObject } from '../../expression/json.js';
import { toText } from '../../expression/values.js';
import { type Field, isAsked, kindOf, KINDS, labelOf } from '../../workflow/fields/field.js';
import { FIELD_KINDS } from '../../workflow/fields/kinds.js';
import { type DecidingKeys, partKey } from './boundaries.js';
import { NOTHING_ASKED, sizesFor, triesAll, valuesFor } from './sample-values.js';

/** Every list is tried with one item, two and this many. A rule that counts adds the sizes around its number. */
const SEVERAL = 3;
const MOST_KINDS = 12;
/** Up to this many kinds of item, every two are also tried side by side. */
const MOST_PAIRED = 4;

export interface SampleLists {
  readonly lists: Json[];
  /** Some kinds of item, or some pairs of them, are left out. */
  readonly isPartial: boolean;
}

/** One kind of item, at any position. Free text differs by position, as the names of people do. */
type Kind = (position: number) => Json;

const numbered =
  (text: string): Kind =>
  (position) =>
    `${text} ${position + 1}`;

function kindsOfPart(field: Field, key: string, deciding: DecidingKeys): { kinds: Kind[]; isPartial: boolean } {
  const asked = deciding.get(key);
  const { lists: values, isPartial } =
    asked?.iterated && isListField(field)
      ? listsFor(field, key, deciding)
      : { lists: valuesFor(field, asked ?? NOTHING_ASKED), isPartial: asked?.closes === true };
  const isFreeText = FIELD_KINDS[kindOf(field)].isText && field.maxLength == null;
  const kinds = values.map((value, at): Kind => (isFreeText && at === 0 ? numbered(toText(value)) : () => value));
  if (!asked) return { kinds: kinds.slice(0, 1), isPartial: false };
  return {
    kinds: field.required ? kinds : [...kinds, () => null],
    isPartial: isPartial || (asked.computed && !triesAll(field)),
  };
}

function kindsOfItem(field: Field, key: string, deciding: DecidingKeys): { kinds: Kind[]; isPartial: boolean } {
  if (kindOf(field) === 'lines')
    return kindsOfPart({ name: 'line', label: labelOf(field), required: true }, partKey(key), deciding);
  let kinds: ((position: number) => JsonObject)[] = [() => ({})];
  let isPartial = false;
  for (const inner of (field.fields ?? []).filter(isAsked)) {
    const part = kindsOfPart(inner, partKey(key, inner.name), deciding);
    const entries = kinds;
    const all = part.kinds.flatMap((kind) =>
      entries.map((entry) => (at: number) => ({ ...entry(at), [inner.name]: kind(at) })),
    );
    isPartial ||= part.isPartial || all.length > MOST_KINDS;
    kinds = all.slice(0, MOST_KINDS);
  }
  return { kinds, isPartial };
}

/** An empty list is the same as a blank answer, which the caller adds where the field allows one. */
export function listsFor(field: Field, key: string, deciding: DecidingKeys): SampleLists {
  const asked = deciding.get(key) ?? NOTHING_ASKED;
  const kind = kindOf(field);
  const wanted = { ...asked, sizes: new Set([...asked.sizes, SEVERAL - 1]) };
  // Nothing is known of a JSON field's items.
  if (kind === 'json') return { lists: valuesFor({ ...field, ...KINDS.lines }, wanted), isPartial: true };
  if (kind !== 'lines' && kind !== 'repeat') return { lists: valuesFor(field, wanted), isPartial: !triesAll(field) };
  const { kinds, isPartial } = kindsOfItem(field, key, deciding);
  const listOf = (size: number, pick: (position: number) => number) =>
    Array.from({ length: size }, (_, at) => kinds[pick(at) % kinds.length]?.(at) ?? null);
  const sizes = sizesFor(Math.max(1, field.minItems ?? 1), wanted).filter((size) => size <= (field.maxItems ?? size));
  const lists = sizes.flatMap((size) =>
    kinds.flatMap((_, first) => {
      const partners = size > 1 && kinds.length <= MOST_PAIRED ? [...kinds.keys()] : [first];
      return partners.map((second) => listOf(size, (at) => (at === 0 ? first : second)));
    }),
  );
  return { lists, isPartial: isPartial || kinds.length > MOST_PAIRED };
}

export function isListField(field: Field): boolean {
  const { hasItems, sort } = FIELD_KINDS[kindOf(field)];
  if (kindOf(field) === 'picker') return field.multiple === true;
  return hasItems === true || sort === 'any';
}
