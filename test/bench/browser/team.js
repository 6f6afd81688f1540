// A phone's side of the team trials.
import { check, timed } from '../rounds.js';

const by = { name: 'Inspector' };

/** Resolves once `look` finds something, which it tries after each commit. */
export function whenStored(bridge, look) {
  return new Promise((resolve, reject) => {
    const again = () => look().then((found) => found && (stop(), resolve(found)), reject);
    const stop = bridge.subscribe(again);
    again();
  });
}

const inStep = (bridge) => whenStored(bridge, async () => (await bridge.api.getTeamStatus())?.state === 'in-step');

/** Milliseconds from taking up the invitation until the inbox has all its tasks, and the first can be opened. */
export async function join(bridge, code, tasks) {
  const { api } = bridge;
  await api.countInbox(by);
  const time = await timed(async () => {
    await api.joinTeam(code);
    await inStep(bridge);
    const [first] = (await api.listTasks({ view: 'open', actor: by })).items;
    await api.getTask(first, by);
  });
  check('Open tasks', (await api.countInbox(by)).views.open, tasks);
  return time;
}

/** Milliseconds from the call of one answer until the office's verdict on it is stored here. */
export async function answerAndAwaitVerdict(bridge, instanceIds) {
  const { api } = bridge;
  let time = 0;
  for (const instanceId of instanceIds) {
    const [{ visit }] = (await api.getInstance(instanceId)).tasks;
    const { seen } = await api.getTask({ instanceId, visit }, by);
    const id = crypto.randomUUID();
    time += await timed(async () => {
      check('Pending', (await api.answer({ id, instanceId, visit, by, seen, output: { task: true } })).pending, true);
      await inStep(bridge);
    });
    const { closed, unconfirmed } = await api.getTask({ instanceId, visit });
    check('The confirmed answer', unconfirmed ? 'none' : closed?.commandId, id);
  }
  return time / instanceIds.length;
}
