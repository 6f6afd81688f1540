import { type MovePlan, planMove } from '../../engine/move/plan.js';
import type { Refusal } from '../../engine/refusal.js';
import { fact } from '../../messages/fact.js';
import type { CarriedStep, MigrationApi, MigrationRequest } from '../../protocol/migration.js';
import { withPending } from '../../snapshot/copy.js';
import { settlePending } from '../../snapshot/home.js';
import { nextClock } from '../../snapshot/log.js';
import { migrateRecord } from '../../snapshot/migrate.js';
import { rosterFor } from '../../snapshot/roster.js';
import type { Graph } from '../../workflow/graph/graph.js';
import { catchUp, stamp } from '../host/commands.js';
import { type CommandResult, lookFor } from '../host/give.js';
import { teamFor, underRoster } from '../host/listed.js';
import type { Database } from '../store/database.js';
import { HostError, instanceNotFound } from '../store/failure.js';
import { findInstance, type LoadedInstance, loadInstance } from '../store/heads.js';
import { within } from '../store/ranges.js';
import { readRecord, writeRecord } from '../store/records.js';
import type { Transaction } from '../store/transaction.js';
import { requireGraph } from '../store/workflows.js';
import { checkRequest } from './check-request.js';
import { commit } from './commit.js';

/** What stands in the way of a move, whatever is open in the instance. */
function whyNotMovable(tx: Transaction, { head, graph, state }: LoadedInstance, next: Graph): Refusal | undefined {
  const refuse = (code: Refusal['code'], why: 'copy' | 'finished' | 'otherWorkflow' | 'sameVersion') => ({
    code,
    message: fact('runtime.cannotMigrate', { why }),
  });
  if (next.workflow.id !== graph.workflow.id) return refuse('CANNOT_MOVE', 'otherWorkflow');
  if (next.hash === graph.hash) return refuse('CANNOT_MOVE', 'sameVersion');
  if (state.status !== 'waiting') return refuse('FINISHED', 'finished');
  return head.summary.home || rosterFor(tx.device, head.custody) ? undefined : refuse('HOME_ONLY', 'copy');
}

function carriedSteps(graph: Graph, next: Graph, { carried }: MovePlan): CarriedStep[] {
  return carried.map((step) => ({
    ...step,
    name: graph.nodes.get(step.nodeId)?.name ?? step.nodeId,
    toName: next.nodes.get(step.to)?.name ?? step.to,
  }));
}

async function migrate(tx: Transaction, request: MigrationRequest): Promise<CommandResult> {
  const { id, by, instanceId, to, nodeMap = {} } = request;
  const [{ head, known }, next] = await Promise.all([lookFor(tx, instanceId, id), requireGraph(tx, to)]);
  if (!head) throw instanceNotFound();
  if (known) return { head };
  const instance = await catchUp(tx, await loadInstance(tx, head));
  const refusal = whyNotMovable(tx, instance, next);
  if (refusal) return { refusal };
  const { graph } = instance;
  const [record, last] = await Promise.all([readRecord(tx, instance.head), tx.counters.lastSequence()]);
  // Other devices can follow a team's instance only to a version that the team shares.
  if (rosterFor(tx.device, head.custody) && !teamFor(tx, next))
    throw new HostError('NOT_ALLOWED', fact('team.otherVersion'));
  const command = underRoster(
    tx,
    head.custody.team,
    stamp(tx, { type: 'migrate', id, by, from: graph.hash, to, nodeMap }),
  );
  const proof = { seq: last + 1 };
  const moved = migrateRecord(graph, next, record, command, tx.device, { proof });
  if ('refusal' in moved) return moved;
  await tx.counters.nextSequence();
  // On a team's copy that was a trial, and home makes the move.
  if (!head.summary.home)
    return writeRecord(tx, graph, withPending(record, { clock: nextClock(record.custody), command, proof }));
  // The counts of running instances by version have moved.
  tx.touch('workflows');
  return writeRecord(tx, next, settlePending(next, moved.record, tx.device));
}

/** A request does not say which version it moves from, and need have no map. */
const asCommand = <T extends { readonly nodeMap?: unknown }>(request: T) => ({
  ...request,
  from: '',
  nodeMap: request.nodeMap ?? {},
});

export function migrationApi(database: Database): MigrationApi {
  return {
    async previewMigration(target) {
      checkRequest('migrate', asCommand(target));
      const { instanceId, to, nodeMap } = target;
      return database.read(async (tx) => {
        const [instance, next, drafts] = await Promise.all([
          findInstance(tx, instanceId),
          requireGraph(tx, to),
          tx.tables.drafts.keys(within(instanceId)),
        ]);
        if (!instance) throw instanceNotFound();
        const { head, graph, state } = instance;
        const refusal = whyNotMovable(tx, instance, next);
        const plan = refusal
          ? { carried: [], obstacles: [{ message: refusal.message, candidates: [] }] }
          : planMove(graph, state, next, nodeMap);
        const tasks = state.activeBranches.filter(({ task }) => task);
        const open = new Set(tasks.map(({ id }) => id));
        return {
          instanceId,
          title: head.summary.title,
          from: graph.hash,
          carried: carriedSteps(graph, next, plan),
          drafts: drafts.filter(([, visit]) => open.has(visit)).length,
          outstanding: tasks.filter(({ out, task }) => out || task?.links).length,
          obstacles: plan.obstacles,
        };
      });
    },

    async migrate(request) {
      // An instance notes which of the new version's action types it runs by itself.
      await database.actions.ready;
      return commit(database, 'migrate', asCommand(request), (tx) => migrate(tx, request));
    },
  };
}
