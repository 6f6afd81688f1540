// An operator's ways out of an incident.
import type { JsonObject } from '../../expression/json.js';
import { quoted } from '../../workflow/graph/graph.js';
import { declaredFields } from '../../workflow/reading.js';
import type { Resolution } from '../command.js';
import { finishStep } from '../flow/leave.js';
import { carry } from '../flow/passes.js';
import { fire } from '../joins/fire.js';
import { retryJoin } from '../joins/join-errors.js';
import { WorkflowError } from '../refusal.js';
import { acceptValues } from '../run/records.js';
import type { Run } from '../run/run.js';
import { amend } from '../run/walker.js';
import type { Incident } from '../state.js';
import { toContextKeys } from '../steps/values.js';
import { cancel, cancelBranch } from './cancel.js';
import { byWhom, notOpen, parkedToken, recordAuthor } from './shared.js';

/** What an operator can do about the incident. Cancelling a join's incident cancels the instance. */
export function resolutionsOf({ stage, code }: Incident): readonly Resolution[] {
  if (stage) return ['retry', 'skip', 'cancel'];
  return code === 'JOIN_EXPRESSION' ? ['retry', 'fire', 'cancel'] : ['fire', 'cancel'];
}

export function fireJoin(run: Run, id: string): void {
  const gate = run.live.gates.get(id);
  if (!gate) throw notOpen('That join');
  const { node } = gate.join;
  run.note('resolved', node, `${quoted(node)} was fired${byWhom(run)} with what had arrived.`, {
    by: run.stamp.by?.name,
    did: 'fire',
  });
  fire(run, gate, 'operator', 'not_reached');
}

export function resolve(run: Run, id: string, resolution: Resolution, given: JsonObject | undefined): void {
  const incident = [...run.live.incidents.values()].find((open) => open.id === id);
  if (!incident) throw notOpen('That incident');
  const node = run.live.nodeOf(incident);
  const offered = resolutionsOf(incident);
  if (!offered.includes(resolution)) {
    const message = `The incident at ${quoted(node)} cannot be resolved with "${resolution}". Use one of: ${offered.join(', ')}.`;
    throw new WorkflowError('INVALID_COMMAND', message);
  }
  const gate = run.live.gates.get(incident.subject);
  if (resolution === 'fire') return fireJoin(run, incident.subject);
  if (resolution === 'cancel') return gate ? cancel(run) : cancelBranch(run, incident.subject);

  const values = acceptValues(given, 'The values');
  const written = resolution === 'skip' ? toContextKeys(declaredFields(node.def), values) : values;
  const keys = Object.keys(written).join(', ');
  const did = `${quoted(node)} was ${resolution === 'skip' ? 'skipped' : 'retried'}${byWhom(run)}`;
  run.note('resolved', node, keys ? `${did}, who set ${keys}.` : `${did}.`, { by: run.stamp.by?.name });
  run.merge(written);
  if (gate) return retryJoin(run, gate);

  const token = parkedToken(run, incident.subject);
  run.unpark(token);
  if (resolution === 'skip' && incident.stage !== 'route') {
    run.journal.update(token.seq, { outcome: 'skipped', reason: `${did}.` });
    recordAuthor(run, token);
    return finishStep(run, token, written);
  }
  const next = incident.stage === 'route' ? 'route' : 'begin';
  run.jobs.push({ next, token: amend(token, { values: carry(run.graph, token.values, written) }) });
}
