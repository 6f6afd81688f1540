import { action, all, sketch, vote } from '../support/sketch.js';

const task = (config) => ({ config: { outputs: [{ name: 'note', type: 'string' }], ...config } });

export const inspection = sketch(
  'start>inspect>mend>approve>end',
  {
    inspect: task({
      outputs: [
        { name: 'note', type: 'string' },
        { name: 'photo', type: 'object', widget: 'photo' },
      ],
    }),
    mend: task({ candidateGroups: ['fitters'] }),
    approve: task({ candidateGroups: ['managers'] }),
  },
  { id: 'inspection', name: 'Boiler inspection' },
);

export const rounds = sketch(
  'start>again>again again>end',
  { again: task(), 'again>again': { condition: "context.note != 'stop'" }, 'again>end': { isDefault: true } },
  { id: 'rounds' },
);

export const timed = sketch(
  'start>mend>end mend>escalate>end',
  {
    mend: task({ candidateGroups: ['fitters'], timeout: 'PT1H' }),
    'mend>escalate': { isTimeout: true },
    escalate: task(),
  },
  { id: 'timed' },
);

const ballot = (assignee) => task({ assignee, outputs: [{ name: 'vote', type: 'string' }] });

export const motion = sketch(
  'start>split>ben>count>minutes>end split>cara>count',
  {
    split: all,
    ben: ballot('Ben'),
    cara: ballot('Cara'),
    count: vote({ count: 2, timeout: { after: 'PT1H' } }),
    minutes: task(),
  },
  { id: 'motion' },
);

export const ordering = sketch(
  'start>approve>order>end',
  { approve: task(), order: action('order', {}) },
  { id: 'ordering' },
);
