// Small workflows and shared steps for the worker's tests.
import { auditDatabase } from '../support/audit.js';
import { useEngine } from '../support/engine.js';
import { edge, task } from '../support/nodes.js';
import { waitFor } from '../support/wait-for.js';

export { action, task, wait } from '../support/nodes.js';

export { DAY, HOUR } from '../support/time.js';

export const MONDAY = Date.parse('2027-01-04T09:00:00Z');

export const newId = () => crypto.randomUUID();

/** A device whose database is audited after each test. */
export function useAuditedEngine(options = { frozenAt: MONDAY }) {
  // Hooks run in the order given, so this one comes before the device closes.
  afterEach(async () => {
    await device.engine.wake();
    await auditDatabase(device.name);
  });
  const device = useEngine(options);
  return device;
}

export const reachesStatus = (device, id, status) =>
  waitFor(async () => {
    const instance = await device.engine.getInstance(id);
    return instance.status === status && instance;
  }, `the status ${status}`);

/** `edges` are `[source, target, members?]`. The nodes `start` and `end` are added. */
export function workflow(id, nodes, edges, { inputs = [], split, ...more } = {}) {
  return {
    id,
    name: id,
    nodes: [{ id: 'start', type: 'start', config: { inputs }, split }, ...nodes, { id: 'end', type: 'end' }],
    edges: edges.map((ends) => edge(...ends)),
    ...more,
  };
}

export function sequence(id, nodes, more) {
  const ids = ['start', ...nodes.map((node) => node.id), 'end'];
  return workflow(
    id,
    nodes,
    ids.slice(1).map((target, i) => [ids[i], target]),
    more,
  );
}

/** The nodes in parallel, then a join, then `after`. */
export function parallel(id, nodes, join = { kind: 'wait_all' }, more = {}) {
  const branches = nodes.flatMap((node) => [
    ['start', node.id],
    [node.id, 'join'],
  ]);
  const rest = [{ id: 'join', type: 'gateway', name: 'Count', join }, task('after')];
  return workflow(id, [...nodes, ...rest], [...branches, ['join', 'after'], ['after', 'end']], {
    split: 'all',
    ...more,
  });
}

export const NOTE = { outputs: [{ name: 'note' }] };
export const PHOTO = { outputs: [{ name: 'photo', type: 'object', widget: 'file' }] };

export function vote(timeout) {
  const voters = ['a', 'b', 'c'].map((id) => task(id, { outputs: [{ name: 'yes', type: 'boolean', required: true }] }));
  return parallel('vote', voters, { kind: 'quorum', count: 2, condition: 'branch.yes', resultKey: 'result', timeout });
}
