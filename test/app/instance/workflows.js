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

const asks = (...outputs) => ({ config: { outputs } });

/** Exactly 500 takes neither path. */
export const PRICING = sketch(['start > price > clerk > end', 'price > boss > end'], {
  price: {
    split: 'first',
    ...asks({ name: 'amount', label: 'Amount', type: 'number', unit: 'EUR', required: true, min: 1 }),
  },
  'price>clerk': { condition: 'context.amount < 500' },
  'price>boss': { condition: 'context.amount > 500' },
});

/** Two steps ask different questions under the same keys. */
export const SHARED_KEYS = sketch('start > gas > sign > end', {
  gas: asks(
    { name: 'ok', label: 'Leak found?', type: 'boolean' },
    { name: 'value', label: 'Pressure', type: 'number', unit: 'bar' },
  ),
  sign: asks(
    { name: 'ok', label: 'Safe to use?', type: 'boolean' },
    { name: 'value', label: 'Cost', type: 'number', unit: 'EUR' },
    { name: 'place', label: 'Place', type: 'object', widget: 'location' },
    { name: 'when', label: 'When', widget: 'datetime' },
  ),
});

/** The director is asked only above 1000, and her refusal sends the request back. */
export const REWORK = {
  ...sketch(['start > request > director > pay > end', 'request > pay', 'director > request'], {
    request: asks({ name: 'amount', label: 'Amount', type: 'number', unit: 'EUR' }),
    director: asks({ name: 'approved', label: 'Approved?', type: 'boolean' }),
    'request>director': { condition: 'context.amount > 1000' },
    'request>pay': { isDefault: true },
    'director>pay': { condition: 'context.approved' },
    'director>request': { isDefault: true },
  }),
  defaults: { onError: 'incident', freshRounds: true },
};

const options = [
  { label: 'In favour', value: 'y' },
  { label: 'Against', value: 'n' },
];
const ballot = asks({ name: 'vote', label: 'Vote', widget: 'radio', options });

/** Two of three decide. */
export const ballots = (more) =>
  sketch(['start > parallel > a > join > minute > end', 'parallel > b > join', 'parallel > c > join'], {
    a: ballot,
    b: ballot,
    c: ballot,
    join: {
      join: {
        kind: 'quorum',
        count: 2,
        condition: "branch.vote == 'y'",
        resultKey: 'result',
        collect: [{ contextKey: 'votes', expression: 'branch.vote' }],
        ...more,
      },
    },
    minute: { config: { inputs: { result: 'context.result', Cast: 'context.votes' } } },
  });
