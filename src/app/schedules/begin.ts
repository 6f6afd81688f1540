// From a tap on Start to the first task.
import { goesBy } from '../../engine/audience.js';
import type { JsonObject } from '../../expression/json.js';
import type { Occurrence, OccurrenceInstance } from '../../protocol/schedules.js';
import { type Field, isAsked } from '../../workflow/fields/field.js';
import type { Workflow } from '../../workflow/format.js';
import type { AppContext } from '../context.js';
import { paths } from '../paths.js';

/** The start fields that the schedule leaves to the person. */
export function fieldsLeft({ nodes }: Workflow, given: JsonObject): Field[] {
  const fields = nodes.find((node) => node.type === 'start')?.config?.inputs ?? [];
  return fields.filter(({ name }) => !Object.hasOwn(given, name));
}

/** The person's own task in the instance or, with none, the instance. */
export async function wayInto(app: AppContext, instanceId: string): Promise<string> {
  const instance = await app.engine.getInstance(instanceId, app.actor).catch(() => undefined);
  const task = instance?.tasks.find(({ assignee }) => goesBy(app.actor, assignee));
  return task ? paths.task(instanceId, task.visit) : paths.instance(instanceId);
}

export function begunBy(app: AppContext, { instances }: Occurrence): OccurrenceInstance | undefined {
  return instances.find(({ by, isOpen }) => isOpen && goesBy(app.actor, by));
}

export async function begin(app: AppContext, occurrence: Occurrence): Promise<void> {
  const { engine, actor: by } = app;
  const { scheduleId, date, row, workflowId } = occurrence;
  const goOn = app.navigateLater();
  const begun = begunBy(app, occurrence);
  if (begun) return goOn(await wayInto(app, begun.id));
  const ref = { scheduleId, date, row };
  const [detail, definition] = await Promise.all([engine.getOccurrence(ref), engine.getWorkflow(workflowId)]);
  if (detail && definition && fieldsLeft(definition.workflow, detail.inputs).some(isAsked)) {
    return goOn(paths.occurrence(scheduleId, date, { row }));
  }
  const { instanceId } = await engine.startOccurrence({ ...ref, id: crypto.randomUUID(), by });
  goOn(await wayInto(app, instanceId));
}
