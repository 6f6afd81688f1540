import { executeServerCommand } from '@web/test-runner-commands';
import { expect } from 'chai';
import { saveProfile } from '../../../src/app/preferences/profiles.js';
import { expectAccessible } from '../../support/accessible.js';
import { useEngine, useOtherDevice } from '../../support/engine.js';
import { waitFor } from '../../support/wait-for.js';
import { sketch } from '../designer/sketch.js';
import { field, input, type } from '../form/fill-in.js';
import { all, control, press, sees, textOf } from '../screen.js';
import { show, workAs } from '../task/tasks.js';
import { carry, conclude, dialog, list, openContext, showInstance, withLateBallot } from './steps.js';
import { ballots, CHAIR, PRICING, REWORK, SHARED_KEYS } from './workflows.js';

describe('an instance’s record', () => {
  const device = useEngine();
  const other = useOtherDevice();
  const timeline = () => list('Timeline');
  const incidentOf = async (id) => (await device.engine.getInstance(id)).state.incidents[0].id;

  describe('of an operator’s change', () => {
    async function stuckAt500() {
      const id = await device.start(PRICING);
      await device.answer(id, 'price', { amount: 500 }, { name: 'Ann' });
      return id;
    }

    for (const [resolution, did] of [
      ['skip', 'corrected'],
      ['retry', 'retried'],
    ]) {
      it(`has the old value, the new one and the author when a step is ${did}`, async () => {
        const id = await stuckAt500();
        const change = { type: 'resolve', incident: await incidentOf(id), resolution, values: { amount: 499 } };
        await device.operate(id, change, CHAIR);
        const page = await showInstance(id);
        await sees('Amount Was: 500 EUR Now: 499 EUR', await timeline());
        expect(textOf(await timeline()))
          .to.include(`“price” was ${did} by Chair.`)
          .and.match(/Answered by Ann, .*? Amount 500 EUR/);
        expect(textOf(page)).not.to.match(/skipped/i);
        await sees('price Amount 499 EUR', await openContext());
        await expectAccessible(page);
      });
    }

    it('is on the corrected answer’s own page, and on the next task’s', async () => {
      const id = await device.start(PRICING);
      const priced = await device.task(id, 'price');
      await device.answer(id, 'price', { amount: 500 }, { name: 'Ann' });
      const change = { type: 'resolve', incident: await incidentOf(id), resolution: 'skip', values: { amount: 499 } };
      await device.operate(id, change, CHAIR);
      for (const task of [priced, await device.task(id, 'clerk')]) {
        const page = await show(task);
        await sees('Corrected by Chair', page);
        await sees('Amount Was: 500 EUR Now: 499 EUR', page);
      }
    });

    it('shows the engine’s refusal at the field, and changes nothing', async () => {
      const id = await stuckAt500();
      await showInstance(id);
      await press('Retry');
      await type('Amount', '0');
      await press('Retry', await dialog());
      await waitFor(async () => (await input('Amount')).ariaInvalid === 'true');
      expect((await device.engine.getInstance(id)).state.context.amount).to.equal(500);
      await type('Amount', '501');
      await conclude('Retry');
      await control('boss');
    });

    it('corrects the branch on which a join failed, and says whose answer that is', async () => {
      const quote = { config: { outputs: [{ name: 'price', label: 'Price' }] } };
      const join = {
        join: {
          kind: 'quorum',
          count: 2,
          condition: 'branch.price < 100',
          resultKey: 'cheap',
          collect: [{ contextKey: 'prices', expression: 'branch.price' }],
        },
      };
      const lines = ['start > parallel > a > join > pick > end', 'parallel > b > join'];
      const id = await device.start(sketch(lines, { a: quote, b: quote, join }));
      await device.answer(id, 'a', { price: 'about 90' }, { name: 'Ann' });
      await device.answer(id, 'b', { price: '80' }, { name: 'Bob' });
      await showInstance(id);
      await press('Retry');
      expect(textOf(await field('Price'))).to.include('The answer of Ann to “a”.');
      expect(all('input', await dialog()).map(({ value }) => value)).to.deep.equal(['about 90']);
      await type('Price', '90');
      await conclude('Retry');
      await sees('a Price Was: about 90 Now: 90');
      await sees('2 yes, 2 needed. That is enough.');
      await sees('a Price 90 b Price 80', await openContext());
    });
  });

  it('says that two names are one person’s after a rename', async () => {
    await workAs('Guest');
    const id = await device.start(PRICING, {}, { name: 'Guest' });
    await saveProfile({ id: 'Guest', name: 'Ann', groups: [] });
    await showInstance(id);
    await sees('On this device, Guest is now called Ann.');
  });

  it('has a line for each failed attempt, and for one that was brought forward', async () => {
    const origin = await executeServerCommand('http-target-start', [{ status: 503 }, { status: 502 }, {}]);
    await device.engine.allowOrigin(origin);
    const config = { actionType: 'http', inputs: { url: `'${origin}'` }, retry: { maxAttempts: 3, delay: 'PT1H' } };
    await showInstance(await device.start(sketch('start > action > end', { action: { config } })));
    for (const next of [2, 3]) {
      await sees(`Attempt ${next} follows`);
      await press('Retry now');
    }
    await sees('end Reached');
    expect(textOf(await timeline())).to.match(
      /Attempt 1 .*503.* ahead of its time .*Attempt 2 .*502.* ahead of its time /,
    );
  });

  it('has an event that no step was waiting for, with its data', async () => {
    const event = { config: { eventType: 'paid', lookback: 'P1D' } };
    const id = await device.start(sketch('start > a > event > end', { event }));
    await device.operate(id, { type: 'event', event: { type: 'paid', sum: 12 } }, CHAIR);
    await showInstance(id);
    await sees('sum 12', await timeline());
    expect(textOf(await timeline())).to.match(/no step/i);
  });

  it('keeps each answer under its own question where two steps share a key, in a Context that begins folded', async () => {
    const id = await device.start(SHARED_KEYS);
    await device.answer(id, 'gas', { ok: false, value: 2.5 });
    await device.answer(id, 'sign', { ok: true, value: 40 });
    await showInstance(id);
    expect((await control('All answers so far')).parentElement.open).to.equal(false);
    await sees('gas Leak found? No Pressure 2.5 bar sign Safe to use? Yes Cost 40 EUR', await openContext());
  });

  it('says which round an answer is of, and which answers a new round cleared', async () => {
    const id = await device.start(REWORK);
    await device.answer(id, 'request', { amount: 5000 });
    await device.answer(id, 'director', { approved: false });
    await device.answer(id, 'request', { amount: 800 });
    await showInstance(id);
    await sees('no longer count', await timeline());
    expect(textOf(await timeline())).to.match(/request Round 2 .* no longer count\..* director Approved\? No/);
    const context = await openContext();
    await sees('request Round 2 Amount 800 EUR', context);
    expect(textOf(context)).not.to.include('Approved');
  });

  describe('of answers that were not counted', () => {
    it('has a ballot that came from another device after the vote was decided', async () => {
      const page = await showInstance(await withLateBallot(device, other));
      expect(textOf(await list('Branch 3'))).to.match(/^c Cast, not counted Given by Carl, .* Vote Against$/);
      expect(textOf(await timeline())).not.to.match(/withdrawn/i);
      await expectAccessible(page);
    });

    it('has a ballot that was left open, and cast after the vote was decided', async () => {
      const id = await device.start(ballots({ whenFired: 'ignore' }));
      for (const seat of ['a', 'b', 'c']) await device.answer(id, seat, { vote: 'y' });
      await showInstance(id);
      expect(textOf(await list('Branch 3'))).to.match(/^c Cast, not counted .* Vote In favour/);
      expect(textOf(await list('Branch 2'))).not.to.include('not counted');
    });

    it('has a second answer to one task, and one to a task that never opened', async () => {
      const id = await device.start(PRICING);
      await carry(id, device, other);
      await other.answer(id, 'price', { amount: 900 }, { name: 'Bob' });
      await other.answer(id, 'boss', {}, { name: 'Bob' });
      await device.answer(id, 'price', { amount: 100 }, { name: 'Ann' });
      await carry(id, other, device);
      await showInstance(id);
      expect(textOf(await timeline())).to.match(
        /Amount 100 EUR price Answered, not counted Given by Bob.* Amount 900 EUR .* boss Answered, not counted/,
      );
    });
  });

  for (const [good, tone] of [
    [true, 'success'],
    [false, 'warning'],
    [undefined, 'neutral'],
  ]) {
    it(`is ${tone} in tone at an end whose “good” is ${good}`, async () => {
      await showInstance(await device.start(sketch('start > end', { end: { name: 'Decided', config: { good } } })));
      await sees('Decided Reached');
      const marks = [all('.marks .badge')[0], all('.banner')[0], all('.dot').at(-1)];
      expect(marks.map((mark) => mark.classList.contains(tone))).to.deep.equal([true, true, true]);
    });
  }
});
