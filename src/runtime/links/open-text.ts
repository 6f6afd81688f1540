// A text that holds links, as an import takes it. Replies become pending answers beside their instance's own record, as
// if a copy had sent them, and so end in the same merge as any file.
import type { Bytes } from '../../crypto/encoding.js';
import { keyId } from '../../crypto/key-id.js';
import { fact } from '../../messages/fact.js';
import { type FileReport, type ImportItem, PASTED_TEXT } from '../../protocol/import.js';
import { FileError } from '../../snapshot/file-error.js';
import type { Parcel } from '../../snapshot/pack.js';
import type { Pending } from '../../snapshot/record.js';
import { append } from '../../workflow/collections.js';
import type { Wanted } from '../../workflow/texts/languages.js';
import type { Carried } from '../exchange/files/attachments.js';
import { findStored, type Stored } from '../exchange/stored.js';
import type { Database } from '../store/database.js';
import { only } from '../store/ranges.js';
import type { Transaction } from '../store/transaction.js';
import type { Bundle } from './bundle.js';
import { FILE_HEADING, findCodes } from './code.js';
import type { SentTask } from './contents.js';
import { translateLink } from './languages.js';
import { LINK_LIMITS } from './limits.js';
import { keepTask } from './receiving.js';
import { openReply, sealedTo } from './reply.js';
import { idOfTask, readTaskLink } from './task-link.js';

export interface OpenedLinks {
  readonly kind: 'links';
  readonly parcels: readonly Parcel[];
  readonly carried: Carried;
  readonly tasks: readonly Bundle<SentTask>[];
  readonly skipped: NonNullable<FileReport['skipped']>;
}

type Answer = Omit<Pending, 'clock'>;

async function whyNotHere(tx: Transaction, id: string): Promise<FileError> {
  const own = (await tx.tables.linkTasks.rows()).find(({ task }) => keyId(task.replyTo) === id);
  return new FileError('NOT_HERE', own ? fact('link.ownReply', { from: own.task.shown.from }) : fact('link.notHere'));
}

async function openOne(database: Database, bytes: Bytes) {
  const id = sealedTo(bytes);
  const [row] = await database.read(({ tables }) => tables.links.rows({ index: 'sealedTo', ...only(id), limit: 1 }));
  if (!row) throw await database.read((tx) => whyNotHere(tx, id));
  return { instanceId: row.instanceId, key: row.key, ...(await openReply(bytes, row.instanceId, row.link)) };
}

function parcelOf({ graph, earlier, record }: Stored, answers: readonly Answer[]): Parcel {
  const pending = answers.map((answer, at) => ({ ...answer, clock: record.custody.clock + 1 + at }));
  const clock = record.custody.clock + pending.length;
  const custody = { ...record.custody, role: 'copy', clock, pending: pending.length, notices: [] } as const;
  return { graph, earlier, record: { ...record, custody, pending }, drafts: [] };
}

/** Nothing, if the file holds no link. Throws a `FileError` if it holds some, and none that can be used. */
export async function openLinks(file: Blob, database: Database): Promise<OpenedLinks | undefined> {
  const isOwnFile = (await file.slice(0, FILE_HEADING.length).text()) === FILE_HEADING;
  const limit = isOwnFile ? LINK_LIMITS.fileBytes : LINK_LIMITS.textBytes;
  if (file.size > limit && (isOwnFile || file.type === PASTED_TEXT))
    throw new FileError('TOO_LARGE', fact('link.textTooLong', { bytes: limit }));
  const codes = file.size > limit ? [] : await findCodes(await file.text());
  if (codes.length === 0) return undefined;

  // A thread of replies quotes the links that were sent, and those are nobody's task here.
  const replies = codes.filter(({ kind }) => kind === 'reply');
  if (replies.length === 0 && codes.length > LINK_LIMITS.tasksInText) {
    throw new FileError('TOO_LARGE', fact('link.tooMany', { limit: LINK_LIMITS.tasksInText }));
  }
  const wanted = replies.length > 0 ? replies : codes;
  const errors: { error: FileError; place: number }[] = [];
  const tasks: Bundle<SentTask>[] = [];
  const byLink = new Map<string, Awaited<ReturnType<typeof openOne>>[]>();
  for (const [at, { kind, bytes, error }] of wanted.entries()) {
    try {
      if (!bytes) throw error;
      const reply = kind === 'reply' ? await openOne(database, bytes) : undefined;
      if (reply) append(byLink, reply.key, reply);
      else tasks.push(await readTaskLink(bytes));
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      errors.push({ error, place: at + 1 });
    }
  }
  const [first] = errors;
  if (first && errors.length === wanted.length) throw first.error;

  // Mail quotes the latest first, so of two replies to one link, their own times say which is the later.
  const opened = [...byLink.values()].flatMap((same) =>
    same.sort((a, b) => a.content.command.at - b.content.command.at),
  );
  const byInstance = new Map<string, Answer[]>();
  for (const { instanceId, content } of opened) append(byInstance, instanceId, content);
  const parcels: Parcel[] = [];
  for (const [instanceId, answers] of byInstance) {
    const stored = await database.read((tx) => findStored(tx, instanceId));
    if (stored) parcels.push(parcelOf(stored, answers));
  }
  const attachments = opened.flatMap((reply) => [...reply.attachments]);
  return {
    kind: 'links',
    parcels,
    carried: new Map(attachments.map(([hash, bytes]) => [hash, async () => bytes.slice()])),
    tasks,
    skipped: errors.map(({ error, place }) => fact('link.skipped', { place, of: wanted.length, why: error.fact })),
  };
}

export async function importLinkTasks(
  tx: Transaction,
  tasks: readonly Bundle<SentTask>[],
  writes: boolean,
  languages?: Wanted,
): Promise<ImportItem[]> {
  const oldestFirst = tasks.toSorted((a, b) => a.content.writtenAt - b.content.writtenAt);
  const items: ImportItem[] = [];
  for (const task of new Map(oldestFirst.map((each) => [idOfTask(each.content), each])).values()) {
    const { id, outcome } = await keepTask(tx, task, writes);
    const { title, from, to } = translateLink(task.content.shown, languages);
    const sentences = [fact('link.task', { from, to })];
    const changes = outcome !== 'nothing-new';
    items.push({ key: `task:${id}`, kind: 'task', id, title, outcome, changes, sentences, offers: [], work: [] });
  }
  return items;
}
