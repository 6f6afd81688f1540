// The calls of the device that sends links.
import { createExportedPair } from '../../crypto/keys.js';
import { sameName } from '../../engine/audience.js';
import type { Actor, CommandOf } from '../../engine/command.js';
import type { TaskLink, Token } from '../../engine/state.js';
import { fact } from '../../messages/fact.js';
import type { IssueOptions, LinkContent, LinkRef, LinksApi } from '../../protocol/links.js';
import type { TaskRef } from '../../protocol/tasks.js';
import type { IssuedLink } from '../../snapshot/schema/link.js';
import { copyJson, hashJson } from '../../workflow/json.js';
import { dictionariesOf, languageFor } from '../../workflow/texts/dictionary.js';
import { checkRequest } from '../api/check-request.js';
import { commandsApi } from '../api/commands.js';
import { readTask } from '../api/tasks.js';
import { catchUp, perform, stamp } from '../host/commands.js';
import { underRoster } from '../host/listed.js';
import { readPending, unconfirmedEntries } from '../store/copies.js';
import type { Database } from '../store/database.js';
import { HostError, instanceNotFound, refused } from '../store/failure.js';
import { findInstance, type LoadedInstance } from '../store/heads.js';
import type { Transaction } from '../store/transaction.js';
import { Reading } from '../wording/reading.js';
import { readBytesOf } from './attachments.js';
import { translateLink, wordingOf } from './languages.js';
import { contentOf } from './shown-task.js';
import { isTooCostly } from './cost.js';
import { readIssued, visitsWithPendingLinks, writeIssued } from './issued.js';
import { LINK_LIMITS } from './limits.js';
import { listLinks, termsOf } from './overview.js';
import { withRows } from './picker-rows.js';
import { writeTaskLink } from './task-link.js';

type Keys = Pick<IssuedLink, 'signing' | 'sealing'>;

interface LinkToMake {
  readonly visit: string;
  readonly to: string | undefined;
  /** This device's links for the task, which are made out to someone else. */
  readonly replaces: readonly TaskLink[];
}

async function requireInstance(tx: Transaction, instanceId: string): Promise<LoadedInstance> {
  const instance = await findInstance(tx, instanceId);
  if (!instance) throw instanceNotFound();
  return instance;
}

/** A reply does not say what its task rests on, so a task that home has not confirmed gets no link. */
async function linksToMake(tx: Transaction, instance: LoadedInstance, options: IssueOptions): Promise<LinkToMake[]> {
  const { head, state } = instance;
  const [issued, pending] = await Promise.all([readIssued(tx, state.id), readPending(tx, head)]);
  const own = new Set(issued.map(({ signing }) => signing.publicKey));
  const unconfirmed = new Set(unconfirmedEntries(instance));
  const awaited = visitsWithPendingLinks(pending);
  const named = options.to?.trim() || undefined;
  const wantedFor = ({ id: visit, seq, task }: Token): LinkToMake[] => {
    if (!task || task.held !== undefined || unconfirmed.has(seq) || options.visits?.includes(visit) === false)
      return [];
    if (awaited.has(visit)) return [];
    const held = (task.links ?? []).filter(({ key }) => own.has(key));
    if (held.some(({ to }) => named === undefined || sameName(to, named))) return [];
    return [{ visit, to: named ?? task.assignee ?? task.audience?.person, replaces: held }];
  };
  return state.activeBranches.flatMap(wantedFor).slice(0, LINK_LIMITS.issuedAtOnce);
}

/** A link's command and its keys are stored together, so the log never has a link whose replies nobody can open. */
async function issue(tx: Transaction, instanceId: string, options: IssueOptions, keys: readonly Keys[]) {
  let instance = await catchUp(tx, await requireInstance(tx, instanceId));
  const give = async (instruction: CommandOf<'link' | 'revoke-link'>, by: Actor | undefined) => {
    const command = stamp(tx, { ...instruction, id: tx.newId(), by });
    const outcome = await perform(tx, instance, underRoster(tx, instance.head.custody.team, command, instance.state));
    if ('refusal' in outcome) return outcome.refusal;
    instance = outcome.instance;
    return undefined;
  };
  for (const [at, { visit, to, replaces }] of (await linksToMake(tx, instance, options)).entries()) {
    const pairs = keys[at];
    if (!pairs) break;
    const refusal = await give({ type: 'link', visit, key: pairs.signing.publicKey, to }, options.by);
    // Of all an instance's tasks, one that its person may not answer must not keep the others from their links.
    if (refusal && (options.visits || refusal.code !== 'NOT_DISTINCT')) throw refused(refusal);
    if (refusal) continue;
    writeIssued(tx, instanceId, { visit, ...pairs });
    for (const { key } of replaces) await give({ type: 'revoke-link', visit, key }, options.by);
  }
}

