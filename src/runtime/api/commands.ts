import { giverOf } from '../../engine/commands/table.js';
import type { OccurrenceName } from '../../engine/state.js';
import { fact } from '../../messages/fact.js';
import type { CommandsApi, StartRequest } from '../../protocol/commands.js';
import { languageFor } from '../../workflow/texts/dictionary.js';
import type { Wanted } from '../../workflow/texts/languages.js';
import { stamp } from '../host/commands.js';
import { type CommandResult, give, resultOf } from '../host/give.js';
import { teamFor, underRoster } from '../host/listed.js';
import { requireAttachments } from '../store/attachments.js';
import type { Database } from '../store/database.js';
import { clearForm, readForm, removeDraft } from '../store/drafts.js';
import { HostError, instanceNotFound, workflowNotFound } from '../store/failure.js';
import { findInstance } from '../store/heads.js';
import { lookUnder } from '../store/records.js';
import type { DraftKey } from '../store/schema.js';
import { takeStep } from '../store/steps.js';
import type { Transaction } from '../store/transaction.js';
import { loadGraph } from '../store/workflows.js';
import { commit } from './commit.js';

/** `form` names the drafts of a schedule's start form. */
export async function startInstance(
  tx: Transaction,
  request: StartRequest & { readonly languages?: Wanted | undefined },
  scheduled?: { readonly occurrence: OccurrenceName; readonly form: string; readonly at?: number },
): Promise<CommandResult> {
  const { id, by, workflowHash, inputs } = request;
  const [{ head, tombstone }, published] = await Promise.all([
    lookUnder(tx, id),
    tx.tables.definitions.has(workflowHash),
  ]);
  if (head) return { head };
  if (tombstone) throw instanceNotFound();
  if (!published) throw workflowNotFound();
  const graph = await loadGraph(tx, workflowHash);
  const key: DraftKey = ['', scheduled?.form ?? graph.workflow.id];
  const [form] = await Promise.all([readForm(tx, key), requireAttachments(tx, inputs)]);
  const team = teamFor(tx, graph);
  const language = languageFor(graph.workflow, request.languages);
  const start = underRoster(tx, team, {
    ...stamp(tx, {
      type: 'start',
      id,
      by,
      instanceId: id,
      context: inputs,
      team,
      occurrence: scheduled?.occurrence,
      language,
    }),
    at: scheduled?.at ?? tx.device.now,
  });
  const result = resultOf(await takeStep(tx, graph, undefined, start));
  if ('head' in result) await clearForm(tx, form, request, inputs);
  return result;
}

/** A move has a call of its own, since it needs the other version. */
const isOperation = (command: { readonly type: string }) =>
  giverOf(command) === 'operator' && command.type !== 'migrate';

export function commandsApi(database: Database): CommandsApi {
  return {
    // The instance takes the command's id, so a repeated start finds it.
    async start(request, languages) {
      // An instance keeps the action types that it starts with.
      await database.actions.ready;
      return commit(database, 'start', request, (tx) => startInstance(tx, { ...request, languages }));
    },

    answer: (request, languages) =>
      commit(database, 'answer', request, async (tx) => {
        const { id, by, instanceId, visit, output, seen, onBehalfOf } = request;
        const key: DraftKey = [instanceId, visit];
        const [form, result] = await Promise.all([
          readForm(tx, key),
          give(tx, instanceId, { type: 'answer', id, by, visit, output, seen, onBehalfOf }, languages),
        ]);
        if ('head' in result) await clearForm(tx, form, request, output);
        return result;
      }),

    async press(request, languages) {
      const { id, by, instanceId, visit, edgeId, output } = request;
      let late = false;
      const receipt = await commit(database, 'press', request, async (tx) => {
        const key: DraftKey = [instanceId, id];
        const [form, result] = await Promise.all([
          readForm(tx, key),
          give(tx, instanceId, { type: 'press', id, by, visit, edgeId, output, keep: true }, languages),
        ]);
        if (!('head' in result)) return result;
        await clearForm(tx, form, request, output);
        const instance = await findInstance(tx, instanceId);
        late = instance?.state.latePresses?.some((press) => press.id === id) === true;
        return result;
      });
      return { ...receipt, late };
    },

    acknowledgePress: (request) =>
      commit(database, 'acknowledge', request, (tx) => {
        const { id, by, instanceId, press } = request;
        return give(tx, instanceId, { type: 'acknowledge', id, by, press });
      }),

    async operate(request) {
      const { instanceId, ...operation } = request;
      if (!isOperation(operation)) {
        throw new HostError('INVALID_COMMAND', fact('runtime.unknownOperation', { type: String(operation.type) }));
      }
      const kept = operation.type === 'event' ? { ...operation, keep: operation.keep ?? true } : operation;
      return commit(database, operation.type, request, async (tx) => {
        const result = await give(tx, instanceId, kept);
        // An item's attachments were stored for its form, and are the instance's from now on.
        if ('head' in result && kept.type === 'add-item') await removeDraft(tx, [instanceId, request.id]);
        return result;
      });
    },
  };
}
