// A subflow: one token for the step, and inside it the tokens of its own drawing.
import type { JsonObject } from '../../expression/json.js';
import { fact } from '../../messages/fact.js';
import { checkAnswer } from '../../workflow/fields/check-answer.js';
import type { NodeOf } from '../../workflow/format.js';
import type { GraphNode } from '../../workflow/graph/graph.js';
import { withToday } from '../commands/answer-day.js';
import { describeProblems } from '../commands/shared.js';
import { cancelToken } from '../flow/cancel-token.js';
import { failure, raiseError } from '../flow/errors.js';
import { finishStep } from '../flow/finish-step.js';
import { scopeAt } from '../flow/passes.js';
import { openVisit } from '../flow/visit.js';
import { deriveId, Slot } from '../run/ids.js';
import { amend, type MovingToken } from '../run/moving-token.js';
import type { Run } from '../run/run.js';
import type { Pass, SubflowScope } from '../state.js';
import { type Attempted, declaredValues, mapOutputs, resolveInputs, toContextKeys } from '../steps/values.js';
import { overlay } from './around.js';
import { openScope } from './open.js';

export function beginSubflow(run: Run, token: MovingToken, { config }: NodeOf<'subflow'>): void {
  if (token.returned) return returnFromCall(run, token, token.returned);
  const node = run.live.nodeOf(token);
  if (!node.body) return;
  const { start, called } = node.body;
  const inputs = called && checkedInputs(run, token, start, config?.inputs ?? {});
  if (inputs?.error) return raiseError(run, token, 'enter', inputs.error);

  const fields = start.fields;
  const inside = { visit: token.id, seq: token.seq };
  const context = inputs && { ...inputs.value, ...toContextKeys(fields, inputs.value) };
  const { id: pass } = openScope(
    run,
    token,
    context ? { kind: 'called', ...inside, context } : { kind: 'drawn', ...inside },
  );
  const id = deriveId(token.id, '', Slot.start);
  const first = openVisit(run, start, {
    id,
    place: { pass },
    branchId: token.branchId,
    from: [token.seq],
    out: token.out,
  });
  const input = inputs && declaredValues(fields, inputs.value);
  if (input) run.journal.update(first.seq, { input });
  finishStep(run, first, {});
}

/** What a call hands in, held to the fields of the called workflow's start. */
function checkedInputs(run: Run, token: MovingToken, start: GraphNode, given: JsonObject): Attempted<JsonObject> {
  const node = run.live.nodeOf(token);
  const inputs = resolveInputs(node, given, scopeAt(run, token));
  if (inputs.error) return inputs;
  const fields = start.fields;
  const { values, problems } = checkAnswer(
    fields,
    inputs.value,
    withToday(run, fields, { context: {}, branch: {} }, {}, run.answeredAt),
  );
  const [problem] = problems;
  if (!problem) return { value: values };
  const cause = describeProblems({ of: 'start' }, fields, problems);
  const what = fact('error.callInputs', { step: node.name, called: start.workflow.name, cause });
  return { error: failure(node, 'INPUT_RESOLUTION', what, { field: problem.field }) };
}

/** Nothing is left inside the subflow. If no token reached an end, it is cancelled like its tokens. */
export function endSubflow(run: Run, inside: Pass, { visit, kind, ended, context = {} }: SubflowScope): void {
  const token = run.live.containers.get(visit);
  if (!token) return;
  if (!ended) return cancelToken(run, token, fact('closed.subflowEmptied', { step: run.live.nodeOf(token).name }));
  run.unpark(token);
  const done = amend(token, { through: ended.through, out: ended.out });
  if (kind === 'called') returnFromCall(run, done, context);
  else finishStep(run, amend(done, { values: overlay(inside.values, ended.values) }), {});
}

/** If an output cannot be read, the token keeps the called context, so that a retry need not do the work again. */
function returnFromCall(run: Run, token: MovingToken, returned: JsonObject): void {
  const node = run.live.nodeOf(token);
  const mappings = (node.def.type === 'subflow' && node.def.config?.outputs) || [];
  const scope = { ...scopeAt(run, token), context: returned, branch: {} };
  const outputs = mapOutputs(node, mappings, scope, 'error.callOutput');
  if (outputs.error) raiseError(run, amend(token, { returned, timers: undefined }), 'run', outputs.error);
  else finishStep(run, amend(token, { returned: undefined }), outputs.value);
}
