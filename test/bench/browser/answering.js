// Starts instances and times answers, through the app's bridge and the built worker.
import { check, timed } from '../rounds.js';

export const by = { name: 'Inspector' };
export const ANSWERS = 120;

export async function starter(engine, workflow) {
  const { hash } = await engine.publishWorkflow(workflow);
  return async (inputs = {}) =>
    (await engine.start({ id: crypto.randomUUID(), by, workflowHash: hash, inputs })).instanceId;
}

/** Opens a task and saves its draft as its screen does, then times the answer from the call to its receipt. */
async function answer(engine, { instanceId, visit, nodeId }) {
  const task = { instanceId, visit };
  const { seen } = await engine.getTask(task, by);
  const request = { ...task, id: crypto.randomUUID(), by, seen, output: { [nodeId]: true } };
  await engine.saveDraft(task, { formId: request.id, values: request.output });
  const time = await timed(() => engine.answer(request));
  check('The task’s answer', (await engine.getTask(task)).closed?.commandId, request.id);
  check('Drafts left', (await engine.listDrafts(task)).length, 0);
  return time;
}

/** Milliseconds for one answer. `nextTasks` gives open tasks, and is asked again until there were enough. */
export async function answerMany(engine, nextTasks) {
  let time = 0;
  let count = 0;
  while (count < ANSWERS) {
    for (const task of await nextTasks()) {
      time += await answer(engine, task);
      count++;
    }
  }
  return time / count;
}

export const tasksOf = async (engine, id) => (await engine.getInstance(id)).tasks;
