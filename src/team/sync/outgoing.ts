// One instance on its way to the server: what home does first, and the letters that then tell of it.
import { movesOnCopy } from '../../engine/copies/held-deadlines.js';
import type { Json } from '../../expression/json.js';
import { findStored, type Stored } from '../../runtime/exchange/stored.js';
import { perform, stamp } from '../../runtime/host/commands.js';
import { signHeld } from '../../runtime/signing/commands.js';
import { signHead } from '../../runtime/signing/records.js';
import { hasEffectInFlight } from '../../runtime/store/effects.js';
import { unlessDamaged } from '../../runtime/store/failure.js';
import { findInstance } from '../../runtime/store/heads.js';
import type { Owed } from '../../runtime/store/owed.js';
import { writeRecord } from '../../runtime/store/records.js';
import type { Transaction } from '../../runtime/store/transaction.js';
import { receivedIds } from '../../snapshot/delivery.js';
import { release } from '../../snapshot/home.js';
import type { InstanceRecord } from '../../snapshot/record.js';
import { send } from '../../snapshot/send.js';
import { attachmentsIn } from '../../workflow/fields/attachment.js';
import type { Member } from '../member.js';
import { getRow, type InstanceNotes, type Posted } from '../rows.js';
import { closesAt, type HeldDeadline, listHeld } from './deadlines.js';
import { postMissing } from './files.js';
import type { BodyOf } from './letters.js';
import { stretchSince } from './stretches.js';
import { readFile } from './workflows.js';

export interface Outgoing extends Stored {
  readonly owed: Owed;
  readonly notes: InstanceNotes;
  readonly held: readonly HeldDeadline[];
}

export type InstanceBody = BodyOf<'log' | 'pending'>;

export async function readOutgoing(tx: Transaction, id: string): Promise<Outgoing | undefined> {
  const [stored, owed, notes = {}] = await Promise.all([
    unlessDamaged(findStored(tx, id)),
    getRow(tx, 'owed', id),
    getRow(tx, 'instance', id),
  ]);
  const { roster } = tx.device;
  if (!owed || !stored || !roster || stored.record.custody.team !== roster.team) return undefined;
  return { ...stored, owed, notes, held: listHeld(stored.graph, stored.record.state, roster) };
}

const successorOf = (member: Member) => (member.isOffice ? undefined : member.roster.office);

function overdueIn({ id, database }: Member, { held, notes }: Outgoing): HeldDeadline | undefined {
  return held.find((each) => closesAt(each, id, notes.passed) <= database.now());
}

export function needsPreparing(member: Member, outgoing: Outgoing): boolean {
  const { custody, state } = outgoing.record;
  if (custody.role !== 'home') return false;
  const hasUnsent = state.activeBranches.some((token) => !token.out && movesOnCopy(token));
  return hasUnsent || successorOf(member) !== undefined || overdueIn(member, outgoing) !== undefined;
}

/** Before its log leaves, home closes a deadline whose time has come, marks its tasks as out, and hands over. */
export async function prepare(tx: Transaction, member: Member, id: string): Promise<void> {
  const successor = successorOf(member);
  const before = await readOutgoing(tx, id);
  if (before?.record.custody.role !== 'home') return;
  const overdue = successor === undefined ? overdueIn(member, before) : undefined;
  const instance = overdue && (await findInstance(tx, id));
  if (overdue && instance)
    await perform(tx, instance, stamp(tx, { type: 'expire', id: tx.newId(), subject: overdue.subject }));
  const { graph, record } = (overdue && (await findStored(tx, id))) ?? before;
  const sent = send(graph, record, tx.device);
  // An action's result makes the instance owe again, and it is handed over then.
  const handsOver = successor !== undefined && !(await hasEffectInFlight(tx, id));
  const next = handsOver ? release(sent, tx.device, successor) : sent;
  if (next.custody.head !== record.custody.head) await writeRecord(tx, graph, next);
}

/** Without `posted`, it is the whole log. */
export async function logLetter(
  { signer, database }: Member,
  record: InstanceRecord,
  posted?: Posted,
): Promise<BodyOf<'log'>> {
  const { custody, state } = record;
  const stretch = stretchSince(record, posted);
  const [entries, headProof] = await Promise.all([
    signHeld(signer, state.id, stretch.entries),
    signHead(signer, record),
  ]);
  const news = custody.role === 'home' ? database.now() : custody.news;
  const about = {
    instance: state.id,
    epoch: custody.epoch,
    received: receivedIds(record),
    news,
    timeZone: database.timeZone(),
  };
  return { kind: 'log', ...about, ...stretch, entries, state, headProof, files: [] };
}

/** An action's result can spell out any hash, so only what came with a person's command is ever posted. */
export function attachedIn(held: readonly { readonly command: { readonly type: string } }[]): string[] {
  const commands: object = held.map(({ command }) => command).filter(({ type }) => type !== 'result');
  return attachmentsIn(commands as Json).map(({ hash }) => hash);
}

/** Posts the attachments ahead of the commands that they came with, and names them in the letters. */
export async function withFiles(member: Member, bodies: readonly InstanceBody[]): Promise<InstanceBody[]> {
  const hashesIn = (body: InstanceBody) => attachedIn(body.kind === 'log' ? body.entries : body.pending);
  const there = new Set(await postMissing(member, bodies.flatMap(hashesIn), (hash) => readFile(member, hash)));
  return bodies.map((body) => ({ ...body, files: hashesIn(body).filter((hash) => there.has(hash)) }));
}
