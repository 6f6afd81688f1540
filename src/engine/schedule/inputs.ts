// How a list's row becomes the start values of an instance.
import { getOwn, type Json, type JsonObject, setOwn } from '../../expression/json.js';
import { type Field, kindOf } from '../../workflow/fields/field.js';
import { hasText } from '../../workflow/optional.js';

/** The context key of the row, where the start form has no picker for its list. */
const ROW = 'row';

export const isPickerOf = (field: Field, listId: string): boolean =>
  kindOf(field) === 'picker' && field.list === listId;

/** The row goes to the form's first picker of that list, and each cell to a text field that has its column's name. */
export function inputsFrom(
  fields: readonly Field[],
  listId: string | undefined,
  row: JsonObject | undefined,
): JsonObject {
  if (listId === undefined || !row) return {};
  const inputs: Record<string, Json> = {};
  for (const field of fields) {
    const cell = kindOf(field) === 'text' ? getOwn(row, field.name) : undefined;
    if (typeof cell === 'number' || (typeof cell === 'string' && hasText(cell)))
      setOwn(inputs, field.name, String(cell));
  }
  const picker = fields.find((field) => isPickerOf(field, listId));
  if (picker || !fields.some(({ name }) => name === ROW))
    setOwn<Json>(inputs, picker?.name ?? ROW, picker?.multiple ? [row] : row);
  return inputs;
}

/** The name under which the drafts of an occurrence's start form are kept, apart from every other occurrence's. */
export function formNameOf({
  scheduleId,
  date,
  row,
}: {
  scheduleId: string;
  date: string;
  row?: string | undefined;
}): string {
  return JSON.stringify([scheduleId, date, row ?? '']);
}
