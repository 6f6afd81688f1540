// The scopes around a place: the lists, items and subflows that it lies in, and what they let it read.
import type { Json, JsonObject } from '../../expression/json.js';
import { oncePer } from '../../workflow/once.js';
import type { ItemScope, Pass, Place, StepScope } from '../state.js';

export interface ScopePass<S extends StepScope = StepScope> extends Pass {
  readonly scope: S;
}

/** Finds passes by id: a run's index, or that of a state. */
export interface Passes {
  passOf(place: Place): Pass | undefined;
  /** False saves the walk up through the passes. */
  readonly hasScopes: boolean;
}

export const indexPasses = oncePer((passes: readonly Pass[]): Passes => {
  const byId = new Map<string | undefined, Pass>(passes.map((pass) => [pass.id, pass]));
  return { passOf: (place) => byId.get(place.pass), hasScopes: passes.some(isScope) };
});

export function isScope(pass: Pass | undefined): pass is ScopePass {
  return pass?.scope !== undefined;
}

export function isItemScope(pass: Pass | undefined): pass is ScopePass<ItemScope> {
  return pass?.scope?.kind === 'item';
}

const NONE: readonly ScopePass[] = [];

/** Innermost first. */
export function scopesAround(passes: Passes, place: Place): readonly ScopePass[] {
  if (!passes.hasScopes) return NONE;
  const scopes: ScopePass[] = [];
  for (let pass = passes.passOf(place); pass; pass = passes.passOf(pass)) if (isScope(pass)) scopes.push(pass);
  return scopes;
}

/** The item, if the token is an item's own and not one further inside it. */
export function ownItem(passes: Passes, token: Place): ScopePass<ItemScope> | undefined {
  const pass = passes.hasScopes ? passes.passOf(token) : undefined;
  return isItemScope(pass) ? pass : undefined;
}

/** How many items the item's list has. */
export function countBeside(passes: Passes, item: ScopePass<ItemScope>): number {
  const list = passes.passOf(item)?.scope;
  return list?.kind === 'list' ? list.count : 0;
}

export function overlay(under: JsonObject | undefined, over: JsonObject | undefined): JsonObject | undefined {
  return under && over ? { ...under, ...over } : (under ?? over);
}

/** The context as it reads at the place. `root` is the instance's. */
export function contextAt(passes: Passes, root: JsonObject, place: Place): JsonObject {
  let own: JsonObject | undefined;
  for (const { scope } of scopesAround(passes, place)) {
    if (scope.kind !== 'list') own = overlay(scope.context, own);
    if (scope.kind === 'called') return own ?? {};
  }
  return own ? { ...root, ...own } : root;
}

/** What `each` holds at the place. A called workflow knows nothing of the lists around its call. */
export function eachAt(passes: Passes, place: Place): JsonObject | undefined {
  let each: JsonObject | undefined;
  for (const pass of scopesAround(passes, place)) {
    if (pass.scope.kind === 'called') break;
    if (isItemScope(pass)) each = overlay(eachOf(passes.passOf(pass), pass.scope.index, pass.scope.value), each);
  }
  return each;
}

export function eachOf(list: Pass | undefined, index: number, value: Json): JsonObject | undefined {
  return list?.scope?.kind === 'list' ? { [list.scope.as]: value, index, count: list.scope.count } : undefined;
}

/** What was written on the place's way since the pass began or, with no pass, in its whole workflow. */
export function valuesSince(passes: Passes, place: Place, since?: Pass): JsonObject | undefined {
  let { values } = place;
  for (let pass = passes.passOf(place); pass && pass.id !== since?.id; pass = passes.passOf(pass)) {
    if (pass.scope?.kind === 'called') break;
    values = overlay(pass.values, values);
  }
  return values;
}
