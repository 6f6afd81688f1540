import type { DraftsApi } from '../../src/protocol/drafts.js';
import { lookFor } from '../host/give.js';
import { hashBytes, keepAttachment, storeBytes } from '../store/attachments.js';
import type { Database } from '../store/database.js';
import { draftKey, removeDraft, writeDraft } from '../store/drafts.js';
import { HostError, instanceNotFound } from '../store/failure.js';
import { under } from '../store/schema.js';
import { checkLimits } from './limits.js';

const LARGEST_ATTACHMENT = 50_000_000;

export function draftsApi(database: Database): DraftsApi {
  return {
    getDraft: (form) => database.read(async ({ tables }) => (await tables.drafts.get(draftKey(form)))?.draft),

    getEarlierDraft: ({ instanceId, visit }) =>
      database.read(async ({ tables }) => {
        const rows = (await under(tables.drafts, instanceId).toArray()).filter(({ key }) => key[1] !== visit);
        const head = rows.length > 0 ? await tables.heads.get(instanceId) : undefined;
        if (!head) return undefined;
        const visits = [visit, ...rows.map(({ key }) => key[1])];
        const [task, ...others] = await tables.tasks.bulkGet(visits.map((each) => [head.number, each]));
        const left = rows.filter(
          (_, i) => others[i]?.summary.closed && others[i].summary.nodeId === task?.summary.nodeId,
        );
        return left.map(({ draft }) => draft).sort((a, b) => b.savedAt - a.savedAt)[0];
      }),

    async saveDraft(form, { formId, values, by }) {
      checkLimits({ values });
      await database.write(async (tx) => {
        const key = draftKey(form);
        // A start form's id becomes its instance's.
        const { head, known } = await lookFor(tx, key[0] || formId, formId);
        if (key[0] && !head) throw instanceNotFound();
        if (!known) writeDraft(tx, key, { formId, values, by, savedAt: tx.device.now });
      });
    },

    discardDraft: (form) => database.write((tx) => removeDraft(tx, draftKey(form))),

    async putAttachment(form, file) {
      if (file.size > LARGEST_ATTACHMENT) {
        throw new HostError(
          'TOO_LARGE',
          `An attachment can be ${LARGEST_ATTACHMENT / 1e6} MB at most. Choose a smaller file.`,
        );
      }
      const bytes = new Uint8Array(await file.arrayBuffer());
      const hash = await hashBytes(bytes);
      await database.write(async (tx) => {
        const key = draftKey(form);
        // Nothing would ever free bytes that were stored for a deleted instance.
        if (key[0] && !(await tx.tables.heads.get(key[0]))) throw instanceNotFound();
        await storeBytes(tx, hash, bytes);
        keepAttachment(tx, key, hash);
      });
      return hash;
    },

    getAttachment: (hash) => database.read(({ tables }) => tables.bytes.get(hash)),
  };
}
