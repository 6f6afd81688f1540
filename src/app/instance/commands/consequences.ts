// What an operator's command would do, found by running the engine's own step and storing nothing.
import { cancelsInstance } from '../../../engine/queries.js';
import type { Token } from '../../../engine/state.js';
import { step } from '../../../engine/step.js';
import { t } from '../../../messages/t.js';
import { word } from '../../../messages/word.js';
import type { Operation } from '../../../protocol/commands.js';
import { compileWorkflow } from '../../../workflow/compile.js';
import type { InstanceView } from '../view.js';
import { namesOf } from '../words.js';

export interface Consequences {
  readonly cancelsInstance: boolean;
  /** The steps that it closes unfinished. */
  readonly withdrawn: readonly Token[];
  readonly sentences: readonly string[];
}

export function foresee(view: InstanceView, operation: Operation): Consequences {
  const { workflow, state } = view.detail;
  const { graph } = compileWorkflow(workflow);
  // At the time of the last command no timer is due, so what changes is this command's doing.
  const after = graph && step(graph, state, { ...operation, id: 'trial', at: Date.parse(state.updatedOn) });
  if (!graph || !after || after.refusal) return { cancelsInstance: false, withdrawn: [], sentences: [] };

  const token = operation.type === 'cancel-branch' ? view.tokens.get(operation.visit) : undefined;
  const ended = operation.type === 'reschedule' ? operation.subject : undefined;
  const withdrawn = after.left.filter(({ id }) => id !== ended);
  const others = withdrawn.filter(({ id }) => id !== token?.id);
  const stopped = after.state.incidents.filter(({ id }) => !state.incidents.some((known) => known.id === id));
  const cancelled = after.state.status === 'cancelled';
  const sentences: string[] = [];
  if (cancelled && token) {
    sentences.push(
      cancelsInstance(graph, token)
        ? t('This cancels the whole instance, because a join cannot go on without this branch.')
        : t('This cancels the whole instance, because no other branch is left.'),
    );
  }
  if (others.length > 0) sentences.push(t('{names} will be withdrawn.', { names: namesOf(view, others) }));
  if (stopped.length > 0) sentences.push(t('{names} will then need a decision.', { names: namesOf(view, stopped) }));
  if (after.state.status === 'completed') sentences.push(t('The instance will then be complete.'));
  if (after.state.status === 'failed')
    sentences.push(
      t('The instance will then fail. {failureReason}', { failureReason: word(after.state.failureReason ?? '') }),
    );
  return { cancelsInstance: cancelled, withdrawn, sentences };
}
