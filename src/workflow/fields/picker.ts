// The rules of a field that picks rows of a list. None of them reads the list: an answer holds its rows as they were
// when they were chosen, so a later version neither alters nor refuses it.
import { type Scope, testCondition } from '../../expression/index.js';
import { isList, type Json } from '../../expression/json.js';
import { ROW_PART_NAMES } from '../../messages/en/controls.js';
import { fact } from '../../messages/fact.js';
import type { Fact } from '../../messages/message.js';
import { oncePer } from '../once.js';
import type { Optional } from '../optional.js';
import type { Field } from './declaration.js';
import { isListRow, type ListColumn, type ListRow } from './list-row.js';

/** The rows in an answer, whether the field takes one or several. */
export function rowsIn(value: Json | undefined): ListRow[] {
  return (isList(value) ? value : [value]).filter(isListRow);
}

export function columnsOf({ columns }: Field): ListColumn[] {
  return (columns ?? []).map(({ name, label, type }) => ({ name, label: label ?? name, type: type ?? 'text' }));
}

const DECLARED = { text: { type: 'string' }, number: { type: 'number' }, date: { type: 'string', widget: 'date' } };

/** The field's columns, each described as a field, so that its cell is tested and shown like any answer. */
export const columnFields = oncePer((field: Field): readonly Field[] =>
  columnsOf(field).map(({ name, label, type }) => ({ name, label, ...DECLARED[type] })),
);

/** All that an expression can read of one row. */
export function rowFields(field: Field): readonly Field[] {
  const part = (name: 'label' | 'key') => ({ name, label: ROW_PART_NAMES[name], type: 'string', required: true });
  return [part('label'), ...columnFields(field), part('key')];
}

/** A row on which the condition cannot be evaluated is not offered. */
export function isOffered(row: ListRow, rowIf: Optional<string>, scope: Scope): boolean {
  if (!rowIf) return true;
  try {
    return testCondition(rowIf, { ...scope, row });
  } catch {
    return false;
  }
}

export function pickFault({ multiple, rows: offered }: Field, value: Json): Fact | undefined {
  const rows = rowsIn(value);
  const isShaped = multiple ? isList(value) && rows.length === value.length : isListRow(value);
  const isOwn = (row: ListRow) => offered?.some(({ key }) => key === row.key) ?? true;
  if (!isShaped || !rows.every(isOwn)) return fact('field.notRow');
  return new Set(rows.map(({ key }) => key)).size < rows.length ? fact('field.optionTwice') : undefined;
}

/** The first row that `rowIf` does not let through, as it was when it was picked. */
export function narrowingFault({ rowIf }: Field, value: Json | undefined, scope: Scope): Fact | undefined {
  const row = rowIf ? rowsIn(value).find((each) => !isOffered(each, rowIf, scope)) : undefined;
  return row && fact('field.rowNotOffered', { row: row.label });
}
