import { expect } from 'chai';
import { loopStarts, roundsIn } from '../../../src/app/instance/rounds.js';
import { sketch } from '../../support/sketch.js';

function roundsOf(arrows, visited) {
  const history = visited.split(' ').map((nodeId, seq) => ({ nodeId, seq }));
  const rounds = roundsIn(history, loopStarts(sketch(arrows)));
  return history.map(({ nodeId, seq }) => `${nodeId}${rounds.get(seq)}`).join(' ');
}

describe('the round of a visit', () => {
  it('is its loop’s, though the first round passed the step by, and is 1 behind the loop', () => {
    const arrows = 'start>ask>boss>check>pay>end ask>check>ask';
    expect(roundsOf(arrows, 'start ask check ask boss check pay')).to.equal(
      'start1 ask1 check1 ask2 boss2 check2 pay1',
    );
  });

  it('is not raised by the rounds of a loop inside its own', () => {
    const arrows = 'start>ask>fix>test>check>end test>fix check>ask';
    expect(roundsOf(arrows, 'ask fix test fix test check ask')).to.equal('ask1 fix1 test1 fix2 test2 check1 ask2');
  });
});
