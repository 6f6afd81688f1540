import { bytesToHex } from '@noble/hashes/utils.js';
import type { DraftsApi } from '../../src/protocol/drafts.js';
import { hasCommand } from '../host/commands.js';
import { keepAttachment, storeBytes } from '../store/attachments.js';
import type { Database } from '../store/database.js';
import { draftKey, removeDraft, writeDraft } from '../store/drafts.js';
import { HostError, instanceNotFound } from '../store/failure.js';
import { type DraftKey, under } from '../store/schema.js';
import type { Transaction } from '../store/transaction.js';

const LARGEST_ATTACHMENT = 50_000_000;

/** Whether the form's instance has been deleted, so that nothing would ever free what is stored for it. */
async function isOrphan(tx: Transaction, [instanceId]: DraftKey): Promise<boolean> {
  return instanceId !== '' && (await tx.tables.heads.where(':id').equals(instanceId).count()) === 0;
}

export function draftsApi(database: Database): DraftsApi {
  return {
    getDraft: (form) => database.read(async ({ tables }) => (await tables.drafts.get(draftKey(form)))?.draft),

    getEarlierDraft: ({ instanceId, visit }) =>
      database.read(async ({ tables }) => {
        const rows = (await under(tables.drafts, instanceId).toArray()).filter(({ key }) => key[1] !== visit);
        const [task, ...others] = await tables.tasks.bulkGet([[instanceId, visit], ...rows.map(({ key }) => key)]);
        const left = rows.filter(
          (_, i) => others[i]?.summary.closed && others[i].summary.nodeId === task?.summary.nodeId,
        );
        return left.map(({ draft }) => draft).sort((a, b) => b.savedAt - a.savedAt)[0];
      }),

    saveDraft: (form, { formId, values, by }) =>
      database.write(async (tx) => {
        const key = draftKey(form);
        // A start form's id becomes its instance's.
        const [orphan, submitted] = await Promise.all([isOrphan(tx, key), hasCommand(tx, key[0] || formId, formId)]);
        if (orphan) throw instanceNotFound();
        if (!submitted) writeDraft(tx, key, { formId, values, by, savedAt: tx.device.now });
      }),

    discardDraft: (form) => database.write((tx) => removeDraft(tx, draftKey(form))),

    async putAttachment(form, file) {
      if (file.size > LARGEST_ATTACHMENT) {
        throw new HostError(
          'TOO_LARGE',
          `An attachment can be ${LARGEST_ATTACHMENT / 1e6} MB at most. Choose a smaller file.`,
        );
      }
      const bytes = new Uint8Array(await file.arrayBuffer());
      const hash = bytesToHex(new Uint8Array(await crypto.subtle.digest('SHA-256', bytes)));
      await database.write(async (tx) => {
        const key = draftKey(form);
        if (await isOrphan(tx, key)) throw instanceNotFound();
        await storeBytes(tx, hash, bytes);
        keepAttachment(tx, key, hash);
      });
      return hash;
    },

    getAttachment: (hash) => database.read(({ tables }) => tables.bytes.get(hash)),
  };
}
