// Redraws refusals that leave their branches, so that they run as approvals do. Each refusal is noted and led to a vote
// that needs every branch. The vote withdraws the other tasks, and sends the work where the refusal used to go.
import { t } from '../../../messages/t.js';
import { reach } from '../../../workflow/collections.js';
import type { JoinSettings, Workflow, WorkflowEdge, WorkflowNode } from '../../../workflow/format.js';
import { declaredJoin, isUnconditional } from '../../../workflow/reading.js';
import { writeLiteral } from '../../../workflow/source.js';
import { type LinkedNode, type Links, linksOf, nameAt } from '../../diagram/links.js';
import { idsFor, keysFor, namer, namesFor } from '../edits/create.js';
import { asChoice, reconnect } from '../edits/edges.js';
import { originsOf } from '../edits/explicit.js';
import { including } from '../edits/fragment.js';
import { mapEdges, mapNodes, patched } from '../edits/members.js';
import { remove } from '../edits/nodes.js';
import { REFUSED } from './add-approvals.js';
import { ballotsOf } from './approver-count.js';
import type { BranchExits } from './branch-exits.js';
import { forwardTargets } from './branches.js';
import { returningToItsAuthor } from './upkeep.js';

const NOBODY_REFUSED = /^empty branch\.(\w+)$/;
const MEETS = { kind: 'immediate' } as const;

/** Whether the step is one at which `gatherRefusals` notes a refusal. */
export function notesRefusal(links: Links, nodeId: string): boolean {
  const { node, flows = [] } = links.nodes.get(nodeId) ?? {};
  const [, key] = NOBODY_REFUSED.exec(links.nodes.get(flows[0]?.target ?? '')?.node.join?.condition ?? '') ?? [];
  return key !== undefined && node?.type === 'action' && Object.hasOwn(node.config?.inputs ?? {}, key);
}

/** The edit, or nothing where the branches never meet or meet under a rule of the author's own. */
export function gatherRefusals(
  workflow: Workflow,
  { meetingId = '', edges }: BranchExits,
): (() => Workflow) | undefined {
  const meeting = linksOf(workflow).nodes.get(meetingId);
  if (!meeting) return undefined;
  const kind = declaredJoin(meeting.node, meeting.incoming.length)?.kind;
  if (kind === 'quorum') return throughVote(workflow, meeting, edges);
  return kind === 'threshold' ? undefined : () => withVote(asChoices(workflow, edges), meeting, edges);
}

function asChoices(workflow: Workflow, exits: readonly WorkflowEdge[]): Workflow {
  return exits.reduce((next, { id, isTimeout }) => (isTimeout ? next : asChoice(next, id)), workflow);
}

/** The vote is there already, and sends a refusal to the same place. */
function throughVote(workflow: Workflow, vote: LinkedNode, exits: readonly WorkflowEdge[]) {
  const links = linksOf(workflow);
  const refused = vote.flows.find(({ isDefault }) => isDefault)?.target;
  if (exits.some(({ target }) => target !== refused)) return undefined;
  const note = vote.incoming.find(({ source }) => notesRefusal(links, source))?.source;
  if (note !== undefined) {
    return () => exits.reduce((next, { id }) => reconnect(next, id, { target: note }), asChoices(workflow, exits));
  }
  const others = exits.flatMap((exit) => links.nodes.get(exit.source)?.flows.filter((edge) => edge !== exit) ?? []);
  if (!ballotsOf(vote.node) || others.length !== exits.length || exits.some(({ isTimeout }) => isTimeout))
    return undefined;
  const onward = new Set(others.map(({ id }) => id));
  return () =>
    mapEdges(remove(workflow, { nodeIds: [], edgeIds: exits.map(({ id }) => id) }), (edge) =>
      onward.has(edge.id) ? patched(edge, { condition: undefined, isDefault: undefined }) : edge,
    );
}

