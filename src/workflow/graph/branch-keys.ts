import { findSyntaxError, keysRead, templateHoles } from '../../expression/index.js';
import type { Workflow } from '../format.js';

/** `branch` used in any way but `branch.key`. */
const WHOLE_BRANCH = /\bbranch\b(?!\.)|\bbranch\.\w+\s*\(/;

/** Looks at every text that could be an expression: a key too many only costs space. */
export function findBranchKeys(workflow: Workflow): ReadonlySet<string> | 'all' {
  const keys = new Set<string>();
  const values: unknown[] = [workflow];
  for (const value of values) {
    if (typeof value === 'object' && value !== null) for (const member of Object.values(value)) values.push(member);
    if (typeof value !== 'string' || !/\bbranch\b/.test(value)) continue;
    for (const text of [value, ...templateHoles(value)]) {
      if (findSyntaxError(text)) continue;
      if (WHOLE_BRANCH.test(text)) return 'all';
      for (const key of keysRead(text, 'branch')) keys.add(key);
    }
  }
  return keys;
}
