import { isList } from '../../../expression/json.js';
import type { Workflow, WorkflowEdge, WorkflowNode } from '../../../workflow/format.js';
import { nameOf } from '../../../workflow/reading.js';
import { everyStep, isFormOfButton } from '../../diagram/every-step.js';
import { boundsOf, type Point, snap } from '../../diagram/geometry.js';
import { wholeOf } from '../../diagram/levels.js';
import { linksOf } from '../../diagram/links.js';
import { withOwnKeys } from '../properties/answers/keys.js';
import { idsFor, namesFor } from './create.js';
import { namedAnew } from './item-titles.js';
import { updateEdge, withAssigneeSource, withConfig } from './members.js';
import { boxesOf, GAP, isPlaced, placeAll } from './place.js';

/** Nodes and edges that go in together, with one way in and one way out. */
export interface Fragment {
  readonly nodes: readonly WorkflowNode[];
  readonly edges: readonly WorkflowEdge[];
  readonly entry: string;
  readonly exit: string;
  /** Members for the edge that leaves `exit`. */
  readonly onward?: Pick<WorkflowEdge, 'isDefault' | 'label' | 'priority'>;
}

export interface Added {
  readonly workflow: Workflow;
  /** The fragment under the ids, names and keys that it got. */
  readonly fragment: Fragment;
}

export function alone(node: WorkflowNode): Fragment {
  return { nodes: [node], edges: [], entry: node.id, exit: node.id };
}

export function distinctFromOf(node: WorkflowNode): readonly string[] {
  const ids = node.type === 'human-task' ? node.config?.distinctFrom : undefined;
  return isList(ids) ? ids : [];
}

/** Gives a fragment ids and names that the workflow does not use, and points its inner references at them. */
export function renamedFor(workflow: Workflow, fragment: Fragment): Fragment {
  const [freshId, freshName] = [idsFor(workflow), namesFor(workflow)];
  const part = everyStep({ id: '', name: '', nodes: fragment.nodes, edges: fragment.edges });
  const outermost = new Set(fragment.nodes.map(({ id }) => id));
  const steps = part.nodes.filter((node) => !isFormOfButton(node));
  const ids = new Map(steps.map(({ id }) => [id, freshId(id.replace(/-\d+$/, ''))]));
  const idOf = (id: string) => ids.get(id) ?? id;
  const nodes = part.nodes.map((node) => {
    if (isFormOfButton(node)) return node;
    // Every group has a start and an end, and nothing refers to those by name.
    const keepsName = !outermost.has(node.id) && (node.type === 'start' || node.type === 'end');
    const name = keepsName ? nameOf(node) : freshName(nameOf(node));
    const renamed = namedAnew({ ...withAssigneeSource(node, idOf), id: idOf(node.id) }, name);
    const distinctFrom = distinctFromOf(node).map(idOf);
    return distinctFrom.length > 0 ? withConfig(renamed, { distinctFrom }) : renamed;
  });
  const edges = part.edges.map((edge) => ({
    ...edge,
    id: freshId('edge'),
    source: idOf(edge.source),
    target: idOf(edge.target),
  }));
  const own = wholeOf(withOwnKeys(everyStep(workflow), { ...part, nodes, edges }));
  return { ...fragment, nodes: own.nodes, edges: own.edges, entry: idOf(fragment.entry), exit: idOf(fragment.exit) };
}

export function including(workflow: Workflow, { nodes, edges }: Pick<Fragment, 'nodes' | 'edges'>): Workflow {
  return { ...workflow, nodes: [...workflow.nodes, ...nodes], edges: [...workflow.edges, ...edges] };
}

/** The fragment laid out by itself: its nodes, its size, and where its entry is. */
export function laidOut(fragment: Fragment) {
  const part = placeAll({ id: '', name: '', nodes: fragment.nodes, edges: fragment.edges });
  const boxes = boxesOf(part);
  const bounds = boundsOf(boxes.values());
  return { part, bounds, entry: boxes.get(fragment.entry) ?? bounds };
}

/** Adds a fragment that connects to nothing yet, with its entry at `position` if one is given. */
export function addFragment(workflow: Workflow, original: Fragment, position?: Point): Added {
  const fragment = renamedFor(workflow, original);
  if (!position) return { workflow: including(workflow, fragment), fragment };
  const { part, entry } = laidOut(fragment);
  const moved = placeAll(part, () => ({ x: position.x - entry.x, y: position.y - entry.y }));
  return { workflow: including(placeAll(workflow), moved), fragment };
}

/** Puts a fragment in an edge's way. The edge keeps its condition, timer and priority, and leads to the entry. */
export function insertOnEdge(workflow: Workflow, edgeId: string, original: Fragment): Added {
  const edge = linksOf(workflow).edges.get(edgeId);
  if (!edge) return addFragment(workflow, original);
  const room = isPlaced(workflow) ? makeRoom(workflow, edge, laidOut(original).bounds.width) : undefined;
  const { workflow: added, fragment } = addFragment(room?.workflow ?? workflow, original, room?.position);
  const onward = {
    id: idsFor(added)('edge'),
    source: fragment.exit,
    target: edge.target,
    priority: 0,
    ...fragment.onward,
  };
  return {
    workflow: including(updateEdge(added, edgeId, { target: fragment.entry }), { nodes: [], edges: [onward] }),
    fragment,
  };
}

/** Clears a column after the edge's source, by moving everything beyond it to the right. */
function makeRoom(workflow: Workflow, edge: WorkflowEdge, width: number): { workflow: Workflow; position: Point } {
  const boxes = boxesOf(workflow);
  const empty = boundsOf([]);
  const [from, to] = [boxes.get(edge.source) ?? empty, boxes.get(edge.target) ?? empty];
  const line = from.x + from.width;
  const staying = boundsOf([...boxes.values()].filter(({ x }) => x < line));
  const beyond = [...boxes.values()].filter(({ x }) => x >= line);
  const x = snap(staying.x + staying.width + GAP.x);
  const by = beyond.length > 0 ? snap(x + width + GAP.x - boundsOf(beyond).x) : 0;
  const fansOut = (linksOf(workflow).nodes.get(edge.source)?.outgoing.length ?? 0) > 1;
  return {
    workflow: placeAll(workflow, (box) => (box.x >= line && by > 0 ? { x: by, y: 0 } : undefined)),
    position: { x, y: fansOut ? to.y : from.y },
  };
}
