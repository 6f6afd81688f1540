// A row of a list, as a picker's answer holds it.
import { t } from '../../messages/t.js';
import { isList, isObject } from '../../expression/json.js';

export type Cell = string | number | null;

export const COLUMN_TYPES = ['text', 'number', 'date'] as const;

export interface ListColumn {
  /** Its member in a row. It stays the same from one version of the list to the next. */
  readonly name: string;
  readonly label: string;
  readonly type: (typeof COLUMN_TYPES)[number];
}

/** `key` tells the row from the others in every version of its list. The other members are its cells, by column. */
export interface ListRow {
  readonly key: string;
  readonly label: string;
  readonly [column: string]: Cell;
}

/** The id that stands for the people of the device's team. */
export const TEAM_LIST = '@team';

export const TEAM_COLUMNS: readonly ListColumn[] = [
  {
    name: 'name',
    get label() {
      return t('Name');
    },
    type: 'text',
  },
  {
    name: 'groups',
    get label() {
      return t('Groups');
    },
    type: 'text',
  },
];

export const isCell = (value: unknown): value is Cell =>
  value === null || typeof value === 'string' || Number.isFinite(value);

const isFilled = (value: unknown) => typeof value === 'string' && value.trim() !== '';

export function isListRow(value: unknown): value is ListRow {
  return isObject(value) && isFilled(value['key']) && isFilled(value['label']) && Object.values(value).every(isCell);
}

/** The ids of the lists that the pickers in a workflow, or in any part of one, choose from. */
export function listsIn(definition: unknown): string[] {
  const ids = new Set<string>();
  const queue = [definition];
  for (const part of queue) {
    if (!isObject(part) && !isList(part)) continue;
    if (isObject(part) && part['widget'] === 'picker' && typeof part['list'] === 'string') ids.add(part['list']);
    for (const inner of Object.values(part)) if (typeof inner === 'object') queue.push(inner);
  }
  ids.delete(TEAM_LIST);
  return [...ids];
}
