import { expect } from 'chai';
import inferred from '../../scenarios/inferred.json' with { type: 'json' };
import joins from '../../scenarios/joins.json' with { type: 'json' };
import { runs } from '../../support/property.js';
import { CLOSES } from '../../support/random-scopes.js';
import { action, all, button, call, drawn, join, sketch, vote } from '../../support/sketch.js';
import { Player } from './player.js';

/** Every order of up to this many answers, cancellations, timers and operator's resolutions. */
const DEPTH = runs(0) > 0 ? 7 : 5;
/** Presses, events, failures, added items and migrations can always happen again, so there are many more orders. */
const SCOPES_DEPTH = runs(0) > 0 ? 5 : 3;

/** One branch can come twice within the bound, which no scenario with a count allows. */
const TWICE = [join('threshold', { count: 2 }), vote({ count: 2 })].map((j) => ({
  name: `a repeating timer before a ${j.join.kind}`,
  workflow: sketch('start>r>j r>m>j j>end', { 'r>m': { timer: { after: 'P1D', every: 'P1D' } }, j }),
}));

const over = (settings, more) => ({ forEach: { in: "['Ann', 'Ben']", join: settings?.join, ...more } });
const pair = (members) => drawn('start1>s1>a>end1 s1>b>end2', { s1: all, ...members });
const closes = { at: `'${CLOSES}'` };
const stoppable = (v, edge) => sketch('start>v>next>end v>held>v', { v, 'v>held': edge });
const alone = (v, more) => sketch('start>v>next>end', { v }, more);

const SCOPES = {
  'a list that waits for all': alone(over()),
  'a vote of a list, one at a time': alone(over(vote({ majority: true }), { oneAtATime: true })),
  'a full count that closes on a date': alone(over(vote({ count: 1, waitForAll: true, timeout: closes }))),
  'a list whose late items run on': stoppable(
    over(join('threshold', { count: 1, whenFired: 'ignore' })),
    button('Stop'),
  ),
  'a list in a list': alone({
    ...drawn('start1>a>end1', { a: over(join('threshold', { count: 1 })) }),
    ...over(join('matching')),
  }),
  'a list of calls': alone(
    { ...call('check'), ...over() },
    { workflows: [sketch('start>a>end', {}, { id: 'check' })] },
  ),
  'a subflow that is stopped and taken up again': stoppable(pair(), button('Stop')),
  'a subflow that ends early': alone(pair({ end1: { config: { terminate: true } } })),
  'errors in a subflow': sketch('start>v>end v>any>end v>locked>end', {
    v: pair({ end1: { config: { error: 'LOCKED' } } }),
    'v>any': { on: { error: '*' } },
    'v>locked': { on: { error: 'LOCKED' } },
  }),
  'a subflow with a date': sketch('start>v>end v>late>end', {
    v: drawn('start1>a>end1', { a: over() }, { deadline: closes.at }),
    'v>late': { isTimeout: true },
  }),
  'a signal from one branch to another': sketch('start>s>v>j>end s>c>tell>j v>held>j', {
    s: all,
    v: pair(),
    tell: action('signal', { inputs: { type: "'off'" } }),
    'v>held': { on: { event: 'off' } },
    j: join('wait_all'),
  }),
  'a button that sends branches to a full count': sketch('start>v>j>end v>ask>j', {
    'v>ask': button('Ask', { keepOpen: true }),
    j: vote({ count: 2, waitForAll: true, timeout: closes }),
  }),
};

/** Both sides of every condition in the scenarios. */
function outputsFor(workflow) {
  const conditions = [...workflow.edges, ...workflow.nodes.map((node) => node.join ?? node.forEach?.join ?? {})].map(
    ({ condition }) => condition ?? '',
  );
  if (conditions.some((condition) => condition.includes('branch.vote'))) return () => [{ vote: 'yes' }, { vote: 'no' }];
  const keys = conditions.flatMap((condition) => /context\.(\w+) == (?:true|false)/.exec(condition)?.[1] ?? []);
  const next = (id) => workflow.edges.filter(({ source }) => source === id);
  const decides = (id) =>
    [...next(id), ...next(id).flatMap(({ target }) => next(target))].some(({ condition }) => condition);
  const sides = [true, false].map((side) => Object.fromEntries(keys.map((key) => [key, side])));
  return (id) => (decides(id) ? sides : [{}]);
}

function countOrders(workflow, context, deepest, migrates = false) {
  const player = new Player(workflow);
  const outputs = outputsFor(workflow);
  const explore = (world, depth) => {
    if (depth === deepest) return 1;
    const moves = Object.values(player.moves(world, outputs)).flat();
    if (migrates && moves.length > 0) moves.push(player.migration(world));
    return moves.reduce((count, move) => count + explore(player.play(world, move), depth + 1), 1);
  };
  return explore(player.start(context), 0);
}

describe(`every order of ${DEPTH} events keeps the invariants`, () => {
  const seen = new Set();
  for (const { name, workflow, context = {}, problems = [] } of [...inferred, ...joins, ...TWICE]) {
    const shape = JSON.stringify([workflow.nodes, workflow.edges, context]);
    if (problems.some((problem) => problem.endsWith(':error')) || seen.has(shape)) continue;
    seen.add(shape);

    it(name, () => expect(countOrders(workflow, context, DEPTH)).to.be.above(1));
  }
});

describe(`every order of ${SCOPES_DEPTH} events keeps the invariants, with migrations among them`, () => {
  for (const [name, workflow] of Object.entries(SCOPES)) {
    it(name, () => expect(countOrders(workflow, {}, SCOPES_DEPTH, true)).to.be.above(SCOPES_DEPTH));
  }
});
