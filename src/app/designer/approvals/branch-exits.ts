// Finds refusals that leave a parallel branch by themselves. The other branches would go on as if nobody had refused.
import { append, reach } from '../../../workflow/collections.js';
import type { WorkflowEdge } from '../../../workflow/format.js';
import { oncePer } from '../../../workflow/once.js';
import { hasText } from '../../../workflow/optional.js';
import { isSide } from '../../../workflow/reading.js';
import type { LinkedNode, Links } from '../../diagram/links.js';
import { originsOf } from '../edits/explicit.js';
import { canReturn, forwardSources, forwardTargets, goesOn, onlyReturns, openSplits } from './branches.js';
import { isPathForNo } from './questions.js';

export interface BranchExits {
  readonly splitId: string;
  /** Where the branches meet when nobody refuses; absent if they never do. */
  readonly meetingId: string | undefined;
  readonly edges: readonly WorkflowEdge[];
  /** One of them can go back to the split or to an earlier step. The others lead to ends. */
  readonly goesBack: boolean;
}

export const branchExitsOf = oncePer((links: Links): BranchExits[] => {
  const choices = new Map<string, LinkedNode[]>();
  for (const [id, splitId] of openSplits(links)) {
    const linked = links.nodes.get(id);
    const edges = linked?.outgoing.filter((edge) => !isSide(edge) && !edge.on) ?? [];
    if (linked && edges.length > 1 && edges.some((edge) => goesOn(links, edge))) append(choices, splitId, linked);
  }
  if (choices.size === 0) return [];
  const origins = originsOf(links);
  return [...choices].flatMap(([splitId, inside]) => {
    const isMeeting = (id: string) => origins.get(id) === splitId && forwardSources(links, id).length > 1;
    return exitsOfSplit(links, splitId, inside, isMeeting) ?? [];
  });
});

function isRefusal(links: Links, edge: WorkflowEdge, { flows }: LinkedNode): boolean {
  const target = links.nodes.get(edge.target)?.node;
  return isPathForNo(edge, flows) || (target?.type === 'end' && target.config?.good === false);
}

function exitsOfSplit(
  links: Links,
  splitId: string,
  choices: readonly LinkedNode[],
  isMeeting: (id: string) => boolean,
): BranchExits | undefined {
  const paths = choices.flatMap((from) =>
    from.outgoing
      .filter((edge) => !isSide(edge) && !edge.on)
      .map((edge) => ({ edge, refuses: isRefusal(links, edge, from) })),
  );
  const staying = paths.filter(({ edge, refuses }) => !refuses && goesOn(links, edge));
  const ahead = reach(
    staying.map(({ edge }) => edge.target),
    (id) => (isMeeting(id) ? [] : forwardTargets(links, id)),
  );
  const meetings = [...ahead].filter(isMeeting);
  const meetingId = meetings.length === 1 ? meetings[0] : undefined;
  const inside = reach(meetings, (id) => (id === splitId ? [] : forwardSources(links, id)));

  const leaving = paths.filter(({ edge, refuses }) => {
    if (onlyReturns(links, edge, splitId)) return true;
    const target = links.nodes.get(edge.target)?.node;
    const stopsAll = target?.type === 'end' && (target.config?.terminate === true || hasText(target.config?.error));
    return refuses && meetings.length > 0 && goesOn(links, edge) && !inside.has(edge.target) && !stopsAll;
  });
  // A way out that lies behind another is no longer in the branch once that one is mended.
  const behind = reach(
    leaving.flatMap(({ edge }) => (links.loops.has(edge.id) ? [] : edge.target)),
    (id) => forwardTargets(links, id),
  );
  const edges = leaving.map(({ edge }) => edge).filter(({ source }) => !behind.has(source));
  if (edges.length === 0 || (meetings.length === 0 && tasksBeside(links, splitId) < 2)) return undefined;
  return { splitId, meetingId, edges, goesBack: edges.some((edge) => canReturn(links, edge, splitId)) };
}

/** How many of a split's branches have a task. One such branch beside mere notices has nothing to withdraw. */
function tasksBeside(links: Links, splitId: string): number {
  const hasTask = ({ target }: WorkflowEdge) =>
    [...reach([target], (id) => forwardTargets(links, id))].some(
      (id) => links.nodes.get(id)?.node.type === 'human-task',
    );
  return links.nodes.get(splitId)?.flows.filter(hasTask).length ?? 0;
}
