// Small workflows for the tests of the instance screens.
import { sketch, yesNo } from '../designer/sketch.js';

export { VOTE } from '../designer/sketch.js';

export const CHAIR = { name: 'Chair' };

export const ONE_TASK = sketch('start > a > end');

const BOTH = ['start > parallel > a > join > after > end', 'parallel > b > join'];
export const WAIT_ALL = sketch(BOTH, { join: { join: { kind: 'wait_all' } } });
export const INFERRED = sketch(['start > a > after > end', 'start > b > after']);

/** Its action fails unless `amount` is a number. */
export const DOUBLING = sketch('start > action > end', {
  start: {
    config: {
      inputs: [
        { name: 'amount', label: 'Amount', type: 'string' },
        { name: 'note', type: 'string' },
      ],
    },
  },
  action: {
    config: {
      actionType: 'set',
      inputs: { twice: 'context.amount * 2' },
      outputs: [{ name: 'twice', label: 'Twice', type: 'number', required: true }],
    },
  },
});

export const TIMED = sketch(['start > a > end', 'a > late > end'], {
  a: { config: { ...yesNo('agree').config, timeout: 'P1D' } },
  'a>late': { isTimeout: true },
});

/** Leaves `laps` entries in the history, and two more, and then waits at a task. */
export const looping = (laps) =>
  sketch(['start > action > action', 'action > a > end'], {
    action: { config: { actionType: 'set', inputs: { lap: 'context.lap + 1' } } },
    'action>action': { condition: `context.lap < ${laps}` },
    'action>a': { isDefault: true },
  });

export const EVIDENCE = sketch('start > a > end', {
  start: { config: { inputs: [{ name: 'site', label: 'Site', type: 'string' }] } },
  a: {
    config: {
      assignee: 'Inspector',
      body: 'Check the **north** wall.',
      inputs: { Place: 'context.site' },
      outputs: [
        { name: 'photo', label: 'Photo', type: 'object', widget: 'photo' },
        { name: 'signature', label: 'Signature', type: 'object', widget: 'signature' },
        { name: 'remark', label: 'Remark', type: 'string' },
      ],
    },
  },
});
