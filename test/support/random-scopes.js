// Random workflows with for-each steps, subflows, catch edges, full counts and dates. Each is a plain random workflow
// after a number of random edits, of which those are kept that leave it valid.
import fc from 'fast-check';
import { compileWorkflow } from '../../src/workflow/compile.js';
import { copyJson } from '../../src/workflow/json.js';
import { levelsOf } from '../../src/workflow/subflows.js';
import { join, OUTPUTS, sometimes, structuredWorkflow, tangledWorkflow } from './random-workflow.js';
import { all, otherwise, sketch, when } from './sketch.js';

/** Every date in these workflows. It is three days after the instant at which the tests begin. */
export const CLOSES = '2027-01-04T00:00:00Z';
/** Every event that they wait for has this type. */
export const EVENT = 'recall';

const asks = { config: { outputs: OUTPUTS } };
const single = sketch('start>a>end', { a: asks });

/** What a subflow runs. */
export const body = fc.oneof(
  fc.constantFrom(
    single,
    sketch('start>a>b>end a>end2', { a: asks, b: asks, 'a>b': when('branch.go == true'), 'a>end2': otherwise }),
    sketch('start>s>a>end s>b>end2', { s: all, a: asks, b: asks }),
    sketch('start>s>a>end s>b>end2', { s: all, a: asks, b: asks, end: { config: { error: 'LOCKED' } } }),
    sketch('start>end'),
  ),
  structuredWorkflow.filter(({ nodes }) => nodes.length <= 12),
);

/** The drawing with a mark on each id and name, so that it can stand beside another. */
export function marked({ nodes, edges }, mark) {
  return copyJson({
    nodes: nodes.map((node) => ({ ...node, id: mark + node.id, name: mark + node.id })),
    edges: edges.map((edge) => ({
      ...edge,
      id: mark + edge.id,
      source: mark + edge.source,
      target: mark + edge.target,
    })),
  });
}

/** A join's settings for this many branches, perhaps with the full count or a date. */
export const laterJoin = fc.tuple(join, fc.boolean(), fc.boolean()).map(([settings, isFull, isDated]) =>
  Object.assign((branches) => later(settings(branches, true), isFull, isDated), {
    toString: () => `${String(settings)} ${JSON.stringify({ isFull, isDated })}`,
  }),
);

function later(settings, isFull, isDated) {
  const counts = settings.kind === 'threshold' || settings.kind === 'quorum';
  const timeout =
    settings.timeout && isDated ? { ...settings.timeout, after: undefined, at: `'${CLOSES}'` } : settings.timeout;
  return { ...settings, timeout, waitForAll: (counts && isFull) || undefined };
}

const TRIGGERS = [
  { button: 'Stop' },
  { button: 'Stop' },
  { event: EVENT },
  { error: '*' },
  { error: '*' },
  { error: 'LOCKED' },
];
const waits = ({ type }) => ['human-task', 'wait', 'subflow'].includes(type);
const isTask = ({ type }) => type === 'human-task';
const isContainer = ({ type, forEach }) => type === 'subflow' || forEach;

