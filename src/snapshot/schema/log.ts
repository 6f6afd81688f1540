import * as v from 'valibot';
import type { Command, Stamp } from '../../engine/command.js';
import { actor, COMMANDS, type Giver } from '../../engine/commands/table.js';
import { count, flag, instant, maybe, type Members, message, text, texts } from '../../engine/schema-parts.js';
import { GIVERS_OF_WORK, HANDOVERS } from '../commands.js';
import type { HeadProof, HomeReceipt, LogEntry, Pending, Proof, SetAside, SetAsideCode, Way } from '../record.js';
import { hash } from './basics.js';

const stamp = {
  id: v.pipe(text, v.minLength(1)),
  at: instant,
  by: maybe(actor),
  device: maybe(text),
} satisfies Members<Stamp>;

function commandOf<const T extends string, M extends v.ObjectEntries>(type: T, members: M) {
  return v.object({ type: v.literal(type), ...stamp, ...members });
}

/** The engine's commands that these givers give, each with its stamp. */
function commandsBy(...givers: Giver[]) {
  const rules = Object.entries(COMMANDS).filter(([, { givenBy }]) => givers.includes(givenBy));
  // The table's type makes each rule's members those of its command.
  return rules.map(([type, { members }]) => commandOf(type, members)) as unknown as v.VariantOptions<'type'>;
}

export const work = v.variant('type', commandsBy(...GIVERS_OF_WORK)) as v.GenericSchema<Command>;

const logged = v.variant('type', [
  ...commandsBy('starter', 'answerer', 'presser', 'operator', 'action', 'host'),
  ...Object.entries(HANDOVERS).map(([type, { members }]) => commandOf(type, members)),
]) as v.GenericSchema<LogEntry['command']>;

export const way = v.object({
  nodeId: text,
  title: text,
  after: texts,
  behind: texts,
  items: maybe(v.array(count)),
  button: maybe(text),
  version: maybe(hash),
} satisfies Members<Way>);

/** Only the message is acted on, so a code that this version does not know does no harm. */
const setAsideCode = v.pipe(
  text,
  v.guard((code: string): code is SetAsideCode => /^[A-Z_]+$/.test(code)),
);

const setAside = v.object({ code: setAsideCode, message } satisfies Members<SetAside>);

export const publicKey = v.pipe(text, v.regex(/^[\w-]{87}$/));
export const signature = v.pipe(text, v.regex(/^[\w-]{86}$/));

/** A proof without its signature would pass for one of this device's own, and be signed here. */
export const proof = v.object({
  seq: maybe(count),
  key: publicKey,
  sig: signature,
  team: maybe(text),
  traced: flag,
} satisfies Members<Proof>);

export const headProof = v.object({ key: publicKey, sig: signature } satisfies Members<HeadProof>);

export const logEntry = v.object({
  n: count,
  clock: count,
  command: logged,
  way: maybe(way),
  receipt: maybe(
    v.object({
      at: instant,
      setAside: maybe(setAside),
      visit: maybe(text),
      edgeId: maybe(text),
    } satisfies Members<HomeReceipt>),
  ),
  setAside: maybe(setAside),
  hash,
  proof: maybe(proof),
} satisfies Members<LogEntry>);

export const pending = v.object({
  clock: count,
  command: work,
  way: maybe(way),
  proof: maybe(proof),
} satisfies Members<Pending>);
