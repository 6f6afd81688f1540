// An end inside a group ends only that group, and the work after it goes on. A refusal or a stop must not do that. So
// there it raises an error, which a path of the outermost group takes to an end of the workflow itself.
import type { EndConfig, Workflow, WorkflowEdge, WorkflowNode } from '../../../workflow/format.js';
import { groupPathOf, groupsAround, levelAt } from '../../diagram/levels.js';
import { linksOf } from '../../diagram/links.js';
import { selectNodes } from '../selection.js';
import { errorsRaisedIn } from './catches.js';
import { alone } from './fragment.js';
import { mapEdges } from './members.js';
import { addBranch, remove } from './nodes.js';

export function badEnd(level: Workflow, id: string, name: string, more?: EndConfig): WorkflowNode {
  const isInGroup = groupPathOf(level).length > 0;
  return { id, type: 'end', name, config: isInGroup ? { error: name } : { good: false, ...more } };
}

function catchOf(level: Workflow, error: string) {
  const around = groupsAround(level).at(-1);
  return (
    around && {
      ...around,
      edge: around.outer.edges.find(({ source, on }) => source === around.group.id && on?.error === error),
    }
  );
}

/** Gives the error of a `badEnd` its path and its end, unless it has them or needs none. */
export function withErrorCaught(level: Workflow, error: string, more?: EndConfig): Workflow {
  const { group, outer, edge } = catchOf(level, error) ?? {};
  if (!group || !outer || edge) return level;
  const { workflow, fragment: end } = addBranch(outer, group.id, alone(badEnd(outer, 'end', error, more)), 'error');
  return levelAt(
    mapEdges(workflow, (each) => (each.target === end.entry ? { ...each, on: { error } } : each)),
    groupPathOf(level),
  );
}

/** The end that only this path leads to. */
export function loneEndOf(workflow: Workflow, edge: WorkflowEdge): WorkflowNode | undefined {
  const target = linksOf(workflow).nodes.get(edge.target);
  return target?.node.type === 'end' && target.incoming.length === 1 ? target.node : undefined;
}

/** Takes that path and its end away again, once nothing raises the error. */
export function withoutIdleCatch(level: Workflow, error: string | undefined): Workflow {
  const { group, outer, edge } = (error !== undefined && catchOf(level, error)) || {};
  const end = outer && edge && loneEndOf(outer, edge);
  if (!group || !outer || !end || errorsRaisedIn(outer, group).includes(error ?? '')) return level;
  return levelAt(remove(outer, selectNodes(end.id)), groupPathOf(level));
}
