// A home's signed list of its running instances. A new device starts from the office's, and so never reads finished
// ones. Every other device checks against it that the server has kept nothing back.
import { findStored } from '../../runtime/exchange/stored.js';
import { doneInOpenSlots } from '../../runtime/schedules/handing-on.js';
import { markOwed } from '../../runtime/store/owed.js';
import type { Head } from '../../runtime/store/schema.js';
import type { Transaction } from '../../runtime/store/transaction.js';
import { homeOf } from '../../snapshot/delivery.js';
import type { Member } from '../member.js';
import { changeNotes, getRow, putRow } from '../rows.js';
import { noteHeard } from './heard.js';
import { type BodyOf, type LetterOf, ofKind } from './letters.js';
import type { Post } from './post.js';
import type { Receiver } from './receiver.js';

const HEAD_DIGITS = 12;
/** How many lists are looked at if the last is not the office's, or is spoilt. */
const CANDIDATES = 5;

export type HeadSummary = Pick<Head, 'id' | 'custody'> & { readonly isRunning: boolean };

const summaryOf = ({ id, custody, summary }: Head): HeadSummary => ({
  id,
  custody,
  isRunning: summary.status === 'waiting',
});

/** The team's instances on this device. */
export function teamHeads({ database, team }: Member): Promise<HeadSummary[]> {
  return database.read(async ({ tables }) => {
    const heads: HeadSummary[] = [];
    await tables.heads.each((head) => head.custody.team === team && heads.push(summaryOf(head)));
    return heads;
  });
}

/** Nothing, for a device that is not the office and is home to nothing. */
export async function makeList(member: Member, since: string): Promise<BodyOf<'list'> | undefined> {
  const { database } = member;
  const homes = (await teamHeads(member)).filter(({ custody }) => custody.role === 'home');
  if (homes.length === 0 && !member.isOffice) return undefined;
  const [heard = []] = await Promise.all([database.read((tx) => getRow(tx, 'heard')), database.actions.ready]);
  const running = homes
    .filter(({ isRunning }) => isRunning)
    .map(({ id, custody }): [string, number, string] => [id, custody.length, custody.head.slice(0, HEAD_DIGITS)]);
  const done = await database.read(doneInOpenSlots);
  return { kind: 'list', running, done, since, heard: [...heard], outward: [...database.actions.outward] };
}

export async function officesList(post: Post): Promise<LetterOf<'list'> | undefined> {
  const { member } = post;
  for (const limit of member.roster.office === undefined ? [] : [1, CANDIDATES]) {
    const documents = await member.mailbox.last('list:', limit);
    const found = ofKind(await post.open(documents), 'list').find(({ from }) => from === member.roster.office);
    if (found || documents.length < limit) return found;
  }
  return undefined;
}

/** Fetches what differs from the list, asks for what the server lacks, and offers what the list's home has lost. */
export async function followList(post: Post, receiver: Receiver, list: LetterOf<'list'>): Promise<void> {
  const { member } = post;
  const { from, at, body } = list;
  const isOffices = from === member.roster.office;
  if (isOffices) await member.write((tx) => noteOfficesWord(tx, member, body));
  const listed = new Map(body.running.map(([id, length, head]) => [id, { length, head }]));
  const differs = ({ id, custody, isRunning }: HeadSummary) => {
    // News that is later than the list says more than it does.
    if (custody.role === 'home' || (custody.news ?? 0) > at) return false;
    const there = listed.get(id);
    return there ? !custody.head.startsWith(there.head) : isRunning && !custody.moving;
  };
  const heads = await teamHeads(member);
  const here = new Set(heads.map(({ id }) => id));
  const isSuspect = async (tx: Transaction, id: string) => {
    if (!here.has(id)) return (await getRow(tx, 'instance', id))?.dropped === undefined;
    const stored = isOffices || listed.has(id) ? undefined : await findStored(tx, id);
    return !stored || homeOf(stored.record, member.id).device === from;
  };
  const candidates = [
    ...[...listed.keys()].filter((id) => !here.has(id)),
    ...heads.filter(differs).map(({ id }) => id),
  ];
  const verdicts = await member.database.read((tx) => Promise.all(candidates.map((id) => isSuspect(tx, id))));
  const suspects = candidates.filter((_, n) => verdicts[n]);
  if (suspects.length === 0) return;
  await receiver.fetch(suspects);

  const stillDiffers = async (tx: Transaction, id: string) => {
    const [head, notes] = await Promise.all([tx.tables.heads.get(id), getRow(tx, 'instance', id)]);
    if (!head) return notes?.dropped === undefined;
    if (!differs(summaryOf(head))) return false;
    if ((listed.get(id)?.length ?? 0) > head.custody.length) return true;
    await changeNotes(tx, id, { offers: true });
    await markOwed(tx, id);
    return true;
  };
  const lacking = await member.write((tx) => Promise.all(suspects.map((id) => stillDiffers(tx, id))));
  for (const [n, instance] of suspects.entries()) if (lacking[n]) await post.ask({ to: from, instance, files: [] });
}

async function noteOfficesWord(tx: Transaction, member: Member, { heard, outward }: BodyOf<'list'>): Promise<void> {
  await noteHeard(tx, heard);
  if (String(await getRow(tx, 'outward')) === String(outward)) return;
  putRow(tx, 'outward', outward);
  await member.storeSummary(tx);
}
