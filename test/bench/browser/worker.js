// What is timed in a worker: the engines in memory, and raw IndexedDB.
import { expose } from 'comlink';
import { check, medians, timed } from '../rounds.js';
import { AUTOMATIC_ITEMS, automaticFork, branchIds, listOf } from '../workflows.js';
import { bpmn } from './bpmn.js';
import { answerOnCopy, instanceWith } from './other-device.js';
import { ours } from './ours.js';
import { rawCommit } from './raw.js';
import { xstateActor, xstatePure } from './xstate.js';

const TASKS = branchIds(3);

let steps = 0;
function work() {
  steps++;
}

/** Milliseconds for one instance. Only a promise is awaited, so a synchronous engine pays nothing for it. */
async function runAll(contender, workflows, width) {
  let done = 0;
  steps = 0;
  const time = await timed(async () => {
    for (const workflow of workflows) {
      const result = contender.run(workflow);
      if (contender.isDone(result instanceof Promise ? await result : result)) done++;
    }
  });
  check('Instances completed', done, workflows.length);
  check('Steps run', steps, width * workflows.length);
  return time / workflows.length;
}

/** Milliseconds for one answer: parse, restore, answer, save, stringify. */
async function answerAll(contender, count) {
  const saved = await Promise.all(Array.from({ length: count }, contender.start));
  const done = () => saved.filter((text) => contender.isDone(JSON.parse(text))).length;
  let time = 0;
  for (const task of TASKS) {
    check('Instances completed early', done(), 0);
    time += await timed(async () => {
      for (let at = 0; at < count; at++) {
        const result = contender.answer(saved[at], task);
        saved[at] = result instanceof Promise ? await result : result;
      }
    });
  }
  check('Instances completed', done(), count);
  return time / count / TASKS.length;
}

expose({
  rawCommit,
  instanceWith,
  answerOnCopy,

  automatic() {
    const side = (contender) => () => runAll(contender, Array.from({ length: 10_000 }), 3);
    return medians({ ours: side(ours(work)), actor: side(xstateActor(work)), pure: side(xstatePure(work)) });
  },

  async resume() {
    // Each has the same number of instances open at once. The quick ones go round more often.
    const side = (contender, batches) => async () => {
      let time = 0;
      for (let batch = 0; batch < batches; batch++) time += await answerAll(contender, 100);
      return time / batches;
    };
    return medians({
      ours: side(ours(work), 50),
      actor: side(xstateActor(work), 50),
      pure: side(xstatePure(work), 50),
      bpmn: side(await bpmn(), 1),
    });
  },

  runItems() {
    const contender = ours(work);
    const side = (items, count) => {
      const list = listOf(items);
      const withList = { ...contender, run: (workflow) => contender.run(workflow, { list }) };
      return () => runAll(withList, Array(count).fill(AUTOMATIC_ITEMS), items);
    };
    return medians({ small: side(1000, 20), large: side(10_000, 2) });
  },

  width() {
    const contender = ours(work);
    // The engine has seen none of these workflows, so each is validated and analysed in the time.
    const side = (width, count) => () => {
      const workflows = Array.from({ length: count }, () => automaticFork(width, crypto.randomUUID()));
      return runAll(contender, workflows, width);
    };
    return medians({ small: side(1000, 20), large: side(10_000, 2) });
  },
});
