import { action, edge, task } from '../support/nodes.js';

export { edge, task, wait } from '../support/nodes.js';

export const call = (id) => action(id, 'http', { inputs: { url: "'https://example.invalid/'" } });

const START = { id: 'start', name: 'start', type: 'start' };
const END = { id: 'end', name: 'end', type: 'end' };

/** The steps one after another. A step with a timeout goes to the end when it times out. */
export function chain(...steps) {
  const nodes = [START, ...steps, END];
  const late = steps.filter(({ config }) => config?.timeout);
  return {
    id: 'chain',
    name: 'Chain',
    nodes: late.length > 0 ? [...nodes, { ...END, id: 'late', name: 'late' }] : nodes,
    edges: [
      ...nodes.slice(1).map(({ id }, at) => edge(nodes[at].id, id)),
      ...late.map(({ id }) => edge(id, 'late', { isTimeout: true })),
    ],
  };
}

/** Three votes, of which two yeses carry; then someone writes the minutes. */
export function vote({ count = 2, timeout, defaults, minutes = {} } = {}) {
  const voters = ['a', 'b', 'c'];
  const outputs = [{ name: 'yes', type: 'boolean', required: true }];
  const collect = [{ contextKey: 'votes', expression: 'branch.yes' }];
  const join = { kind: 'quorum', count, condition: 'branch.yes', resultKey: 'result', collect, timeout };
  return {
    id: 'vote',
    name: 'Vote',
    defaults,
    nodes: [
      { ...START, split: 'all' },
      ...voters.map((id) => task(id, { outputs })),
      task('minutes', minutes, { join }),
      END,
    ],
    edges: [...voters.flatMap((id) => [edge('start', id), edge(id, 'minutes')]), edge('minutes', 'end')],
  };
}

/** Chains of steps side by side, all of which are waited for. */
export function sideBySide(...branches) {
  return {
    id: 'side-by-side',
    name: 'Side by side',
    nodes: [{ ...START, split: 'all' }, ...branches.flat(), { ...END, join: { kind: 'matching' } }],
    edges: branches.flatMap((steps) => [START, ...steps].map(({ id }, at) => edge(id, steps[at]?.id ?? 'end'))),
  };
}
