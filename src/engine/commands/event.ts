import type { JsonObject } from '../../expression/json.js';
import type { EventConfig } from '../../workflow/format.js';
import { LIMITS } from '../../workflow/limits.js';
import { scopeAt } from '../flow/passes.js';
import { WorkflowError } from '../refusal.js';
import { acceptValues } from '../run/records.js';
import type { Run } from '../run/run.js';
import type { Token } from '../state.js';
import { looksBack, matches, receive } from '../steps/receiver.js';
import { byWhom, recordAuthor } from './shared.js';

export function deliverEvent(run: Run, given: JsonObject, keep: boolean): void {
  const event = acceptValues(given, 'The event');
  const receivers: { token: Token; config: EventConfig }[] = [];
  for (const token of run.live.tokens.values()) {
    const { def } = run.live.nodeOf(token);
    if (token.awaits !== 'event' || def.type !== 'receive-event' || !def.config) continue;
    if (matches(def.config, scopeAt(run, token), event)) receivers.push({ token, config: def.config });
  }
  if (keep) keepEvent(run, event, [...new Set(receivers.map(({ token }) => token.nodeId))]);
  for (const { token, config } of receivers) {
    if (run.finished) return;
    run.unpark(token);
    recordAuthor(run, token);
    receive(run, token, config, event);
  }
}

function keepEvent(run: Run, event: JsonObject, takenBy: readonly string[]): void {
  const { type } = event;
  const wanted = run.graph.workflow.nodes.some(
    ({ id, type: nodeType, config }) =>
      nodeType === 'receive-event' && config && config.eventType === type && looksBack(config) && !takenBy.includes(id),
  );
  if (wanted && run.events.length < LIMITS.keptEvents) {
    run.events = [...run.events, { event, at: run.stamp.at, takenBy }];
    if (takenBy.length > 0) return;
    const message = `An event of type ${JSON.stringify(type)} was delivered${byWhom(run)}. No step was waiting for it, so it is kept.`;
    run.note('event', undefined, message, { by: run.stamp.by?.name, event, kept: true });
  } else if (takenBy.length === 0 && wanted) {
    const message = `This instance already keeps ${LIMITS.keptEvents} events. Deliver this one when a step waits for it.`;
    throw new WorkflowError('TOO_LARGE', message);
  } else if (takenBy.length === 0) {
    const message = `No step waits for this event of type ${JSON.stringify(type ?? null)}, and none looks back for one. Check its type and values.`;
    throw new WorkflowError('NOT_OPEN', message);
  }
}
