// The values worth trying for one field: each boundary, both of its sides, and the gaps between boundaries.
import type { Json } from '../../expression/json.js';
import { itemsOf } from '../../workflow/fields/checklist.js';
import { isTimeOfDay, readMoment } from '../../workflow/fields/dates.js';
import { type Field, isAsked, kindOf, labelOf, optionsOf } from '../../workflow/fields/field.js';
import { isListRow, type ListRow } from '../../workflow/fields/list-row.js';
import { columnFields, rowFields } from '../../workflow/fields/picker.js';
import type { Boundaries } from './boundaries.js';

const ATTACHMENT = { hash: '0'.repeat(64), name: 'sample.png', type: 'image/png', size: 1 };
const STEPS = { date: 86_400_000, datetime: 60_000 } as const;
const SOME_DAY = Date.UTC(2030, 0, 1, 12);
/** Up to this many options, every combination of ticks is tried. */
const MOST_TICKS = 6;
const LONGEST_LIST = 1000;

type Asked = Pick<Boundaries, 'constants' | 'sizes' | 'paired'>;

export const NOTHING_ASKED: Asked = { constants: new Set(), sizes: new Set(), paired: false };

/** The lines, and a point below, between and above them. Two compared answers need two points in each gap. */
function around(lines: readonly number[], step: number, isWhole: boolean, paired: boolean): number[] {
  const sorted = [...new Set(lines)].toSorted((a, b) => a - b);
  const points = sorted.flatMap((line, at) => {
    const gap = (sorted[at + 1] ?? Infinity) - line;
    const stride = isWhole || gap > 2 * step ? step : gap / (paired ? 4 : 2);
    const above = [stride, ...(paired ? [2 * stride] : [])].filter((by) => by < gap).map((by) => line + by);
    return [line, ...above];
  });
  const below = sorted.slice(0, 1).flatMap((line) => (paired ? [line - step, line - 2 * step] : [line - step]));
  return [...points, ...below].map((point) => Number(point.toPrecision(15)));
}

export function numbersFor({ min, max, integer }: Partial<Field>, { constants, paired }: Asked): number[] {
  const named = [...constants, min, max].flatMap((value) =>
    value === '' || value == null || typeof value === 'boolean' ? [] : Number(value),
  );
  const lines = named.filter(Number.isFinite).flatMap((line) => (integer ? [Math.floor(line), Math.ceil(line)] : line));
  const points = around(lines.length > 0 ? lines : [1], 1, integer === true, paired);
  return points.filter((point) => point >= Number(min ?? point) && point <= Number(max ?? point));
}

function datesFor(kind: 'date' | 'datetime', { min, max }: Field, { constants, paired }: Asked): string[] {
  const step = STEPS[kind];
  const lines = [...constants, min, max].flatMap((value) => {
    const day = readMoment('date', value);
    // Beside a plain date, a time counts by its own day, so that day's first and last minute are the lines.
    if (day) return kind === 'date' ? day.wall : [day.wall, day.wall + STEPS.date - step];
    const time = readMoment('datetime', value);
    return time ? Math.floor((kind === 'date' ? time.wall : (time.instant ?? time.wall)) / step) * step : [];
  });
  return around(lines.length > 0 ? lines : [SOME_DAY], step, true, paired).map((instant) => {
    const text = new Date(instant).toISOString();
    return kind === 'date' ? text.slice(0, 10) : `${text.slice(0, 16)}+00:00`;
  });
}

function timesFor({ min, max }: Field, { constants, paired }: Asked): string[] {
  const lines = [...constants, min, max].filter(isTimeOfDay).map((time) => Date.parse(`1970-01-01T${time}Z`));
  return around(lines.length > 0 ? lines : [STEPS.date / 2], STEPS.datetime, true, paired)
    .filter((instant) => instant >= 0 && instant < STEPS.date)
    .map((instant) => new Date(instant).toISOString().slice(11, 16));
}

/** With no failure, a few, and as many as lie around each number that it is tested against, as a count or a score. */
function checklistsFor(field: Field, asked: Asked): Json[] {
  const items = itemsOf(field).map(({ item }) => item);
  const named = [...asked.constants].filter((value) => typeof value === 'number');
  const lines = named.flatMap((line) => [line, items.length - line, items.length * (1 - line / 100)]).map(Math.floor);
  const counts = around([0, 1, ...lines], 1, true, false).filter((count) => count >= 0 && count <= items.length);
  const followUps = (field.fields ?? []).filter(isAsked).map((inner) => [inner.name, valuesFor(inner, asked)] as const);
  const failing = (failed: readonly string[], row = 0) => ({
    results: Object.fromEntries(items.map((item) => [item, failed.includes(item) ? 'fail' : 'pass'])),
    failures: failed.map((item, at) => ({
      ...Object.fromEntries(followUps.map(([name, values]) => [name, values[(row + at) % values.length] ?? null])),
      item,
    })),
  });
  return [
    ...counts.map((count) => failing(items.slice(0, count))),
    failing(items.slice(-1), 1),
    failing(items),
    { results: Object.fromEntries(items.map((item) => [item, 'na'])) },
  ];
}

