import { applyHistory, type HistoryEntry } from '../../engine/history.js';
import type { State } from '../../engine/state.js';
import { step } from '../../engine/step.js';
import { fact } from '../../messages/fact.js';
import type { Message } from '../../messages/message.js';
import { isEngineCommand, isGivenBy } from '../../snapshot/commands.js';
import { homeOf } from '../../snapshot/delivery.js';
import { asReceived, setAsideOf } from '../../snapshot/receipt.js';
import type { Device, InstanceRecord } from '../../snapshot/record.js';
import { asListed, findListed, isOperator, rosterFor, ruleOnSigner, whyNotPermitted } from '../../snapshot/roster.js';
import type { Graph } from '../../workflow/graph/graph.js';
import { sameJson } from '../../workflow/json.js';

/**
 * Before the office takes an instance from a member's device, it runs the log again under the roster. So a member who
 * was home for a while cannot make up a state, or let count what the office would not have.
 */
export function rebuild(
  graph: Graph,
  record: InstanceRecord,
  device: Device,
): { readonly record: InstanceRecord } | { readonly why: Message } {
  const roster = rosterFor(device, record.custody);
  const home = roster && findListed(roster, homeOf(record, device.id).device);
  if (!roster || home?.wasOffice || isOperator(home)) return { record };
  let state: State | undefined;
  const history: HistoryEntry[] = [];
  for (const entry of record.log) {
    const { command, receipt } = entry;
    if (!isEngineCommand(command) || setAsideOf(entry)) continue;
    const ruling = ruleOnSigner(roster, entry);
    if (ruling.admit !== 'yes') return ruling;
    // Any home fires timers and runs actions by itself.
    const isHomesOwn = isGivenBy(command, 'host', 'action') || (command.type === 'expire' && !command.by);
    const why = isHomesOwn ? undefined : whyNotPermitted(roster, command, state);
    if (why) return { why };
    const listed = asListed(roster, command);
    const taken = step(graph, state, receipt ? asReceived(listed, receipt.at) : listed, device);
    if (taken.refusal) return { why: taken.refusal.message };
    state = taken.state;
    applyHistory(history, taken.history);
  }
  return state ? { record: { ...record, state, history } } : { why: fact('team.notByItsLog') };
}

/** The office hands on an instance that ended at another home without taking it over, so that must be right as it is. */
export function whyNotHandedOn(graph: Graph, record: InstanceRecord, device: Device): Message | undefined {
  const vetted = rebuild(graph, record, device);
  if ('why' in vetted) return vetted.why;
  const { state, history } = vetted.record;
  return sameJson([state, history], [record.state, record.history]) ? undefined : fact('team.notByItsLog');
}
