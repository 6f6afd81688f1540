import type { Actor } from '../../engine/command.js';
import { fact } from '../../messages/fact.js';
import type { DraftsApi, FormKey } from '../../protocol/drafts.js';
import { lookFor } from '../host/give.js';
import { hashBytes, keepAttachment, storeBytes } from '../store/attachments.js';
import type { Database } from '../store/database.js';
import { draftKey, draftsOf, removeDraft, spendDraft, withAuthor, writeDraft } from '../store/drafts.js';
import { HostError, instanceNotFound } from '../store/failure.js';
import { within } from '../store/ranges.js';
import { checkBlobs } from './check-request.js';
import { checkLimits } from './limits.js';

const LARGEST_ATTACHMENT = 50_000_000;

export function draftsApi(database: Database): DraftsApi {
  const listDrafts = (form: FormKey, people: readonly Actor[] = []) =>
    database.read(async (tx) => (await draftsOf(tx, draftKey(form))).map((draft) => withAuthor(draft, people)));

  return {
    listDrafts,

    async getDraft(form, people) {
      const drafts = await listDrafts(form, people);
      return drafts.find(({ author }) => author === 'self') ?? drafts.find(({ author }) => author === 'absent');
    },

    getEarlierDraft: ({ instanceId, visit }) =>
      database.read(async ({ tables }) => {
        const rows = (await tables.drafts.rows(within(instanceId))).filter(({ key }) => key[1] !== visit);
        const head = rows.length > 0 ? await tables.heads.get(instanceId) : undefined;
        if (!head) return undefined;
        const visits = [visit, ...rows.map(({ key }) => key[1])];
        const [task, ...others] = await tables.tasks.getMany(visits.map((each) => [head.number, each]));
        const left = rows.filter(
          (_, i) => others[i]?.summary.closed && others[i].summary.nodeId === task?.summary.nodeId,
        );
        return left.map(({ draft }) => draft).sort((a, b) => b.savedAt - a.savedAt)[0];
      }),

    async saveDraft(form, { formId, values, by, profile, continues }) {
      checkLimits({ values });
      await database.write(async (tx) => {
        const key = draftKey(form);
        // A start form's id becomes its instance's.
        const [{ head, known }, drafts] = await Promise.all([lookFor(tx, key[0] || formId, formId), draftsOf(tx, key)]);
        if (key[0] && !head) throw instanceNotFound();
        if (known) return;
        if ('linkTask' in form && (await tx.tables.linkTasks.get(form.linkTask))?.reply?.formId === formId) return;
        const continued = drafts.find(
          (each) => each.formId === continues?.formId && each.savedAt === continues.savedAt,
        );
        if (continued) spendDraft(tx, key, continued);
        // The draft that was typed in last must be the one that opens, even if the clock has been put back.
        const savedAt = Math.max(tx.device.now, (drafts[0]?.savedAt ?? 0) + 1);
        writeDraft(tx, key, { formId, values, by, profile, savedAt });
      });
    },

    discardDraft: (form, formIds) => database.remove((tx) => removeDraft(tx, draftKey(form), formIds)),

    async putAttachment(form, file) {
      checkBlobs('file', [file]);
      if (file.size > LARGEST_ATTACHMENT) {
        throw new HostError('TOO_LARGE', fact('runtime.attachmentTooLarge', { bytes: LARGEST_ATTACHMENT }));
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
