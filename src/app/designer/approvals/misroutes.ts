// Drawings that are valid, and yet would let a refused request go on. The designer does not publish them.
import { labelOf } from '../../../workflow/fields/field.js';
import type { Workflow, WorkflowEdge } from '../../../workflow/format.js';
import { hasText } from '../../../workflow/optional.js';
import { declaredJoin, isUnconditional, nameOf, splitModeOf } from '../../../workflow/reading.js';
import { type LinkedNode, type Links, linksOf, nameAt } from '../../diagram/links.js';
import { formatList } from '../../ui/format.js';
import { asChoice } from '../edits/edges.js';
import { updateEdge } from '../edits/members.js';
import { type DesignProblem, mend } from '../mends.js';
import { goesOn, onlyReturns } from './branches.js';
import { gatherRefusals, notesRefusal } from './gather-refusals.js';
import { answeredWith, yesNoQuestions } from './questions.js';
import { countingLikeTwin, type IgnoredAnswer, ignoredAnswersIn } from './ignored-answers.js';
import { type BranchExits, branchExitsOf } from './branch-exits.js';

export function misroutesIn(workflow: Workflow): DesignProblem[] {
  const links = linksOf(workflow);
  return [
    ...branchExitsOf(links).map((exits) => leavesBranch(workflow, exits)),
    ...[...links.nodes.values()].flatMap((from) => misleadingPath(workflow, from) ?? []),
    ...ignoredAnswersIn(links).map((question) => decidesNothing(workflow, question)),
  ];
}

const named = (links: Links, id: string) => `“${nameAt(links, id)}”`;

function leavesBranch(workflow: Workflow, exits: BranchExits): DesignProblem {
  const links = linksOf(workflow);
  const { splitId, meetingId = '', edges, goesBack } = exits;
  const steps = formatList([...new Set(edges.map(({ source }) => named(links, source)))]);
  const meeting = links.nodes.get(meetingId);
  const endsBadly = edges.some(({ target }) => {
    const end = links.nodes.get(target)?.node;
    return end?.type === 'end' && end.config?.good === false;
  });
  // A join that waits only for those that come may be meant to go on without a branch that has ended.
  const mayBeMeant =
    !goesBack && !endsBadly && meeting && declaredJoin(meeting.node, 2)?.kind !== 'wait_all' && meeting.node.join;
  const fault = goesBack
    ? `Work can be sent back from ${steps} while the other paths from ${named(links, splitId)} go on, so a refused request could still be carried out.`
    : `A No at ${steps} ends only its own path. The other paths from ${named(links, splitId)} go on, so a refused request could still be carried out.`;
  const edit = gatherRefusals(workflow, exits);
  const wayOut = edit
    ? 'A refusal should withdraw the other tasks.'
    : 'Lead every answer to one join and choose the way behind it, or use the Approvals pattern.';
  return {
    severity: mayBeMeant ? 'warning' : 'error',
    code: 'REFUSAL_LEAVES_BRANCH',
    message: `${fault} ${wayOut}`,
    edgeId: edges[0]?.id ?? '',
    replaces: [meetingId, ...edges.flatMap(({ id, target }) => [id, target])],
    mend: edit && mend('Withdraw the other tasks on a refusal', edit),
  };
}

/** A path for a refusal that is taken together with the way on, or never. */
function misleadingPath(workflow: Workflow, from: LinkedNode): DesignProblem | undefined {
  const links = linksOf(workflow);
  const { node, flows } = from;
  const isBack = (edge: WorkflowEdge) => onlyReturns(links, edge) || notesRefusal(links, edge.target);
  const onward = flows.find((edge) => isUnconditional(edge) && goesOn(links, edge) && !isBack(edge));
  if (flows.length < 2 || !onward) return undefined;
  const takesAll = splitModeOf(node, flows) === 'all';
  const endsAtOnce = (edge: WorkflowEdge) => links.nodes.get(edge.target)?.node.type === 'end';
  const refusal = flows.find((edge) => {
    if (edge === onward || !(isBack(edge) || (endsAtOnce(edge) && !isUnconditional(edge)))) return false;
    return takesAll || (isBack(edge) && (edge.isDefault || flows.indexOf(edge) > flows.indexOf(onward)));
  });
  if (!refusal) return undefined;
  const [step, target, next] = [named(links, node.id), named(links, refusal.target), named(links, onward.target)];
  const place = { severity: 'error', edgeId: refusal.id, replaces: [refusal.id] } as const;
  if (takesAll && !refusal.isDefault) {
    const message = `When ${step} takes the path to ${target}, it also goes on to ${next}. It should take only one of the two.`;
    return {
      ...place,
      code: 'TAKES_BOTH_PATHS',
      message,
      mend: mend('Take only one path', () => asChoice(workflow, refusal.id)),
    };
  }
  const message = `The path from ${step} to ${target} is never taken, because the path to ${next} always applies. Open that path and say when it applies.`;
  return { ...place, code: 'WAY_BACK_NEVER_TAKEN', message, mend: givingTurn(workflow, from, refusal, onward) };
}

function givingTurn(workflow: Workflow, from: LinkedNode, refusal: WorkflowEdge, onward: WorkflowEdge) {
  const links = linksOf(workflow);
  if (hasText(refusal.condition) && !from.flows.some(({ isDefault }) => isDefault)) {
    return mend('Go on only if no other path applies', () => asChoice(workflow, refusal.id));
  }
  const [edgeIn, ...otherEdgesIn] = from.incoming;
  const asking =
    from.node.type === 'gateway' && otherEdgesIn.length === 0 ? links.nodes.get(edgeIn?.source ?? '') : from;
  const [question, ...others] = asking ? yesNoQuestions(asking.node) : [];
  if (!question || others.length > 0 || from.flows.length > 2 || hasText(refusal.condition)) return undefined;
  return mend(`Go on only if “${labelOf(question)}” is Yes`, () =>
    updateEdge(asChoice(workflow, refusal.id), onward.id, { condition: answeredWith(question, true) }),
  );
}

function decidesNothing(workflow: Workflow, question: IgnoredAnswer): DesignProblem {
  const { node, field, twin } = question;
  const edit = countingLikeTwin(workflow, question);
  return {
    severity: 'error',
    code: 'ANSWER_DECIDES_NOTHING',
    message: `No path depends on “${nameOf(node)}: ${labelOf(field)}”, though the same question decides the way for “${nameOf(twin.node)}”. A No here would be passed over. Test it on a path, or reword the question if it is only for the record.`,
    nodeId: node.id,
    mend: edit && mend(`Treat a No like one at “${nameOf(twin.node)}”`, edit),
  };
}
