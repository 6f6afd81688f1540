import { isObject } from '../../expression/json.js';
import { fact } from '../../messages/fact.js';
import { causeOf, type Fact, isFact } from '../../messages/message.js';
import type { NodeOf, RetryPolicy } from '../../workflow/format.js';
import type { GraphNode } from '../../workflow/graph/graph.js';
import { canonicalJson, copyJson, sameJson } from '../../workflow/json.js';
import type { ActionResult, Effect } from '../command.js';
import { spendTransition } from '../flow/budget.js';
import { failure, raiseError } from '../flow/errors.js';
import { finishStep } from '../flow/finish-step.js';
import { carry, scopeAt } from '../flow/passes.js';
import { FactError, messageOf } from '../refusal.js';
import type { NodeError } from '../run/host.js';
import { deriveId, fractionOf } from '../run/ids.js';
import { acceptValues, type Mutable } from '../run/records.js';
import type { Run } from '../run/run.js';
import { amend, copyToken, type MovingToken } from '../run/moving-token.js';
import { writeOutput } from '../scopes/own-values.js';
import { later, spanOf, toIso } from '../time/instants.js';
import { checkOutput } from './outputs.js';
import { openTask } from './task.js';
import { fillTranslations } from './translated.js';
import { type Attempted, resolveInputs, toContextKeys } from './values.js';

/** Retries with no delay cost no transition up to this attempt. Past it they do, so that they end. */
const FREE_ATTEMPTS = 1_000;

export function beginAction(run: Run, token: MovingToken, def: NodeOf<'action'>): void {
  const inputs = resolveInputs(run.live.nodeOf(token), def.config?.inputs, scopeAt(run, token));
  if (inputs.error) return raiseError(run, token, 'enter', inputs.error);
  if (Object.keys(inputs.value).length > 0) run.journal.update(token.seq, { input: inputs.value });
  if (def.config?.actionType === 'notify') {
    run.journal.update(token.seq, fillTranslations(run.graph.workflow, def, scopeAt(run, token)));
  }
  // A server would answer a corrected request with its refusal of the old one, if both had one key.
  const isCorrected = token.inputs !== undefined && !sameJson(token.inputs, inputs.value);
  const acting = copyToken(token);
  if (isCorrected) acting.key = deriveId(token.key ?? token.id, canonicalJson(inputs.value));
  acting.inputs = inputs.value;
  acting.attempt = (token.attempt ?? 0) + 1;
  act(run, acting);
}

export function effectOf(node: GraphNode, token: MovingToken): Effect {
  const actionType = (node.def.type === 'action' && node.def.config?.actionType) || '';
  const { id: visit, attempt = 1, inputs = {}, key } = token;
  const effect = { visit, attempt, nodeId: node.id, actionType, inputs };
  return key === undefined ? effect : { ...effect, key };
}

/** Makes the token's current attempt. */
export function act(run: Run, token: MovingToken): void {
  const node = run.live.nodeOf(token);
  const effect = effectOf(node, token);
  if (effect.attempt > 1) run.journal.update(token.seq, { attempt: effect.attempt, retryAt: null });
  const acted = run.host.act(effect);
  if (acted === 'person') {
    run.journal.update(token.seq, { title: node.name });
    openTask(
      run,
      amend(token, { inputs: undefined, attempt: undefined }),
      { title: node.name, input: effect.inputs },
      {},
    );
  } else if (acted === 'effect') {
    run.park(token, 'effect');
    run.effects.set(token.id, effect);
  } else if (acted === 'signal') {
    run.jobs.push({ next: 'signal', token });
  } else if ('error' in acted) {
    actionFailed(run, token, acted.error);
  } else {
    takeResult(run, token, acted.result);
  }
}

/** An `Error` can have a `code` too, and is no fact. */
function isPlainFact(error: unknown): error is Fact {
  return (
    isFact(error) && Object.keys(error).every((key) => key === 'code' || key === 'params') && !(error instanceof Error)
  );
}

