import * as v from 'valibot';
import type { ActionResult, Actor, Answer, Stamp } from '../../engine/command.js';
import type { LogEntry, Pending, SetAsideCode, Way } from '../record.js';
import { count, hash, instant, type Members, maybe, text, texts, values } from './basics.js';

export const actor = v.object({
  name: text,
  groups: maybe(texts),
  id: maybe(text),
  formerNames: maybe(texts),
} satisfies Members<Actor>);

const stamp = {
  id: v.pipe(text, v.minLength(1)),
  at: instant,
  by: maybe(actor),
  device: maybe(text),
} satisfies Members<Stamp>;

function commandOf<const T extends string, M extends v.ObjectEntries>(type: T, members: M) {
  return v.object({ type: v.literal(type), ...stamp, ...members });
}

const result = v.object({
  status: v.picklist(['completed', 'failed', 'pending']),
  output: maybe(v.nullable(values)),
  error: maybe(text),
  permanent: maybe(v.boolean()),
  retryAfter: maybe(v.pipe(v.number(), v.minValue(0))),
} satisfies Members<ActionResult>);

export const work = v.variant('type', [
  commandOf('answer', {
    visit: text,
    output: values,
    onBehalfOf: maybe(text),
    seen: maybe(text),
    answeredAt: maybe(instant),
  } satisfies Members<Omit<Answer, 'type'>>),
  commandOf('result', { visit: text, attempt: count, result }),
  commandOf('complete', { visit: text, result, onBehalfOf: maybe(text) }),
  commandOf('event', { event: values, keep: maybe(v.boolean()) }),
  commandOf('assign', { visit: text, to: v.nullable(text), reassign: maybe(v.boolean()) }),
  commandOf('reschedule', { subject: text, kind: v.picklist(['timeout', 'wait', 'due']), to: instant }),
  commandOf('expire', { subject: text }),
  commandOf('retry', { visit: text }),
  commandOf('fire', { join: text }),
  commandOf('resolve', {
    incident: text,
    resolution: v.picklist(['fire', 'retry', 'skip', 'cancel']),
    values: maybe(values),
  }),
  commandOf('cancel-branch', { visit: text }),
  commandOf('cancel', {}),
]);

const bookkeeping = [
  commandOf('start', { instanceId: text, context: values }),
  commandOf('adopt', { source: hash }),
  commandOf('tick', {}),
  commandOf('dispatch', { visit: text }),
  commandOf('send', { visits: maybe(texts) }),
  commandOf('take-over', {}),
  commandOf('release', {}),
] as const;

export const way = v.object({ nodeId: text, title: text, after: texts, behind: texts } satisfies Members<Way>);

/** Only the message is acted on, so a code that this version does not know does no harm. */
const setAsideCode = v.pipe(
  text,
  v.guard((code: string): code is SetAsideCode => /^[A-Z_]+$/.test(code)),
);

export const logEntry = v.object({
  n: count,
  clock: count,
  command: v.variant('type', [work, ...bookkeeping]),
  way: maybe(way),
  setAside: maybe(v.object({ code: setAsideCode, message: text })),
  hash,
} satisfies Members<LogEntry>);

export const pending = v.object({
  clock: count,
  command: work,
  way: maybe(way),
} satisfies Members<Pending>);