/** Made-up rows, in which each column in turn takes the values around what the answer is tested against. */
function picksFor(field: Field, asked: Asked): Json[] {
  const columns = rowFields(field).map(
    (column) => [column.name, valuesFor({ ...column, label: labelOf(field) }, asked)] as const,
  );
  const plain = Object.fromEntries(columns.map(([name, [first = null]]) => [name, first]));
  const varied = columns.flatMap(([name, values]) =>
    (asked.constants.size > 0 ? values.slice(1) : []).map((value) => ({ ...plain, [name]: value })),
  );
  const blank = asked.constants.size > 0 ? columnFields(field).map(({ name }) => ({ ...plain, [name]: null })) : [];
  const rows = field.rows ?? [plain, ...varied, ...blank].filter(isListRow);
  if (!field.multiple) return [...rows];
  const numbered = (row: ListRow, at: number) =>
    at === 0 ? row : { ...row, key: `${row.key} ${at + 1}`, label: `${row.label} ${at + 1}` };
  const sizes = sizesFor(Math.max(1, field.minItems ?? 1), asked);
  return rows.flatMap((row, first) =>
    sizes.map((length) =>
      field.rows ? rows.slice(first, first + length) : Array.from({ length }, (_, at) => numbered(row, at)),
    ),
  );
}

/** For a deadline: a date that is a week ahead, and one that has passed. */
export function datesAround(field: Field, now: number): string[] {
  return [7, -2].map((days) => {
    const text = new Date(now + days * STEPS.date).toISOString();
    return kindOf(field) === 'date' ? text.slice(0, 10) : `${text.slice(0, 16)}+00:00`;
  });
}

export function sizesFor(least: number, { sizes }: Asked): number[] {
  const all = around([least, ...sizes].map(Math.floor), 1, true, false).filter(
    (size) => size >= least && size <= LONGEST_LIST,
  );
  return sizes.size > 0 ? all : [Math.min(least, LONGEST_LIST)];
}

function ticksFor(options: readonly Json[], least: number): Json[][] {
  if (options.length > MOST_TICKS) return [options.slice(0, least), ...options.map((option) => [option]), [...options]];
  const subsets = Array.from({ length: 2 ** options.length }, (_, bits) =>
    options.filter((_option, at) => (bits >> at) & 1),
  );
  return subsets.filter(({ length }) => length >= least);
}

/** The plainest value comes first. The step refuses those that break a rule. */
export function valuesFor(field: Field, asked: Asked): Json[] {
  const options = optionsOf(field).map((option) => option.value);
  const least = Math.max(1, field.minItems ?? 1);
  const listsOf = (item: Json) => sizesFor(least, asked).map((length) => Array.from({ length }, () => item));
  const kind = kindOf(field);
  switch (kind) {
    case 'yes-no':
      return [true, false];
    case 'choice':
      return options;
    case 'choices':
      return ticksFor(options, least);
    case 'lines':
      return sizesFor(least, asked).map((length) => Array.from({ length }, (_, at) => `${labelOf(field)} ${at + 1}`));
    case 'number':
      return numbersFor(field, asked);
    case 'text':
    case 'long-text': {
      const sample = `Sample ${labelOf(field)}`
        .padEnd(field.minLength ?? 0, '.')
        .slice(0, field.maxLength ?? undefined);
      const sized = asked.sizes.size > 0 ? sizesFor(1, asked).map((length) => 'x'.repeat(length)) : [];
      const named = [...asked.constants].flatMap((value) => (typeof value === 'string' ? value : []));
      const numbers = [...asked.constants].some((value) => typeof value === 'number')
        ? numbersFor({}, asked).map(String)
        : [];
      return [sample, ...named, ...numbers, ...sized, ...(asked.paired ? ['The same'] : [])];
    }
    case 'date':
    case 'datetime':
      return datesFor(kind, field, asked);
    case 'photo':
    case 'file':
    case 'signature':
      return field.multiple && kind !== 'signature' ? listsOf(ATTACHMENT) : [ATTACHMENT];
    case 'location':
      return [{ latitude: 0, longitude: 0 }];
    case 'repeat': {
      const columns = (field.fields ?? []).map(
        (inner) => [inner.name, valuesFor(inner, { ...asked, sizes: new Set() })] as const,
      );
      const rows = asked.constants.size > 0 ? Math.max(1, ...columns.map(([, values]) => values.length)) : 1;
      const entry = (row: number) =>
        Object.fromEntries(columns.map(([name, values]) => [name, values[row % values.length] ?? null]));
      return Array.from({ length: Math.min(rows, 12) }, (_, row) => listsOf(entry(row))).flat();
    }
    case 'picker':
      return picksFor(field, asked);
    case 'time':
      return timesFor(field, asked);
    case 'checklist':
      return checklistsFor(field, asked);
    case 'section':
    case 'note':
      return [];
    case 'json':
      return [{ sample: true }];
  }
}

/** Whether `valuesFor` gives every value that the field can have, so that no condition on it can be missed. */
export function triesAll(field: Field): boolean {
  const kind = kindOf(field);
  return kind === 'yes-no' || kind === 'choice' || (kind === 'choices' && optionsOf(field).length <= MOST_TICKS);
}
