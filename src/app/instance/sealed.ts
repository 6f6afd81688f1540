// A vote whose ballots hide the earlier answers keeps each ballot from the other voters until it has closed.
import { goesBy } from '../../engine/audience.js';
import type { Actor } from '../../engine/command.js';
import type { JoinDescription } from '../../engine/queries.js';
import type { Work } from '../../protocol/work.js';
import type { InstanceView } from './view.js';

function isSealedVote(view: InstanceView, { nodeId, list, votes }: JoinDescription): boolean {
  const node = view.nodes.get(nodeId);
  return list !== undefined && votes !== undefined && node?.type === 'human-task' && !!node.config?.hideEarlierAnswers;
}

/** The visits of such votes that are open, as a whole. */
export function sealedVotes(view: InstanceView): { readonly visit: string; readonly seq: number }[] {
  return view.detail.joins.flatMap((join) => (isSealedVote(view, join) && join.list) || []);
}

export const isOwnBallot = (reader: Actor, { by, onBehalfOf }: Pick<Work, 'by' | 'onBehalfOf'>) =>
  goesBy(reader, by) || goesBy(reader, onBehalfOf);

/** The running tally would tell someone who has yet to vote how the others did. */
export function hidesTally(view: InstanceView, join: JoinDescription, reader: Actor): boolean {
  if (!isSealedVote(view, join)) return false;
  return join.awaited.some(({ visit }) => goesBy(reader, view.tokens.get(visit)?.task?.assignee));
}
