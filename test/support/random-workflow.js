// Random workflows for property tests. Every task may be answered with `ANSWER`: edges read `go` and
// `again` from the token's own way, and quorums read `vote`.
import fc from 'fast-check';
import { validateWorkflow } from '../../src/workflow/validate.js';

export const ANSWER = fc.record({
  go: fc.boolean(),
  again: fc.boolean(),
  vote: fc.constantFrom('yes', 'yes', 'no', null),
});

export const OUTPUTS = [{ name: 'go', type: 'boolean' }, { name: 'again', type: 'boolean' }, { name: 'vote' }];

const days = fc.integer({ min: 1, max: 4 }).map((count) => `P${count}D`);
export const sometimes = (arbitrary, oneIn = 3) =>
  fc.oneof({ arbitrary: fc.constant(undefined), weight: oneIn - 1 }, { arbitrary, weight: 1 });

const timer = fc
  .record({ after: days, every: sometimes(days), times: fc.integer({ min: 1, max: 3 }) })
  .map(({ after, every, times }) => (every ? { after, every, times } : { after }));

/** A join's settings, given how many branches can come and whether that number is known. */
export const join = fc
  .record({
    kind: fc.constantFrom('wait_all', 'matching', 'threshold', 'quorum', 'quorum'),
    count: fc.nat(5),
    share: fc.constantFrom({ majority: true }, { percent: 50 }, { percent: 100 }, undefined, undefined),
    whenFired: fc.constantFrom(undefined, 'cancel_heading', 'cancel_split', 'ignore'),
    timeout: sometimes(
      fc.record({
        after: fc.constantFrom('P2D', 'P5D'),
        remindAfter: fc.constantFrom([], ['P1D']),
        action: fc.constantFrom('fire', 'fire', 'incident'),
      }),
    ),
  })
  .map(({ kind, count, share, whenFired, timeout }) =>
    Object.assign(
      (branches, known) => ({
        kind,
        whenFired,
        timeout,
        collect: [{ contextKey: 'votes', expression: 'branch.vote' }],
        ...(kind === 'threshold' && { count: 1 + (count % branches) }),
        ...(kind === 'quorum' && { condition: "branch.vote == 'yes'", resultKey: 'result' }),
        ...(kind === 'quorum' && ((known && share) || { count: 1 + (count % branches) })),
      }),
      { toString: () => JSON.stringify({ kind, count, share, whenFired, timeout }) },
    ),
  );

const { block } = fc.letrec((tie) => {
  const shaped = (shape, members) => fc.record({ shape: fc.constant(shape), ...members });
  const branch = fc.record({
    body: tie('block'),
    when: fc.constantFrom(undefined, undefined, undefined, 'context.go == true'),
    twist: fc.constantFrom(...Array(6), 'splits again', 'side work', 'may leave', 'may restart', 'timer', 'direct'),
    timer,
  });
  const branches = (minLength) => fc.array(branch, { minLength, maxLength: 3 });
  return {
    block: fc.oneof(
      { maxDepth: 3, depthSize: 'medium', withCrossShrink: true },
      { weight: 4, arbitrary: shaped('task', {}) },
      {
        weight: 1,
        arbitrary: fc.oneof(shaped('wait', { duration: days }), shaped('set', {}), shaped('timeout', { after: days })),
      },
      { weight: 1, arbitrary: shaped('sequence', { first: tie('block'), second: tie('block') }) },
      { weight: 1, arbitrary: shaped('choice', { first: tie('block'), second: tie('block') }) },
      { weight: 1, arbitrary: shaped('loop', { body: tie('block') }) },
      { weight: 1, arbitrary: shaped('timed', { timer, alert: tie('block'), join: sometimes(join, 2) }) },
      { weight: 1, arbitrary: shaped('inferred', { count: fc.integer({ min: 2, max: 3 }) }) },
      {
        weight: 1,
        arbitrary: shaped('stages', { inner: join, outer: join, branches: branches(2), body: tie('block') }),
      },
      { weight: 4, arbitrary: shaped('parallel', { join, branches: branches(2), atTask: fc.boolean() }) },
    ),
  };
});

