// What is timed from a page, through the app's bridge and the built worker.
import { download } from '../../../src/app/ui/download.js';
import { ANSWERS, answerMany, by, starter, tasksOf } from './answering.js';
import { check, medians, timed } from '../rounds.js';
import { HUMAN_ITEMS, humanFork, listOf, LONG_RUNNING, WITH_FILES } from '../workflows.js';

/** All three answers count, so a third of them fire the join and complete the instance. */
export async function commit(engine, worker) {
  const start = await starter(engine, humanFork(3));
  const nextTasks = async () => tasksOf(engine, await start());
  return medians({
    raw: () => worker.rawCommit(ANSWERS),
    ours: () => answerMany(engine, nextTasks),
  });
}

/** No answer fires the join: that costs more, and would slow the small case. */
export async function wide(engine) {
  const side = async (width, choose) => {
    const start = await starter(engine, humanFork(width));
    return () => answerMany(engine, async () => choose(await tasksOf(engine, await start())));
  };
  return medians({
    small: await side(3, (tasks) => tasks.slice(1)),
    large: await side(1000, (tasks) => tasks.filter((_, at) => at % 8 === 0)),
  });
}

/** From the call that starts an instance to its receipt, by when every item has its task in the inbox. */
export async function openItems(engine) {
  const start = await starter(engine, HUMAN_ITEMS);
  const open = async () => (await engine.countInbox()).views.open;
  const side = (count, instances) => async () => {
    const [list, before] = [listOf(count), await open()];
    const time = await timed(async () => {
      for (let started = 0; started < instances; started++) await start({ list });
    });
    check('Tasks opened', (await open()) - before, count * instances);
    return time / instances;
  };
  return medians({ small: side(1000, 3), large: side(10_000, 1) }, { warmUps: 0 });
}

/** No answer fires the join. Those in the long list are spread over it. */
export async function answerItem(engine) {
  const start = await starter(engine, HUMAN_ITEMS);
  const id = await start({ list: listOf(10_000) });
  const [{ item }] = await tasksOf(engine, id);
  const { items } = await engine.listItems(id, item.visit, { limit: 10_000 });
  check('Items', items.length, 10_000);
  let round = 0;
  const spread = () => {
    round++;
    return items.filter((_, at) => at % 80 === round);
  };
  return medians({
    small: () => answerMany(engine, async () => (await tasksOf(engine, await start({ list: listOf(3) }))).slice(1)),
    large: () => answerMany(engine, spread),
  });
}

/** Each answer adds an entry, so the short history is a new instance's every time. */
export async function history(engine) {
  const start = await starter(engine, LONG_RUNNING);
  const startWith = async (entries) => {
    const id = await start({ entries });
    check('History entries', (await engine.getInstance(id)).state.entries, entries);
    return id;
  };
  const long = await startWith(10_000);
  return medians({
    small: () => answerMany(engine, async () => tasksOf(engine, await startWith(10))),
    large: () => answerMany(engine, () => tasksOf(engine, long)),
  });
}

/** Restores the chosen file onto an empty device, which takes its instances over. */
export async function restore(engine, { instances, tasks }) {
  const [file] = document.querySelector('input').files;
  const [, exportedOn] = /"exportedOn":"(.+?)"/.exec(await file.slice(0, 400).text());
  const options = { by, choices: { [`backup:${exportedOn}`]: ['take-over'] } };
  check('Instances before', (await engine.countInstances()).waiting, 0);
  const time = await timed(() => engine.importFiles([file], options, () => undefined));
  check('Instances restored', (await engine.countInstances()).waiting, instances);
  check('Open tasks', (await engine.countInbox()).views.open, tasks);
  check('At home', (await engine.listInstances({ limit: 1 })).items[0].home, true);
  return time;
}

/** Starts an instance whose input `files` is `count` attachments of `size` random bytes. Gives its id. */
export async function startWithFiles(engine, count, size) {
  const start = await starter(engine, WITH_FILES);
  const files = [];
  while (files.length < count) {
    const bytes = new Uint8Array(size);
    for (let at = 0; at < size; at += 65_536) crypto.getRandomValues(bytes.subarray(at, at + 65_536));
    const hash = await engine.putAttachment({ workflowId: WITH_FILES.id }, new Blob([bytes]));
    files.push({ hash, name: 'scan.pdf', type: 'application/pdf', size });
  }
  return start({ files });
}

export async function downloadInstance(engine, id, passphrase) {
  const { blob } = await engine.exportInstances([id], { by, passphrase }, () => undefined);
  download(blob, 'snapshot.json');
}
