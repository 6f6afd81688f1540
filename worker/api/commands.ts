import type { CommandsApi, Operation, Receipt, Signed, Submission } from '../../src/protocol/commands.js';
import { attachmentsIn } from '../../src/workflow/fields/attachment.js';
import type { JsonObject } from '../../src/expression/json.js';
import { stamp } from '../host/commands.js';
import { give, type Verdict, verdictOf } from '../host/give.js';
import { requireAttachments } from '../store/attachments.js';
import type { Database } from '../store/database.js';
import { removeDraft } from '../store/drafts.js';
import { HostError, instanceNotFound, refused, workflowNotFound } from '../store/failure.js';
import { lookUnder } from '../store/records.js';
import type { DraftKey, DraftRow } from '../store/schema.js';
import { takeStep } from '../store/steps.js';
import type { Transaction } from '../store/transaction.js';
import { loadGraph } from '../store/workflows.js';
import { checkLimits } from './limits.js';

/** Results, ticks and sends are the worker's own to give. */
const OPERATIONS: Record<Operation['type'], true> = {
  assign: true,
  cancel: true,
  'cancel-branch': true,
  complete: true,
  event: true,
  expire: true,
  fire: true,
  reschedule: true,
  resolve: true,
  retry: true,
};

/** Removes a submitted form's draft. One that another form has saved since is unsent work, and stays. */
async function clearForm(
  tx: Transaction,
  key: DraftKey,
  row: DraftRow | undefined,
  form: Submission,
  sent: JsonObject,
) {
  const own = row ? [form.id, form.resumes].includes(row.draft.formId) : attachmentsIn(sent).length > 0;
  if (own) await removeDraft(tx, key);
}

export function commandsApi(database: Database): CommandsApi {
  async function commit(request: Signed, work: (tx: Transaction) => Promise<Verdict>): Promise<Receipt> {
    if (typeof request.id !== 'string' || request.id === '') {
      throw new HostError('INVALID_COMMAND', 'A command needs an id.');
    }
    checkLimits(request);
    const verdict = await database.write(work);
    if ('refusal' in verdict) throw refused(verdict.refusal);
    const { id, status, home } = verdict.head.summary;
    return { instanceId: id, status, pending: !home };
  }

  return {
    // The instance takes the command's id, so a repeated start finds it.
    start: (request) =>
      commit(request, async (tx) => {
        const { id, by, workflowHash, inputs } = request;
        const { definitions, drafts } = tx.tables;
        const [{ head, tombstone }, published] = await Promise.all([
          lookUnder(tx, id),
          definitions.where(':id').equals(workflowHash).count(),
        ]);
        if (head) return { head };
        if (tombstone) throw instanceNotFound();
        if (!published) throw workflowNotFound();
        const graph = await loadGraph(tx, workflowHash);
        const key: DraftKey = ['', graph.workflow.id];
        const [draft] = await Promise.all([drafts.get(key), requireAttachments(tx, inputs)]);
        const start = stamp(tx, { type: 'start', id, by, instanceId: id, context: inputs });
        const verdict = verdictOf(await takeStep(tx, graph, undefined, start));
        if ('head' in verdict) await clearForm(tx, key, draft, request, inputs);
        return verdict;
      }),

    answer: (request) =>
      commit(request, async (tx) => {
        const { id, by, instanceId, visit, output, seen, onBehalfOf } = request;
        const key: DraftKey = [instanceId, visit];
        const [draft, verdict] = await Promise.all([
          tx.tables.drafts.get(key),
          give(tx, instanceId, { type: 'answer', id, by, visit, output, seen, onBehalfOf }),
        ]);
        if ('head' in verdict) await clearForm(tx, key, draft, request, output);
        return verdict;
      }),

    operate: (request) =>
      commit(request, (tx) => {
        const { instanceId, ...operation } = request;
        if (!Object.hasOwn(OPERATIONS, operation.type)) {
          throw new HostError('INVALID_COMMAND', `There is no operation “${operation.type}”.`);
        }
        const kept = operation.type === 'event' ? { ...operation, keep: operation.keep ?? true } : operation;
        return give(tx, instanceId, kept);
      }),
  };
}