/** Lays a tree of blocks out as nodes and edges. Each block has one way in and one way out. */
function build(tree, onError) {
  const nodes = [];
  const edges = [];
  const node = (type, more) =>
    nodes[nodes.push({ id: `n${nodes.length}`, name: `Step ${nodes.length}`, type, ...more }) - 1].id;
  const edge = (source, target, more) =>
    edges.push({ id: `e${edges.length}`, source, target, priority: edges.length, ...more });
  const task = (more) => node('human-task', { ...more, config: { outputs: OUTPUTS, ...more?.config } });
  const merge = () => node('gateway', { join: { kind: 'immediate' }, split: 'first' });
  const either = (source, condition, then, otherwise) => {
    edge(source, then, { condition });
    edge(source, otherwise, { isDefault: true });
  };
  const after = (source, inner, more) => {
    const [entry, exit] = lay(inner);
    edge(source, entry, more);
    return exit;
  };

  /** Lays the branches from the split, and gives the edges that are to go into their join. */
  const spread = (split, branches, restart) => {
    const exits = [];
    let known = true;
    for (const { body, when, twist, timer: alert } of branches) {
      if (twist === 'direct') {
        exits.push([split, { condition: when }]);
        continue;
      }
      const exit = after(split, body, { condition: when });
      const last = twist ? task({ split: twist === 'splits again' || twist === 'side work' ? 'all' : 'first' }) : exit;
      if (twist) edge(exit, last);
      if (twist === 'may leave') edge(last, node('end'), { isDefault: true });
      if (twist === 'may restart') edge(last, restart ?? node('end'), { isDefault: true });
      if (twist === 'side work') edge(after(last, { shape: 'task' }), node('end'));
      if (twist === 'splits again' || twist === 'timer') {
        exits.push([after(last, { shape: 'task' }, twist === 'timer' ? { timer: alert } : {})]);
        known = false;
      }
      exits.push([last, twist?.startsWith('may') ? { condition: 'branch.go == true' } : {}]);
    }
    return { exits, known };
  };
  const close = (settings, { exits, known }) => {
    const target = node('gateway', { join: settings(exits.length, known) });
    for (const [source, more] of exits) edge(source, target, more);
    return target;
  };

  function lay(it) {
    const single = (id) => [id, id];
    switch (it.shape) {
      case 'task':
        return single(task());
      case 'wait':
        return single(node('wait', { config: { duration: it.duration } }));
      case 'set':
        return single(node('action', { config: { actionType: 'set', inputs: { sets: 'context.sets + 1' } } }));
      case 'timeout': {
        const [step, exit] = [task({ config: { timeout: it.after } }), merge()];
        edge(step, exit);
        edge(after(step, { shape: 'task' }, { isTimeout: true }), exit);
        return [step, exit];
      }
      case 'sequence': {
        const [entry, middle] = lay(it.first);
        return [entry, after(middle, it.second)];
      }
      case 'choice': {
        const [entry, exit] = [task(), merge()];
        edge(after(entry, it.first, { condition: 'branch.go == true' }), exit);
        edge(after(entry, it.second, { isDefault: true }), exit);
        return [entry, exit];
      }
      case 'loop': {
        const [entry, check, exit] = [merge(), task(), merge()];
        edge(after(entry, it.body), check);
        either(check, 'branch.again == true', entry, exit);
        return [entry, exit];
      }
      case 'timed': {
        const step = task();
        const alerted = after(step, it.alert, { timer: it.timer });
        if (it.join) return [step, close(it.join, { exits: [[step], [alerted]], known: false })];
        edge(alerted, node('end'));
        return [step, after(step, { shape: 'task' })];
      }
      case 'inferred': {
        const [fork, target] = [task(), task()];
        for (let i = 0; i < it.count; i++) edge(after(fork, { shape: 'task' }), target);
        return [fork, target];
      }
      case 'stages': {
        const split = node('gateway', { split: 'all' });
        const first = close(it.inner, spread(split, it.branches));
        return [split, close(it.outer, { exits: [[first], [after(split, it.body)]], known: true })];
      }
      default: {
        const split = it.atTask ? task({ split: 'all' }) : node('gateway', { split: 'all' });
        return [split, close(it.join, spread(split, it.branches, split))];
      }
    }
  }

  edge(after(node('start'), tree), node('end'));
  return JSON.parse(JSON.stringify({ id: 'random', name: 'Random', defaults: { onError }, nodes, edges }));
}

