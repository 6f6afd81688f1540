// Approvals, drawn as ordinary steps. Those who are always asked answer side by side, and a vote counts their answers.
// Then each approver above an amount is asked in turn, so that no rule such as "any one" can pass over them.
import { foldName } from '../../../engine/audience.js';
import { toText } from '../../../expression/index.js';
import { t } from '../../../messages/t.js';
import { keyOf } from '../../../workflow/fields/field.js';
import type { JoinSettings, Workflow, WorkflowNode } from '../../../workflow/format.js';
import { declaredFields } from '../../../workflow/reading.js';
import { writePath } from '../../../workflow/source.js';
import { linksOf } from '../../diagram/links.js';
import { addAt, type Place } from '../edits/add.js';
import { badEnd, withErrorCaught } from '../edits/bad-ends.js';
import { keysFor } from '../edits/create.js';
import { connect } from '../edits/edges.js';
import type { Added } from '../edits/fragment.js';
import { updateConfig, updateEdge } from '../edits/members.js';
import { type EdgeSpec, fragment, task } from '../edits/patterns.js';
import type { Amount, RefusalTarget } from './choices.js';
import { answeredWith, approvalForm } from './questions.js';
import { correctionForm, limitName, returningToItsAuthor } from './upkeep.js';

export interface Approver {
  readonly name: string;
  /** Any one member of the group answers for it. */
  readonly isGroup?: boolean | undefined;
  readonly above?: { readonly amount: Amount; readonly limit: number } | undefined;
}

export interface Approvals {
  readonly approvers: readonly Approver[];
  /** How many of those who are always asked must approve. */
  readonly rule: 'all' | 'any' | 'most';
  readonly refusal: RefusalTarget;
}

const SHARES: Readonly<Record<Approvals['rule'], Partial<JoinSettings>>> = {
  all: { percent: 100 },
  any: { count: 1 },
  most: { majority: true },
};
const STOPS_ALL = { terminate: true };
const MEETS = { kind: 'immediate' } as const;
export const REFUSED = {
  isDefault: true,
  get label() {
    return t('Refused');
  },
} as const;

interface ApproverTask {
  readonly node: WorkflowNode;
  readonly above: Approver['above'];
  readonly approves: (root?: string) => string;
}

/** One decision: its steps, the step at which it is known, and the condition there for an approval. */
interface Stage {
  readonly nodes: readonly WorkflowNode[];
  readonly edgeSpecs: readonly EdgeSpec[];
  readonly entry: string;
  readonly decidedAt: string;
  readonly approved: string;
  /** The entry has a path past the decision. */
  readonly isOptional?: boolean;
}

function tasksFor(approvers: readonly Approver[], freshKey: (stem: string) => string): ApproverTask[] {
  const idOf = (index: number) => `approval-${index + 1}`;
  const groups = approvers.map(({ name, isGroup }) => (isGroup ? foldName(name) : undefined));
  return approvers.map(({ name, isGroup, above }, index) => {
    const outputs = approvalForm(freshKey);
    // A group that is listed twice means two of its members.
    const others = groups.flatMap((group, other) =>
      isGroup && group === groups[index] && other < index ? idOf(other) : [],
    );
    const audience = isGroup ? { candidateGroups: [name] } : { assignee: name };
    const config = { outputs, ...audience, ...(others.length > 0 && { distinctFrom: others }) };
    const approves = (root?: string) => answeredWith(outputs[0], true, root);
    return { node: task(idOf(index), t('Approval by {name}', { name }), config), above, approves };
  });
}

function alone({ node, approves }: ApproverTask): Stage {
  return {
    nodes: [{ ...node, split: 'first' }],
    edgeSpecs: [],
    entry: node.id,
    decidedAt: node.id,
    approved: approves(),
  };
}

function sideBySide(tasks: readonly ApproverTask[], rule: Approvals['rule'], resultKey: string): Stage {
  const condition = tasks.map(({ approves }) => approves('branch')).join(' || ');
  const join: JoinSettings = { kind: 'quorum', ...SHARES[rule], condition, resultKey };
  return {
    nodes: [
      { id: 'ask', type: 'gateway', name: t('Ask for approval'), split: 'all' },
      ...tasks.map(({ node }) => node),
      { id: 'count', type: 'gateway', name: t('Count the approvals'), join, split: 'first' },
    ],
    edgeSpecs: tasks.flatMap(({ node }): EdgeSpec[] => [
      ['ask', node.id],
      [node.id, 'count'],
    ]),
    entry: 'ask',
    decidedAt: 'count',
    approved: `context.${resultKey} == 'reached'`,
  };
}

