// All that devices say to each other about instances is in letters: signed by a device, then encrypted for the team.
import * as v from 'valibot';
import { concatBytes, parseBase64Url, toBase64Url, utf8 } from '../../crypto/encoding.js';
import { seal, unseal } from '../../crypto/seal.js';
import { sha256 } from '../../crypto/sha256.js';
import { sign, verify } from '../../crypto/sign.js';
import { occurrenceRow } from '../../engine/schedule/occurrence.js';
import { count, flag, instant, text, texts } from '../../engine/schema-parts.js';
import { fact } from '../../messages/fact.js';
import type { Message } from '../../messages/message.js';
import type { HistoryEntry } from '../../engine/history.js';
import type { State } from '../../engine/state.js';
import type { LogEntry, Pending } from '../../snapshot/record.js';
import { hash } from '../../snapshot/schema/basics.js';
import { headProof, logEntry, pending } from '../../snapshot/schema/log.js';
import { historyEntry, state } from '../../snapshot/schema/state.js';
import { jsonBytes, nonce, parseAs } from '../bytes.js';
import type { Document } from '../mailbox/mailbox.js';
import type { Member } from '../member.js';
import type { OfficeRun } from '../rows.js';
import { fetchFile, postFile, sendingKey, tagOf } from './files.js';

const anyState: v.GenericSchema<unknown, State> = state;

const listOf = <T>(item: v.GenericSchema<unknown, T>): v.GenericSchema<unknown, readonly T[]> => v.array(item);

/** The entries of a log from `from` on, the state after them, and the history's entries that they added or changed. */
const log = v.object({
  kind: v.literal('log'),
  instance: text,
  epoch: count,
  from: count,
  /** The hash of the entry before `from`. */
  previous: text,
  entries: listOf<LogEntry>(logEntry),
  state: anyState,
  history: listOf<HistoryEntry>(historyEntry),
  headProof: v.optional(headProof),
  /** The pending commands that home has, and when it vouched for all this. */
  received: listOf(text),
  news: v.optional(instant),
  timeZone: v.optional(text),
  /** The attachments that the sender has put on the server. */
  files: v.array(hash),
  /** It was sent before, and no answer has come. */
  again: v.optional(v.literal(true)),
});

/** All of a device's commands for one instance that home has not confirmed, so none can be missing from among them. */
const commands = v.object({
  kind: v.literal('pending'),
  instance: text,
  pending: listOf<Pending>(pending),
  /** The latest held deadline that the device has seen. It can give no more answers that are in time for it. */
  passed: v.optional(v.number()),
  files: v.array(hash),
  again: v.optional(v.literal(true)),
});

/** Asks a device to post a whole instance, or files, once more. */
const want = v.object({ kind: v.literal('want'), to: text, instance: v.optional(text), files: v.array(hash) });

/** A home's running instances, each with its log's length and the start of its head. */
const list = v.object({
  kind: v.literal('list'),
  running: v.array(v.tuple([text, count, text])),
  /** The list accounts for the feed up to here. */
  since: text,
  heard: v.array(v.tuple([text, v.object({ at: instant, sequence: count })])),
  outward: texts,
  /** The occurrences of the team's schedules that are open and done. */
  done: v.optional(v.array(occurrenceRow)),
});

const letterSchema = v.object({
  from: text,
  at: instant,
  /** The latest entries of the sender's roster. */
  roster: texts,
  run: v.optional(v.object({ id: text, at: instant })),
  body: v.variant('kind', [log, commands, want, list]),
});

export type Body = v.InferOutput<typeof letterSchema>['body'];
export type BodyOf<K extends Body['kind']> = Extract<Body, { kind: K }>;

export interface Letter<B extends Body = Body> extends Omit<v.InferOutput<typeof letterSchema>, 'body'> {
  readonly body: B;
}

export type LetterOf<K extends Body['kind']> = Letter<BodyOf<K>>;

export function ofKind<K extends Body['kind']>(letters: readonly Letter[], kind: K): LetterOf<K>[] {
  return letters.filter((letter): letter is LetterOf<K> => letter.body.kind === kind);
}

const envelope = v.object({ key: text, data: text, long: flag });

/** A longer one goes as a file, which keeps documents under the server's limit and the feed quick to read. */
const LONGEST_IN_DOCUMENT = 512 * 1024;
const SIGNATURE_LENGTH = 86;

export const logPrefix = (member: Member, instance: string): string => `log:${tagOf(member, instance)}:`;

/** Lists sort by time, so that a new device finds the latest. */
function prefixOf(member: Member, body: Body, at: number): string {
  if (body.kind === 'log') return logPrefix(member, body.instance);
  return body.kind === 'list' ? `list:${String(Math.floor(at)).padStart(16, '0')}:` : `${body.kind}::`;
}

export async function sealLetter(member: Member, body: Body, run?: OfficeRun): Promise<Document> {
  const key = sendingKey(member);
  const at = member.database.now();
  const content = jsonBytes({ from: member.id, at, roster: member.chain.heads, run, body });
  const signature = await sign(member.keys.signing, 'letter', [member.team, await sha256(content)]);
  const signed = concatBytes(utf8(signature), content);
  const file = signed.length > LONGEST_IN_DOCUMENT ? await sha256(signed) : undefined;
  if (file) await postFile(member, file, signed);
  const id = `${prefixOf(member, body, at)}${nonce()}`;
  const data = toBase64Url(await seal(key.secret, 'letter', file ? utf8(file) : signed, id));
  return { _id: id, key: key.id, data, ...(file && { long: true }) };
}

export type Opened =
  | { readonly letter: Letter }
  | { readonly refusal: Message; readonly from?: string }
  /** It was written under a roster that this device has yet to read. */
  | { readonly isEarly: true };

export async function openLetter(member: Member, document: Document): Promise<Opened> {
  const { _id: id } = document;
  const { success, output } = v.safeParse(envelope, document);
  if (!success) return { refusal: fact('team.altered') };
  const [secret, data] = [member.keyring.get(output.key), parseBase64Url(output.data)];
  if (!secret) return { isEarly: true };
  const plain = data && (await unseal(secret, 'letter', data, id));
  const signed = plain && output.long ? await fetchFile(member, new TextDecoder().decode(plain)) : plain;
  if (!signed) return { refusal: fact('team.altered') };
  const content = signed.slice(SIGNATURE_LENGTH);
  const letter = parseAs(letterSchema, content);
  if (!letter) return { refusal: fact('team.unreadable') };
  if (!member.chain.knows(letter.roster)) return { isEarly: true };
  const signature = new TextDecoder().decode(signed.subarray(0, SIGNATURE_LENGTH));
  const key = member.roster.devices.get(letter.from)?.signing ?? '';
  const isGenuine = await verify(key, 'letter', [member.team, await sha256(content)], signature);
  return isGenuine ? { letter } : { refusal: fact('team.badSignature'), from: letter.from };
}
