import fc from 'fast-check';
import { checkProperty } from '../../support/property.js';
import { ANSWER, structuredWorkflow, tangledWorkflow } from '../../support/random-workflow.js';
import { Player } from './player.js';

const choice = fc.record({
  kind: fc.constantFrom(...Array(8).fill('answers'), 'timers', 'timers', 'resolutions', 'cancellations'),
  pick: fc.nat(1000),
  output: ANSWER,
});
const choices = fc.array(choice, { minLength: 10, maxLength: 40, size: 'max' });

/** Plays the choices twice, the second time with siblings the other way round, so that ids can be compared. */
function playBothWays(workflow, go, script) {
  const player = new Player(workflow);
  for (const mirrored of [false, true]) {
    let world = player.start({ go });
    for (const { kind, pick, output } of script) {
      const moves = player.moves(world, () => [output]);
      const possible = [moves[kind], moves.answers, moves.resolutions, moves.timers].find(({ length }) => length > 0);
      if (!possible) break;
      world = player.play(world, possible.at(mirrored ? -1 - (pick % possible.length) : pick % possible.length));
    }
  }
}

describe('random workflows keep the invariants', () => {
  it('nested, looped and timed, with every kind of join', () => {
    return checkProperty(fc.property(structuredWorkflow, fc.boolean(), choices, playBothWays), 400);
  });

  it('wired at random, where validation accepts them', () => {
    return checkProperty(fc.property(tangledWorkflow, fc.boolean(), choices, playBothWays), 200);
  });
});