function withVote(workflow: Workflow, meeting: LinkedNode, exits: readonly WorkflowEdge[]): Workflow {
  const links = linksOf(workflow);
  const [freshId, freshName, freshKey] = [idsFor(workflow), namesFor(workflow), keysFor(workflow)];
  const [key, listKey, resultKey] = [freshKey('refusal'), freshKey('refusals'), freshKey('approvalResult')];
  const caption = namer([], ' ');
  const notes = [...new Set(exits.map(({ target }) => target))].map((target) => ({
    id: freshId('refusal'),
    target,
    value: writeLiteral(caption(nameAt(links, target))),
  }));
  // A join that does nothing else becomes the vote. In front of any other step, the vote is a new one.
  const [onward, ...more] = meeting.flows;
  const reused = meeting.node.type === 'gateway' && onward && more.length === 0 && isUnconditional(onward);
  const voteId = reused ? meeting.node.id : freshId('count');
  const { timeout, collect } = meeting.node.join ?? {};
  const collected = [
    ...(collect ?? []),
    ...(notes.length > 1 ? [{ contextKey: listKey, expression: `branch.${key}` }] : []),
  ];
  const join: JoinSettings = {
    kind: 'quorum',
    percent: 100,
    condition: `empty branch.${key}`, // Not translated: an expression.
    resultKey,
    ...(timeout && { timeout }),
    ...(collected.length > 0 && { collect: collected }),
  };
  const vote = { join, split: 'first' } as const;
  const approved = { condition: `context.${resultKey} == 'reached'`, label: t('Approved'), priority: 0 };
  const path = (source: string, target: string, members: Partial<WorkflowEdge> = { priority: 0 }) => ({
    id: freshId('edge'),
    source,
    target,
    ...members,
  });

  const nodes = notes.map(
    ({ id, value }): WorkflowNode => ({
      id,
      type: 'action',
      name: freshName(t('Note the refusal')),
      join: MEETS,
      config: { actionType: 'set', inputs: { [key]: value }, outputs: [] },
    }),
  );
  const edges = notes.flatMap(({ id, target, value }, turn) => {
    const when = turn === 0 ? REFUSED : { condition: `context.${listKey}.contains(${value})`, label: REFUSED.label };
    return [path(id, voteId), path(voteId, target, { ...when, priority: turn + 1 })];
  });
  if (!reused) {
    nodes.push({ id: voteId, type: 'gateway', name: freshName(t('Count the approvals')), ...vote });
    edges.push(path(voteId, meeting.node.id, approved));
  }

  const noted = new Map(exits.map(({ id, target }) => [id, notes.find((note) => note.target === target)?.id]));
  const redirected = mapEdges(workflow, (edge) => {
    if (reused && edge.id === onward.id) return { ...edge, ...approved };
    const arrives = edge.target === meeting.node.id && !links.loops.has(edge.id);
    const target = noted.get(edge.id) ?? (arrives ? voteId : edge.target);
    return target === edge.target ? edge : { ...edge, target };
  });
  const merges = formerMeetings(links, meeting.node.id, exits);
  const rejoined = mapNodes(redirected, (node) => {
    if (node.id === voteId) return { ...node, ...vote };
    return node.join && (node.id === meeting.node.id || merges.has(node.id)) ? { ...node, join: MEETS } : node;
  });
  const sentBackTo = exits.filter(({ id }) => links.loops.has(id)).map(({ target }) => target);
  return sentBackTo.reduce(returningToItsAuthor, including(rejoined, { nodes, edges }));
}

/** The steps behind the ways out at which refusals of several branches met. Only one refusal gets there now. */
function formerMeetings(links: Links, meetingId: string, exits: readonly WorkflowEdge[]): Set<string> {
  const targets = exits.filter(({ id }) => !links.loops.has(id)).map(({ target }) => target);
  const origins = originsOf(links);
  const splitId = origins.get(meetingId);
  return new Set([...reach(targets, (id) => forwardTargets(links, id))].filter((id) => origins.get(id) === splitId));
}
