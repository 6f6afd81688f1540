import { resetMouse, sendKeys, sendMouse, setViewport } from '@web/test-runner-commands';
import { expect } from 'chai';
import { html } from 'lit';
import '../../../src/app/designer/editor.js';
import { newWorkflow } from '../../../src/app/designer/edits/create.js';
import { validateWorkflow } from '../../../src/workflow/validate.js';
import { expectAccessible } from '../../support/accessible.js';
import { nextFrame, waitFor } from '../../support/wait-for.js';
import { all, control, fill, focused, mount, press, sees, seesNo, textOf } from '../screen.js';
import { arrows, edgeOf, fork, nodeOf, STALL, sketch, VOTE, yesNo } from './sketch.js';

const LINE = sketch('start > a > end');

async function open(workflow) {
  const editor = await mount(html`<ab-editor style="height: 700px" .initial=${workflow}></ab-editor>`);
  const world = await waitFor(() => all('.world[transform]', editor)[0]);
  // The drawing is fitted again as the panels around it take their size. A pointer needs it where it will stay.
  await waitFor(async () => {
    const before = JSON.stringify(world.getBoundingClientRect());
    await nextFrame();
    await nextFrame();
    return JSON.stringify(world.getBoundingClientRect()) === before;
  }, 'the drawing to come to rest');
  return editor;
}

function middleOf(target) {
  const { x, y, width, height } = (typeof target === 'string' ? all(target)[0] : target).getBoundingClientRect();
  return [Math.round(x + width / 2), Math.round(y + height / 2)];
}

