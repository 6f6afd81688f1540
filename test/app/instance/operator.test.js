import { executeServerCommand, sendKeys } from '@web/test-runner-commands';
import { expect } from 'chai';
import { expectAccessible } from '../../support/accessible.js';
import { useEngine } from '../../support/engine.js';
import { waitFor } from '../../support/wait-for.js';
import { sketch } from '../designer/sketch.js';
import { attach, input, photo, picture, type } from '../form/fill-in.js';
import { all, control, focused, press, sees, seesNo, textOf } from '../screen.js';
import { conclude, dialog, list, pickFrom, showInstance } from './steps.js';
import { DOUBLING, INFERRED, VOTE, WAIT_ALL } from './workflows.js';

describe('an operator', () => {
  const device = useEngine();
  const stateOf = async (id) => (await device.engine.getInstance(id)).state;
  const waysOut = async () => all('button', await list('Needs a decision')).map((button) => textOf(button));

  describe('at a step’s incident', () => {
    it('retries with the values that were edited, and no others', async () => {
      const id = await device.start(DOUBLING, { amount: 'many', note: '  as typed ', list: [1], blank: '' });
      const page = await showInstance(id);
      await sees('“action” could not work out its input “twice”', await list('Needs a decision'));
      expect(await waysOut()).to.deep.equal(['Retry', 'Skip', 'Cancel the branch']);
      await expectAccessible(page);

      await press('Retry');
      await type('Amount', '21');
      await type('Other values', '{"__proto__": 1}');
      await expectAccessible(await dialog());
      await conclude('Retry');
      await sees('Completed');
      await sees('Amount Was: many Now: 21');
      expect((await stateOf(id)).context).to.deep.equal(
        JSON.parse('{"amount": "21", "note": "  as typed ", "list": [1], "blank": "", "__proto__": 1, "twice": 42}'),
      );
    });

    it('gives a value that the step reads and nothing wrote', async () => {
      const workflow = sketch(['start > choice > end', 'choice > a > end'], {
        'choice>end': { condition: 'context.size == 5' },
        'choice>a': { condition: 'context.size == 6' },
      });
      const id = await device.start(workflow);
      await showInstance(id);
      await press('Retry');
      await type('size', '5');
      await conclude('Retry');
      expect(await stateOf(id)).to.deep.include({ status: 'completed', context: { size: 5 } });
    });

    it('skips it with outputs that meet their fields', async () => {
      const id = await device.start(DOUBLING, { amount: 'many' });
      await showInstance(id);
      await press('Skip');
      await press('Skip the step');
      await waitFor(async () => (await input('Twice')).ariaInvalid === 'true');
      await type('Twice', '8');
      await conclude('Skip the step');
      await sees('action Skipped');
      expect((await stateOf(id)).context.twice).to.equal(8);
    });

    for (const [way, action] of [
      ['Retry', 'Retry'],
      ['Correct', 'Correct the step'],
    ]) {
      it(`sees the branch’s own answer under ${way}, though a sibling wrote the same key since`, async () => {
        const outputs = [
          { name: 'grade', label: 'Grade', type: 'number' },
          { name: 'why', type: 'string' },
        ];
        const workflow = sketch(['start > parallel > a > end', 'parallel > b > end'], {
          a: { config: { outputs } },
          b: { config: { outputs } },
          'a>end': { condition: 'branch.grade == 2' },
        });
        const id = await device.start(workflow);
        await device.answer(id, 'a', { grade: 1, why: 'Rust' });
        await device.answer(id, 'b', { grade: 2, why: 'Rust' });
        await showInstance(id);
        await press(way);
        expect((await input('Grade')).value).to.equal('1');
        await type('Grade', '2');
        await conclude(action);
        expect(await stateOf(id)).to.deep.include({ status: 'completed', context: { grade: 2, why: 'Rust' } });
        await sees('Grade Was: 1 Now: 2');
      });
    }

    it('keeps a photo that a skip gave', async () => {
      const outputs = [{ name: 'proof', label: 'Proof', type: 'object', widget: 'photo' }];
      const workflow = sketch('start > a > end', { a: { config: { inputs: { Bad: "'x' * 2" }, outputs } } });
      await showInstance(await device.start(workflow));
      await press('Skip');
      await attach('Proof', await photo());
      await conclude('Skip the step');
      await sees('“a” is skipped.');
      await picture('Proof');
      expect((await device.engine.describeStorage()).attachments).to.equal(1);
    });

    it('keeps what was typed when another tab resolved it first', async () => {
      const id = await device.start(DOUBLING, { amount: 'many' });
      await showInstance(id);
      await press('Retry');
      await type('Amount', '21');
      await device.operate(id, { type: 'resolve', incident: (await stateOf(id)).incidents[0].id, resolution: 'retry' });
      await sees('is not open any more', await dialog());
      expect((await input('Amount')).value).to.equal('21');
      await conclude('Close');
    });

    it('is told that cancelling the only branch cancels the instance', async () => {
      await showInstance(await device.start(DOUBLING, { amount: 'many' }));
      await press('Cancel the branch');
      await sees('This cancels the whole instance, because no other branch is left.', await dialog());
      await conclude('Cancel the instance');
      await sees('It was cancelled on');
    });
  });

  describe('at a join', () => {
    it('fires it past a cancelled branch, by keyboard, and keeps their place', async () => {
      const id = await device.start(WAIT_ALL);
      await device.answer(id, 'a');
      const page = await showInstance(id);
      await pickFrom('Actions for b', 'Cancel the branch');
      await sees('“join” will then need a decision.', await dialog());
      await conclude('Cancel the branch');
      await sees('join 1 done “join” waits for every path', await list('Needs a decision'));
      expect(await waysOut()).to.deep.equal(['Fire the join', 'Cancel the instance']);

      (await control('Fire the join')).focus();
      await sendKeys({ press: 'Enter' });
      await conclude('Fire the join');
      await control('after');
      await sees('An operator let it go on: 1 step done.');
      await waitFor(() => page.shadowRoot.contains(focused()), 'focus on the page');
    });

    it('is told what an early firing withdraws, and can go back', async () => {
      const id = await device.start(VOTE);
      await device.answer(id, 'a', { agree: true });
      await showInstance(id);
      await pickFrom('Actions for join', 'Fire the join');
      await sees('1 yes, 2 needed. That counts as not reached. “b” and “c” will be withdrawn.', await dialog());
      await conclude('Go back');
      expect((await stateOf(id)).activeBranches).to.have.length(2);

      await pickFrom('Actions for join', 'Fire the join');
      await conclude('Fire the join');
      await sees('That is not enough.');
    });

    it('is told that an inferred join takes the instance with its branch', async () => {
      const id = await device.start(INFERRED);
      await showInstance(id);
      await pickFrom('Actions for a', 'Cancel the branch');
      await sees('This cancels the whole instance, because a join cannot go on without this branch.', await dialog());
      await conclude('Cancel the instance');
      await sees('It was cancelled on');
    });
  });

  it('records the result of an action that is pending', async () => {
    const config = { actionType: 'weigh', outputs: [{ name: 'kg', label: 'Weight', type: 'number' }] };
    const id = await device.start(sketch('start > action > end', { action: { config } }));
    const { visit } = await device.task(id, 'action');
    await device.operate(id, { type: 'complete', visit, result: { status: 'pending' } });
    await showInstance(id);
    await press('Record the result');
    await type('Weight', '12');
    await conclude('Record');
    expect(await stateOf(id)).to.deep.include({ status: 'completed', context: { kg: 12 } });
  });

  it('cancels the instance', async () => {
    await showInstance(await device.start(VOTE));
    await pickFrom('More actions', 'Cancel the instance');
    await sees('3 open tasks are withdrawn', await dialog());
    await conclude('Cancel the instance');
    await sees('It was cancelled on');
    await seesNo('Open tasks');
  });

  describe('delivering an event', () => {
    const config = {
      eventType: 'paid',
      correlationKey: { subscriptionKey: 'context.order', eventKey: 'event.data.order' },
      outputs: [{ contextKey: 'sum', expression: 'event.sum' }],
    };

    it('finds its type and correlation key filled in', async () => {
      const id = await device.start(sketch('start > event > end', { event: { config } }), { order: 'A7' });
      await showInstance(id);
      await sees('Waits for the event paid.');
      await press('Deliver an event');
      const data = JSON.parse((await input('Event data')).value);
      expect(data).to.deep.equal({ data: { order: 'A7' } });
      await type('Event data', JSON.stringify({ ...data, sum: 12 }));
      await conclude('Deliver');
      await sees('The event is delivered.');
      expect(await stateOf(id)).to.deep.include({ status: 'completed', context: { order: 'A7', sum: 12 } });
    });

    it('is told when no step took it', async () => {
      const workflow = sketch('start > a > event > end', { event: { config: { eventType: 'paid', lookback: 'P1D' } } });
      const id = await device.start(workflow);
      await showInstance(id);
      await pickFrom('More actions', 'Deliver an event');
      await conclude('Deliver');
      await sees('No step took the event.');
      await device.answer(id, 'a');
      await sees('Completed');
    });
  });

  it('allows the origin that an action waits for, and brings its retry forward', async () => {
    const origin = await executeServerCommand('http-target-start', [{ status: 503 }, {}]);
    const config = { actionType: 'http', inputs: { url: `'${origin}/in'` }, retry: { maxAttempts: 2, delay: 'PT1H' } };
    await showInstance(await device.start(sketch('start > action > end', { action: { config } })));
    await sees(`Nothing goes to ${origin} until you allow it.`);
    await press(`Review ${origin}`);
    await conclude('Allow');
    await sees('Attempt 2 follows');
    await press('Retry now');
    await sees('Completed');
    expect(await executeServerCommand('http-target-requests', origin)).to.have.length(2);
  });
});
