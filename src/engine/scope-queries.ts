// What a host or a screen wants to know about items, subflows and buttons. Nothing here changes the state.
import type { Json } from '../expression/json.js';
import type { Field } from '../workflow/fields/field.js';
import type { Graph } from '../workflow/graph/graph.js';
import { type Access, accessTo } from './catches/buttons.js';
import { catchEdgesOf } from './catches/edges.js';
import type { Actor } from './command.js';
import { scopeOf } from './queries.js';
import { passesOf, readIndex } from './run/kept-index.js';
import { containersAround } from './run/live.js';
import { compact } from './run/records.js';
import { isItemScope, type Passes, scopesAround } from './scopes/around.js';
import type { Place, State, Token } from './state.js';

/** The token of an open visit, be it a step's, an item's, a whole for-each step's or a subflow's. */
export function findOpen({ activeBranches, containers = [] }: State, visit: string): Token | undefined {
  const isIt = ({ id }: Token) => id === visit;
  return containers.find(isIt) ?? activeBranches.find(isIt);
}

/** The ids of the for-each and subflow visits that the token lies inside, innermost first. */
export function enclosingVisits(state: State, token: Token): string[] {
  return scopesAround(passesOf(state), token).flatMap(({ scope }) => (scope.kind === 'item' ? [] : scope.visit));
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
  return itemAt(passesOf(state), token);
}

function itemAt(passes: Passes, token: Place): ItemDescription | undefined {
  const item = scopesAround(passes, token).find(isItemScope);
  const list = item && passes.passOf(item)?.scope;
  if (!item || list?.kind !== 'list') return undefined;
  return { visit: list.visit, index: item.scope.index, count: list.count, value: item.scope.value };
}

export interface Button extends Access {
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
}

export interface ButtonQuery {
  readonly by?: Actor | undefined;
  /** Only the buttons of this visit and of those that it lies inside. */
  readonly around?: string | undefined;
}

/** The buttons that can be pressed now, outermost and oldest first. */
export function listButtons(graph: Graph, state: State, { by, around }: ButtonQuery = {}): Button[] {
  const live = readIndex(graph, state);
  const inside = around === undefined ? undefined : live.token(around);
  const everywhere = around === undefined ? live.listening.values().flatMap((id) => live.token(id) ?? []) : [];
  const tokens = inside ? [inside, ...containersAround(live, inside)] : everywhere;
  return tokens
    .sort((a, b) => a.seq - b.seq)
    .flatMap((token) =>
      catchEdgesOf(live, token).flatMap((edge) => {
        const { button: label, outputs } = edge.def.on ?? {};
        if (!label) return [];
        return compact<Button>({
          visit: token.id,
          seq: token.seq,
          nodeId: token.nodeId,
          edgeId: edge.id,
          label,
          fields: outputs ?? [],
          keepOpen: edge.isSide,
          item: itemAt(live, token),
          ...accessTo(edge, () => scopeOf(state, token), by),
        });
      }),
    );
}