/** Checks the shape of a result from outside, and copies it. */
export function readResult(node: GraphNode, result: unknown): Attempted<ActionResult> {
  const { status, output, error, permanent, retryAfter } = isObject(result) ? result : {};
  try {
    if (status !== 'completed' && status !== 'failed' && status !== 'pending') {
      throw new FactError(fact('error.resultStatus'));
    }
    const reason =
      error === undefined || error === null ? undefined : isPlainFact(error) ? copyJson(error) : messageOf(error);
    const value: Mutable<ActionResult> = { status, output: acceptValues(output, { of: 'output' }), error: reason };
    if (permanent === true) value.permanent = true;
    if (typeof retryAfter === 'number' && retryAfter > 0) value.retryAfter = retryAfter;
    return { value };
  } catch (cause) {
    return {
      error: failure(
        node,
        'RESULT_VALIDATION',
        fact('error.unusableResult', { step: node.name, cause: causeOf(cause) }),
        { cause },
      ),
    };
  }
}

export function failedResult(node: GraphNode, result: ActionResult): NodeError {
  return failure(node, 'EXECUTION', fact('error.failed', { step: node.name, cause: result.error }), { result });
}

export function takeResult(run: Run, token: MovingToken, given: unknown): void {
  const node = run.live.nodeOf(token);
  const read = readResult(node, given);
  if (read.error) return raiseError(run, token, 'run', read.error);
  const result = read.value;
  if (result.status === 'failed') return actionFailed(run, token, failedResult(node, result));

  const checked = checkOutput(node, result);
  if (checked.error) return raiseError(run, token, 'run', checked.error);
  const output = toContextKeys(node.fields, checked.value);
  if (result.status === 'completed') return finishStep(run, token, output);
  writeOutput(run, token, node, token.seq, output);
  run.park(amend(token, { task: undefined, values: carry(run.graph, token.values, output) }), 'result');
}

export function policyOf({ def, defaults }: GraphNode): RetryPolicy | undefined {
  return def.type === 'action' ? (def.config?.retry ?? defaults.retry ?? undefined) : undefined;
}

/** The policy retries a failed execution by itself. Any other error would only come again. */
export function actionFailed(run: Run, token: MovingToken, error: NodeError): void {
  const node = run.live.nodeOf(token);
  const policy = error.phase === 'EXECUTION' && !error.result?.permanent ? policyOf(node) : undefined;
  const attempt = token.attempt ?? 1;
  if (!policy) return raiseError(run, token, 'run', error);
  if (attempt >= policy.maxAttempts) {
    const message = fact('error.retriesSpent', { cause: error.message, retries: policy.maxAttempts - 1 });
    return raiseError(run, token, 'run', { ...error, message });
  }

  const facts = { visit: token.seq, attempt, error: error.result?.error ?? error.message };
  run.note('attempt-failed', node, fact('note.attemptFailed', { attempt, cause: error.message }), facts);
  const next = amend(token, { task: undefined, attempt: attempt + 1 });
  const due = later(run.clock, Math.max(delayAfter(policy, attempt, token.id), error.result?.retryAfter ?? 0));
  if (due > run.clock) {
    run.journal.update(token.seq, { attempt: attempt + 1, retryAt: toIso(due) });
    run.park({ ...next, timers: [...(token.timers ?? []), { kind: 'retry', due }] }, 'retry');
  } else {
    run.jobs.push({ next: 'act', token: next });
    if (attempt >= FREE_ATTEMPTS) spendTransition(run);
  }
}

function delayAfter(policy: RetryPolicy, attempt: number, visit: string): number {
  const base = spanOf(policy.delay);
  const grown = policy.backoff === 'exponential' && base > 0 ? base * (policy.multiplier ?? 2) ** (attempt - 1) : base;
  const capped = Math.min(grown, policy.maxDelay ? spanOf(policy.maxDelay) : Number.MAX_SAFE_INTEGER);
  return policy.jitter ? capped * fractionOf(deriveId(visit, 'jitter', attempt)) : capped;
}
