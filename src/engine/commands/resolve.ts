// An operator's ways out of an incident.
import { getOwn, type Json, type JsonObject } from '../../expression/json.js';
import { fact } from '../../messages/fact.js';
import { sameJson } from '../../workflow/json.js';
import type { CommandOf, Resolution } from '../command.js';
import { finishStep } from '../flow/finish-step.js';
import { reachEnd } from '../flow/finish.js';
import { carry } from '../flow/passes.js';
import { force } from '../joins/fire.js';
import { retryJoin } from '../joins/join-errors.js';
import { behaviourOf } from '../joins/kinds.js';
import { Refused } from '../refusal.js';
import { declaredWriters } from '../rounds/writes.js';
import type { JoinState } from '../run/live.js';
import { acceptValues, compact } from '../run/records.js';
import type { Run } from '../run/run.js';
import { amend } from '../run/moving-token.js';
import { ownItem, valuesSince } from '../scopes/around.js';
import { contextOf, mergeAt } from '../scopes/own-values.js';
import type { Arrival, Incident, Token } from '../state.js';
import { passEnd } from '../steps/node-types.js';
import { toContextKeys } from '../steps/values.js';
import { cancel, cancelBranch } from './cancel.js';
import { changesTo, checkCorrections, noteResolved } from './corrections.js';
import { checkedValues, notOpen, parkedToken, recordAuthor, stepAndAuthor } from './shared.js';

/** What an operator can do about the incident. Cancelling a join's incident cancels the instance. */
export function resolutionsOf({ stage, code }: Incident): readonly Resolution[] {
  if (stage) return ['retry', 'skip', 'cancel'];
  return code === 'JOIN_EXPRESSION' ? ['retry', 'fire', 'cancel'] : ['fire', 'cancel'];
}

export function fireJoin(run: Run, { join: id }: { readonly join: string }): void {
  const joinState = run.live.joinStates.get(id);
  if (!joinState) throw notOpen('join');
  const { node } = joinState.join;
  const by = run.stamp.by?.name;
  run.note('resolved', node, fact('note.fired', { join: node.name, by }), { by, did: 'fire' });
  force(run, joinState, 'operator');
}

export function resolve(run: Run, { incident: id, resolution, values: given }: CommandOf<'resolve'>): void {
  const incident = run.live.incidents.values().find((open) => open.id === id);
  if (!incident) throw notOpen('incident');
  const node = run.live.nodeOf(incident);
  const offered = resolutionsOf(incident);
  if (!offered.includes(resolution)) {
    throw new Refused('INVALID_COMMAND', fact('refused.resolution', { step: node.name, resolution, offered }));
  }
  const joinState = run.live.joinStates.get(incident.subject);
  if (resolution === 'fire') return fireJoin(run, { join: incident.subject });
  if (resolution === 'cancel') return joinState ? cancel(run) : cancelBranch(run, { visit: incident.subject });

  const values = acceptValues(given, { of: 'change' });
  if (joinState) return correctJoin(run, joinState, incident, values);
  const token = parkedToken(run, incident.subject);
  if (resolution === 'skip' && incident.stage !== 'route') return skip(run, token, values);

  // A step that is stuck choosing its way has been done, so there is nothing to skip: its answer is corrected.
  const keyed = resolution === 'skip' ? toContextKeys(node.fields, values) : values;
  if (token.returned) return retryReturn(run, token, token.returned, values);
  const stored = { ...contextOf(run, token), ...valuesSince(run.live, token) };
  const written = checkCorrections(run, node, token, stored, keyed);
  const changes = changesTo(run, node, token, stored, written);
  noteResolved(run, node, resolution === 'skip' ? 'correct' : 'retry', token.seq, changes);
  mergeAt(run, token, written);
  run.unpark(token);
  const next = incident.stage === 'route' ? 'route' : 'begin';
  run.jobs.push({ next, token: amend(token, { values: carry(run.graph, token.values, written) }) });
}

/** A call's outputs are read from the called workflow's context, so that is what a retry corrects. */
function retryReturn(run: Run, token: Token, returned: JsonObject, values: JsonObject): void {
  const node = run.live.nodeOf(token);
  noteResolved(run, node, 'retry', token.seq, changesTo(run, node.body?.start ?? node, token, returned, values));
  run.unpark(token);
  run.jobs.push({ next: 'begin', token: amend(token, { returned: { ...returned, ...values } }) });
}

function skip(run: Run, token: Token, values: JsonObject): void {
  const node = run.live.nodeOf(token);
  // The form of a for-each step is that of its items. The whole has none.
  const isWhole = node.forEach && !ownItem(run.live, token);
  const written = isWhole ? values : toContextKeys(node.fields, checkedValues(run, node, token, values));
  // Under a key that steps share, the value so far may answer another question.
  const own = Object.entries(contextOf(run, token)).filter(
    ([key]) => (declaredWriters(run.graph).get(key)?.length ?? 0) < 2,
  );
  noteResolved(run, node, 'skip', token.seq, changesTo(run, node, token, Object.fromEntries(own), written));
  run.unpark(token);
  run.journal.update(token.seq, { outcome: 'skipped', reason: fact('closed.skipped', stepAndAuthor(run, node)) });
  recordAuthor(run, token);
  if (node.def.type !== 'end') return finishStep(run, token, written);
  mergeAt(run, token, written);
  reachEnd(run, token, undefined);
  passEnd(run, token);
}

/** A value that the join reads from `branch` goes to the branch on which the expression failed. */
function correctJoin(run: Run, joinState: JoinState, incident: Incident, given: JsonObject): void {
  const { node } = joinState.join;
  const at = joinState.arrivals.findIndex(({ id, vote }) =>
    incident.arrival === undefined ? behaviourOf(joinState).takesVotes && vote === undefined : id === incident.arrival,
  );
  const arrival = joinState.arrivals[at];
  const source = arrival?.edgeId === undefined ? node : run.live.edge(arrival.edgeId).source;
  const context = { ...contextOf(run, joinState.record), ...arrival?.item?.context };
  const values = checkCorrections(run, source, joinState.record, { ...context, ...arrival?.values }, given);
  const own = (arrival && carry(run.graph, undefined, values)) ?? {};
  const before = Object.fromEntries(
    Object.keys(values).map((key) => [
      key,
      getOwn(Object.hasOwn(own, key) ? (arrival?.values ?? {}) : context, key) ?? null,
    ]),
  );
  noteResolved(run, node, 'retry', arrival?.from, changesTo(run, source, joinState.record, before, values));
  // Where the context holds another branch's answer under the same key, that one stays.
  const inContext = Object.entries(values).filter(([key]) => sameJson(getOwn(context, key) ?? null, before[key]));
  // What is corrected of an item's own answers stays with that item.
  const { item } = arrival ?? {};
  const isItems = ([key]: [string, Json]) =>
    item && (Object.hasOwn(own, key) || Object.hasOwn(item.context ?? {}, key));
  mergeAt(run, joinState.record, Object.fromEntries(inContext.filter((entry) => !isItems(entry))));
  if (arrival && (item || Object.keys(own).length > 0)) {
    const corrected = item && {
      ...item,
      context: { ...item.context, ...Object.fromEntries(inContext.filter(isItems)) },
    };
    joinState.arrivals[at] = compact<Arrival>({
      ...arrival,
      values: { ...arrival.values, ...own },
      item: corrected,
      vote: undefined,
    });
  }
  retryJoin(run, joinState);
}
