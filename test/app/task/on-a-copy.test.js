import { expect } from 'chai';
import { paths } from '../../../src/app/paths.js';
import { useEngine, useOtherDevice } from '../../support/engine.js';
import { waitFor } from '../../support/wait-for.js';
import { carry, withLateBallot } from '../instance/steps.js';
import { all, press, sees, textOf } from '../screen.js';
import { openApp } from '../whole-app.js';
import { inTurn, taskNode } from './tasks.js';

describe('an answer that is given on a copy', () => {
  const device = useEngine();
  const other = useOtherDevice();

  it('leads to the inbox, where it can be sent, and not into an unrelated task', async () => {
    const id = await other.start(inTurn(taskNode('Vote')));
    await carry(id, other, device);
    await device.start({ ...inTurn(taskNode('Unrelated')), id: 'unrelated' });
    await openApp(paths.task(id, (await device.task(id, 'Vote')).visit));
    await press('Complete');
    await sees('1 answer to send');
  });

  it('is not called withdrawn when it came too late', async () => {
    await withLateBallot(device, other);
    await openApp(paths.inbox({ view: 'done' }));
    const row = await waitFor(() => all('li').find((item) => textOf(item).includes('Answered, not counted')));
    row.querySelector('a').click();
    await sees('This task closed before its answer came');
    expect(textOf()).not.to.include('Withdrawn');
  });
});
