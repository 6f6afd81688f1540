// A vote whose ballots hide the earlier answers keeps each ballot from the other voters until it has closed.
import { goesBy } from '../../engine/audience.js';
import type { Actor } from '../../engine/command.js';
import type { Visit } from '../../engine/history.js';
import type { JoinDescription } from '../../engine/queries.js';
import type { InstanceDetail } from '../../protocol/instances.js';
import type { Work } from '../../protocol/work.js';
import { sealsBallots } from '../../workflow/reading.js';
import { stepsOf } from '../../workflow/subflows.js';
import type { InstanceView } from './view.js';

const isSealedVote = (view: InstanceView, { nodeId, list }: JoinDescription) =>
  list !== undefined && sealsBallots(view.nodes.get(nodeId));

/** Whether the visit is a ballot of such a vote, which is still open. */
export function isSealed(view: InstanceView, visit: Visit): boolean {
  const { containers = [] } = view.detail.state;
  return sealsBallots(view.under(visit).nodes.get(visit.nodeId)) && containers.some(({ seq }) => seq === visit.within);
}

export const isOwnBallot = (reader: Actor, { by, onBehalfOf }: Pick<Work, 'by' | 'onBehalfOf'>) =>
  goesBy(reader, by) || goesBy(reader, onBehalfOf);

/** Whether an answer that was not counted, such as a second ballot, is for such a vote and someone else's. */
export function hidesWork({ workflow, joins }: InstanceDetail, work: Work, reader: Actor): boolean {
  if (work.kind !== 'answer' || isOwnBallot(reader, work)) return false;
  const isOpen = joins.some(({ nodeId, list }) => list && nodeId === work.nodeId);
  return isOpen && sealsBallots(stepsOf(workflow).get(work.nodeId ?? '')?.def);
}

/** The running tally would tell someone who has yet to vote how the others did. */
export function hidesTally(view: InstanceView, join: JoinDescription, reader: Actor): boolean {
  if (!isSealedVote(view, join)) return false;
  return join.awaited.some(({ visit }) => goesBy(reader, view.tokens.get(visit)?.task?.assignee));
}
