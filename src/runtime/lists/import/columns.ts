// Names a table's columns, and finds those that tell its rows apart and that a row is shown by.
import { columnNameFor } from '../../../sheets/headings.js';
import { keyFault, type ListContent, type ListShape, RESERVED_NAMES } from '../../../snapshot/list-content.js';
import type { ListColumn } from '../../../workflow/fields/list-row.js';
import { fold } from '../../../expression/fold.js';

type Named = Omit<ListColumn, 'type'>;

const KEY_HEADING = /(?:^|[ _])(?:id|key|code|tag|ref|serial|no|nr|number|barcode)\.?$|^#$/i;
/** Under these headings a repeated or missing value is a slip, and no reason to look for another column. */
const SURE_KEY_HEADING = /^(?:id|key|tag)$/i;
const LABEL_HEADINGS = [/^label$/i, /^label ?:/i, /^(?:full |display )?name$|^title$/i, /[ _]name$/i];

const plain = (heading: string) => fold(heading).replaceAll(/[\s_-]/g, '');

/** A column keeps the name that its heading had in the earlier version, so that conditions go on reading it. */
export function nameColumns(headings: readonly string[], earlier: readonly ListColumn[]): Named[] {
  const unmatched = new Set(earlier);
  const taken = new Set([...RESERVED_NAMES, ...earlier.map(({ name }) => name)]);
  return headings.map((heading, at) => {
    const label = heading || `Column ${at + 1}`;
    const same = [...unmatched].find((column) => plain(column.label) === plain(label));
    if (same && unmatched.delete(same)) return { name: same.name, label };
    let name = columnNameFor(label);
    for (let number = 2; taken.has(name); number++) name = `${columnNameFor(label)}${number}`;
    taken.add(name);
    return { name, label };
  });
}

/** One column if there is one, by its heading first. Otherwise the first columns, as many as it takes. */
export function findKey(table: Pick<ListContent, 'columns' | 'rows'>, isWorded: (name: string) => boolean): string[] {
  const { columns, rows } = table;
  const isNearlyUnique = (at: number) => new Set(rows.map((cells) => cells[at])).size >= 0.9 * rows.length;
  const sure = columns.find(
    ({ label }, at) =>
      SURE_KEY_HEADING.test(label) ||
      (KEY_HEADING.test(label) && isWorded(columns[at]?.name ?? '') && isNearlyUnique(at)),
  );
  if (sure) return [sure.name];
  const names = columns.map(({ name }) => name);
  const headed = columns.filter(({ label }) => KEY_HEADING.test(label)).map(({ name }) => name);
  // A row's number, a measurement or a date may differ in every row today, and yet says nothing of which row it is.
  const singles = [...headed.filter(isWorded), ...headed, ...names.slice(0, 3).filter(isWorded), ...names.slice(0, 1)];
  const candidates = [...singles.map((name) => [name]), ...[2, 3, 4].map((length) => names.slice(0, length))];
  return candidates.find((key) => !keyFault({ ...table, key })) ?? names;
}

export function findLabel({ columns, key }: Omit<ListShape, 'label'>, isWorded: (name: string) => boolean): string {
  const headed = LABEL_HEADINGS.flatMap((pattern) => columns.filter(({ label }) => pattern.test(label)));
  const names = [...headed.map(({ name }) => name), ...key, ...columns.map(({ name }) => name)];
  return names.find(isWorded) ?? key[0] ?? '';
}
