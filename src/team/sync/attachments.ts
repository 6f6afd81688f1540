// Attachments that are fetched after their instance, and what other devices ask for.
import type { Bytes } from '../../crypto/encoding.js';
import { storeBytes } from '../../runtime/store/attachments.js';
import { markOwed } from '../../runtime/store/owed.js';
import { only } from '../../runtime/store/ranges.js';
import type { Head } from '../../runtime/store/schema.js';
import type { Transaction } from '../../runtime/store/transaction.js';
import type { Member } from '../member.js';
import { allRows, changeNotes, deleteRow, putRow } from '../rows.js';
import { fetchFile, postFile } from './files.js';
import { noteFinished } from './finished.js';
import type { BodyOf } from './letters.js';
import type { Post } from './post.js';
import { isShared, readFile } from './workflows.js';

/** Bytes are stored by their hash alone, so this is what keeps a private instance's from being asked for or given. */
async function isTeams(tx: Transaction, member: Member, hash: string): Promise<boolean> {
  return (await teamsUsing(tx, member, hash)).length > 0;
}

async function teamsUsing({ tables }: Transaction, { team }: Member, hash: string): Promise<Head[]> {
  const uses = await tables.uses.rows({ index: 'hash', ...only(hash) });
  const heads = await tables.heads.getMany(uses.flatMap(({ instanceId, form }) => (form === '' ? instanceId : [])));
  return heads.flatMap((head) => (head?.custody.team === team ? [head] : []));
}

/** Fetches and stores an attachment of one of the team's instances. If the server lacks it, the office is asked. */
export async function fetchAttachment(post: Post, hash: string): Promise<Bytes | undefined> {
  const { member } = post;
  const isWanted = await member.database.read(
    async (tx) => !(await tx.tables.attachments.has(hash)) && isTeams(tx, member, hash),
  );
  const bytes = isWanted ? await fetchFile(member, hash) : undefined;
  await member.write(async (tx) => {
    if (isWanted && !bytes) return putRow(tx, 'lacks', hash, hash);
    deleteRow(tx, 'lacks', hash);
    const heads = await teamsUsing(tx, member, hash);
    if (!bytes || heads.length === 0) return;
    await storeBytes(tx, hash, bytes);
    // One that is still being handed over has yet to pass the office's checks.
    for (const { id, summary, custody } of heads)
      if (summary.status !== 'waiting' && !custody.moving) noteFinished(tx, id);
    tx.touch('instances');
  });
  const to = member.roster.office;
  if (isWanted && !bytes && to !== undefined) await post.ask({ to, files: [hash] });
  return bytes;
}

/** `tried` holds those that the server was found to lack. */
export async function fetchLacking(post: Post, tried: Set<string>): Promise<void> {
  for (const hash of await post.member.database.read((tx) => allRows(tx, 'lacks'))) {
    if (!tried.has(hash) && !(await fetchAttachment(post, hash))) tried.add(hash);
  }
}

/** The copies on the server may be spoilt, so what is asked for is posted even if it seems to be there. */
export async function answerWants(member: Member, wants: readonly BodyOf<'want'>[]): Promise<void> {
  for (const hash of new Set(wants.flatMap(({ files }) => files))) {
    const mayGive = isShared(member, hash) || (await member.database.read((tx) => isTeams(tx, member, hash)));
    const bytes = mayGive ? await readFile(member, hash) : undefined;
    if (bytes) await postFile(member, hash, bytes);
  }
  const ids = new Set(wants.flatMap(({ instance }) => instance ?? []));
  if (ids.size === 0) return;
  await member.write(async (tx) => {
    for (const head of await tx.tables.heads.getMany([...ids])) {
      if (head?.custody.team !== member.team) continue;
      await changeNotes(tx, head.id, head.custody.role === 'home' ? { posted: undefined } : { offers: true });
      await markOwed(tx, head.id);
    }
  });
}
