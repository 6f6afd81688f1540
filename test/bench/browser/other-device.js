// A second device, in memory, which writes the files that the timed one imports. All its entries are signed answers.
import { createRuntime } from '../../../src/runtime/index.js';
import { ROUNDS } from '../workflows.js';

let runtime;
const device = () => (runtime ??= createRuntime());
const by = { name: 'Foreman' };

async function answer(instanceId) {
  const [{ visit }] = (await device().getInstance(instanceId)).tasks;
  await device().answer({ instanceId, visit, by, output: { review: true } });
}

const fileOf = async (id, move) => new File([(await device().exportInstances([id], { by, move })).blob], 'sent.json');

/** A new instance with so many entries in its history. With `move`, whoever imports the file can become its home. */
export async function instanceWith(entries, move = false) {
  const { hash } = await device().publishWorkflow(ROUNDS);
  const { instanceId: id } = await device().start({ workflowHash: hash, by });
  for (let entry = 2; entry < entries; entry++) await answer(id);
  return { id, file: await fileOf(id, move) };
}

/** Takes in home's news, answers on the copy, and gives the file for home. */
export async function answerOnCopy(id, news) {
  await device().importFiles([news]);
  await answer(id);
  return fileOf(id);
}
