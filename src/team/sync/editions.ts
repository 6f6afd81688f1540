// The roster names the versions of the lists and schedules that the team's workflows use. Their contents travel as files.
import * as v from 'valibot';
import { editionsOf, keepEdition, packEdition, type PackedEdition, usedAmong } from '../../runtime/store/editions.js';
import { unpackEdition } from '../../snapshot/editions.js';
import { FileError } from '../../snapshot/file-error.js';
import { parseAs } from '../bytes.js';
import { fetchFile } from './files.js';
import type { Post } from './post.js';

/** An operator's device shares what was published on it, and any device fetches what it lacks. Says whether it has all. */
export async function exchangeEditions(post: Post): Promise<boolean> {
  const { member } = post;
  const here = await member.database.read((tx) => editionsOf(tx));
  const hashesHere = new Set(here.map(({ hash }) => hash));
  const unshared = member.roster.has(member.id, 'operator')
    ? here.filter(({ hash }) => !member.roster.editions.has(hash))
    : [];
  const lacking = [...member.roster.editions.values()].filter(({ hash }) => !hashesHere.has(hash));
  if (unshared.length + lacking.length === 0) return true;

  const workflowIds = [...member.roster.shared];
  const versions = workflowIds.flatMap((id) => member.roster.versions.get(id) ?? []);
  const definitions = await member.database.read(({ tables }) => tables.definitions.getMany(versions));
  const used = new Set(usedAmong([...here, ...lacking], definitions, workflowIds));
  for (const { kind, id, hash, workflow, needs } of unshared.filter((head) => used.has(head))) {
    await member.edit({
      type: 'edition',
      kind,
      id,
      hash,
      ...(workflow !== undefined && { workflow }),
      ...(needs && { needs: [...needs] }),
    });
  }
  let hasAll = true;
  // The latest comes first, so that a picker need not wait for a list's past.
  for (const { hash, by } of lacking.filter((each) => used.has(each)).reverse()) {
    const bytes = await fetchFile(member, hash);
    const packed = bytes && sound(parseAs(v.unknown(), bytes));
    if (packed?.head.hash === hash) await member.write((tx) => keepEdition(tx, packed));
    if (bytes) continue;
    hasAll = false;
    for (const to of new Set([by, member.roster.office ?? by])) await post.ask({ to, files: [hash] });
  }
  return hasAll;
}

function sound(input: unknown): PackedEdition | undefined {
  try {
    return packEdition(unpackEdition(input));
  } catch (error) {
    if (error instanceof FileError) return undefined;
    throw error;
  }
}
