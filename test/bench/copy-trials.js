// The trials of work that passes between a home and a copy.
import { duration } from './report.js';
import { trial } from './stage.js';

export async function copyVsHome() {
  const { home, copy } = await trial('copyAndHome');
  return {
    title: 'One stored answer after 1,000 entries',
    lines: { 'At home': duration(home), 'On a copy': duration(copy) },
    copyVsHome: copy / home,
  };
}

export async function copyGrowth() {
  const { small, confirmed, unsent } = await trial('copyHistory');
  return {
    title: 'One stored answer on a copy, after a history',
    lines: {
      '10 entries': duration(small),
      '10,000 entries that came from home': duration(confirmed),
      '10,000 entries that were given on the copy': duration(unsent),
    },
    copyGrowth: Math.max(confirmed, unsent) / small,
  };
}

export async function mergeGrowth() {
  const { small, large } = await trial('merge');
  return {
    title: 'Importing one answer at home',
    lines: { 'After 1,000 entries': duration(small), 'After 10,000 entries': duration(large) },
    mergeGrowth: large / small,
  };
}
