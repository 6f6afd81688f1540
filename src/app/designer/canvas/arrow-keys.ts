import { centreOf, type Point } from '../../diagram/geometry.js';
import type { Links } from '../../diagram/links.js';
import type { Scene } from '../../diagram/scene.js';
import { type Selection, selectEdge, selectNodes, subjectOf } from '../selection.js';

/**
 * Where an arrow key takes the selection. Right and left follow the flow, over nodes and edges in turn.
 * Up and down go to the next edge of the same source, or to the nearest node that way.
 */
export function selectionTowards(links: Links, scene: Scene, selection: Selection, arrow: Point): Selection {
  const { nodeId, edgeId } = subjectOf(selection);
  const edge = edgeId === undefined ? undefined : links.edges.get(edgeId);
  if (edge) {
    if (arrow.x !== 0) return selectNodes(arrow.x > 0 ? edge.target : edge.source);
    const siblings = links.nodes.get(edge.source)?.outgoing ?? [];
    return selectEdge((siblings.at((siblings.indexOf(edge) + arrow.y) % siblings.length) ?? edge).id);
  }
  const linked = nodeId === undefined ? undefined : links.nodes.get(nodeId);
  if (!linked) return selectNodes(...[...links.nodes.keys()].slice(0, 1));
  const [onward] = arrow.x === 0 ? [] : arrow.x > 0 ? linked.outgoing : linked.incoming;
  return onward ? selectEdge(onward.id) : selectNodes(nearest(scene, linked.node.id, arrow));
}

function nearest(scene: Scene, fromId: string, arrow: Point): string {
  const from = scene.nodes.get(fromId);
  if (!from) return fromId;
  const origin = centreOf(from.shape);
  let best = { id: fromId, cost: Infinity };
  for (const [id, { shape }] of scene.nodes) {
    const [x, y] = [centreOf(shape).x - origin.x, centreOf(shape).y - origin.y];
    const ahead = x * arrow.x + y * arrow.y;
    const cost = ahead + 3 * Math.abs(x * arrow.y + y * arrow.x);
    if (ahead > 0 && cost < best.cost) best = { id, cost };
  }
  return best.id;
}