/** Nested, looped and timed, with every kind of join. Valid by construction. */
export const structuredWorkflow = fc
  .tuple(
    block.filter(({ shape }) => !['task', 'wait', 'set'].includes(shape)),
    fc.constantFrom('fail', 'incident'),
  )
  .map(([tree, onError]) => build(tree, onError));

/** Tasks wired at random, mostly forwards, with random splits, joins and timers. Few are valid. */
export const tangle = fc
  .array(
    fc.record({
      split: fc.constantFrom('all', 'all', 'first', undefined),
      join: fc.oneof(
        join,
        fc.constant(() => ({ kind: 'immediate' })),
        fc.constant(undefined),
      ),
      edges: fc.array(
        fc.record({
          reach: fc.constantFrom(1, 1, 1, 2, 2, 2, 3, 3, 4, 5, 0, -1, -2, -3),
          guarded: fc.boolean(),
          timer: sometimes(timer, 10),
        }),
        { minLength: 1, maxLength: 3 },
      ),
    }),
    { minLength: 3, maxLength: 8 },
  )
  .map((steps) => {
    const idOf = (index) => (index >= steps.length ? 'end' : `n${Math.max(0, index)}`);
    const edges = [{ source: 'start', target: 'n0' }];
    for (const [index, step] of steps.entries()) {
      for (const [i, { reach, guarded, timer: alert }] of step.edges.entries()) {
        const condition =
          step.split && (guarded || reach <= 0) ? `branch.${i % 2 ? 'go' : 'again'} == true` : undefined;
        const more = i === 0 ? { isDefault: step.split === 'first' } : alert ? { timer: alert } : { condition };
        edges.push({ source: idOf(index), target: idOf(index + (i === 0 ? Math.max(1, reach - 2) : reach)), ...more });
      }
    }
    const nodes = steps.map(({ split, join: settings }, index) => {
      const incoming = edges.filter(({ target }) => target === idOf(index)).length;
      return {
        id: idOf(index),
        type: 'human-task',
        config: { outputs: OUTPUTS },
        split,
        join: incoming > 1 ? settings?.(incoming, true) : undefined,
      };
    });
    return JSON.parse(
      JSON.stringify({
        id: 'tangle',
        name: 'Tangle',
        nodes: [{ id: 'start', type: 'start' }, ...nodes, { id: 'end', type: 'end' }],
        edges: edges.map((edge, i) => ({ id: `e${i}`, priority: i, ...edge })),
      }),
    );
  });

const isValid = (workflow) => validateWorkflow(workflow).every(({ severity }) => severity !== 'error');

/** The tangles that validation accepts and that have a waiting join: shapes that nobody thought of. */
export const tangledWorkflow = tangle.filter(
  (workflow) =>
    workflow.nodes.some(({ join: settings }) => settings && settings.kind !== 'immediate') && isValid(workflow),
);

/** One structured workflow for a seed, for simulations that bring their own randomness. */
export const randomWorkflow = (seed) => fc.sample(structuredWorkflow, { seed, numRuns: 1, unbiased: true })[0];
