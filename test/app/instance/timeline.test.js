import { expect } from 'chai';
import { intoLanes } from '../../../src/app/instance/lanes.js';
import { expectAccessible } from '../../support/accessible.js';
import { useEngine } from '../../support/engine.js';
import { DAY } from '../../support/time.js';
import { sketch, yesNo } from '../designer/sketch.js';
import { picture } from '../form/fill-in.js';
import { all, press, sees, textOf } from '../screen.js';
import { list, showInstance, withEvidence } from './steps.js';
import { CHAIR, looping, TIMED, VOTE } from './workflows.js';

/** A lane as text: its visits in order, with a fork as `(one | other)`. */
function outline({ items }) {
  const part = (item) => (item.lanes ? `(${item.lanes.map(outline).join(' | ')})` : (item.nodeId ?? item.note));
  return items.map(part).join(' ');
}

describe('the timeline', () => {
  const device = useEngine();
  const historyOf = async (id) => (await device.engine.listHistory(id)).items;

  it('keeps each answer with its author, on its branch', async () => {
    const id = await device.start(VOTE);
    await device.answer(id, 'b', { agree: false }, { name: 'Treasurer' });
    await device.answer(id, 'a', { agree: false }, CHAIR);
    const page = await showInstance(id);
    expect(textOf(await list('Branch 1'))).to.match(/^a Answered by Chair, .* agree No$/);
    expect(textOf(await list('Branch 2'))).to.match(/^b Answered by Treasurer, .* agree No$/);
    expect(textOf(await list('Branch 3'))).to.match(/^c Withdrawn .* “join” was decided without it\.$/);
    await sees('2 steps done, 0 yes, 2 needed. That is not enough.');
    await expectAccessible(page);
  });

  it('shows photos and signatures, and on whose behalf they were given', async () => {
    await showInstance(await withEvidence(device));
    await sees('Answered by Chair on behalf of Inspector');
    await Promise.all([picture('Photo'), picture('Signature')]);
    expect(textOf(await list('Timeline'))).not.to.include('Remark');
  });

  it('says when a timeout that fired late was due', async () => {
    const id = await device.start(TIMED);
    await device.advance(3 * DAY);
    await showInstance(id);
    expect(textOf(await list('Timeline'))).to.match(/a Timed out [^(]+\(due /);
  });

  it('draws one page of a long history, and reaches both its ends', async () => {
    const id = await device.start(looping(10_000));
    await showInstance(id);
    await sees('Lap 10000');
    expect(all('.entry')).to.have.length(100);
    await press('Earlier');
    await sees('Lap 9802');
    await press('First');
    await sees('start Started');
    await press('Latest');
    await device.answer(id, 'a');
    await sees('end Reached');
    expect(all('.entry')).to.have.length(100);
  });

  describe('sorts into branches', () => {
    const waitAll = { join: { kind: 'wait_all' } };
    const nested = sketch(
      ['start > parallel > a > join > end', 'parallel > parallel2 > b > join2 > d > join', 'parallel2 > c > join2'],
      { join: waitAll, join2: waitAll },
    );

    async function play(workflow, answers) {
      const id = await device.start(workflow);
      for (const [nodeId, output] of answers.map((answer) => [answer].flat())) await device.answer(id, nodeId, output);
      return historyOf(id);
    }

    it('a fork inside a fork', async () => {
      const history = await play(nested, ['c', 'a', 'b', 'd']);
      expect(outline(intoLanes(history))).to.equal('start parallel (a | parallel2 (b | c) join2 d) join end');
    });

    it('each round of a loop', async () => {
      const workflow = sketch(
        ['start > parallel > a > join > check > end', 'parallel > b > join', 'check > parallel'],
        {
          join: waitAll,
          check: yesNo('again'),
          'check>end': { condition: 'not context.again' },
          'check>parallel': { isDefault: true },
        },
      );
      const history = await play(workflow, [
        'a',
        'b',
        ['check', { again: true }],
        'b',
        'a',
        ['check', { again: false }],
      ]);
      expect(outline(intoLanes(history))).to.equal('start parallel (a | b) join check parallel (a | b) join check end');
    });

    it('what a timer sent, beside the step that stays open', async () => {
      const workflow = sketch(['start > a > end', 'a > nudge > end2'], { 'a>nudge': { timer: { after: 'P1D' } } });
      const id = await device.start(workflow);
      await device.advance(DAY);
      await device.answer(id, 'a');
      expect(outline(intoLanes(await historyOf(id)))).to.equal('start a (nudge) end');
    });

    it('every entry once, wherever the page begins', async () => {
      const history = await play(nested, ['c', 'a', 'b', 'd']);
      for (const { seq } of history) {
        const page = history.slice(seq);
        expect(outline(intoLanes(page)).match(/\w+/g)).to.have.members(page.map(({ nodeId }) => nodeId));
      }
    });
  });
});
