// A task that came by link, as a backup holds it: with its reply, and whether that was handed over.
import * as v from 'valibot';
import { instant, maybe } from '../../engine/schema-parts.js';
import type { Json } from '../../expression/json.js';
import { type Attachment, attachmentsIn } from '../../workflow/fields/attachment.js';
import type { LinkTaskRow } from '../store/schema.js';
import type { Transaction } from '../store/transaction.js';
import { malformed } from './bundle.js';
import { storeLinkTask } from './receiving.js';
import { signedReply } from './reply.js';
import { idOfTask, sentTask } from './task-link.js';

export type BackedUpLinkTask = Omit<LinkTaskRow, 'id' | 'stage'>;

const backedUp = v.object({
  receivedAt: instant,
  task: sentTask,
  reply: maybe(signedReply),
  sent: maybe(v.object({ way: v.picklist(['share', 'copy', 'code', 'download']), at: instant })),
});

export function packLinkTask({ receivedAt, task, reply, sent }: LinkTaskRow): BackedUpLinkTask {
  return { receivedAt, task, reply, sent };
}

/** Throws a `FileError`. */
export function unpackLinkTask(input: unknown): BackedUpLinkTask {
  const parsed = v.safeParse(backedUp, input, { abortEarly: true });
  if (!parsed.success) throw malformed();
  return parsed.output;
}

export function attachmentsOfLinkTask({ task, reply }: BackedUpLinkTask): Attachment[] {
  const plain: object = [task.shown, reply ?? null];
  return attachmentsIn(plain as Json);
}

/** The later wording of the task stands, and so does the later answer. */
function joined(here: BackedUpLinkTask, other: BackedUpLinkTask): BackedUpLinkTask {
  const task = other.task.writtenAt > here.task.writtenAt ? other.task : here.task;
  const { reply, sent } = (other.reply?.at ?? -Infinity) > (here.reply?.at ?? -Infinity) ? other : here;
  const sentThere = other.reply?.formId === reply?.formId ? other.sent : undefined;
  return { receivedAt: here.receivedAt, task, reply, sent: sent ?? sentThere };
}

/** Joins what the backups hold of each task with what the device has. Without `writes`, it only says what it would do. */
export function mergeLinkTasks(tx: Transaction, incoming: readonly BackedUpLinkTask[], writes: boolean) {
  const byId = new Map<string, BackedUpLinkTask>();
  for (const each of incoming) {
    const id = idOfTask(each.task);
    byId.set(id, joined(byId.get(id) ?? each, each));
  }
  return Promise.all(
    [...byId].map(async ([id, other]) => {
      const here = await tx.tables.linkTasks.get(id);
      const merged = here ? joined(here, other) : other;
      const changes = !here || merged.task !== here.task || merged.reply !== here.reply || merged.sent !== here.sent;
      if (changes && writes) storeLinkTask(tx, { id, ...merged });
      return { changes, attachments: attachmentsOfLinkTask(merged) };
    }),
  );
}
