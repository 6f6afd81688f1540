// The calls of a device that has opened a link. It has one task and no instance, so it runs no engine.
import { sameName } from '../../engine/audience.js';
import { toIso } from '../../engine/time/instants.js';
import { dayIn } from '../../engine/time/local-time.js';
import { getOwn } from '../../expression/json.js';
import { fact } from '../../messages/fact.js';
import type { LinkAnswerRequest, LinksApi, LinkTask } from '../../protocol/links.js';
import { FileError } from '../../snapshot/file-error.js';
import type { Device } from '../../snapshot/record.js';
import { checkAnswer } from '../../workflow/fields/check-answer.js';
import { labelOf } from '../../workflow/fields/field.js';
import { onlyDeclared } from '../../workflow/fields/only-declared.js';
import { ANSWER_DAY, readsToday } from '../../workflow/fields/reads.js';
import { copyJson } from '../../workflow/json.js';
import type { Wanted } from '../../workflow/texts/languages.js';
import { checkLimits } from '../api/limits.js';
import { keepAttachments, releaseAttachments, requireAttachments, storeBytes } from '../store/attachments.js';
import type { Database } from '../store/database.js';
import { draftKey, removeDraft } from '../store/drafts.js';
import { HostError } from '../store/failure.js';
import type { DraftKey, LinkTaskRow } from '../store/schema.js';
import type { Transaction } from '../store/transaction.js';
import { readBytesOf } from './attachments.js';
import { type Bundle, checkFitsBundle } from './bundle.js';
import { findCodes } from './code.js';
import type { SentTask } from './contents.js';
import { languageOfLink, translateLink } from './languages.js';
import { LINK_LIMITS } from './limits.js';
import { signReply, writeReply } from './reply.js';
import { idOfTask, readTaskLink } from './task-link.js';

/** Keeps the attachments of a task and its answer. No instance has such an id. */
const userOf = (id: string): DraftKey => ['\0link', id];

function isOutdated({ task, reply }: Pick<LinkTaskRow, 'task' | 'reply'>): boolean {
  return reply !== undefined && reply.seen !== task.seen;
}

export function storeLinkTask(tx: Transaction, row: Omit<LinkTaskRow, 'stage'>): void {
  const stage = row.sent && !isOutdated(row) ? 'sent' : 'waiting';
  tx.send(tx.tables.linkTasks.put({ ...row, stage }));
  keepAttachments(tx, userOf(row.id), [row.task.shown, row.reply ?? null]);
  tx.touch('instances');
}

/** Keeps a task unless it is here already, as new as this or newer. Without `writes`, it only says what it would do. */
export async function keepTask(tx: Transaction, { content: task, attachments }: Bundle<SentTask>, writes: boolean) {
  const id = idOfTask(task);
  const known = await tx.tables.linkTasks.get(id);
  if (known && known.task.writtenAt >= task.writtenAt) return { id, outcome: 'nothing-new' } as const;
  if (writes) {
    await Promise.all([...attachments].map(([hash, bytes]) => storeBytes(tx, hash, bytes)));
    storeLinkTask(tx, { id, receivedAt: tx.device.now, ...known, task });
  }
  return { id, outcome: known ? 'updated' : 'new' } as const;
}

function describe(row: LinkTaskRow, languages: Wanted | undefined): LinkTask {
  const { id, receivedAt, task, reply, sent } = row;
  const shown = translateLink(task.shown, languages);
  if (!reply) return { ...shown, id, receivedAt };
  const { formId, at, name, output } = reply;
  return { ...shown, id, receivedAt, answer: { formId, at, name, output, sent, outdated: isOutdated(row) } };
}

async function requireTask(tx: Transaction, id: string): Promise<LinkTaskRow> {
  const row = await tx.tables.linkTasks.get(id);
  if (!row) throw new HostError('NOT_FOUND', fact('link.taskNotHere'));
  return row;
}

