import { sendKeys } from '@web/test-runner-commands';
import { expect } from 'chai';
import { html } from 'lit';
import { beginTrial, perform, progressOf } from '../../../src/app/designer/trial/trial.js';
import '../../../src/app/diagram/diagram.js';
import { expectAccessible } from '../../support/accessible.js';
import { sketch } from '../../support/sketch.js';
import { waitFor } from '../../support/wait-for.js';
import { chain, STALL, VOTE } from '../designer/sketch.js';
import { mount, press, sees } from '../screen.js';

function runWith(workflow, answers) {
  let trial = beginTrial(workflow, { type: 'start', instanceId: 'i', context: {}, id: 'start', at: 0 });
  for (const [nodeId, output] of Object.entries(answers)) {
    trial = perform(trial, {
      type: 'answer',
      visit: trial.now.state.activeBranches.find((token) => token.nodeId === nodeId).id,
      output,
    });
  }
  return progressOf(trial);
}

async function show(workflow, run) {
  const diagram = await mount(html`<ab-diagram .workflow=${workflow} .run=${run}></ab-diagram>`);
  await waitFor(() => diagram.renderRoot.querySelector('.world').hasAttribute('transform'));
  return diagram;
}

const looking = (diagram, look) =>
  [...diagram.renderRoot.querySelectorAll(look)].map(({ dataset }) => dataset.node ?? dataset.edge);
const boxOf = (diagram, selector) => diagram.renderRoot.querySelector(selector).getBoundingClientRect();

describe('<ab-diagram>', () => {
  it('shows a list’s tally on one box, and opens and folds a group and the workflow that it calls', async () => {
    const { nodes, edges } = sketch('begin>use>end2', {
      begin: { type: 'start' },
      use: { type: 'subflow', config: { call: 'lock' } },
    });
    const work = { type: 'subflow', config: { workflow: { nodes, edges } }, forEach: { in: "['a', 'b', 'c']" } };
    const workflows = [sketch('start>tag>end', {}, { id: 'lock', name: 'Lock' })];
    const workflow = sketch(
      'start>work>end work>end3',
      { work, 'work>end3': { on: { button: 'Stop' } } },
      { workflows },
    );
    const diagram = await show(workflow, runWith(workflow, { 'use/tag': {} }));
    expect(diagram.renderRoot.querySelector('[data-node=work] .tally').textContent).to.equal('1 of 3 done');
    expect(diagram.renderRoot.querySelector('.label title').textContent).to.equal('when “Stop” is pressed');
    await press('Open work');
    await press('Open use');
    await waitFor(() => looking(diagram, '.node.active').join() === 'tag');
    expect(diagram.renderRoot.querySelector('[data-node=tag] .mark').textContent).to.equal('2');
    await expectAccessible(diagram);
    await press('Fold use');
    await waitFor(() => looking(diagram, '.node.active').join() === 'use');
  });

  it('shows the live tokens, the path taken and the tally of a waiting join', async () => {
    const diagram = await show(VOTE, runWith(VOTE, { a: { agree: true } }));
    expect(looking(diagram, '.node.active')).to.deep.equal(['b', 'c']);
    expect(looking(diagram, '.edge.done')).to.have.members([
      'start>parallel',
      'parallel>a',
      'parallel>b',
      'parallel>c',
      'a>join',
    ]);
    expect(diagram.renderRoot.querySelector('[data-node=join] .tally').textContent).to.equal('1 yes, 2 needed');
  });

  it('shows the branch that a decided vote cancelled, in words too', async () => {
    const diagram = await show(VOTE, runWith(VOTE, { a: { agree: true }, c: { agree: true } }));
    expect(looking(diagram, '.cancelled')).to.have.members(['b', 'parallel>b']);
    await press('The diagram in words', diagram);
    await sees('b: Task. Cancelled. Leads to join', diagram);
    await sees('Done, with 2 yes, 2 needed', diagram);
    await expectAccessible(diagram);
  });

  it('marks an incident', async () => {
    expect(looking(await show(STALL, runWith(STALL, { a: { stay: false } })), '.node.error')).to.deep.equal(['join']);
  });

  it('pans, zooms and fits by keyboard', async () => {
    const diagram = await show(VOTE);
    const before = boxOf(diagram, '[data-node=a] .shape');
    diagram.renderRoot.querySelector('.drawing').focus();
    await sendKeys({ press: 'ArrowRight' });
    expect(boxOf(diagram, '[data-node=a] .shape').x).to.be.below(before.x);
    await sendKeys({ press: '=' });
    expect(boxOf(diagram, '[data-node=a] .shape').width).to.be.above(before.width);
    await sendKeys({ press: '0' });
    expect(boxOf(diagram, '[data-node=a] .shape').x).to.be.closeTo(before.x, 0.5);
  });

  it('zooms with a pinch, and leaves scrolling to the page', async () => {
    const diagram = await show(VOTE);
    const drawing = diagram.renderRoot.querySelector('.drawing');
    const finger = (type, pointerId, clientX) =>
      drawing.dispatchEvent(
        new PointerEvent(type, { pointerId, clientX, clientY: 100, pointerType: 'touch', isPrimary: pointerId === 1 }),
      );
    const before = boxOf(diagram, '[data-node=a] .shape').width;
    finger('pointerdown', 1, 100);
    finger('pointerdown', 2, 200);
    finger('pointermove', 2, 300);
    expect(boxOf(diagram, '[data-node=a] .shape').width / before).to.be.closeTo(2, 0.05);
    expect(getComputedStyle(drawing).touchAction).to.equal('pan-y');
    expect(drawing.dispatchEvent(new WheelEvent('wheel', { deltaY: 100, cancelable: true }))).to.equal(true);
  });

  it('puts only the part in view of a huge workflow in the page', async () => {
    const diagram = await show(chain(5000));
    await waitFor(() => looking(diagram, '.node').includes('t0'));
    expect(looking(diagram, '.node').length).to.be.below(50);
  });
});
