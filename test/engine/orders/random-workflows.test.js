import fc from 'fast-check';
import { checkProperty } from '../../support/property.js';
import { scopedWorkflow } from '../../support/random-scopes.js';
import { structuredWorkflow, tangledWorkflow } from '../../support/random-workflow.js';
import { Player } from './player.js';
import { candidates, scriptOf } from './script.js';

/** Plays the script twice, the second time with siblings the other way round, so that ids can be compared. */
function playBothWays(workflow, go, script) {
  const player = new Player(workflow);
  for (const mirrored of [false, true]) {
    let world = player.start({ go });
    for (const choice of script) {
      const possible = candidates(player, world, choice);
      if (possible.length === 0) break;
      const pick = choice.pick % possible.length;
      world = player.play(world, possible.at(mirrored ? -1 - pick : pick));
    }
  }
}

describe('random workflows keep the invariants', () => {
  it('nested, looped and timed, with every kind of join', () => {
    return checkProperty(fc.property(structuredWorkflow, fc.boolean(), scriptOf(), playBothWays), 400);
  });

  it('wired at random, where validation accepts them', () => {
    return checkProperty(fc.property(tangledWorkflow, fc.boolean(), scriptOf(), playBothWays), 200);
  });

  it('with lists, subflows, catch edges, full counts and dates, and moved between versions', () => {
    const script = scriptOf(...Array(4).fill('presses'), 'events', 'failures', 'failures', 'additions', 'migrations');
    return checkProperty(fc.property(scopedWorkflow, fc.boolean(), script, playBothWays), 200);
  });
});
