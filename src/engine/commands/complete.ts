import { fact } from '../../messages/fact.js';
import type { CommandOf } from '../command.js';
import { raiseError } from '../flow/errors.js';
import { finishStep } from '../flow/finish-step.js';
import { carry } from '../flow/passes.js';
import { Refused } from '../refusal.js';
import { isContainer } from '../run/live.js';
import type { Run } from '../run/run.js';
import { writeOutput } from '../scopes/own-values.js';
import { failedResult, readResult, takeResult } from '../steps/action.js';
import { receive } from '../steps/receiver.js';
import { toContextKeys } from '../steps/values.js';
import { finishTask } from './answer.js';
import { notOpen, parkedToken, recordAuthor } from './shared.js';

/** An effect's outcome. One that comes late, or twice, finds nothing to land on. */
export function takeEffectResult(run: Run, { visit, attempt, result }: CommandOf<'result'>): void {
  const token = parkedToken(run, visit);
  if (token.awaits !== 'effect' || token.attempt !== attempt) throw notOpen('attempt');
  run.unpark(token);
  takeResult(run, token, result);
}

export function markDispatched(run: Run, { visit }: CommandOf<'dispatch'>): void {
  const token = run.live.tokens.get(visit);
  if (token?.awaits === 'effect') run.revise(token, { dispatched: true });
}

/** The host finishes a waiting step of any type. */
export function complete(run: Run, { visit, result: given, onBehalfOf }: CommandOf<'complete'>): void {
  const token = parkedToken(run, visit);
  const node = run.live.nodeOf(token);
  const { def } = node;
  if (token.awaits === 'retry' || token.awaits === 'operator') {
    const code = token.awaits === 'retry' ? 'refused.awaitsRetry' : 'refused.awaitsOperator';
    throw new Refused('INVALID_COMMAND', fact(code, { step: node.name }));
  }
  if (isContainer(token)) throw new Refused('INVALID_COMMAND', fact('refused.endsByItself', { step: node.name }));
  const read = readResult(node, given);
  if (read.error) throw new Refused('INVALID_COMMAND', read.error.message);
  const result = read.value;
  const output = result.output ?? {};

  if (def.type === 'human-task' && result.status === 'completed') return finishTask(run, { visit, output, onBehalfOf });
  if (def.type !== 'action' && result.status === 'pending') {
    const partial = toContextKeys(node.fields, output);
    writeOutput(run, token, node, token.seq, partial);
    run.revise(token, { values: carry(run.graph, token.values, partial) });
    return;
  }
  run.unpark(token);
  if (result.status === 'completed') recordAuthor(run, token);
  if (def.type === 'action') takeResult(run, token, result);
  else if (result.status === 'failed') raiseError(run, token, 'run', failedResult(node, result));
  else if (def.type === 'receive-event') receive(run, token, def.config ?? {}, output);
  else finishStep(run, token, output);
}
