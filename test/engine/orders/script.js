// A random script: which kind of thing happens next, and to which of the candidates.
import fc from 'fast-check';
import { ANSWER } from '../../support/random-workflow.js';

const PLAIN = [...Array(8).fill('answers'), 'timers', 'timers', 'resolutions', 'cancellations'];

export function scriptOf(...moreKinds) {
  const choice = fc.record({ kind: fc.constantFrom(...PLAIN, ...moreKinds), pick: fc.nat(1000), output: ANSWER });
  return fc.array(choice, { minLength: 10, maxLength: 40, size: 'max' });
}

/** The moves of the wanted kind or, if there are none, of one that takes the instance further. */
export function candidates(player, world, { kind, output }) {
  const moves = player.moves(world, () => [output]);
  if (kind === 'migrations' && moves.answers && world.state.status === 'waiting') return [player.migration(world)];
  return [moves[kind], moves.answers, moves.resolutions, moves.timers].find((list) => list?.length > 0) ?? [];
}
