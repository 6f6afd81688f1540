// The trials that run wholly in the benchmark's page and workers.
import { duration, rate } from './report.js';
import { trial } from './stage.js';

export async function automatic() {
  const { ours, actor, pure } = await trial('automatic');
  return {
    title: 'One instance in memory: a fork of 3 automatic steps, a join, an end',
    lines: { Anabranch: rate(ours), 'XState, actor': rate(actor), 'XState, pure functions': rate(pure) },
    autoVsXstate: Math.min(actor, pure) / ours,
  };
}

export async function resume() {
  const { ours, actor, pure, bpmn } = await trial('resume');
  return {
    title: 'One answer to one of 3 parallel tasks, from JSON to JSON',
    lines: {
      Anabranch: rate(ours),
      'XState, actor': rate(actor),
      'XState, pure functions': rate(pure),
      'bpmn-elements': rate(bpmn),
    },
    resumeVsBpmn: bpmn / ours,
    resumeVsXstate: Math.min(actor, pure) / ours,
  };
}

export async function width() {
  const { small, large } = await trial('width');
  return {
    title: 'Validating and running a fork of automatic steps',
    lines: { '1,000 steps': duration(small), '10,000 steps': duration(large) },
    widthGrowth: large / small,
  };
}

export async function commit() {
  const { raw, ours } = await trial('commit');
  return {
    title: 'One strict commit',
    lines: {
      'Raw IndexedDB, timed in its worker': rate(raw),
      'An answer with a draft, from the call to its receipt': rate(ours),
    },
    commitVsRaw: ours / raw,
  };
}

export async function wide() {
  const { small, large } = await trial('wide');
  return {
    title: 'One stored answer in a fork',
    lines: { '3 tasks': duration(small), '1,000 tasks': duration(large) },
    wideAnswer: large / small,
  };
}

export async function forEachGrowth() {
  const [memory, stored] = [await trial('runItems'), await trial('openItems')];
  return {
    title: 'A for-each step: run to its end in memory, and opened and stored as tasks',
    lines: {
      'In memory, 1,000 items': duration(memory.small),
      'In memory, 10,000 items': duration(memory.large),
      'Stored, 1,000 items': duration(stored.small),
      'Stored, 10,000 items': duration(stored.large),
    },
    forEachGrowth: Math.max(memory.large / memory.small, stored.large / stored.small),
  };
}

export async function forEachAnswer() {
  const { small, large } = await trial('answerItem');
  return {
    title: 'One stored answer to an item of a for-each step',
    lines: { '3 items': duration(small), '10,000 items': duration(large) },
    forEachAnswer: large / small,
  };
}

export async function history() {
  const { small, large } = await trial('history');
  return {
    title: 'One stored answer after a history',
    lines: { '10 entries': duration(small), '10,000 entries': duration(large) },
    historyGrowth: large / small,
  };
}
