// What lies inside a definition's subflows, read from the definition alone. It may have errors of any kind but shape.
import type { Drawing, Workflow, WorkflowEdge, WorkflowNode } from './format.js';
import { LIMITS } from './limits.js';
import { oncePer } from './once.js';

/** The steps that are drawn inside the node. */
export function drawingOf(node: WorkflowNode): Drawing | undefined {
  return (node.type === 'subflow' && node.config?.workflow) || undefined;
}

/** The id of the workflow that the node calls. */
export function callOf(node: WorkflowNode): string | undefined {
  return (node.type === 'subflow' && !node.config?.workflow && node.config?.call) || undefined;
}

export interface Level extends Drawing {
  /** The drawn subflows around it, outermost first. */
  readonly around: readonly WorkflowNode[];
}

/** The drawing itself, and then every one that is drawn inside it, outer ones first. */
export const levelsOf = oncePer(({ nodes, edges }: Drawing): readonly Level[] => {
  const levels: Level[] = [{ nodes, edges, around: [] }];
  for (const level of levels) {
    for (const node of level.nodes) {
      const inner = drawingOf(node);
      if (inner) levels.push({ nodes: inner.nodes, edges: inner.edges, around: [...level.around, node] });
    }
  }
  return levels;
});

/** With those of drawn subflows, and without those of called ones. */
export const allNodes = oncePer((drawing: Drawing) => levelsOf(drawing).flatMap(({ nodes }) => nodes));
export const allEdges = oncePer((drawing: Drawing) => levelsOf(drawing).flatMap(({ edges }) => edges));

/** The ids of the workflows that its own steps call, each once. */
export function callsOf(drawing: Drawing): string[] {
  return [...new Set(allNodes(drawing).flatMap((node) => callOf(node) ?? []))];
}

/** The workflows that a definition carries, by id. */
export const carriedBy = oncePer(
  ({ workflows }: Workflow): ReadonlyMap<string, Workflow> =>
    new Map((workflows ?? []).toReversed().map((each) => [each.id, each])),
);

function withoutCarried(workflow: Workflow): Workflow {
  const { workflows: _, ...own } = workflow;
  return own;
}

/**
 * Fills `workflows` with all that the definition calls, directly or not, in the order of their ids. Each is taken from
 * `lookUp` or, failing that, from what the definition or a called one carries. Compiling reports any that is still
 * missing, or circular.
 */
export function withCalled(workflow: Workflow, lookUp: (id: string) => Workflow | undefined): Workflow {
  const carried = new Map(carriedBy(workflow));
  const found: Workflow[] = [];
  const wanted = new Set(callsOf(workflow));
  for (const id of wanted) {
    const called = id === workflow.id ? undefined : (lookUp(id) ?? carried.get(id));
    if (!called) continue;
    found.push(withoutCarried(called));
    for (const [innerId, inner] of carriedBy(called)) if (!carried.has(innerId)) carried.set(innerId, inner);
    for (const innerId of callsOf(called)) wanted.add(innerId);
  }
  const own = withoutCarried(workflow);
  return found.length === 0 ? own : { ...own, workflows: found.toSorted((a, b) => (a.id < b.id ? -1 : 1)) };
}

/** One drawing at one place in a definition. A workflow that two steps call stands at two places. */
export interface Placed extends Drawing {
  /** Goes before an id that is written here, to give the id that an instance knows: `step/` inside a call. */
  readonly prefix: string;
  /** The definition that it is written in. */
  readonly workflow: Workflow;
  /** The subflow step around it. */
  readonly parent: Step | undefined;
}

export interface Step {
  /** What an instance's state and history call it. */
  readonly id: string;
  readonly def: WorkflowNode;
  readonly within: Placed;
}

export interface Path {
  readonly id: string;
  readonly def: WorkflowEdge;
  readonly source: string;
  readonly target: string;
}

/** Every drawing at every place, outer ones first. It leaves out circular calls, and what lies past the limits. */
export const placesOf = oncePer((root: Workflow): readonly Placed[] => {
  const places: Placed[] = [{ nodes: root.nodes, edges: root.edges, prefix: '', workflow: root, parent: undefined }];
  let size = 0;
  for (const within of places) {
    const outer: Placed[] = [];
    for (let at: Placed | undefined = within; at; at = at.parent?.within) outer.push(at);
    if (outer.length > LIMITS.subflowDepth) continue;
    for (const def of within.nodes) {
      const call = callOf(def);
      const isCircular = call !== undefined && outer.some(({ workflow }) => workflow.id === call);
      const called = call === undefined || isCircular ? undefined : carriedBy(root).get(call);
      const inner = called ?? drawingOf(def);
      if (!inner) continue;
      size += inner.nodes.length + inner.edges.length;
      if (size > LIMITS.nodes + LIMITS.edges) return places;
      const parent = { id: within.prefix + def.id, def, within };
      const prefix = called ? `${parent.id}/` : within.prefix;
      places.push({ nodes: inner.nodes, edges: inner.edges, prefix, workflow: called ?? within.workflow, parent });
    }
  }
  return places;
});

/** Every step, those of drawn and called subflows included, by the id that an instance knows. */
export const stepsOf = oncePer((workflow: Workflow): ReadonlyMap<string, Step> => {
  const steps = placesOf(workflow).flatMap((within) =>
    within.nodes.map((def): Step => ({ id: within.prefix + def.id, def, within })),
  );
  return new Map(steps.map((step) => [step.id, step]));
});

/** Every edge, in the same way. */
export const pathsOf = oncePer((workflow: Workflow): ReadonlyMap<string, Path> => {
  const paths = placesOf(workflow).flatMap(({ edges, prefix }) =>
    edges.map((def): Path => ({ id: prefix + def.id, def, source: prefix + def.source, target: prefix + def.target })),
  );
  return new Map(paths.map((path) => [path.id, path]));
});
