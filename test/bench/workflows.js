import { action, all, join, otherwise, sketch, when } from '../support/sketch.js';

export const branchIds = (width) => Array.from({ length: width }, (_, at) => `step${at}`);

/** The start sends a token to each step, a join waits for them all, and then it ends. */
function fork(id, steps, start) {
  const ids = branchIds(steps.length);
  const members = Object.fromEntries(ids.map((step, at) => [step, steps[at]]));
  const paths = ids.map((step) => `start>${step}>join`).join(' ');
  const ends = { start: { split: all.split, ...start }, join: join('wait_all') };
  return sketch(`${paths} join>end`, { ...members, ...ends }, { id, name: id });
}

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const yesOrNo = (name) => [{ name, type: 'boolean', required: true }];

export function automaticFork(width, id = 'Automatic') {
  const steps = times(width, () => action('work'));
  return fork(id, steps);
}

/** Each task has a field of its own, named like the task. */
export function humanFork(width) {
  const steps = times(width, (at) => ({ config: { outputs: yesOrNo(`step${at}`) } }));
  return fork(`Fork of ${width}`, steps);
}

export const listOf = (count) => times(count, (at) => ({ name: `Member ${at}`, seat: at }));

/** The step is run for each item of `context.list`, and a value is collected from each. */
function forEach(id, step, expression) {
  const settings = { kind: 'wait_all', collect: [{ contextKey: 'collected', expression }] };
  return sketch(
    'start>each>end',
    { each: { ...step, forEach: { in: 'context.list', join: settings } } },
    { id, name: id },
  );
}

export const AUTOMATIC_ITEMS = forEach('Automatic items', action('work'), 'each.item.seat');
export const HUMAN_ITEMS = forEach(
  'Items',
  { config: { title: 'each.item.name', outputs: yesOrNo('each') } },
  'branch.each',
);

/** Goes round an automatic step until the history has `entries` entries, then round a task. */
export const LONG_RUNNING = sketch('start>count>count count>review>review review>end', {
  count: action('set', { inputs: { entries: 'context.entries - 1' } }),
  'count>count': when('context.entries > 2'),
  'count>review': otherwise,
  review: { config: { outputs: yesOrNo('review') } },
  'review>review': when('context.review'),
  'review>end': otherwise,
});

/** A task that opens again after each answer. */
export const ROUNDS = sketch(
  'start>review>review review>end',
  {
    review: { name: 'Check the gauge', config: { outputs: yesOrNo('review') } },
    'review>review': when('context.review'),
    'review>end': otherwise,
  },
  { id: 'rounds', name: 'Rounds' },
);

const PARTS = ['roof', 'walls', 'floor', 'wiring', 'pipes', 'doors', 'lifts', 'alarms', 'drains', 'fences'];
const HOLDERS = [{}, { candidateGroups: ['inspectors'] }, { assignee: 'context.owner' }];

/** Tasks as an inbox has them: named after a site, with priorities, deadlines, and a mix of audiences. */
export function survey(name, width, more) {
  const steps = PARTS.slice(0, width).map((part, at) => ({
    name: `Check the ${part}`,
    config: { ...HOLDERS[at % HOLDERS.length], priority: at * 10, due: 'P30D', outputs: yesOrNo(part), ...more },
  }));
  const inputs = [
    { name: 'site', type: 'string', required: true },
    { name: 'owner', type: 'string' },
  ];
  return fork(name, steps, { config: { inputs } });
}

/** After a day its first task gives way to a second. */
export const ESCALATING = sketch(
  'start>answer>end answer>escalate>end',
  { answer: { config: { timeout: 'P1D' } }, 'answer>escalate': { isTimeout: true } },
  // Otherwise a restore holds each deadline, in case a copy is out.
  { defaults: { strictDeadlines: true } },
);

/** One task, after a start form that takes any number of files. */
export const WITH_FILES = {
  id: 'with-files',
  name: 'With files',
  nodes: [
    {
      id: 'start',
      name: 'Start',
      type: 'start',
      config: { inputs: [{ name: 'files', type: 'object', widget: 'file', multiple: true }] },
    },
    { id: 'review', name: 'Review', type: 'human-task', config: {} },
    { id: 'end', name: 'End', type: 'end' },
  ],
  edges: [
    { id: 'begin', source: 'start', target: 'review' },
    { id: 'finish', source: 'review', target: 'end' },
  ],
};
