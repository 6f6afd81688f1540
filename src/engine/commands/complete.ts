import { quoted } from '../../workflow/graph/graph.js';
import { declaredFields } from '../../workflow/reading.js';
import type { ActionResult } from '../command.js';
import { stumble } from '../flow/errors.js';
import { finishStep } from '../flow/leave.js';
import { carry } from '../flow/passes.js';
import { WorkflowError } from '../refusal.js';
import { recordWrites } from '../rounds/writes.js';
import type { Run } from '../run/run.js';
import { failedResult, readResult, takeResult } from '../steps/action.js';
import { receive } from '../steps/receiver.js';
import { toContextKeys } from '../steps/values.js';
import { finishTask } from './answer.js';
import { notOpen, parkedToken, recordAuthor } from './shared.js';

/** An effect's outcome. One that comes late, or twice, finds nothing to land on. */
export function takeEffectResult(run: Run, visit: string, attempt: number, result: unknown): void {
  const token = parkedToken(run, visit);
  if (token.awaits !== 'effect' || token.attempt !== attempt) throw notOpen(`Attempt ${attempt} of that action`);
  run.unpark(token);
  takeResult(run, token, result);
}

export function markDispatched(run: Run, visit: string): void {
  const token = run.live.tokens.get(visit);
  if (token?.awaits === 'effect') run.revise(token, { dispatched: true });
}

/** The host finishes a waiting step of any type. */
export function complete(run: Run, visit: string, given: ActionResult, onBehalfOf: string | undefined): void {
  const token = parkedToken(run, visit);
  const node = run.live.nodeOf(token);
  const { def } = node;
  if (token.awaits === 'retry' || token.awaits === 'operator') {
    const way = token.awaits === 'retry' ? 'its next attempt. Retry it' : 'an operator. Resolve its incident';
    throw new WorkflowError('INVALID_COMMAND', `${quoted(node)} waits for ${way} instead.`);
  }
  const read = readResult(node, given);
  if (read.error) throw new WorkflowError('INVALID_COMMAND', read.error.message);
  const result = read.value;
  const output = result.output ?? {};

  if (def.type === 'human-task' && result.status === 'completed') return finishTask(run, { visit, output, onBehalfOf });
  if (def.type !== 'action' && result.status === 'pending') {
    const partial = toContextKeys(declaredFields(def), output);
    recordWrites(run, node, token.seq, partial);
    run.merge(partial);
    run.revise(token, { values: carry(run.graph, token.values, partial) });
    return;
  }
  run.unpark(token);
  if (result.status === 'completed') recordAuthor(run, token);
  if (def.type === 'action') takeResult(run, token, result);
  else if (result.status === 'failed') stumble(run, token, 'run', failedResult(node, result));
  else if (def.type === 'receive-event') receive(run, token, def.config ?? {}, output);
  else finishStep(run, token, output);
}
