// What a host or a screen wants to know about items, subflows and buttons. Nothing here changes the state.
import type { Json } from '../expression/json.js';
import type { Field } from '../workflow/fields/field.js';
import type { Graph } from '../workflow/graph/graph.js';
import type { Actor } from './command.js';
import { describeJoins, type JoinDescription } from './queries.js';
import type { Refusal } from './refusal.js';
import { compact } from './run/records.js';
import { indexPasses, isItemScope, scopesAround } from './scopes/around.js';
import type { Place, State, Token } from './state.js';

/** The token of an open visit, be it a step's, an item's, a whole for-each step's or a subflow's. */
export function findOpen({ activeBranches, containers = [] }: State, visit: string): Token | undefined {
  const isIt = ({ id }: Token) => id === visit;
  return containers.find(isIt) ?? activeBranches.find(isIt);
}

/** The ids of the for-each and subflow visits that the token lies inside, innermost first. */
export function enclosingVisits(state: State, token: Token): string[] {
  return scopesAround(indexPasses(state.passes), token).flatMap(({ scope }) =>
    scope.kind === 'item' ? [] : scope.visit,
  );
}

export interface ItemDescription {
  /** The visit of the for-each step as a whole. */
  readonly visit: string;
  readonly index: number;
  readonly count: number;
  readonly value: Json;
}

/** The innermost item that the token belongs to. */
export function itemOf(state: State, token: Place): ItemDescription | undefined {
  const passes = indexPasses(state.passes);
  const item = scopesAround(passes, token).find(isItemScope);
  const list = item && passes.passOf(item)?.scope;
  if (!item || list?.kind !== 'list') return undefined;
  return { visit: list.visit, index: item.scope.index, count: list.count, value: item.scope.value };
}

export interface Button {
  /** The visit of the step that has the edge, and its history entry. */
  readonly visit: string;
  readonly seq: number;
  readonly nodeId: string;
  readonly edgeId: string;
  readonly label: string;
  readonly fields: readonly Field[];
  readonly keepOpen: boolean;
  /** The item that the step lies in. */
  readonly item?: ItemDescription;
  /** Why this person may not press it. */
  readonly refusal?: Refusal;
}

export interface ButtonQuery {
  readonly by?: Actor | undefined;
  /** Only the buttons of this visit and of those that it lies inside. */
  readonly around?: string | undefined;
}

// PENDING(engine)
export function listButtons(_graph: Graph, _state: State, _query: ButtonQuery = {}): Button[] {
  return [];
}

export interface ForEachDescription
  extends Pick<JoinDescription, 'votes' | 'needed' | 'deadline' | 'held' | 'incident'> {
  /** The visit of the step as a whole, which `add-item` takes, and its history entry. */
  readonly visit: string;
  readonly seq: number;
  readonly nodeId: string;
  /** What `fire` takes. */
  readonly join: string;
  /** The sum of the four that follow. */
  readonly count: number;
  readonly open: number;
  readonly done: number;
  readonly cancelled: number;
  readonly unopened: number;
}

/** The count and tally of each for-each step that is open. */
export function describeForEach(graph: Graph, state: State): ForEachDescription[] {
  if (!state.containers) return [];
  return describeJoins(graph, state).flatMap(({ id, nodeId, list, branches: done, onTheirWay, ...join }) => {
    if (!list) return [];
    const { votes, needed, deadline, held, incident } = join;
    const counts = { done, open: onTheirWay - list.unopened, cancelled: list.count - done - onTheirWay };
    return compact<ForEachDescription>({
      ...list,
      ...counts,
      nodeId,
      join: id,
      votes,
      needed,
      deadline,
      held,
      incident,
    });
  });
}
