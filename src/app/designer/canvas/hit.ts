// What lies under a point. It is worked out from the scene, so a finger gets more leeway than a mouse.
import { type Box, centreOf, type Point, spanning } from '../../diagram/geometry.js';
import type { Scene, SceneEdge, SceneNode } from '../../diagram/scene.js';
import { type Selection, subjectOf } from '../selection.js';

/** A grip on the selection: drawing a new edge from a node, or moving one end of an edge. */
export type Handle =
  | { readonly does: 'connect'; readonly at: Point; readonly nodeId: string }
  | { readonly does: 'source' | 'target'; readonly at: Point; readonly item: SceneEdge };

export function distance({ x, y }: Point, box: Box): number {
  return Math.hypot(Math.max(box.x - x, 0, x - box.x - box.width), Math.max(box.y - y, 0, y - box.y - box.height));
}

export function nodeAt(scene: Scene, point: Point): SceneNode | undefined {
  return [...scene.nodes.values()].findLast(({ extent }) => distance(point, extent) <= 2);
}

export function edgeAt(scene: Scene, point: Point, reach: number): SceneEdge | undefined {
  let nearest: { item: SceneEdge; away: number } | undefined;
  for (const item of scene.edges.values()) {
    if (distance(point, item.extent) > reach) continue;
    if (item.label && distance(point, item.label.box) === 0) return item;
    const away = Math.min(
      ...item.points.map((end, index) => distance(point, spanning(item.points[index - 1] ?? end, end))),
    );
    if (away <= (nearest?.away ?? reach)) nearest = { item, away };
  }
  return nearest?.item;
}

export function handlesOf(scene: Scene, selection: Selection): Handle[] {
  const { nodeId, edgeId } = subjectOf(selection);
  const from = nodeId === undefined ? undefined : scene.nodes.get(nodeId);
  if (from && from.node.type !== 'end') {
    return [
      {
        does: 'connect',
        nodeId: from.node.id,
        at: { x: from.shape.x + from.shape.width + 18, y: centreOf(from.shape).y },
      },
    ];
  }
  const item = edgeId === undefined ? undefined : scene.edges.get(edgeId);
  const [first, last] = [item?.points[0], item?.points.at(-1)];
  if (!item || !first || !last) return [];
  return [
    { does: 'source', at: first, item },
    { does: 'target', at: last, item },
  ];
}
