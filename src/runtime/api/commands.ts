import type { CommandType } from '../../engine/command.js';
import { giverOf } from '../../engine/commands/table.js';
import type { JsonObject } from '../../expression/json.js';
import { fact } from '../../messages/fact.js';
import type { Authored, CommandsApi, Receipt, Submission } from '../../protocol/commands.js';
import type { SavedDraft } from '../../protocol/drafts.js';
import { attachmentsIn } from '../../workflow/fields/attachment.js';
import { stamp } from '../host/commands.js';
import { type CommandResult, give, resultOf } from '../host/give.js';
import { prepareKeys } from '../signing/device-keys.js';
import { requireAttachments } from '../store/attachments.js';
import type { Database } from '../store/database.js';
import { draftsOf, removeDraft, spendDraft } from '../store/drafts.js';
import { HostError, instanceNotFound, refused, workflowNotFound } from '../store/failure.js';
import { lookUnder } from '../store/records.js';
import type { DraftKey } from '../store/schema.js';
import { takeStep } from '../store/steps.js';
import type { Transaction } from '../store/transaction.js';
import { loadGraph } from '../store/workflows.js';
import { checkRequest } from './check-request.js';
import { checkLimits } from './limits.js';

/** Removes a submitted form's draft, and the one that it opened with. Any other is unsent work, and stays. */
async function clearForm(
  tx: Transaction,
  key: DraftKey,
  drafts: readonly SavedDraft[],
  form: Submission,
  sent: JsonObject,
) {
  const own = drafts.filter(({ formId }) => formId === form.id || formId === form.resumes);
  for (const draft of own) if (draft.formId !== form.id) spendDraft(tx, key, draft);
  if (own.length > 0 || attachmentsIn(sent).length > 0) await removeDraft(tx, key, [form.id]);
}

export function commandsApi(database: Database): CommandsApi {
  async function commit(
    type: CommandType,
    request: Authored,
    work: (tx: Transaction) => Promise<CommandResult>,
  ): Promise<Receipt> {
    if (typeof request.id !== 'string' || request.id === '') {
      throw new HostError('INVALID_COMMAND', fact('runtime.commandNeedsId'));
    }
    checkLimits(request);
    checkRequest(type, request);
    await prepareKeys(database);
    const result = await database.write(work);
    if ('refusal' in result) throw refused(result.refusal);
    const { id, status, home } = result.head.summary;
    return { instanceId: id, status, pending: !home };
  }

  return {
    // The instance takes the command's id, so a repeated start finds it.
    async start(request) {
      // An instance keeps the action types that it starts with.
      await database.actions.ready;
      return commit('start', request, async (tx) => {
        const { id, by, workflowHash, inputs } = request;
        const [{ head, tombstone }, published] = await Promise.all([
          lookUnder(tx, id),
          tx.tables.definitions.has(workflowHash),
        ]);
        if (head) return { head };
        if (tombstone) throw instanceNotFound();
        if (!published) throw workflowNotFound();
        const graph = await loadGraph(tx, workflowHash);
        const key: DraftKey = ['', graph.workflow.id];
        const [drafts] = await Promise.all([draftsOf(tx, key), requireAttachments(tx, inputs)]);
        const start = stamp(tx, { type: 'start', id, by, instanceId: id, context: inputs });
        const result = resultOf(await takeStep(tx, graph, undefined, start));
        if ('head' in result) await clearForm(tx, key, drafts, request, inputs);
        return result;
      });
    },

    answer: (request) =>
      commit('answer', request, async (tx) => {
        const { id, by, instanceId, visit, output, seen, onBehalfOf } = request;
        const key: DraftKey = [instanceId, visit];
        const [drafts, result] = await Promise.all([
          draftsOf(tx, key),
          give(tx, instanceId, { type: 'answer', id, by, visit, output, seen, onBehalfOf }),
        ]);
        if ('head' in result) await clearForm(tx, key, drafts, request, output);
        return result;
      }),

    press: () => Promise.reject(new Error('PENDING(runtime)')),
    acknowledgePress: () => Promise.reject(new Error('PENDING(runtime)')),

    async operate(request) {
      const { instanceId, ...operation } = request;
      if (giverOf(operation) !== 'operator') {
        throw new HostError('INVALID_COMMAND', fact('runtime.unknownOperation', { type: String(operation.type) }));
      }
      const kept = operation.type === 'event' ? { ...operation, keep: operation.keep ?? true } : operation;
      return commit(operation.type, request, (tx) => give(tx, instanceId, kept));
    },
  };
}