const at = (id) => middleOf(`[data-node="${id}"] .shape`);
const handle = async (selector) => middleOf(await waitFor(() => all(selector)[0], selector));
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
      expect(all('ab-tap-shield'), 'nothing keeps a tap from the dropped step').to.deep.equal([]);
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
      await drag(await handle('.handle circle'), at('start'));
      await sees('nothing can lead to it');
      await drag(await handle('.handle circle'), at('a'));
      expect(edgeOf(editor.workflow, 'b', 'a')).to.include({ isDefault: true });
    });

    it('moves the end of a path to another step', async () => {
      const editor = await open(sketch('start > a > b > end'));
      await click(middleOf('[data-edge="start>a"] .line'));
      await drag(await handle('.handle.target circle'), at('b'));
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

  describe('problems', () => {
    const OPTIONAL = sketch(['start > ask > parallel > a > join > end', 'parallel > b > join'], {
      ask: yesNo('needed'),
      'parallel>a': { condition: 'context.needed' },
    });

    it('are marked and listed, and each leads to its place', async () => {
      const editor = await open(OPTIONAL);
      expect(all('.node.warning').map(({ dataset }) => dataset.node)).to.deep.equal(['join']);
      await pressRow('Problems');
      await pressRow('Warning');
      await expectAccessible(editor);
      await press('Properties');
      expect((await control('Name')).value).to.equal('join');
    });

    it('offer their mend as a button, which can be undone', async () => {
      const editor = await open(OPTIONAL);
      await pressRow('Problems');
      await press('Continue when all that set out have arrived');
      await sees('No problems');
      expect(nodeOf(editor.workflow, 'join').join.kind).to.equal('matching');
      await press('Undo');
      expect(editor.workflow).to.equal(OPTIONAL);
    });

    it('leave every tab in view, however many there are', async () => {
      const loose = Array.from({ length: 60 }, (_, index) => `loose${index}`);
      const editor = await open(sketch(['start > end', ...loose]));
      editor.style.width = '1040px';
      await nextFrame();
      const panel = all('[aria-label=Panel]')[0].getBoundingClientRect();
      const tabs = all('[aria-label=Panel] > button').map((tab) => tab.getBoundingClientRect());
      expect(tabs.filter(({ right }) => right <= panel.right + 1)).to.have.length(4);
    });
  });

  describe('adding approvals', () => {
    const outputs = [{ name: 'amount', label: 'Amount', type: 'number', required: true }];

    it('adds nothing until every approver has a name and an amount that can be read in one way', async () => {
      const initial = sketch('start > Request > end', { Request: { config: { outputs } } });
      const editor = await open(initial);
      await press('Add Pattern');
      await press('Approvals');
      await press('Only above an amount, for approver 1');
      await press('Add to the workflow');
      await sees('Enter a name');
      await fill('Name of approver 1', 'Director');
      await fill('Is above, for approver 1', '1,000');
      await press('Add to the workflow');
      await sees('can be read in two ways');
      await expectAccessible(editor);
      expect(editor.workflow).to.equal(initial);
      await press('1000');
      await press('Add to the workflow');
      await waitFor(() => editor.workflow.edges.some(({ condition }) => condition === 'context.amount > 1000'));
    });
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

    it('unlocks the canvas when the trial is ended', async () => {
      await start(LINE);
      await press('End the trial');
      await control('Add Task');
      expect(all('ab-canvas')[0].playing).to.equal(false);
    });

    it('shows instructions and earlier answers, and opens a reworked form with what was there', async () => {
      const rework = sketch(['start > a > b > end', 'b > a'], {
        a: { config: { description: 'Say what you need.', outputs: [{ name: 'item', label: 'Item' }] } },
        b: { ...yesNo('fine'), split: 'first' },
        'b>end': { condition: 'context.fine' },
        'b>a': { isDefault: true },
      });
      await start(rework);
      await sees('Say what you need.');
      await fill('Item', 'Ladder');
      await press('Complete');
      await waitFor(() => all('ab-earlier-answers').some((earlier) => textOf(earlier).includes('Ladder')));
      await answer('No');
      await sees('Why it came back');
      expect((await control('Item')).value).to.equal('Ladder');
    });

    it('keeps a photo and what was typed while another panel is shown', async () => {
      const outputs = [
        { name: 'photo', label: 'Photo', type: 'object', widget: 'photo' },
        { name: 'note', label: 'Note' },
      ];
      await start(sketch('start > a > b > end', { a: { config: { outputs } } }));
      await fill('Note', 'Cracked');
      const canvas = new OffscreenCanvas(8, 8);
      canvas.getContext('2d').fillRect(0, 0, 8, 8);
      const picked = new DataTransfer();
      picked.items.add(new File([await canvas.convertToBlob()], 'wall.png', { type: 'image/png' }));
      const input = all('input[type=file]').at(-1);
      input.files = picked.files;
      input.dispatchEvent(new Event('change'));
      await waitFor(() => all('img')[0]);
      await press('Properties');
      await press('Try it');
      expect((await control('Note')).value).to.equal('Cracked');
      await press('Complete');
      await waitFor(() => all('ab-earlier-answers').some((earlier) => all('img', earlier)[0]?.naturalWidth === 8));
    });

    for (const [good, look] of [
      [true, 'done'],
      [false, 'ended-badly'],
      [undefined, 'ended'],
    ]) {
      it(`draws a reached end as ${look} if its being good is ${good}`, async () => {
        await start(sketch('start > end', { end: { config: good === undefined ? {} : { good } } }));
        await sees('It ended at');
        expect([...all('[data-node=end]')[0].classList]).to.deep.equal(['node', 'end', look]);
        expect(all('.success', all('ab-trial-panel')[0]).length > 0).to.equal(good === true);
      });
    }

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
      await sees('A run ends in an incident');
      await expectAccessible(editor);
      await press('Replay on the canvas');
      await sees('Incident at join');
      expect(all('.node.error').map(({ dataset }) => dataset.node)).to.deep.equal(['join']);
      expect(all('.edge.done').map(({ dataset }) => dataset.edge)).to.include('choice>end2');
    });

    it('says that it found nothing, and takes that back after an edit', async () => {
      await start(VOTE);
      await sees('every run can come to an end');
      await press('Add Task');
      await press('Explore it');
      await seesNo('every run can come to an end');
    });

    it('says when there is something that it did not try', async () => {
      const outputs = [{ name: 'code', label: 'Code', required: true, validIf: 'false' }];
      await start(sketch('start > a > end', { a: { config: { outputs } } }));
      await sees('The search is not complete');
    });

    it('can be stopped', async () => {
      await start(fork(40));
      await press('Stop');
      await sees('proves nothing about the rest');
    });
  });
});
