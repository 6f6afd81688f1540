// The rules of a field that picks rows of a list. None of them reads the list: an answer holds its rows as they were
// when they were chosen, so a later version neither alters nor refuses it.
import { type Scope, testCondition } from '../../expression/index.js';
import type { Optional } from '../optional.js';
import type { ListRow } from './list-row.js';

/** A row on which the condition cannot be evaluated is not offered. */
export function isOffered(row: ListRow, rowIf: Optional<string>, scope: Scope): boolean {
  if (!rowIf) return true;
  try {
    return testCondition(rowIf, { ...scope, row });
  } catch {
    return false;
  }
}
