// Moves an instance, at a random moment, between two versions that really differ. The oracle knows one version only,
// so this checks what holds of any instance: nothing open is lost, and what is left can be stored and carried on.
import { expect } from 'chai';
import fc from 'fast-check';
import { applyHistory } from '../../../src/engine/history.js';
import { planMove } from '../../../src/engine/move/plan.js';
import { describeJoins } from '../../../src/engine/queries.js';
import { step } from '../../../src/engine/step.js';
import { word } from '../../../src/messages/word.js';
import { findMisfit } from '../../../src/snapshot/fit.js';
import { compileWorkflow } from '../../../src/workflow/compile.js';
import { copyJson, deepFreeze } from '../../../src/workflow/json.js';
import { checkProperty } from '../../support/property.js';
import { twoVersions } from '../../support/random-scopes.js';
import { all, button, join, sketch } from '../../support/sketch.js';
import { checkVisible } from './invariants.js';
import { must } from './must.js';
import { Player } from './player.js';
import { candidates, scriptOf } from './script.js';

function advance(world, { at = world.now, label = '', ...instruction }, next = world.graph) {
  const played = [...world.played, instruction.type + label];
  const options = { maxTransitions: 500, move: { next, history: world.history } };
  const result = step(
    world.graph,
    deepFreeze(copyJson(world.state)),
    { ...instruction, id: `${played.length}`, at },
    options,
  );
  if (result.refusal) return result;
  const history = [...world.history];
  applyHistory(history, result.history);
  return { graph: next, state: result.state, history, now: at, played };
}

function checkSound(world) {
  const { graph, state, history } = world;
  checkVisible(world);
  const misfit = findMisfit(graph, state, history);
  must(!misfit, misfit && word(misfit));
  for (const { nodeId, onTheirWay, incident } of describeJoins(graph, state)) {
    must(onTheirWay > 0 || (incident && incident.code !== 'JOIN_TIMED_OUT'), `${nodeId} waits for nothing`);
  }
}

function migrate(world, next) {
  const { graph, state } = world;
  const moved = advance(world, { type: 'migrate', from: graph.hash, to: next.hash, nodeMap: {} }, next);
  const { obstacles } = planMove(graph, state, next);
  must(Boolean(moved.refusal) === obstacles.length > 0, 'the plan and the move disagree');
  if (moved.refusal) return world;
  for (const { seq, id, nodeId } of state.activeBranches) {
    // Under the new version, a join may have its number already.
    const isKept = moved.state.activeBranches.some((token) => token.id === id) || moved.history[seq].outcome;
    must(isKept, `the move lost the visit to ${nodeId}`);
  }
  return moved;
}

describe('a move between two versions that differ', () => {
  it('is refused if an open step would begin, or cease, to send branches to a join', () => {
    const members = { s: all, j: join('matching'), 'a>ask': button('Ask', { keepOpen: true }) };
    const versions = ['', 'a>ask>j'].map((more) => new Player(sketch(`start>s>a>j>end s>b>j ${more}`, members)));
    for (const [from, to] of [versions, versions.toReversed()]) {
      const { obstacles } = planMove(from.graph, from.start({}).state, to.graph);
      expect(obstacles.map(({ nodeId }) => nodeId)).to.deep.equal(['a']);
    }
  });

  it('is refused as the plan says, or leaves an instance that can be stored and carried on', () => {
    const script = scriptOf('presses', 'events', 'failures', 'additions', 'migrations', 'migrations', 'migrations');
    const property = fc.property(twoVersions, fc.boolean(), script, (versions, isBack, choices) => {
      const [first, second] = isBack ? versions.toReversed() : versions;
      const player = new Player(first);
      const other = compileWorkflow(second).graph;
      let world = player.start({ go: true });
      for (const choice of choices) {
        const possible = candidates(player, world, choice);
        const move = possible[choice.pick % possible.length];
        if (!move) break;
        const before = world;
        try {
          world =
            move.type === 'migrate'
              ? migrate(world, world.graph === other ? player.graph : other)
              : advance(world, move);
          must(!world.refusal, world.refusal && word(world.refusal.message));
          checkSound(world);
        } catch (cause) {
          throw new Error(`${cause.message}, after: ${[...before.played, move.type + (move.label ?? '')].join(', ')}`, {
            cause,
          });
        }
      }
    });
    return checkProperty(property, 100);
  });
});
