// A link's recipient has no lists, so each picker in a link carries the rows that it offers.
import { rootsRead, type Scope } from '../../expression/index.js';
import { fact } from '../../messages/fact.js';
import { type Field, kindOf, labelOf } from '../../workflow/fields/field.js';
import { findList } from '../lists/read.js';
import { HostError } from '../store/failure.js';
import type { Transaction } from '../store/transaction.js';

/** The roots that only the person who fills in the form can give a value. */
const OF_THE_FORM = ['form', 'item', 'parent', 'position', 'today'];

async function withOwnRows(tx: Transaction, field: Field, scope: Scope): Promise<Field> {
  if (field.fields) return { ...field, fields: await withRows(tx, field.fields, scope) };
  if (kindOf(field) !== 'picker' || field.rows) return field;
  const index = await findList(tx, field.list ?? '');
  if (!index) throw new HostError('NOT_FOUND', fact('list.neededByLink', { field: labelOf(field) }));
  const rowIf = field.rowIf ?? '';
  // A condition that can be settled here keeps back the other rows, and the values that it reads.
  const isSettled = !rootsRead(rowIf).some((root) => OF_THE_FORM.includes(root));
  const { columns, rows } = index.search({ limit: Infinity, ...(isSettled && { rowIf, scope }) });
  return { ...field, list: undefined, rowIf: isSettled ? undefined : rowIf, columns, rows };
}

export function withRows(tx: Transaction, fields: readonly Field[], scope: Scope): Promise<Field[]> {
  return Promise.all(fields.map((field) => withOwnRows(tx, field, scope)));
}
