// The edit that puts a problem right, for the problems that have just one.
import { t } from '../../messages/t.js';
import { regionOf } from '../../workflow/compile.js';
import type { Problem, Workflow, WorkflowEdge } from '../../workflow/format.js';
import { hasText } from '../../workflow/optional.js';
import { isSide, isUnconditional, isWaitingStep } from '../../workflow/reading.js';
import { everyStep } from '../diagram/every-step.js';
import { levelInside, levelWith, stepsInside, wholeOf } from '../diagram/levels.js';
import { type LinkedNode, linksOf, nameAt } from '../diagram/links.js';
import { readYesNo } from './approvals/questions.js';
import { newEnd, newStart, newWorkflowId } from './edits/create.js';
import { connect, inOrder } from './edits/edges.js';
import { originsOf } from './edits/explicit.js';
import { addFragment, alone } from './edits/fragment.js';
import { mapEdges, patched, updateConfig, updateEdge, updateNode, withoutUnusedSettings } from './edits/members.js';
import { addBranch, remove } from './edits/nodes.js';
import { settling } from './import-notes.js';
import { answerMendOf } from './properties/mends.js';

export interface Mend {
  /** The button's words. */
  readonly label: string;
  readonly apply: () => Workflow;
}

export interface DesignProblem extends Problem {
  readonly mend?: Mend | undefined;
  /** It blocks publishing, but the draft can be tried and explored, to see what goes wrong. */
  readonly runs?: boolean;
  /** The ids of steps and paths at which the general checks find the same fault, with advice that does not fit it. */
  readonly replaces?: readonly string[];
}

export function mend(label: string, apply: () => Workflow): Mend {
  return { label, apply };
}

/** The mend gives the level that it has changed, which may be the inside of a group. */
export function mendOf(whole: Workflow, problem: DesignProblem): Mend | undefined {
  const workflow = levelWith(whole, problem) ?? wholeOf(whole);
  const links = linksOf(workflow);
  const [edge, step] = [links.edges.get(problem.edgeId ?? ''), links.nodes.get(problem.nodeId ?? '')];
  if (problem.mend) return problem.mend;
  if (problem.code === 'IMPORT_NOTE') return settling(workflow, problem);
  if (edge) return mendOfPath(workflow, problem.code, edge);
  if (step) return mendOfStep(workflow, problem.code, step) ?? answerMendOf(everyStep(workflow), problem);
  return mendOfWhole(workflow, problem.code);
}

function mendOfWhole(workflow: Workflow, code: string): Mend | undefined {
  if (code === 'MISSING_WORKFLOW_ID') return mend(t('Give it one'), () => ({ ...workflow, id: newWorkflowId() }));
  if (code !== 'NO_START_NODE' && code !== 'NO_END_NODE') return undefined;
  const isStart = code === 'NO_START_NODE';
  return mend(isStart ? t('Add a start') : t('Add an end'), () => {
    const { workflow: added, fragment } = addFragment(workflow, alone(isStart ? newStart() : newEnd()));
    const loose = [...linksOf(workflow).nodes.values()].filter(
      (step) => (isStart ? step.incoming : step.flows).length === 0,
    );
    const only = loose.length === 1 ? loose[0]?.node.id : undefined;
    if (only === undefined) return added;
    return (isStart ? connect(added, fragment.entry, only) : connect(added, only, fragment.entry)).workflow;
  });
}

function mendOfPath(workflow: Workflow, code: string, edge: WorkflowEdge): Mend | undefined {
  const source = linksOf(workflow).nodes.get(edge.source)?.node;
  const update = (label: string, patch: Parameters<typeof updateEdge>[2]) =>
    mend(label, () => updateEdge(workflow, edge.id, patch));
  switch (code) {
    case 'REDUNDANT_DEFAULT_EDGE':
      return update(t('Always take this path'), { isDefault: undefined });
    case 'TIMEOUT_EDGE_WITH_CONDITION':
    case 'TIMER_EDGE_WITH_CONDITION':
      return update(t('Remove the condition'), { condition: undefined, isDefault: undefined });
    case 'INVALID_TIMEOUT_EDGE':
      if (!source || !isWaitingStep(source)) return undefined;
      return mend(t('Set a time limit of 1 day'), () => updateConfig(workflow, source.id, { timeout: 'P1D' }));
    case 'PATH_NEVER_TAKEN':
      return givingWay(workflow, edge);
    default:
      return undefined;
  }
}

