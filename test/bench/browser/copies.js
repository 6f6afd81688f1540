// What is timed between two devices. `other` is the one in the benchmark's worker.
import { check, medians, timed } from '../rounds.js';
import { answerMany, by, tasksOf } from './answering.js';

/** Gives the id of a new instance with so many entries, which is a copy here unless `home`. */
export async function receive(engine, other, entries, { home = false } = {}) {
  const { id, file } = await other.instanceWith(entries, home);
  const choices = { [`instance:${id}`]: home ? ['become-home'] : [] };
  await engine.importFiles([file], { by, choices }, () => undefined);
  const instance = await engine.getInstance(id);
  check('At home', instance.home, home);
  check('History entries', instance.state.entries, entries);
  return id;
}

const answering = (engine, id) => () => answerMany(engine, () => tasksOf(engine, id));

export async function copyAndHome(engine, other) {
  return medians({
    home: answering(engine, await receive(engine, other, 1000, { home: true })),
    copy: answering(engine, await receive(engine, other, 1000)),
  });
}

/** Each answer adds an entry, so the short history is a new copy's after every five. */
export async function copyHistory(engine, other) {
  const confirmed = await receive(engine, other, 10_000);
  const unsent = await receive(engine, other, 10);
  // Tasks are looked up in the inbox, since an instance's page lists its unconfirmed entries.
  const [{ workflowId }] = await tasksOf(engine, unsent);
  for (let entries = 10; entries < 10_000; entries++) {
    const { items } = await engine.listTasks({ view: 'open', workflowId });
    const { visit } = items.find(({ instanceId }) => instanceId === unsent);
    await engine.answer({ id: crypto.randomUUID(), by, instanceId: unsent, visit, output: { review: true } });
  }
  check('Unsent answers', (await engine.getInstance(unsent)).attention.unsent, 9990);
  let [short, answers] = [undefined, 0];
  const nextShort = async () => {
    if (answers++ % 5 === 0) short = await receive(engine, other, 10);
    return tasksOf(engine, short);
  };
  return medians({
    small: () => answerMany(engine, nextShort),
    confirmed: answering(engine, confirmed),
    unsent: answering(engine, unsent),
  });
}

/** From the call that imports a copy's file at home to its report. The file has the whole history, and one new answer. */
export async function merge(engine, other) {
  const side = async (entries, count) => {
    const id = await receive(engine, other, entries, { home: true });
    return async () => {
      let time = 0;
      for (let done = 0; done < count; done++) {
        const { blob } = await engine.exportInstances([id], { by }, () => undefined);
        const file = await other.answerOnCopy(id, new File([blob], 'news.json'));
        const { state } = await engine.getInstance(id);
        time += await timed(() => engine.importFiles([file], { by }, () => undefined));
        check('History entries', (await engine.getInstance(id)).state.entries, state.entries + 1);
      }
      return time / count;
    };
  };
  return medians({ small: await side(1000, 3), large: await side(10_000, 1) });
}
