import type { Action } from './action.js';
import { http } from './http.js';
import { notify } from './notify.js';

/** The action types that this app runs. The engine computes `set` itself, and any other type becomes a task. */
export const ACTIONS: ReadonlyMap<string, Action> = new Map([
  ['http', http],
  ['notify', notify],
]);

export const OUTWARD: ReadonlySet<string> = new Set(ACTIONS.keys());
