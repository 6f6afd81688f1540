// A workflow with no positions is laid out afresh after every edit. Moving one node fixes them all where they are.
import type { Workflow } from '../../../workflow/format.js';
import { type Box, boundsOf, grow, overlaps, type Point, STEP, sizeOf, snap } from '../../diagram/geometry.js';
import { positionOf, positionsOf } from '../../diagram/layout.js';
import { linksOf } from '../../diagram/links.js';
import { mapNodes, patched } from './members.js';

export const GAP = { x: 72, y: 56 };

export function isPlaced(workflow: Workflow): boolean {
  return workflow.nodes.some(positionOf);
}

/** Hands the positions back to automatic layout. */
export function autoLayout(workflow: Workflow): Workflow {
  return isPlaced(workflow) ? mapNodes(workflow, (node) => patched(node, { position: undefined })) : workflow;
}

export function boxesOf(workflow: Workflow): ReadonlyMap<string, Box> {
  const links = linksOf(workflow);
  const positions = positionsOf(links);
  return new Map([...links.nodes].map(([id, { node }]) => [id, { x: 0, y: 0, ...positions.get(id), ...sizeOf(node) }]));
}

/** Writes every node's position, shifted by what `shift` returns for it. */
export function placeAll(
  workflow: Workflow,
  shift: (box: Box, id: string) => Point | undefined = () => undefined,
): Workflow {
  const boxes = boxesOf(workflow);
  return mapNodes(workflow, (node) => {
    const box = boxes.get(node.id);
    const by = box && shift(box, node.id);
    if (!box || (!by && positionOf(node))) return node;
    return { ...node, position: { ...positionOf(node), x: box.x + (by?.x ?? 0), y: box.y + (by?.y ?? 0) } };
  });
}

export function moveNodes(workflow: Workflow, nodeIds: readonly string[], by: Point): Workflow {
  const moved = new Set(nodeIds);
  return by.x === 0 && by.y === 0 ? workflow : placeAll(workflow, (_, id) => (moved.has(id) ? by : undefined));
}

/** The first place at or under `wanted` that hides no node. */
export function freeSpot(workflow: Workflow, wanted: Box): Point {
  let y = wanted.y;
  for (const box of [...boxesOf(workflow).values()].toSorted((a, b) => a.y - b.y)) {
    if (overlaps(grow(box, GAP.y - 8), { ...wanted, y })) y = box.y + box.height + GAP.y;
  }
  return { x: wanted.x, y };
}

/** A free place in the column after a node, or at the left for none. */
export function spotAfter(workflow: Workflow, nodeId: string | undefined, size = STEP): Point {
  const boxes = boxesOf(workflow);
  const from = nodeId === undefined ? undefined : boxes.get(nodeId);
  const { x, y } = from ? { x: snap(from.x + from.width + GAP.x), y: from.y } : boundsOf(boxes.values());
  return freeSpot(workflow, { x, y, ...size });
}
