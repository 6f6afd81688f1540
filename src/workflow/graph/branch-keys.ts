import { findSyntaxError, keysRead } from '../../expression/index.js';
import { expressionsOf } from '../expressions.js';
import type { Workflow } from '../format.js';

/** `branch` used in any way but `branch.key`. */
const WHOLE_BRANCH = /\bbranch\b(?!\.)|\bbranch\.\w+\s*\(/;

export function findBranchKeys(workflow: Workflow): ReadonlySet<string> | 'all' {
  const keys = new Set<string>();
  for (const { text } of [workflow, ...(workflow.workflows ?? [])].flatMap(expressionsOf)) {
    if (!/\bbranch\b/.test(text) || findSyntaxError(text)) continue;
    if (WHOLE_BRANCH.test(text)) return 'all';
    for (const key of keysRead(text, 'branch')) keys.add(key);
  }
  return keys;
}
