// Apart from `ActionTypes`, which the app starts with, since these need much of the expression language.
import type { ActionTypes, BuiltInType } from './action-types.js';
import type { Action } from './action.js';
import { http } from './http.js';
import { notify } from './notify.js';

const BUILT_IN = new Map<string, Action>(Object.entries({ http, notify } satisfies Record<BuiltInType, Action>));

/** A host's own action comes before a built-in one of the same type. */
export function actionOf(types: ActionTypes, type: string): Action | undefined {
  return types.own.get(type) ?? BUILT_IN.get(type);
}