/** A path with a condition comes after one that always applies, which should be the last resort. */
function givingWay(workflow: Workflow, edge: WorkflowEdge): Mend | undefined {
  const links = linksOf(workflow);
  const flows = links.nodes.get(edge.source)?.flows ?? [];
  const [always, another] = flows.filter(isUnconditional);
  if (!always || another || !hasText(edge.condition) || flows.some(({ isDefault }) => isDefault)) return undefined;
  return asLastResort(workflow, always);
}

function asLastResort(workflow: Workflow, { id, target }: WorkflowEdge): Mend {
  return mend(t('Go to “{nameAt}” only if no other path applies', { nameAt: nameAt(linksOf(workflow), target) }), () =>
    updateEdge(workflow, id, { isDefault: true, condition: undefined }),
  );
}

function mendOfStep(workflow: Workflow, code: string, step: LinkedNode): Mend | undefined {
  const { node, flows, outgoing } = step;
  const { join } = node;
  switch (code) {
    case 'DUPLICATE_EDGE_PRIORITY':
      return mend(t('Keep the order shown'), () => inOrder(workflow, outgoing));
    case 'END_HAS_OUTGOING':
      return mend(t('Remove the paths that leave it'), () =>
        remove(workflow, { nodeIds: [], edgeIds: outgoing.map(({ id }) => id) }),
      );
    case 'NO_START_NODE':
    case 'NO_END_NODE':
      return stepsInside(node) && mendOfWhole(levelInside(workflow, node.id), code);
    case 'JOIN_ON_START':
      return mend(t('Do not wait at the start'), () => updateNode(workflow, node.id, { join: undefined }));
    case 'JOIN_SETTING_IGNORED':
      return join
        ? mend(t('Remove what is not used'), () => updateNode(workflow, node.id, { join: withoutUnusedSettings(join) }))
        : undefined;
    case 'NO_DEFAULT_EDGE': {
      const [yes, no] = [true, false].map((answer) =>
        flows.find(({ condition }) => readYesNo(condition)?.yes === answer),
      );
      const isPair = flows.length === 2 && yes && no && readYesNo(yes.condition)?.key === readYesNo(no.condition)?.key;
      return isPair ? asLastResort(workflow, no) : undefined;
    }
    case 'MISSING_TIMEOUT_EDGE': {
      const end = alone({ ...newEnd(), name: t('Out of time') });
      return mend(t('Go to a new end'), () => addBranch(workflow, node.id, end, 'timeout').workflow);
    }
    case 'JOIN_WITHOUT_SPLIT':
      return join?.kind === 'wait_all' || join?.kind === 'matching' ? withoutSplit(workflow, node.id) : undefined;
    case 'WAIT_ALL_MAY_STALL':
      if (!join || !onlySkips(workflow, node.id)) return undefined;
      return mend(t('Continue when all that set out have arrived'), () =>
        updateNode(workflow, node.id, { join: { ...join, kind: 'matching' } }),
      );
    default:
      return undefined;
  }
}

/** Paths with no conditions were meant to run side by side. Behind a real choice there is nothing to wait for. */
function withoutSplit(workflow: Workflow, joinId: string): Mend | undefined {
  const links = linksOf(workflow);
  const from = links.nodes.get(originsOf(links).get(joinId) ?? '');
  // A join with one way in is still being drawn.
  if (!from || links.nodes.get(joinId)?.incoming.length === 1) return undefined;
  if (from.flows.length < 2 || from.flows.some(({ condition }) => hasText(condition))) {
    return mend(t('Continue each time one arrives'), () =>
      updateNode(workflow, joinId, { join: { kind: 'immediate' } }),
    );
  }
  return mend(t('Take every path from “{nameAt}”', { nameAt: nameAt(links, from.node.id) }), () =>
    mapEdges(updateNode(workflow, from.node.id, { split: 'all' }), (edge) =>
      from.flows.includes(edge) ? patched(edge, { isDefault: undefined }) : edge,
    ),
  );
}

/** Whether the only way for a branch to miss the join is not to be taken. One that leads away may be a refusal. */
function onlySkips(workflow: Workflow, joinId: string): boolean {
  const region = regionOf(workflow, joinId);
  const inside = new Set(region?.edgeIds);
  const steps = region?.nodeIds.flatMap((id) => linksOf(workflow).nodes.get(id) ?? []);
  const goesOn = ({ flows }: LinkedNode) => flows.some((edge) => edge.isDefault === true || isUnconditional(edge));
  return (
    steps?.every((step) => goesOn(step) && step.outgoing.every((edge) => isSide(edge) || inside.has(edge.id))) ?? false
  );
}