async function readLink(tx: Transaction, { instanceId, key }: LinkRef) {
  const link = (await tx.tables.links.get([instanceId, key]))?.link;
  const task = link && (await readTask(tx, { instanceId, visit: link.visit }));
  const token = (await findInstance(tx, instanceId))?.state.activeBranches.find(({ id }) => id === link?.visit);
  const out = token?.task?.links?.find((each) => each.key === key);
  return link && task?.seen !== undefined && out ? { link, task, seen: task.seen, to: out.to } : undefined;
}

async function withTranslations(tx: Transaction, task: TaskRef, content: LinkContent): Promise<LinkContent> {
  const { workflow } = (await requireInstance(tx, task.instanceId)).graph;
  if (languageFor(workflow, []) === undefined) return content;
  const inEach = [...dictionariesOf(workflow).keys()].map(async (tag) => {
    const shown = await readTask(tx, task, undefined, [tag]);
    return [tag, shown ? wordingOf(content, shown, new Reading(workflow, tag)) : {}] as const;
  });
  return copyJson({ ...content, translated: Object.fromEntries(await Promise.all(inEach)) });
}

const notOut = () => new HostError('NOT_OPEN', fact('link.notOut'));

async function createKeys(): Promise<Keys> {
  const [signing, sealing] = await Promise.all([createExportedPair('signing'), createExportedPair('sealing')]);
  return { signing, sealing };
}

type SendingApi = Pick<LinksApi, 'issueLinks' | 'listLinks' | 'writeLink' | 'noteLinkSent' | 'revokeLink'>;

export function sendingApi(database: Database): SendingApi {
  return {
    async issueLinks(instanceId, options = {}) {
      checkRequest('link', { instanceId, visit: '', key: '', to: options.to, by: options.by });
      // Keys cannot be made inside a transaction, so it is first read how many are needed.
      const wanted = await database.read(async (tx) => linksToMake(tx, await requireInstance(tx, instanceId), options));
      const keys = await Promise.all(wanted.map(createKeys));
      if (keys.length > 0) await database.write((tx) => issue(tx, instanceId, options, keys));
    },

    listLinks: (instanceId, languages) => database.read((tx) => listLinks(tx, instanceId, languages)),

    async writeLink(ref, { base, from }, languages) {
      const { instanceId } = ref;
      const bundle = await database.write(async (tx) => {
        const found = await readLink(tx, ref);
        if (!found) throw notOut();
        const { link, task, seen, to } = found;
        const fields = await withRows(tx, task.fields, task.scope);
        const shown = await withTranslations(tx, task, contentOf({ ...task, fields }, from, to));
        if (isTooCostly(shown)) throw new HostError('TOO_LARGE', fact('link.rulesTooCostly'));
        const hash = hashJson([shown, seen]);
        let { written } = link;
        if (written?.hash !== hash) {
          written = { hash, at: Math.max(tx.device.now, (written?.at ?? 0) + 1) };
          writeIssued(tx, instanceId, { ...link, written });
        }
        const { visit, signing, sealing } = link;
        const content = { shown, instanceId, visit, seen, writtenAt: written.at, signing, replyTo: sealing.publicKey };
        return { content, attachments: await readBytesOf(tx, shown) };
      });
      return { ...(await writeTaskLink(bundle, base)), holds: translateLink(bundle.content.shown, languages) };
    },

    noteLinkSent: (ref, way) =>
      database.write(async (tx) => {
        const found = await readLink(tx, ref);
        if (!found) return;
        const sent = { way, at: tx.device.now, terms: termsOf(found.seen, found.task.deadline) };
        writeIssued(tx, ref.instanceId, { ...found.link, sent });
        tx.touch('instances');
      }),

    async revokeLink({ instanceId, key, id, by }) {
      const { state } = await database.read((tx) => requireInstance(tx, instanceId));
      const token = state.activeBranches.find(({ task }) => task?.links?.some((link) => link.key === key));
      // A link that is no longer out takes no answer, which is what was asked for.
      if (token) await commandsApi(database).operate({ type: 'revoke-link', instanceId, visit: token.id, key, id, by });
    },
  };
}
