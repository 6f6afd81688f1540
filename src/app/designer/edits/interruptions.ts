// Gives a step an interruption, with somewhere for it to lead.
import type { Field } from '../../../workflow/fields/field.js';
import type { Workflow, WorkflowEdge, WorkflowNode } from '../../../workflow/format.js';
import { groupPathOf } from '../../diagram/levels.js';
import { linksOf } from '../../diagram/links.js';
import { answeredWith } from '../approvals/questions.js';
import { selectNodes } from '../selection.js';
import { type CatchKind, catchKindOf } from './catches.js';
import { keysFor, namesFor } from './create.js';
import { connect, reconnect } from './edges.js';
import { type Added, alone, insertOnEdge } from './fragment.js';
import { patched, updateConfig, updateEdge, updateNode } from './members.js';
import { addBranch, remove } from './nodes.js';
import { task } from './patterns.js';

const ENDS: Readonly<Record<CatchKind, string>> = { button: 'Stopped', event: 'Called off', error: 'Failed' };

function endFor(workflow: Workflow, kind: CatchKind): WorkflowNode {
  const isInGroup = groupPathOf(workflow).length > 0;
  return { id: 'end', type: 'end', name: ENDS[kind], ...(!isInGroup && { config: { good: false } }) };
}

export function withInterruption(workflow: Workflow, nodeId: string, kind: CatchKind): Added {
  return addBranch(workflow, nodeId, alone(endFor(workflow, kind)), kind);
}

/** The end that only this path leads to. */
export function loneEndOf(workflow: Workflow, edge: WorkflowEdge): WorkflowNode | undefined {
  const target = linksOf(workflow).nodes.get(edge.target);
  return target?.node.type === 'end' && target.incoming.length === 1 ? target.node : undefined;
}

/** Leads the path elsewhere. An end that was there only for it goes. */
export function redirected(workflow: Workflow, edge: WorkflowEdge, target: string): Workflow {
  const [end, next] = [loneEndOf(workflow, edge), reconnect(workflow, edge.id, { target })];
  return end && end.id !== target ? remove(next, selectNodes(end.id)) : next;
}

/** Puts a check on an interruption's path. A Yes takes the step up again, and a No goes where the path led. */
export function withCheckToGoOn(workflow: Workflow, edge: WorkflowEdge): Added {
  const question: Field = {
    name: keysFor(workflow)('mayGoOn'),
    label: 'May the work go on?',
    type: 'boolean',
    required: true,
  };
  const check = { ...task('check', 'Check before going on', { outputs: [question] }), split: 'first' as const };
  const added = insertOnEdge(workflow, edge.id, { ...alone(check), onward: { isDefault: true, label: 'No' } });
  const back = connect(added.workflow, added.fragment.exit, edge.source);
  return {
    ...added,
    workflow: updateEdge(back.workflow, back.edgeId, { condition: answeredWith(question, true), label: 'Yes' }),
  };
}

/** An end for a step that sends a branch and stays open is no result of the workflow. */
export function withKeptOpen(workflow: Workflow, edge: WorkflowEdge, keepOpen: boolean): Workflow {
  const next = updateEdge(workflow, edge.id, { on: patched(edge.on ?? {}, { keepOpen: keepOpen || undefined }) });
  const end = loneEndOf(workflow, edge);
  const isAsAdded = end && edge.on && end.name?.startsWith(ENDS[catchKindOf(edge.on)]);
  if (!keepOpen || !isAsAdded) return next;
  return updateConfig(updateNode(next, end.id, { name: namesFor(workflow)('Noted') }), end.id, { good: undefined });
}
