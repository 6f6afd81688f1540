import { resetMouse, sendKeys, sendMouse, setViewport } from '@web/test-runner-commands';
import { expect } from 'chai';
import { html } from 'lit';
import '../../../src/app/designer/editor.js';
import { newWorkflow } from '../../../src/app/designer/edits/create.js';
import { validateWorkflow } from '../../../src/workflow/validate.js';
import { expectAccessible } from '../../support/accessible.js';
import { nextFrame, waitFor } from '../../support/wait-for.js';
import { all, control, fill, focused, mount, press, sees, seesNo, textOf } from '../screen.js';
import { arrows, chain, edgeOf, fork, nodeOf, STALL, sketch, VOTE } from './sketch.js';

const LINE = sketch('start > a > end');

async function open(workflow) {
  const editor = await mount(html`<ab-editor style="height: 700px" .initial=${workflow}></ab-editor>`);
  await waitFor(() => all('.world[transform]', editor)[0]);
  return editor;
}

function middleOf(target) {
  const { x, y, width, height } = (typeof target === 'string' ? all(target)[0] : target).getBoundingClientRect();
  return [Math.round(x + width / 2), Math.round(y + height / 2)];
}

const at = (id) => middleOf(`[data-node="${id}"] .shape`);
const click = (position) => sendMouse({ type: 'click', position });

async function drag(from, to) {
  await sendMouse({ type: 'move', position: from });
  await sendMouse({ type: 'down' });
  await sendMouse({ type: 'move', position: [from[0] + 10, from[1] + 10] });
  await sendMouse({ type: 'move', position: to });
  await sendMouse({ type: 'up' });
}

async function keys(...presses) {
  for (const [key, modifier] of presses.map((chord) => chord.split('+').toReversed())) {
    if (modifier) await sendKeys({ down: modifier });
    await sendKeys({ press: key });
    if (modifier) await sendKeys({ up: modifier });
  }
}

async function pressRow(words) {
  (await waitFor(() => all('button').find((button) => textOf(button).startsWith(words)), words)).click();
  await nextFrame();
}

