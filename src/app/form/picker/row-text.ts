// A list's rows in words.
import { readMoment } from '../../../workflow/fields/dates.js';
import type { Cell, ListColumn, ListRow } from '../../../workflow/fields/list-row.js';
import { formatDate } from '../../ui/format.js';
import { writeNumber } from '../read-number.js';

/** As this device's region writes it. */
export function cellText(cell: Cell | undefined, { type }: Pick<ListColumn, 'type'>): string {
  if (typeof cell === 'number') return writeNumber(cell);
  return type === 'date' && cell && readMoment('date', cell) ? formatDate(cell) : (cell ?? '');
}

/** The label, and the key where that says more: two scaffolds may have one name. */
export function rowText({ key, label }: ListRow): string {
  return key.split(' · ').includes(label) ? key : `${label} (${key})`;
}

const MOST_DETAILS = 3;

/** What tells a row from its neighbours: its first other texts. A number says little without its heading. */
export function rowDetails(row: ListRow, columns: readonly ListColumn[]): string {
  const texts = columns.flatMap(({ name, type }) => (type === 'text' && row[name] ? String(row[name]) : []));
  const details = new Set([...row.key.split(' · '), ...texts]);
  details.delete(row.label);
  return [...details].slice(0, MOST_DETAILS).join(' · ');
}
