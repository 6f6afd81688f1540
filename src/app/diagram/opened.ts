// What a diagram shows once groups, and the workflows that steps call, have been opened.
import type { Workflow, WorkflowNode } from '../../workflow/format.js';
import { oncePer } from '../../workflow/once.js';
import { calledBy, type GroupPath, levelInside, stepsInside, wholeOf } from './levels.js';

export interface Opened {
  readonly level: Workflow;
  /** What an instance puts before the level's ids: `step/` for each call on the way in. */
  readonly prefix: string;
  /** The steps that were opened, outermost first. */
  readonly trail: readonly WorkflowNode[];
}

/** One definition carries all that it calls, so a called workflow looks there for those that it calls in turn. */
const calledFrom = oncePer((caller: Workflow) =>
  oncePer((called: Workflow): Workflow => ({ ...called, workflows: caller.workflows })),
);

export function canOpen(level: Workflow, node: WorkflowNode): boolean {
  return (stepsInside(node) ?? calledBy(level, node)) !== undefined;
}

function openedFurther({ level, prefix, trail }: Opened, node: WorkflowNode): Opened | undefined {
  if (stepsInside(node)) return { level: levelInside(level, node.id), prefix, trail: [...trail, node] };
  const called = calledBy(level, node);
  if (!called || trail.some((outer) => calledBy(level, outer) === called)) return undefined;
  return { level: calledFrom(wholeOf(level))(called), prefix: `${prefix}${node.id}/`, trail: [...trail, node] };
}

/** Follows the path for as far as it leads. */
export function openedAt(workflow: Workflow, path: GroupPath): Opened {
  let opened: Opened = { level: workflow, prefix: '', trail: [] };
  for (const id of path) {
    const node = opened.level.nodes.find((each) => each.id === id);
    const next = node && openedFurther(opened, node);
    if (!next) break;
    opened = next;
  }
  return opened;
}

/** For each step of a level, and each step inside its groups, the step of the level itself that holds it. */
const holdersIn = oncePer((level: Workflow) => {
  const holders = new Map<string, WorkflowNode>();
  const note = (node: WorkflowNode, holder: WorkflowNode): void => {
    holders.set(node.id, holder);
    for (const inner of stepsInside(node)?.nodes ?? []) note(inner, holder);
  };
  for (const node of level.nodes) note(node, node);
  return holders;
});

/** The step on show that is, or has inside it, the step which an instance knows by this id. */
export function holderOf({ level, prefix }: Pick<Opened, 'level' | 'prefix'>, id: string): WorkflowNode | undefined {
  if (!id.startsWith(prefix)) return undefined;
  const holders = holdersIn(level);
  const local = id.slice(prefix.length);
  for (let end = local.length; end > 0; end = local.lastIndexOf('/', end - 1)) {
    const holder = holders.get(local.slice(0, end));
    if (holder) return holder;
  }
  return undefined;
}

/** The path to the deepest level that shows all of these steps of an instance. */
export function pathShowing(workflow: Workflow, ids: readonly string[]): GroupPath {
  let opened = openedAt(workflow, []);
  for (;;) {
    const at = opened;
    const [holder, ...others] = new Set(ids.map((id) => holderOf(at, id)));
    const isInside = holder && others.length === 0 && !ids.includes(at.prefix + holder.id);
    const next = isInside && openedFurther(at, holder);
    if (!next) return at.trail.map(({ id }) => id);
    opened = next;
  }
}
