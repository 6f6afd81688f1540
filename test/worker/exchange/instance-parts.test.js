import { expect } from 'chai';
import { instanceParts } from '../../../worker/exchange/export/instance-parts.js';
import { Device, MONDAY } from '../../snapshot/device.js';
import { chain, task } from '../../snapshot/workflows.js';

/** A euro sign takes three bytes. */
function weighing(title, megabytes) {
  const device = new Device('home', { now: MONDAY });
  device.start(chain(task('only')));
  const { graph, record } = device;
  const state = { ...record.state, id: title, context: { text: '€'.repeat((megabytes * 2 ** 20) / 3) } };
  return { graph, record: { ...record, state }, drafts: [], title, readAt: MONDAY };
}

describe('the instances of a backup', () => {
  it('go into parts of a few megabytes, but for one that no part could hold', () => {
    const batch = Object.entries({ a: 3, huge: 243, b: 3, c: 0 }).map((pair) => weighing(...pair));
    const leftOut = [];
    const parts = [...instanceParts(batch, (title) => leftOut.push(title))];
    expect(parts.map(({ instances }) => instances.map(({ state }) => state.id))).to.eql([['a', 'b'], ['c']]);
    expect(leftOut).to.eql(['huge']);
  });
});
