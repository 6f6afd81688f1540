// The vote that counts approvals names each approver's answer. This keeps that list right as approvers come and go.
import { keyOf } from '../../../workflow/fields/field.js';
import type { Workflow, WorkflowNode } from '../../../workflow/format.js';
import type { Optional } from '../../../workflow/optional.js';
import { declaredFields } from '../../../workflow/reading.js';
import { type LinkedNode, type Links, linksOf } from '../../diagram/links.js';
import { keysFor } from '../edits/create.js';
import { mapEdges, updateConfig, updateEdge, updateNode } from '../edits/members.js';
import { openSplits } from './branches.js';
import { answeredWith, approvalForm, yesNoQuestions } from './questions.js';

const BALLOT = /^branch\.(\p{ID_Continue}+) == true$/u;

/** The keys of a vote in which each approver has an answer of their own; nothing for any other join. */
export function ballotsOf(node: Optional<WorkflowNode>): string[] | undefined {
  const tests = node?.join?.kind === 'quorum' ? (node.join.condition?.split(' || ') ?? []) : [];
  const keys = tests.flatMap((test) => BALLOT.exec(test)?.[1] ?? []);
  return keys.length > 1 && keys.length === tests.length ? keys : undefined;
}

export function withApproversCounted(before: Workflow, edited: Workflow): Workflow {
  const [after, restored] = withVotesRestored(linksOf(before), edited);
  const [was, now] = [linksOf(before), linksOf(after)];
  const gone = [...was.nodes.values()].filter(({ node }) => !now.nodes.has(node.id));
  const lost = new Set(gone.flatMap(({ node }) => declaredFields(node).map(keyOf)));
  let workflow = after;
  for (const vote of now.nodes.values()) {
    const keys = restored.get(vote.node.id) ?? ballotsOf(vote.node);
    if (!keys || !was.nodes.has(vote.node.id)) continue;
    const ballots = new Set(keys.filter((key) => !lost.has(key)));
    for (const approver of newApprovers(was, now, vote)) {
      let [decision] = yesNoQuestions(approver);
      if (!decision) {
        const form = approvalForm(keysFor(workflow));
        workflow = updateConfig(workflow, approver.id, { outputs: [...form, ...declaredFields(approver)] });
        [decision] = form;
      }
      ballots.add(keyOf(decision));
    }
    if (ballots.size !== keys.length || keys.some((key) => lost.has(key)))
      workflow = counting(workflow, vote, [...ballots]);
  }
  return workflow;
}

/** Where one approver was left and another now joins them, both must approve. It also gives each such vote's first key. */
function withVotesRestored(was: Links, edited: Workflow): [Workflow, Map<string, string[]>] {
  const now = linksOf(edited);
  const restored = new Map<string, string[]>();
  let workflow = edited;
  for (const [id, meeting] of now.nodes) {
    const [edgeIn, another] = was.nodes.get(id)?.incoming ?? [];
    if (meeting.node.join?.kind !== 'immediate' || meeting.incoming.length !== 2 || !edgeIn || another) continue;
    const sole = now.nodes.get(edgeIn.source)?.node;
    const [decision] = sole && openSplits(now).has(sole.id) ? yesNoQuestions(sole) : [];
    const approved = decision && meeting.flows.find(({ condition }) => condition === answeredWith(decision, true));
    if (!decision || !approved || newApprovers(was, now, meeting).length === 0) continue;
    const resultKey = keysFor(workflow)('approvalResult');
    const join = {
      kind: 'quorum',
      percent: 100,
      condition: answeredWith(decision, true, 'branch'),
      resultKey,
    } as const;
    workflow = updateEdge(updateNode(workflow, id, { join }), approved.id, {
      condition: `context.${resultKey} == 'reached'`,
    });
    restored.set(id, [keyOf(decision)]);
  }
  return [workflow, restored];
}

/** Tasks that have just come to lead to the vote, as a branch of their own or in place of one that timed out. */
function newApprovers(was: Links, now: Links, vote: LinkedNode): WorkflowNode[] {
  const known = new Set(was.nodes.get(vote.node.id)?.incoming.map(({ source }) => source));
  return vote.incoming.flatMap(({ source }) => {
    const last = now.nodes.get(source);
    if (last?.node.type !== 'human-task' || known.has(source)) return [];
    const begins = last.incoming.some((edge) => edge.isTimeout || edge.source === openSplits(now).get(source));
    return begins ? last.node : [];
  });
}

function counting(workflow: Workflow, { node, incoming }: LinkedNode, keys: readonly string[]): Workflow {
  const [only] = keys;
  if (!node.join || only === undefined) return workflow;
  if (keys.length > 1 || incoming.length > 1) {
    const condition = keys.map((key) => `branch.${key} == true`).join(' || ');
    return updateNode(workflow, node.id, { join: { ...node.join, condition } });
  }
  // One approver is no vote, so the paths test that answer itself. The join stays, for the next approver to lead to.
  const reached = `context.${node.join.resultKey} == 'reached'`;
  return mapEdges(updateNode(workflow, node.id, { join: { kind: 'immediate' } }), (edge) =>
    edge.condition === reached ? { ...edge, condition: `context.${only} == true` } : edge,
  );
}
