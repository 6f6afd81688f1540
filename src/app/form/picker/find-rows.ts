import { keysRead, rootsRead } from '../../../expression/index.js';
import { isObject } from '../../../expression/json.js';
import { t } from '../../../messages/t.js';
import type { Api } from '../../../protocol/api.js';
import type { FoundRows } from '../../../protocol/lists.js';
import { TEAM_LIST } from '../../../workflow/fields/list-row.js';
import { columnsOf } from '../../../workflow/fields/picker.js';
import { RowSearch } from '../../../workflow/fields/row-search.js';
import type { FieldView } from '../controls/frame.js';

const searches = new WeakMap<object, RowSearch>();

/** The rows that a picker offers for a search: its own, or else its list's. Throws if the list is not on this device. */
export async function findRows({ field, app, roots }: FieldView, search: string): Promise<FoundRows> {
  const rowIf = field.rowIf ?? '';
  const known = roots();
  const scope = Object.fromEntries(rootsRead(rowIf).map((root) => [root, known[root]]));
  // What is typed here is no part of the condition, and must not make every row be tested again.
  for (const root of ['form', 'item']) {
    const values = scope[root];
    if (isObject(values) && !keysRead(rowIf, root).includes(field.name))
      scope[root] = { ...values, [field.name]: null };
  }
  if (field.rows) {
    const own = searches.get(field.rows) ?? new RowSearch(columnsOf(field), field.rows);
    searches.set(field.rows, own);
    return own.search({ search, rowIf, scope });
  }
  // A form that is embedded by itself has no engine.
  const found = await (app.engine as Partial<Api>).searchList?.({ list: field.list ?? '', search, rowIf, scope });
  if (found) return found;
  throw new Error(
    field.list === TEAM_LIST
      ? t('This picks a person of the team, and this device is in no team.')
      : t('The list to pick from is not on this device. Import the workflow’s file, which holds it.'),
  );
}
