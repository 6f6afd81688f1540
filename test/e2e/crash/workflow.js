import { edge, task } from '../../support/nodes.js';

const photo = { name: 'photo', type: 'object', widget: 'photo' };
const outputs = [{ name: 'yes', type: 'boolean', required: true }, { name: 'note' }, photo];

const VOTERS = ['first', 'second', 'third'];

/** A vote beside a wait and a notice, then a task with a time limit. Its timers fall due among the faults. */
export const WORKFLOW = {
  id: 'crash',
  name: 'Crash',
  nodes: [
    { id: 'start', type: 'start', split: 'all', config: { inputs: [photo] } },
    ...VOTERS.map((id) => task(id, { outputs })),
    { id: 'count', type: 'gateway', join: { kind: 'quorum', count: 2, condition: 'branch.yes', resultKey: 'result' } },
    { id: 'pause', type: 'wait', config: { duration: 'PT0.1S' } },
    { id: 'tell', type: 'action', config: { actionType: 'notify', inputs: { message: "'The vote is open'" } } },
    { id: 'both', type: 'gateway', join: { kind: 'wait_all' } },
    task('sign', { outputs, timeout: 'PT0.5S' }),
    task('escalate', { outputs }),
    { id: 'end', type: 'end' },
  ],
  edges: [
    ...VOTERS.flatMap((id) => [edge('start', id), edge(id, 'count')]),
    edge('count', 'both'),
    edge('start', 'pause'),
    edge('pause', 'tell'),
    edge('tell', 'both'),
    edge('both', 'sign'),
    edge('sign', 'end'),
    edge('sign', 'escalate', { isTimeout: true }),
    edge('escalate', 'end'),
  ],
};
