import { expect } from 'chai';
import { showMoveDialog } from '../../../src/app/migration/move-dialog.js';
import { stockApp } from '../../../src/app/stock-app.js';
import { expectAccessible } from '../../support/accessible.js';
import { useEngine } from '../../support/engine.js';
import { sketch } from '../../support/sketch.js';
import { conclude, dialog, list, pickFrom, showInstance } from '../instance/steps.js';
import { fill, sees, textOf } from '../screen.js';

const asking = (label) => ({ Ask: { config: { outputs: [{ name: 'size', label }] } } });
const FIRST = sketch('start>Ask>Review>end', asking('Height'));
const SECOND = sketch('start>Ask>Approve>end', asking('Width'));

describe('moving to the current version', () => {
  const device = useEngine();
  const stepsOf = async (id) => (await device.engine.getInstance(id)).tasks.map(({ nodeId }) => nodeId);

  async function atReview() {
    const id = await device.start(FIRST);
    await device.answer(id, 'Ask', { size: '3 m' });
    return id;
  }

  it('maps a step that was replaced, and leaves the history under its own questions', async () => {
    const id = await atReview();
    await device.engine.publishWorkflow(SECOND);
    await showInstance(id);
    await pickFrom('More actions', 'Move to the current version');
    await sees('1 instance cannot move', await dialog());
    await expectAccessible(await dialog());
    await fill('“Review” goes on as', 'Approve');
    await sees('“Review” goes on as “Approve”: 1 open task.', await list('What carries over'));
    await conclude('Move');

    expect(await stepsOf(id)).to.deep.equal(['Approve']);
    const timeline = await list('Timeline');
    await sees('“Review” goes on as “Approve”.', timeline);
    await sees('It was moved from version 1 to version 2 by', timeline);
    expect(textOf(timeline)).to.include('Height 3 m').and.not.include('Width');
  });

  it('moves all that can, and leaves the others as they are', async () => {
    const ids = [await device.start(FIRST), await device.start(FIRST), await atReview()];
    const { hash } = await device.engine.publishWorkflow(SECOND);
    const closed = showMoveDialog(stockApp, { workflowId: 'sketch' });
    await sees('“Ask”: 2 open tasks.', await dialog());
    await sees('1 instance cannot move', await dialog());
    await conclude('Move 2 instances');
    await closed;
    const moved = ids.map(async (id) => (await device.engine.getInstance(id)).workflowHash === hash);
    expect(await Promise.all(moved)).to.deep.equal([true, true, false]);
  });
});
