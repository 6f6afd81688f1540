// Small workflows with items, subflows and buttons, for the tests of the screens.
import { sketch } from '../../support/sketch.js';

const asks = (...outputs) => ({ config: { outputs } });
const lines = (name, label) => ({ name, label, type: 'object', widget: 'lines' });

const VOTE = {
  name: 'vote',
  label: 'Your vote',
  widget: 'radio',
  options: [
    { label: 'For', value: 'y' },
    { label: 'Against', value: 'n' },
  ],
};

/** Each of `members` has a ballot, and all are counted. */
export const BALLOTS = sketch('start>Vote>Minutes>end', {
  start: { config: { inputs: [lines('members', 'Members')] } },
  Vote: {
    forEach: {
      in: 'context.members',
      as: 'member',
      join: {
        kind: 'quorum',
        majority: true,
        waitForAll: true,
        condition: "branch.vote == 'y'",
        resultKey: 'result',
        collect: [{ contextKey: 'ballots', expression: "{'member': each.member, 'vote': branch.vote}" }],
      },
    },
    config: {
      title: "'Ballot of ' += each.member",
      assignee: 'each.member',
      hideEarlierAnswers: true,
      outputs: [VOTE],
    },
  },
});

const { nodes, edges } = sketch('start>Measure>Seal>end', {
  Measure: asks({ name: 'pressure', label: 'Pressure', type: 'number', unit: 'bar' }),
});

/** Each of `valves` goes through a workflow of two tasks. */
export const VALVES = sketch(
  'start>Valve>end',
  {
    start: { config: { inputs: [lines('valves', 'Valves')] } },
    Valve: { type: 'subflow', forEach: { in: 'context.valves', as: 'valve' }, config: { call: 'valve' } },
  },
  { workflows: [{ id: 'valve', name: 'Valve test', nodes, edges }] },
);

/** "Work" can be stopped, and is taken up again after "Check". Only the office can ask a question meanwhile. */
export const STOPPABLE = sketch('start>Work>Close>end Work>Check>Work Work>Reply>end2', {
  Work: { split: 'first' },
  'Work>Check': { on: { button: 'Stop work', outputs: [{ name: 'why', label: 'Why?', required: true }] } },
  'Work>Reply': { on: { button: 'Ask', candidateGroups: ['office'], keepOpen: true } },
});