describe('<ab-editor>', () => {
  before(() => setViewport({ width: 1280, height: 800 }));
  afterEach(() => resetMouse());

  describe('by mouse', () => {
    it('drags a step from the palette onto a path', async () => {
      const editor = await open(LINE);
      await drag(middleOf(await control('Add Wait')), middleOf('[data-edge="a>end"] .line'));
      expect(arrows(editor.workflow)).to.have.members(['start>a', 'a>wait', 'wait>end']);
    });

    it('moves a step, as one edit to undo', async () => {
      const editor = await open(LINE);
      const [x, y] = at('a');
      await drag([x, y], [x, y + 96]);
      expect(nodeOf(editor.workflow, 'a').position.y - nodeOf(editor.workflow, 'start').position.y).to.equal(96);
      await press('Undo');
      expect(editor.workflow).to.equal(LINE);
    });

    it('connects by the handle, and says why where it cannot', async () => {
      const editor = await open(sketch('start > a > b > end'));
      await click(at('b'));
      await drag(middleOf('.handle circle'), at('start'));
      await sees('nothing can lead to it');
      await drag(middleOf('.handle circle'), at('a'));
      expect(edgeOf(editor.workflow, 'b', 'a')).to.include({ isDefault: true });
    });

    it('moves the end of a path to another step', async () => {
      const editor = await open(sketch('start > a > b > end'));
      await click(middleOf('[data-edge="start>a"] .line'));
      await drag(middleOf('.handle.target circle'), at('b'));
      expect(arrows(editor.workflow)).to.have.members(['start>b', 'a>b', 'b>end']);
    });

    it('shows the split and the branches of a selected join', async () => {
      await open(VOTE);
      await click(at('join'));
      await waitFor(() => all('.region .halo').length === 4);
      expect(middleOf('.region .origin')).to.deep.equal(at('parallel'));
    });
  });

  describe('by keyboard', () => {
    it('walks the flow, duplicates, deletes, undoes and redoes', async () => {
      const editor = await open(VOTE);
      all('ab-canvas')[0].focus();
      await keys('ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowDown', 'ArrowRight', 'Control+d');
      expect(arrows(editor.workflow)).to.include('b-2>join');
      await keys('Delete');
      expect(arrows(editor.workflow)).to.deep.equal(arrows(VOTE));
      await keys('Control+z', 'Control+z');
      expect(editor.workflow).to.equal(VOTE);
      await keys('Control+y');
      expect(arrows(editor.workflow)).to.include('b-2>join');
    });

    it('renames a step, and undoes the typing as one edit', async () => {
      const editor = await open(LINE);
      all('ab-canvas')[0].focus();
      await keys('ArrowRight', 'ArrowRight', 'ArrowRight', 'Enter');
      await waitFor(() => focused().matches('input'));
      await sendKeys({ type: 'Check' });
      expect(nodeOf(editor.workflow, 'a').name).to.equal('Check');
      await press('Undo');
      expect(editor.workflow).to.equal(LINE);
    });
  });

  describe('in the outline', () => {
    it('adds, connects and deletes with no dragging', async () => {
      const editor = await open(newWorkflow('w'));
      await press('Outline');
      await press('Add Task');
      await press('Add');
      await fill('Where', 'In place of “Task”, if that is not done in time');
      await expectAccessible(editor);
      await press('Task', all('ab-add-dialog')[0]);
      await sees('not done in 1 day');
      await press('Connect');
      await fill('To', 'end');
      await press('Connect', all('ab-connect-dialog')[0]);
      await waitFor(() => edgeOf(editor.workflow, 'task-2', 'end'));
      expect(validateWorkflow(editor.workflow)).to.deep.equal([]);
      await expectAccessible(editor);

      await pressRow('From Task to Task 2');
      await press('Delete');
      expect(nodeOf(editor.workflow, 'task').config).not.to.have.property('timeout');
      await waitFor(() => textOf(focused()).startsWith('Start'));
    });
  });

  it('marks problems, lists them, and goes to the place of one', async () => {
    const editor = await open(STALL);
    expect(all('.node.warning').map(({ dataset }) => dataset.node)).to.deep.equal(['join']);
    await pressRow('Problems');
    await pressRow('Warning');
    await expectAccessible(editor);
    await press('Properties');
    expect((await control('Name')).value).to.equal('join');
  });

  describe('trying', () => {
    const start = async (workflow) => {
      const editor = await open(workflow);
      await press('Try it');
      await press('Start the trial');
      return editor;
    };
    const answer = async (choice) => {
      await press(choice);
      await press('Complete');
    };

    it('answers a task, moves the clock to a deadline, and steps back', async () => {
      const editor = await start(VOTE);
      await answer('Yes');
      await sees('1 yes, 2 needed');
      await expectAccessible(editor);
      await press('To the next timer');
      await sees('2 days passed');
      await sees('It ended at “end”');
      await press('Step back');
      await waitFor(() => all('.node.active').length === 2);
      await answer('Yes');
      await sees('2 yes, 2 needed');
      expect(textOf(editor)).not.to.include('2 days passed');
    });

    it('cancels a branch, and resolves the incident that follows', async () => {
      await start(sketch(['start > parallel > a > join > end', 'parallel > b > join']));
      await press('Cancel this branch');
      await sees('Incident at join');
      await press('Go on with what arrived');
      await sees('It ended at “end”');
    });

    it('delivers an event, and sends nothing for an http action', async () => {
      await start(
        sketch('start > event > action > end', {
          action: { config: { actionType: 'http', inputs: { url: "'/never'" } } },
        }),
      );
      await press('Deliver event');
      await sees('Nothing is sent in a trial');
      await press('Make it fail');
      await press('Skip the step');
      await sees('It ended at “end”');
    });

    it('does not run a workflow with errors', async () => {
      await open(sketch('start > a'));
      await press('Try it');
      await sees('A workflow with errors cannot run');
    });
  });

  describe('exploring', () => {
    const start = async (workflow) => {
      const editor = await open(workflow);
      await press('Explore it');
      await press('Start the search');
      return editor;
    };

    it('finds the stall in a wait_all behind a choice that can lead away, and replays it', async () => {
      const editor = await start(STALL);
      await sees('This run ends in an incident');
      await expectAccessible(editor);
      await press('Replay on the canvas');
      await sees('Incident at join');
      expect(all('.node.error').map(({ dataset }) => dataset.node)).to.deep.equal(['join']);
      expect(all('.edge.done').map(({ dataset }) => dataset.edge)).to.include('choice>end2');
    });

    it('says that it found nothing, and takes that back after an edit', async () => {
      await start(VOTE);
      await sees('It tried every order');
      await press('Add Task');
      await press('Explore it');
      await seesNo('It tried every order');
    });

    it('says when it stopped at its bound', async () => {
      await start(chain(510));
      await sees('the search is not complete');
    });

    it('can be stopped', async () => {
      await start(fork(40));
      await press('Stop');
      await sees('proves nothing about the rest');
    });
  });
});
