// Where someone goes once an instance has come to their device: to their task if just one is theirs, else to its page.
import type { TaskSummary } from '../../protocol/tasks.js';
import type { AppContext } from '../context.js';
import { paths } from '../paths.js';

async function soleTask({ engine, actor }: AppContext, instanceId: string): Promise<TaskSummary | undefined> {
  const otherThan = async (visit: string) => {
    const task = await engine.nextTask({ instanceId, visit }, actor);
    return task?.instanceId === instanceId ? task : undefined;
  };
  const first = await otherThan('');
  return first && !(await otherThan(first.visit)) ? first : undefined;
}

async function screenFor(app: AppContext, instanceId: string, leadsOn: (task: TaskSummary) => boolean) {
  // The instance is stored, whatever becomes of this look ahead.
  const task = await soleTask(app, instanceId).catch(() => undefined);
  return task && leadsOn(task) ? paths.task(instanceId, task.visit) : paths.instance(instanceId);
}

/** A task that is open to anyone may be meant for someone else, whom the starter reaches from the instance's page. */
export function screenAfterStart(app: AppContext, instanceId: string): Promise<string> {
  return screenFor(app, instanceId, ({ assignee, audience }) => (assignee ?? audience) !== undefined);
}

/** A copy comes to be answered. At home, a file brings answers, and the instance's page shows what they did. */
export function screenAfterImport(app: AppContext, instanceId: string): Promise<string> {
  return screenFor(app, instanceId, ({ home }) => !home);
}