function onlyAbove(approver: ApproverTask, { amount, limit }: NonNullable<Approver['above']>): Stage {
  const stage = alone(approver);
  const id = `needs-${approver.node.id}`;
  const value = writePath('context', keyOf(amount.field));
  // Leaving the amount out must not be a way round the approver.
  const condition = `${amount.mayBeBlank ? `empty ${value} || ` : ''}${value} > ${toText(limit)}`; // Not translated: an expression.
  const choice: WorkflowNode = { id, type: 'gateway', name: limitName(limit), split: 'first' };
  return {
    ...stage,
    nodes: [choice, ...stage.nodes],
    edgeSpecs: [[id, stage.entry, { condition }]],
    entry: id,
    isOptional: true,
  };
}

function stagesFor(workflow: Workflow, { approvers, rule }: Approvals): Stage[] {
  const freshKey = keysFor(workflow);
  const tasks = tasksFor(approvers, freshKey);
  const always = tasks.filter(({ above }) => !above);
  return [
    ...(always.length > 1 ? [sideBySide(always, rule, freshKey('approvalResult'))] : always.map(alone)),
    ...tasks.flatMap((approver) => (approver.above ? onlyAbove(approver, approver.above) : [])),
  ];
}

/** The step that a refusal needs, unless it goes back to one that is there. */
function stepForRefusal(workflow: Workflow, refusal: RefusalTarget): WorkflowNode[] {
  if (refusal.to === 'end') return [badEnd(workflow, 'refused', REFUSED.label, STOPS_ALL)];
  if (refusal.to === 'step') return [];
  return [{ ...task('refused', t('Correct the request')), join: MEETS }];
}

export function addApprovals(workflow: Workflow, place: Place, approvals: Approvals): Added {
  const { refusal } = approvals;
  const stages = stagesFor(workflow, approvals);
  const meetings = new Set<string>();
  const edgeSpecs = stages.flatMap(({ edgeSpecs: inner, entry, decidedAt, approved, isOptional }, turn): EdgeSpec[] => {
    const next = stages[turn + 1]?.entry ?? 'approved';
    if (isOptional) meetings.add(next);
    return [
      ...inner,
      ...(isOptional ? [[entry, next, { isDefault: true }] as const] : []),
      [decidedAt, next, { condition: approved, label: t('Approved') }],
      ...(refusal.to === 'step' ? [] : [[decidedAt, 'refused', REFUSED] as const]),
    ];
  });
  const steps: WorkflowNode[] = [
    ...stages.flatMap((stage) => stage.nodes),
    ...stepForRefusal(workflow, refusal),
    { id: 'approved', type: 'gateway', name: t('Approved'), join: MEETS },
  ];
  const nodes = steps.map((node) => (meetings.has(node.id) ? { ...node, join: MEETS } : node));
  const added = addAt(workflow, place, fragment(nodes, edgeSpecs));
  const addedId = (id: string) => added.fragment.nodes[nodes.findIndex((node) => node.id === id)]?.id ?? id;

  let next = added.workflow;
  if (refusal.to === 'end') next = withErrorCaught(next, REFUSED.label, STOPS_ALL);
  if (refusal.to === 'start-form') next = withCorrection(next, refusal.nodeId, addedId('refused'));
  if (refusal.to === 'step') {
    next = returningToItsAuthor(next, refusal.nodeId);
    for (const { decidedAt } of stages) {
      const back = connect(next, addedId(decidedAt), refusal.nodeId);
      next = updateEdge(back.workflow, back.edgeId, REFUSED);
    }
  }
  return { ...added, workflow: next };
}

/** Has the task ask whoever started the instance the start's questions again, and go on where the start does. */
function withCorrection(workflow: Workflow, startId: string, taskId: string): Workflow {
  const start = linksOf(workflow).nodes.get(startId);
  const [first] = start?.flows ?? [];
  if (!start || !first) return workflow;
  const config = { outputs: correctionForm(declaredFields(start.node)), assigneeFrom: startId };
  return connect(updateConfig(workflow, taskId, config), taskId, first.target).workflow;
}
