// Finds out, for one instance or many, what a move to the workflow's current version would do.
import { MOVE_WORDS } from '../../messages/en/moving.js';
import { wordProblem } from '../../messages/word-problem.js';
import type { InstanceSummary } from '../../protocol/instances.js';
import type { MigrationPlan } from '../../protocol/migration.js';
import type { Definition } from '../../protocol/workflows.js';
import { eachItem } from '../bridge/pages.js';
import type { AppContext } from '../context.js';
import { messageOf } from '../ui/errors.js';

/** One instance; or those that run on the version `from`; or, with neither, all that run on an earlier version. */
export interface MoveSubject {
  readonly workflowId: string;
  readonly instanceId?: string | undefined;
  readonly from?: string | undefined;
}

/** For the hash of each old version, its steps' ids and those of the steps that replace them. */
export type StepMaps = Readonly<Record<string, Readonly<Record<string, string>>>>;

export interface Survey {
  readonly target: Definition;
  readonly maps: StepMaps;
  readonly movable: readonly MigrationPlan[];
  readonly stuck: readonly MigrationPlan[];
}

export type OnProgress = (done: number, total: number) => void;

async function candidatesFor(app: AppContext, { workflowId, instanceId, from }: MoveSubject) {
  if (instanceId !== undefined) return [await app.engine.getInstance(instanceId)].filter((one) => one !== undefined);
  const found = new Map<string, InstanceSummary>();
  const query = { workflowId, workflowHash: from, status: 'waiting' } as const;
  for await (const one of eachItem((after) => app.engine.listInstances({ ...query, after }))) found.set(one.id, one);
  return [...found.values()];
}

/** An instance that cannot even be looked at holds up no other. */
function planFor(app: AppContext, instance: InstanceSummary, to: string, maps: StepMaps): Promise<MigrationPlan> {
  const { id: instanceId, title, workflowHash: from } = instance;
  return app.engine.previewMigration({ instanceId, to, nodeMap: maps[from] }).catch((error: unknown) => {
    const obstacles = [{ message: messageOf(error), candidates: [] }];
    return { instanceId, title, from, carried: [], drafts: 0, outstanding: 0, obstacles };
  });
}

export async function survey(
  app: AppContext,
  subject: MoveSubject,
  maps: StepMaps,
  onProgress: OnProgress,
): Promise<Survey> {
  const target = await app.engine.getWorkflow(subject.workflowId);
  if (!target) throw new Error(MOVE_WORDS.gone);
  const instances = (await candidatesFor(app, subject)).filter(({ workflowHash }) => workflowHash !== target.hash);
  const plans: MigrationPlan[] = [];
  for (const instance of instances) {
    plans.push(await planFor(app, instance, target.hash, maps));
    onProgress(plans.length, instances.length);
  }
  const canMove = ({ obstacles }: MigrationPlan) => obstacles.length === 0;
  return { target, maps, movable: plans.filter(canMove), stuck: plans.filter((plan) => !canMove(plan)) };
}

/** The open work of all the instances, by step. */
export function carriedIn(plans: readonly MigrationPlan[]): Parameters<typeof MOVE_WORDS.carried>[0][] {
  const steps = Map.groupBy(
    plans.flatMap(({ carried }) => carried),
    ({ nodeId, name, to }) => JSON.stringify([nodeId, name, to]),
  );
  return [...steps.values()].flatMap((atStep) => {
    const open = [...Map.groupBy(atStep, ({ kind }) => kind)].map(([kind, alike]) => ({
      kind,
      total: alike.reduce((sum, { count }) => sum + count, 0),
    }));
    return atStep.slice(0, 1).map(({ name, toName }) => ({ name, toName, open }));
  });
}

/** The titles of the instances that each reason keeps from moving. */
export function reasonsIn(plans: readonly MigrationPlan[]): Map<string, string[]> {
  const reasons = plans.flatMap(({ title, obstacles }) =>
    [...new Set(obstacles.map(({ message }) => wordProblem(message)))].map((reason) => ({ reason, title })),
  );
  const grouped = Map.groupBy(reasons, ({ reason }) => reason);
  return new Map([...grouped].map(([reason, all]) => [reason, all.map(({ title }) => title)]));
}