/** Each edit has the arbitraries that it draws, which nodes it fits, and what it does to one in its drawing. */
const EDITS = {
  forEach: {
    weight: 4,
    draws: {
      size: fc.constantFrom(0, 1, 2, 2, 3, 3),
      join: fc.option(laterJoin, { nil: undefined }),
      oneAtATime: sometimes(fc.constant(true)),
    },
    fits: (node) => waits(node) && !node.forEach,
    apply(node, { size, join: settings, oneAtATime }) {
      const list = JSON.stringify(['Ann', 'Ben', 'Ann'].slice(0, size));
      node.forEach = { in: list, oneAtATime, join: settings?.(size + 1) };
    },
  },
  subflow: {
    weight: 4,
    draws: { body, isCalled: fc.boolean() },
    fits: isTask,
    apply(node, { body: inner, isCalled }, { mark, workflow }) {
      const { timeout, deadline } = node.config;
      const outputs = OUTPUTS.map(({ name }) => ({ contextKey: name, expression: `context.${name}` }));
      const own = isCalled ? { call: mark, outputs } : { workflow: marked(inner, mark) };
      Object.assign(node, { type: 'subflow', config: { timeout, deadline, ...own } });
      if (isCalled) (workflow.workflows ??= []).push({ id: mark, name: mark, ...marked(inner, mark) });
    },
  },
  interruption: {
    weight: 8,
    draws: {
      on: fc.constantFrom(...TRIGGERS, 'timeout', 'deadline'),
      keepOpen: sometimes(fc.constant(true)),
      leads: fc.constantFrom('away', 'back', 'on'),
    },
    fits: waits,
    prefers: isContainer,
    apply(node, { on, keepOpen, leads }, { mark, nodes, edges }) {
      if (on === 'timeout') node.config.timeout = 'P2D';
      if (on === 'deadline') node.config.deadline = `'${CLOSES}'`;
      const trigger = typeof on === 'string' ? { isTimeout: true } : { on: { ...on, keepOpen } };
      const next = edges.find(({ source }) => source === node.id).target;
      const target = { away: `${mark}end`, back: node.id, on: next }[leads];
      nodes.push({ id: `${mark}held`, type: 'human-task', ...asks });
      if (leads === 'away') nodes.push({ id: target, type: 'end' });
      edges.push({ id: `${mark}in`, source: node.id, target: `${mark}held`, priority: 1000, ...trigger });
      edges.push({ id: `${mark}out`, source: `${mark}held`, target });
    },
  },
  /** Where the plain workflow has a timer or a timeout, in all the places that it puts them. */
  caughtInstead: {
    weight: 2,
    draws: { on: fc.constantFrom(...TRIGGERS) },
    fits: (node, edges) => edges.some(({ source, timer, isTimeout }) => source === node.id && (timer ?? isTimeout)),
    apply(node, { on }, { edges }) {
      const edge = edges.find(({ source, timer, isTimeout }) => source === node.id && (timer ?? isTimeout));
      if (edge.isTimeout) Object.assign(node.config, { timeout: undefined, deadline: undefined });
      Object.assign(edge, { on: { ...on, keepOpen: edge.timer && true }, timer: undefined, isTimeout: undefined });
    },
  },
  ending: {
    weight: 2,
    draws: { config: fc.constantFrom({ terminate: true }, { error: 'LOCKED' }, { error: 'LOST' }) },
    fits: ({ type }) => type === 'end',
    prefers: ({ id }) => id.includes('_'),
    apply: (node, { config }) => Object.assign(node, { config }),
  },
  signal: {
    weight: 1,
    draws: {},
    fits: (node) => isTask(node) && !node.forEach,
    apply: (node) =>
      Object.assign(node, { type: 'action', config: { actionType: 'signal', inputs: { type: `'${EVENT}'` } } }),
  },
  otherJoin: {
    weight: 1,
    draws: { join: laterJoin },
    fits: (node) => node.forEach ?? (node.join && node.join.kind !== 'immediate'),
    apply: (node, { join: settings }) => Object.assign(node.forEach ?? node, { join: settings(3) }),
  },
  /** A task on one of the node's edges, or on a new branch beside it. */
  oneMoreTask: {
    weight: 1,
    draws: { isBeside: fc.boolean(), which: fc.nat(5) },
    fits: ({ type }) => type !== 'end',
    apply(node, { isBeside, which }, { mark, nodes, edges }) {
      const outgoing = edges.filter(({ source }) => source === node.id);
      const edge = outgoing[which % outgoing.length];
      nodes.push({ id: `${mark}more`, type: 'human-task', ...asks });
      edges.push({ id: `${mark}out`, source: `${mark}more`, target: edge.target });
      if (isBeside) edges.push({ ...edge, id: `${mark}in`, target: `${mark}more`, priority: 999 });
      else edge.target = `${mark}more`;
    },
  },
  laterJoin: {
    weight: 2,
    draws: { isFull: fc.boolean(), isDated: fc.boolean() },
    fits: (node) => node.join && node.join.kind !== 'immediate',
    apply: (node, { isFull, isDated }) => Object.assign(node, { join: later(node.join, isFull, isDated) }),
  },
};

const edit = fc.oneof(
  ...Object.entries(EDITS).map(([kind, { weight, draws }]) => ({
    weight,
    arbitrary: fc.record({ kind: fc.constant(kind), pick: fc.nat(1000), ...draws }),
  })),
);

function edited(before, drawn, index) {
  const workflow = copyJson(before);
  const { fits, prefers = () => false, apply } = EDITS[drawn.kind];
  const fitting = [workflow, ...(workflow.workflows ?? [])]
    .flatMap(levelsOf)
    .flatMap(({ nodes, edges }) => nodes.filter((node) => fits(node, edges)).map((node) => ({ node, nodes, edges })));
  const preferred = fitting.filter(({ node }) => prefers(node));
  const candidates = preferred.length > 0 && drawn.pick % 4 > 0 ? preferred : fitting;
  const chosen = candidates[Math.floor(drawn.pick / 4) % candidates.length];
  if (!chosen) return before;
  apply(chosen.node, drawn, { ...chosen, workflow, mark: `x${index}_` });
  return compileWorkflow(workflow).graph ? copyJson(workflow) : before;
}

export const scopedWorkflow = fc
  .tuple(
    fc.oneof(
      fc.constantFrom('fail', 'incident').map((onError) => ({ ...single, defaults: { onError } })),
      structuredWorkflow.filter(({ nodes }) => nodes.length <= 16),
      structuredWorkflow,
      tangledWorkflow,
    ),
    fc.array(edit, { minLength: 1, maxLength: 10, size: 'max' }),
  )
  .map(([workflow, edits]) => edits.reduce(edited, workflow));

/** One such workflow, and the same after a few more edits. */
export const twoVersions = fc
  .tuple(scopedWorkflow, fc.array(edit, { minLength: 1, maxLength: 4 }))
  .map(([first, edits]) => [
    first,
    edits.reduce((next, drawn, i) => edited(next, drawn, `v${i}`), { ...first, version: 2 }),
  ]);

/** One such workflow for a seed, for simulations that bring their own randomness. */
export const randomScopedWorkflow = (seed) => fc.sample(scopedWorkflow, { seed, numRuns: 1, unbiased: true })[0];