/** Holds the answer to the rules that its receiver will apply, so that a fault shows while it can be mended. */
function checked({ shown, seen, writtenAt }: SentTask, request: LinkAnswerRequest, { now, timeZone = 'UTC' }: Device) {
  const { title: step, fields, scope, deadline, to } = shown;
  // A clock that is behind must not date an answer before its link.
  const at = Math.max(now, writtenAt);
  if (deadline !== undefined && at >= deadline) {
    throw new HostError('DEADLINE_PASSED', fact('refused.deadlinePassed', { step, deadline: toIso(deadline) }));
  }
  const today = getOwn(request.output, ANSWER_DAY) ?? dayIn(timeZone, at);
  const { values, problems } = checkAnswer(fields, onlyDeclared(fields, request.output), { ...scope, today });
  if (problems.length > 0) {
    const listed = problems.map(({ field, message }) => {
      const declared = fields.find(({ name }) => name === field);
      return { field, label: declared && labelOf(declared), message };
    });
    const message = fact('refused.fields', { values: { of: 'answer', step }, problems: listed });
    throw new HostError('INVALID_ANSWER', message, problems);
  }
  const name = to ?? request.name.trim();
  if (sameName(name, '')) throw new HostError('INVALID_COMMAND', fact('runtime.memberMissing', { member: 'name' }));
  const output = readsToday(fields) ? { ...values, [ANSWER_DAY]: today } : values;
  return copyJson({ formId: request.id, at, name, seen, output });
}

type ReceivingApi = Omit<LinksApi, 'issueLinks' | 'listLinks' | 'writeLink' | 'noteLinkSent' | 'revokeLink'>;

export function receivingApi(database: Database): ReceivingApi {
  return {
    async receiveLink(text) {
      if (text.length > LINK_LIMITS.textBytes) {
        throw new FileError('TOO_LARGE', fact('link.textTooLong', { bytes: LINK_LIMITS.textBytes }));
      }
      const code = (await findCodes(text)).find(({ kind }) => kind === 'answer');
      if (!code?.bytes) throw code?.error ?? new FileError('TRUNCATED', fact('link.cutShort', { kind: 'answer' }));
      const task = await readTaskLink(code.bytes);
      return (await database.write((tx) => keepTask(tx, task, true))).id;
    },

    listLinkTasks: (languages) =>
      database.read(async ({ tables }) =>
        (await tables.linkTasks.rows())
          .map((row) => describe(row, languages))
          .sort((a, b) => b.receivedAt - a.receivedAt),
      ),

    async getLinkTask(id, languages) {
      const row = await database.read(({ tables }) => tables.linkTasks.get(id));
      return row && describe(row, languages);
    },

    async answerLinkTask(request, languages) {
      const { taskId, id, resumes, output } = request;
      checkLimits({ output });
      const {
        task,
        reply: earlier,
        device,
      } = await database.read(async (tx) => ({ ...(await requireTask(tx, taskId)), device: tx.device }));
      if (earlier?.formId === id) return;
      const language = languageOfLink(task.shown, languages);
      const reply = await signReply(task, { ...checked(task, request, device), ...(language && { language }) });
      checkFitsBundle(reply);
      await database.write(async (tx) => {
        const [row] = await Promise.all([requireTask(tx, taskId), requireAttachments(tx, reply.output)]);
        storeLinkTask(tx, { ...row, reply, sent: undefined });
        await removeDraft(tx, draftKey({ linkTask: taskId }), resumes === undefined ? [id] : [id, resumes]);
      });
    },

    async writeReply(id, { base }) {
      const { task, reply, attachments } = await database.read(async (tx) => {
        const row = await requireTask(tx, id);
        return { ...row, attachments: await readBytesOf(tx, row.reply ?? {}) };
      });
      if (!reply) throw new HostError('NOT_FOUND', fact('link.notAnswered'));
      return writeReply(task, { content: reply, attachments }, base);
    },

    noteReplySent: (id, way) =>
      database.write(async (tx) => {
        const row = await tx.tables.linkTasks.get(id);
        if (row?.reply) storeLinkTask(tx, { ...row, sent: { way, at: tx.device.now } });
      }),

    removeLinkTask: (id) =>
      database.remove(async (tx) => {
        tx.send(tx.tables.linkTasks.delete(id));
        await releaseAttachments(tx, ...userOf(id));
        await removeDraft(tx, draftKey({ linkTask: id }));
        tx.touch('instances');
      }),
  };
}
