import { toText } from '../../expression/index.js';
import type { JsonObject } from '../../expression/json.js';
import { fact } from '../../messages/fact.js';
import type { EventConfig } from '../../workflow/format.js';
import { LIMITS } from '../../workflow/limits.js';
import type { CommandOf } from '../command.js';
import { scopeAt } from '../flow/passes.js';
import { Refused } from '../refusal.js';
import { acceptValues } from '../run/records.js';
import type { Run } from '../run/run.js';
import type { Token } from '../state.js';
import { looksBack, matches, receive } from '../steps/receiver.js';
import { recordAuthor } from './shared.js';

export function deliverEvent(run: Run, { event: given, keep }: CommandOf<'event'>): void {
  const event = acceptValues(given, { of: 'event' });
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
    const by = run.stamp.by?.name;
    run.note('event', undefined, fact('note.eventKept', { type: toText(type ?? ''), by }), { by, event, kept: true });
  } else if (takenBy.length === 0 && wanted) {
    throw new Refused('TOO_LARGE', fact('refused.tooManyEvents', { limit: LIMITS.keptEvents }));
  } else if (takenBy.length === 0) {
    throw new Refused('NOT_OPEN', fact('refused.unwantedEvent', { type: JSON.stringify(type ?? null) }));
  }
}
