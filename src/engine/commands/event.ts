import { toText } from '../../expression/index.js';
import { fact } from '../../messages/fact.js';
import { LIMITS } from '../../workflow/limits.js';
import { deliver, keepEvent, takersOf } from '../catches/events.js';
import type { CommandOf } from '../command.js';
import { Refused } from '../refusal.js';
import { acceptValues } from '../run/records.js';
import type { Run } from '../run/run.js';

export function deliverEvent(run: Run, { event: given, keep }: CommandOf<'event'>): void {
  const event = acceptValues(given, { of: 'event' });
  const takers = takersOf(run, event);
  const kept = keep ? keepEvent(run, event, takers) : undefined;
  if (takers.catches.length + takers.receivers.length > 0) return deliver(run, takers, event);

  const { type } = event;
  if (kept === 'full') throw new Refused('TOO_LARGE', fact('refused.tooManyEvents', { limit: LIMITS.keptEvents }));
  if (kept === 'unwanted')
    throw new Refused('NOT_OPEN', fact('refused.unwantedEvent', { type: JSON.stringify(type ?? null) }));
  const by = run.stamp.by?.name;
  if (kept)
    run.note('event', undefined, fact('note.eventKept', { type: toText(type ?? ''), by }), { by, event, kept: true });
}
