// The roster says which versions of which workflows are shared. Their definitions travel as files.
import * as v from 'valibot';
import { type Bytes, utf8 } from '../../crypto/encoding.js';
import { fact } from '../../messages/fact.js';
import { workflowNotFound } from '../../runtime/store/failure.js';
import { installWorkflow, loadGraph } from '../../runtime/store/workflows.js';
import { compileWorkflow } from '../../workflow/compile.js';
import type { Graph } from '../../workflow/graph/graph.js';
import { canonicalJson } from '../../workflow/json.js';
import { parseAs } from '../bytes.js';
import type { Member } from '../member.js';
import { getRow, putRow } from '../rows.js';
import { notAllowed } from '../trouble.js';
import { fetchFile, postMissing } from './files.js';
import type { Post } from './post.js';

/** A version stays the team's after its workflow is no longer shared, since instances may run on it. */
export function isShared({ roster }: Member, hash: string): boolean {
  return roster.editions.has(hash) || [...roster.versions.values()].some((versions) => versions.includes(hash));
}

/** The bytes of an attachment, or of a shared definition or edition, if they are on this device. */
export function readFile(member: Member, hash: string): Promise<Bytes | undefined> {
  return member.database.read(async ({ tables }) => {
    const edition = member.roster.editions.has(hash) ? await tables.editionTexts.get(hash) : undefined;
    if (edition !== undefined) return utf8(edition);
    const definition = isShared(member, hash) ? await tables.definitions.get(hash) : undefined;
    return definition ? utf8(canonicalJson(definition.workflow)) : tables.bytes.get(hash);
  });
}

/** From this device, or else from the server. If neither has it, those who should are asked. */
export async function findGraph(post: Post, hash: string, holder?: string): Promise<Graph | undefined> {
  const { member } = post;
  const here = await member.database.read(async (tx) =>
    (await tx.tables.definitions.has(hash)) ? loadGraph(tx, hash) : undefined,
  );
  if (here) return here;
  const definition = parseAs(v.unknown(), await fetchFile(member, hash));
  if (definition) return compileWorkflow(definition).graph;
  const shared = [...member.chain.links.values()].find(
    ({ entry: { change } }) => change.type === 'share' && change.hash === hash,
  );
  for (const to of new Set([shared?.entry.by, holder, member.roster.office])) {
    if (to !== undefined) await post.ask({ to, files: [hash] });
  }
  return undefined;
}

export async function shareWorkflow(member: Member, workflow: string, shared: boolean): Promise<void> {
  const { roster } = member;
  if (!roster.has(member.id, 'operator')) throw notAllowed(fact('team.notOperator'));
  if (!shared) {
    if (roster.shared.has(workflow)) await member.edit({ type: 'share', workflow, hash: null });
    return;
  }
  const hash = (await member.database.read(({ tables }) => tables.workflows.get(workflow)))?.hash;
  if (hash === undefined) throw workflowNotFound();
  const isCurrent = roster.shared.has(workflow) && roster.versions.get(workflow)?.at(-1) === hash;
  if (!isCurrent) await member.edit({ type: 'share', workflow, hash });
  await member.write(async (tx) => putRow(tx, 'installed', hash, workflow));
}

/** The shared workflows whose current version here is not the team's, and whether it was this device that changed them. */
function listDiffering({ roster, database }: Member) {
  return database.read(async (tx) => {
    const all = await Promise.all(
      [...roster.shared].map(async (id) => {
        const [here, installed] = await Promise.all([tx.tables.workflows.get(id), getRow(tx, 'installed', id)]);
        const hash = roster.versions.get(id)?.at(-1) ?? '';
        return {
          id,
          hash,
          differs: here?.hash !== hash || installed !== hash,
          isChangedHere: here && installed === hash,
        };
      }),
    );
    return all.filter(({ differs }) => differs);
  });
}

/** Shares the versions that an operator has published here. It needs no network. */
export async function sharePublished(member: Member): Promise<void> {
  if (!member.roster.has(member.id, 'operator')) return;
  for (const { id, isChangedHere } of await listDiffering(member))
    if (isChangedHere) await shareWorkflow(member, id, true);
}

/** Makes the team's version of each shared workflow the current one here. Says whether it had them all. */
export async function installShared(post: Post): Promise<boolean> {
  const { member } = post;
  await sharePublished(member);
  let hasAll = true;
  const isOperator = member.roster.has(member.id, 'operator');
  for (const { id, hash, isChangedHere } of await listDiffering(member)) {
    // It was published this very moment, and is about to be shared.
    if (isChangedHere && isOperator) continue;
    const graph = await findGraph(post, hash);
    hasAll &&= graph !== undefined;
    if (graph?.workflow.id !== id) continue;
    await member.write(async (tx) => {
      await installWorkflow(tx, graph);
      putRow(tx, 'installed', hash, id);
    });
  }
  return hasAll;
}

export async function postDefinitions(member: Member): Promise<void> {
  const { versions, editions } = member.roster;
  await postMissing(member, [...versions.values(), [...editions.keys()]].flat(), (hash) => readFile(member, hash));
}
