// Drawings that are valid, and yet would let a refused request go on. The designer does not publish them.
import { fact } from '../../../messages/fact.js';
import { t } from '../../../messages/t.js';
import { reach } from '../../../workflow/collections.js';
import { labelOf } from '../../../workflow/fields/field.js';
import type { Workflow, WorkflowEdge } from '../../../workflow/format.js';
import { JOIN_KINDS } from '../../../workflow/join-kinds.js';
import { hasText, type Optional } from '../../../workflow/optional.js';
import { isUnconditional, nameOf, splitModeOf } from '../../../workflow/reading.js';
import { groupPathOf } from '../../diagram/levels.js';
import { type LinkedNode, type Links, linksOf, nameAt } from '../../diagram/links.js';
import { asChoice } from '../edits/edges.js';
import { updateEdge } from '../edits/members.js';
import { type DesignProblem, mend } from '../mends.js';
import { type BranchExits, branchExitsOf } from './branch-exits.js';
import { forwardTargets, goesOn, onlyReturns } from './branches.js';
import { bypassAt, withBypassClosed } from './bypasses.js';
import { gatherRefusals, notesRefusal } from './gather-refusals.js';
import { countingLikeTwin, type IgnoredAnswer, ignoredAnswersIn } from './ignored-answers.js';
import { answeredWith, yesNoQuestions } from './questions.js';

export function misroutesIn(workflow: Workflow): DesignProblem[] {
  const links = linksOf(workflow);
  return [
    ...branchExitsOf(links).flatMap((exits) => leavesBranch(workflow, exits) ?? []),
    ...[...links.nodes.values()].flatMap(
      (from) => misleadingPath(workflow, from) ?? bypassesDecision(workflow, from) ?? [],
    ),
    ...ignoredAnswersIn(links).map((question) => decidesNothing(workflow, question)),
  ];
}

function leavesBranch(workflow: Workflow, exits: BranchExits): DesignProblem | undefined {
  const links = linksOf(workflow);
  const { splitId, meetingId = '', edges, goesBack } = exits;
  const join = links.nodes.get(meetingId)?.node.join ?? undefined;
  // A join that does not need every path can do without one. The author says that this is meant by calling its end good.
  const mayBeMeant = !goesBack && join !== undefined && !JOIN_KINDS[join.kind].needsEveryPath;
  const results = resultsBehind(links, edges);
  if (mayBeMeant && results.every((good) => good === true)) return undefined;
  const edit = gatherRefusals(workflow, exits);
  const params = {
    steps: [...new Set(edges.map(({ source }) => nameAt(links, source)))],
    split: nameAt(links, splitId),
    canWithdraw: edit !== undefined,
  };
  const ending =
    mayBeMeant && !results.includes(false) ? 'designer.no-ends-branch-unmarked' : 'designer.no-ends-branch';
  return {
    severity: 'error',
    code: 'REFUSAL_LEAVES_BRANCH',
    message: fact(goesBack ? 'designer.sent-back-from-branch' : ending, params),
    edgeId: edges[0]?.id ?? '',
    replaces: [meetingId, ...edges.flatMap(({ id, target }) => [id, target])],
    mend: edit && mend(t('Withdraw the other tasks on a refusal'), edit),
  };
}

/** Whether each end that these paths lead to is a good result, a bad one, or neither. */
function resultsBehind(links: Links, edges: readonly WorkflowEdge[]): Optional<boolean>[] {
  const behind = reach(
    edges.map(({ target }) => target),
    (id) => forwardTargets(links, id),
  );
  return [...behind].flatMap((id) => {
    const node = links.nodes.get(id)?.node;
    // An end inside a group is no result, and its author has no way to call it good.
    return node?.type === 'end' ? [node.config?.good ?? (groupPathOf(links.workflow).length > 0 || undefined)] : [];
  });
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
  const names = { step: nameOf(node), target: nameAt(links, refusal.target), next: nameAt(links, onward.target) };
  const place = { severity: 'error', edgeId: refusal.id, replaces: [refusal.id] } as const;
  if (takesAll && !refusal.isDefault) {
    const message = fact('designer.takes-both-paths', names);
    return {
      ...place,
      code: 'TAKES_BOTH_PATHS',
      message,
      mend: mend(t('Take only one path'), () => asChoice(workflow, refusal.id)),
    };
  }
  const message = fact('designer.way-back-never-taken', names);
  return { ...place, code: 'WAY_BACK_NEVER_TAKEN', message, mend: givingTurn(workflow, from, refusal, onward) };
}

function givingTurn(workflow: Workflow, from: LinkedNode, refusal: WorkflowEdge, onward: WorkflowEdge) {
  const links = linksOf(workflow);
  if (hasText(refusal.condition) && !from.flows.some(({ isDefault }) => isDefault)) {
    return mend(t('Go on only if no other path applies'), () => asChoice(workflow, refusal.id));
  }
  const [edgeIn, ...otherEdgesIn] = from.incoming;
  const asking =
    from.node.type === 'gateway' && otherEdgesIn.length === 0 ? links.nodes.get(edgeIn?.source ?? '') : from;
  const [question, ...others] = asking ? yesNoQuestions(asking.node) : [];
  if (!question || others.length > 0 || from.flows.length > 2 || hasText(refusal.condition)) return undefined;
  return mend(t('Go on only if “{label}” is Yes', { label: labelOf(question) }), () =>
    updateEdge(asChoice(workflow, refusal.id), onward.id, { condition: answeredWith(question, true) }),
  );
}

function bypassesDecision(workflow: Workflow, from: LinkedNode): DesignProblem | undefined {
  const links = linksOf(workflow);
  const bypass = bypassAt(links, from);
  return (
    bypass && {
      severity: 'error',
      code: 'PATH_IGNORES_REFUSAL',
      message: fact('designer.path-ignores-refusal', {
        step: nameOf(from.node),
        target: nameAt(links, bypass.edge.target),
      }),
      edgeId: bypass.edge.id,
      mend: mend(t('Take it only when approved'), () => withBypassClosed(workflow, bypass)),
    }
  );
}

function decidesNothing(workflow: Workflow, question: IgnoredAnswer): DesignProblem {
  const { node, field, twin } = question;
  const edit = countingLikeTwin(workflow, question);
  return {
    severity: 'error',
    code: 'ANSWER_DECIDES_NOTHING',
    message: fact('designer.answer-decides-nothing', {
      step: nameOf(node),
      question: labelOf(field),
      twin: nameOf(twin.node),
    }),
    nodeId: node.id,
    mend: edit && mend(t('Treat a No like one at “{name}”', { name: nameOf(twin.node) }), edit),
  };
}
