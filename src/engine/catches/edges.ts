// What buttons, events and errors have in common: which catch edges a token has, and how it takes one.
import type { GraphEdge } from '../../workflow/graph/graph.js';
import { getOwn } from '../../expression/json.js';
import { deriveId } from '../run/ids.js';
import type { Live } from '../run/live.js';
import type { MovingToken } from '../run/moving-token.js';
import type { Run } from '../run/run.js';
import { ownItem } from '../scopes/around.js';
import type { Token } from '../state.js';

/** An item has none: they belong to the whole. Nor has a step that is done, and only stuck choosing its way. */
export function catchEdgesOf(live: Live, token: MovingToken): readonly GraphEdge[] {
  const { catches } = live.nodeOf(token);
  return catches.length === 0 || ownItem(live, token) || live.incidents.get(token.id)?.stage === 'route' ? [] : catches;
}

/**
 * The id of the visit that a `keepOpen` edge sends a branch to. It comes from the cause, a command or a signal's
 * visit, so that two presses on two devices keep their names in either order. A cause with no id is counted.
 */
export function nameSideBranch(run: Run, token: Token, edge: GraphEdge, cause: string): string {
  if (cause !== '') return deriveId(deriveId(token.id, edge.id), cause);
  const sent = getOwn(token.caught ?? {}, edge.id) ?? 0;
  run.revise(token, { caught: { ...token.caught, [edge.id]: sent + 1 } });
  return deriveId(token.id, edge.id, sent);
}
