// This runs in Node, since a browser takes several times as long over its thousands of small files.
import { describe, it } from 'node:test';
import { expect } from 'chai';
import { loadInNode } from '../snapshot/load-in-node.js';
import { runs, seed } from '../support/property.js';

const { simulate } = await loadInNode('simulations');

const QUICK = 24;
const QUICK_SCOPED = 10;
const QUICK_WITH_LINKS = 10;
const WITH_LINKS = ['reply applied', 'reply set-aside', 'reply on another device', 'revoke-link'];
const MISHAPS = ['lost home', 'carried', 'never sent', 'crash: writing', 'crash: stored'];
const REQUESTS = ['asked to send', 'asked to send again', 'asked to tell the copies'];
const EVENTFUL = [
  ...MISHAPS,
  ...REQUESTS,
  'keys compared behind: timer',
  'keys compared behind: join',
  'take-over',
  'release',
  'result',
  'ANSWERED_ELSEWHERE',
  'EARLIER_SET_ASIDE',
  'WITHDRAWN',
];

describe('two to five devices with skewed clocks, take-overs, lost homes, crashes, and files lost, repeated and reordered', () => {
  it('get every answer home by what their screens ask, converge, undo no decision and accept one result for each action', async () => {
    const met = await simulate('plain', seed, runs(QUICK));
    // Runs in which nothing happens would pass too.
    if (runs(QUICK) >= QUICK) expect(met).to.include.all.keys(EVENTFUL);
  });

  it('do the same with for-each steps, subflows and moves to other versions, and lose no press of a button', async () => {
    const met = await simulate('scoped', seed, runs(QUICK_SCOPED));
    if (runs(QUICK_SCOPED) >= QUICK_SCOPED) expect(met).to.include.all.keys('pressed', 'late-press', 'migrate');
  });

  it('do the same when tasks also go by link, and count a reply only while its link is out', async () => {
    const met = await simulate('links', seed, runs(QUICK_WITH_LINKS));
    if (runs(QUICK_WITH_LINKS) >= QUICK_WITH_LINKS) expect(met).to.include.all.keys(WITH_LINKS);
  });
});
