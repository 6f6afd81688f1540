// Gives a step an interruption, with somewhere for it to lead.
import { t, texts } from '../../../messages/t.js';
import type { Field } from '../../../workflow/fields/field.js';
import type { Workflow, WorkflowEdge } from '../../../workflow/format.js';
import { answeredWith } from '../approvals/questions.js';
import { selectNodes } from '../selection.js';
import { badEnd, loneEndOf, withErrorCaught, withoutIdleCatch } from './bad-ends.js';
import { type CatchKind, catchKindOf, errorRaisedAt } from './catches.js';
import { keysFor, namesFor } from './create.js';
import { connect, reconnect } from './edges.js';
import { type Added, alone, insertOnEdge } from './fragment.js';
import { patched, updateConfig, updateEdge, updateNode } from './members.js';
import { addBranch, remove } from './nodes.js';
import { task } from './patterns.js';

const ENDS: Readonly<Record<CatchKind, string>> = texts({ button: 'Stopped', event: 'Called off', error: 'Failed' });

export function withInterruption(workflow: Workflow, nodeId: string, kind: CatchKind): Added {
  const added = addBranch(workflow, nodeId, alone(badEnd(workflow, 'end', ENDS[kind])), kind);
  return { ...added, workflow: withErrorCaught(added.workflow, ENDS[kind]) };
}

/** Leads the path elsewhere. An end that was there only for it goes. */
export function redirected(workflow: Workflow, edge: WorkflowEdge, target: string): Workflow {
  const [end, next] = [loneEndOf(workflow, edge), reconnect(workflow, edge.id, { target })];
  return end && end.id !== target ? withoutIdleCatch(remove(next, selectNodes(end.id)), errorRaisedAt(end)) : next;
}

/** Puts a check on an interruption's path. A Yes takes the step up again, and a No goes where the path led. */
export function withCheckToGoOn(workflow: Workflow, edge: WorkflowEdge): Added {
  const question: Field = {
    name: keysFor(workflow)('mayGoOn'),
    label: t('May the work go on?'),
    type: 'boolean',
    required: true,
  };
  const check = { ...task('check', t('Check before going on'), { outputs: [question] }), split: 'first' as const };
  const added = insertOnEdge(workflow, edge.id, { ...alone(check), onward: { isDefault: true, label: t('No') } });
  const back = connect(added.workflow, added.fragment.exit, edge.source);
  return {
    ...added,
    workflow: updateEdge(back.workflow, back.edgeId, { condition: answeredWith(question, true), label: t('Yes') }),
  };
}

/** An end for a step that sends a branch and stays open is no result of the workflow. */
export function withKeptOpen(workflow: Workflow, edge: WorkflowEdge, keepOpen: boolean): Workflow {
  const next = updateEdge(workflow, edge.id, { on: patched(edge.on ?? {}, { keepOpen: keepOpen || undefined }) });
  const end = loneEndOf(workflow, edge);
  const isAsAdded = end && edge.on && end.name?.startsWith(ENDS[catchKindOf(edge.on)]);
  if (!keepOpen || !isAsAdded) return next;
  const noted = updateNode(next, end.id, { name: namesFor(workflow)(t('Noted')) });
  return withoutIdleCatch(updateConfig(noted, end.id, { good: undefined, error: undefined }), errorRaisedAt(end));
}
