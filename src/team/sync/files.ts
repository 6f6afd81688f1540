// Attachments, definitions and long letters travel as files: encrypted bytes, known by the hash of what they hold.
import type { Bytes } from '../../crypto/encoding.js';
import { seal, unseal } from '../../crypto/seal.js';
import { sha256 } from '../../crypto/sha256.js';
import { hashJson } from '../../workflow/json.js';
import { nonce } from '../bytes.js';
import type { Member } from '../member.js';
import { Trouble } from '../trouble.js';

/** Stands for a hash or an instance in documents' ids. The server does not know the team's id, so it cannot test a guess. */
export function tagOf({ team }: Member, subject: string): string {
  return hashJson([team, subject]).slice(0, 32);
}

const filePrefix = (member: Member, hash: string): string => `file:${tagOf(member, hash)}:`;

export function sendingKey(member: Member): { readonly id: string; readonly secret: Bytes } {
  const id = member.sendingKey();
  const secret = member.keyring.get(id ?? '');
  if (id === undefined || !secret) throw new Trouble('needs-key');
  return { id, secret };
}

export async function postFile(member: Member, hash: string, bytes: Bytes): Promise<void> {
  const key = sendingKey(member);
  await member.mailbox.putBytes(
    `${filePrefix(member, hash)}${key.id}:${nonce()}`,
    await seal(key.secret, 'file', bytes, hash),
  );
}

/** Posts those that the server lacks and `read` finds. Gives the hashes that the server has afterwards. */
export async function postMissing(
  member: Member,
  hashes: Iterable<string>,
  read: (hash: string) => Promise<Bytes | undefined>,
): Promise<string[]> {
  const wanted = [...new Set(hashes)];
  const ids = await member.mailbox.ids(wanted.map((hash) => filePrefix(member, hash)));
  const there: string[] = [];
  for (const hash of wanted) {
    const prefix = filePrefix(member, hash);
    const isThere = ids.some((id) => id.startsWith(prefix));
    const bytes = isThere ? undefined : await read(hash);
    if (bytes) await postFile(member, hash, bytes);
    if (isThere || bytes) there.push(hash);
  }
  return there;
}

/** Nothing, if the server has no intact copy. */
export async function fetchFile(member: Member, hash: string): Promise<Bytes | undefined> {
  for (const id of await member.mailbox.ids([filePrefix(member, hash)])) {
    const secret = member.keyring.get(id.split(':')[2] ?? '');
    const sealed = secret && (await member.mailbox.getBytes(id));
    const bytes = secret && sealed && (await unseal(secret, 'file', sealed, hash));
    if (bytes && (await sha256(bytes)) === hash) return bytes;
  }
  return undefined;
}
