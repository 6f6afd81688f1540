// A workflow with groups is seen one level at a time. Each level is handed round as a workflow of its own, which
// remembers where it belongs. So whatever draws or edits a workflow does the same for the inside of a group.
import { isList, isObject } from '../../expression/json.js';
import type { Drawing, Workflow, WorkflowNode } from '../../workflow/format.js';
import { oncePer } from '../../workflow/once.js';

/** The ids of the groups around a level, outermost first. */
export type GroupPath = readonly string[];

interface Origin {
  /** The workflow that the view was taken from. */
  readonly whole: Workflow;
  readonly path?: GroupPath;
  /** Gives that workflow's steps with those of the view, which may have been edited, in their places. */
  readonly putBack: (view: Drawing) => Drawing;
}

/** A symbol, so that it survives an edit's copy of the view and never reaches JSON. */
const ORIGIN = Symbol('origin');
type View = Workflow & { readonly [ORIGIN]?: Origin };

const wholes = new WeakMap<Workflow, Workflow>();
const levelsIn = oncePer((_whole: Workflow) => new Map<string, Workflow>());

/** A restored backup, or a file that was kept as a draft, can hold anything. */
export function isDrawable(steps: unknown): steps is Drawing {
  return (
    isObject(steps) &&
    [steps['nodes'], steps['edges']].every(
      (list) => isList(list) && list.every((item) => isObject(item) && typeof item['id'] === 'string'),
    )
  );
}

/** The steps that are drawn inside a group; nothing for any other step. */
export function stepsInside(node: WorkflowNode): Drawing | undefined {
  const steps = node.type === 'subflow' ? node.config?.workflow : undefined;
  return isDrawable(steps) ? steps : undefined;
}

export function withStepsInside(group: WorkflowNode, { nodes, edges }: Drawing): WorkflowNode {
  const old = stepsInside(group);
  if (group.type !== 'subflow' || (old?.nodes === nodes && old.edges === edges)) return group;
  return { ...group, config: { ...group.config, workflow: { ...old, nodes, edges } } };
}

/** The workflow that a step calls, if the definition carries it. */
export function calledBy({ workflows }: Workflow, node: WorkflowNode): Workflow | undefined {
  const id = node.type === 'subflow' ? node.config?.call : undefined;
  const called = id && isList(workflows) ? workflows.find((each) => isDrawable(each) && each.id === id) : undefined;
  return called || undefined;
}

export function viewOf({ nodes, edges }: Drawing, origin: Origin): Workflow {
  const view: View = { ...origin.whole, nodes, edges, [ORIGIN]: origin };
  wholes.set(view, origin.whole);
  return view;
}

/** The whole workflow that a view belongs to, with the view's edits. A whole workflow is its own. */
export function wholeOf(view: View): Workflow {
  const known = wholes.get(view);
  if (known) return known;
  const { [ORIGIN]: origin, ...own } = view;
  if (!origin) return view;
  const { nodes, edges } = origin.putBack(view);
  const whole = { ...own, nodes, edges };
  wholes.set(view, whole);
  return whole;
}

export function groupPathOf(level: View): GroupPath {
  return level[ORIGIN]?.path ?? [];
}

function replacedAt(outer: Drawing, [id, ...deeper]: GroupPath, steps: Drawing): Drawing {
  if (id === undefined) return steps;
  const group = outer.nodes.find((node) => node.id === id);
  const inside = group && stepsInside(group);
  if (!inside) return outer;
  const changed = withStepsInside(group, replacedAt(inside, deeper, steps));
  return { nodes: outer.nodes.map((node) => (node === group ? changed : node)), edges: outer.edges };
}

/** The level that the path leads to, or the deepest one that is still there. */
export function levelAt(workflow: Workflow, path: GroupPath): Workflow {
  const whole = wholeOf(workflow);
  if (path.length === 0) return whole;
  const key = JSON.stringify(path);
  const known = levelsIn(whole).get(key);
  if (known) return known;
  const outer = levelAt(whole, path.slice(0, -1));
  const group = outer.nodes.find(({ id }) => id === path.at(-1));
  const steps = group && groupPathOf(outer).length === path.length - 1 && stepsInside(group);
  const level = steps ? viewOf(steps, { whole, path, putBack: (view) => replacedAt(whole, path, view) }) : outer;
  levelsIn(whole).set(key, level);
  return level;
}

export function levelInside(level: Workflow, groupId: string): Workflow {
  return levelAt(level, [...groupPathOf(level), groupId]);
}

/** The groups around a level, innermost first, each with the level that it stands in. */
export function groupsAround(level: Workflow): { readonly group: WorkflowNode; readonly outer: Workflow }[] {
  const path = groupPathOf(level);
  return path
    .flatMap((id, depth) => {
      const outer = levelAt(level, path.slice(0, depth));
      const group = outer.nodes.find((node) => node.id === id);
      return group ? { group, outer } : [];
    })
    .toReversed();
}

/** The level itself, and then those of all the groups in it. */
export const levelsFrom = oncePer((level: Workflow): readonly Workflow[] => {
  const ids = new Set(level.nodes.filter(stepsInside).map(({ id }) => id));
  const inner = [...ids].map((id) => levelInside(level, id));
  return [level, ...inner.filter((each) => groupPathOf(each).length > groupPathOf(level).length).flatMap(levelsFrom)];
});

const levelsById = oncePer((whole: Workflow) => {
  const levels = levelsFrom(whole).toReversed();
  const index = (part: keyof Drawing) =>
    new Map<string | undefined, Workflow>(levels.flatMap((level) => level[part].map(({ id }) => [id, level] as const)));
  return { nodes: index('nodes'), edges: index('edges') };
});

/** The level of the whole workflow that has this step or path. */
export function levelWith(
  workflow: Workflow,
  { nodeId, edgeId }: { readonly nodeId?: string | undefined; readonly edgeId?: string | undefined },
): Workflow | undefined {
  const { nodes, edges } = levelsById(wholeOf(workflow));
  return edgeId === undefined ? nodes.get(nodeId) : edges.get(edgeId);
}
