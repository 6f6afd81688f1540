import { expect } from 'chai';
import inferred from '../../scenarios/inferred.json' with { type: 'json' };
import joins from '../../scenarios/joins.json' with { type: 'json' };
import { runs } from '../../support/property.js';
import { join, sketch, vote } from '../../support/sketch.js';
import { Player } from './player.js';

/** Every order of up to this many answers, cancellations, timers and operator's resolutions. */
const DEPTH = runs(0) > 0 ? 7 : 5;

/** One branch can come twice within the bound, which no scenario with a count allows. */
const TWICE = [join('threshold', { count: 2 }), vote({ count: 2 })].map((j) => ({
  name: `a repeating timer before a ${j.join.kind}`,
  workflow: sketch('start>r>j r>m>j j>end', { 'r>m': { timer: { after: 'P1D', every: 'P1D' } }, j }),
}));

/** Both sides of every condition in the scenarios. */
function outputsFor(workflow) {
  const conditions = [...workflow.edges, ...workflow.nodes.map(({ join }) => join ?? {})].map(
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

describe(`every order of ${DEPTH} events keeps the invariants`, () => {
  const seen = new Set();
  for (const { name, workflow, context = {}, problems = [] } of [...inferred, ...joins, ...TWICE]) {
    const shape = JSON.stringify([workflow.nodes, workflow.edges, context]);
    if (problems.some((problem) => problem.endsWith(':error')) || seen.has(shape)) continue;
    seen.add(shape);

    it(name, () => {
      const player = new Player(workflow);
      const outputs = outputsFor(workflow);
      const explore = (world, depth) => {
        const moves = depth < DEPTH ? Object.values(player.moves(world, outputs)).flat() : [];
        return moves.reduce((count, move) => count + explore(player.play(world, move), depth + 1), 1);
      };
      expect(explore(player.start(context), 0)).to.be.above(1);
    });
  }
});
