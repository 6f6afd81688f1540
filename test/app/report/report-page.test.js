import { expect } from 'chai';
import { html } from 'lit';
import '../../../src/app/report/report-page.js';
import { expectAccessible } from '../../support/accessible.js';
import { useEngine, useOtherDevice } from '../../support/engine.js';
import { waitFor } from '../../support/wait-for.js';
import { sketch } from '../designer/sketch.js';
import { carry, withEvidence, withLateBallot } from '../instance/steps.js';
import { CHAIR, looping, ONE_TASK } from '../instance/workflows.js';
import { all, control, mount, sees, textOf } from '../screen.js';

/** Resolves once the report can be printed. */
async function showReport(id) {
  const page = await mount(html`<ab-report-page .instanceId=${id}></ab-report-page>`);
  await waitFor(async () => (await control('Print')).ariaDisabled === 'false', 'the report to be ready');
  return page;
}

describe('the report', () => {
  const device = useEngine();
  const home = useOtherDevice();

  it('has what was shown and answered, with every picture there before it prints', async () => {
    const page = await showReport(await withEvidence(device));
    expect(all('img').map(({ alt }) => alt)).to.deep.equal(['Photo: wall.png', 'Signature: signature.png']);
    await sees('Answered by Chair on behalf of Inspector');
    await sees('Check the north wall. Place North yard');
    await sees('Remark None');
    expect(textOf(page)).not.to.include('confirmed');
    await expectAccessible(page);
  });

  it('has a vote by its labels, with the ballot that was not counted', async () => {
    const id = await withLateBallot(device, home);
    await device.answer(id, 'minute');
    const page = await showReport(id);
    await sees('Result of “join” Reached Cast In favour In favour');
    expect(textOf(page)).to.match(
      /c Cast, not counted Given by Carl, .* Vote Against .* Answers to “Vote” In favour In favour/,
    );
    expect(textOf(page)).not.to.match(/withdrawn|votes/i);
  });

  it('keeps each heading on the page of what follows it, without break-after, which Safari ignores', async () => {
    const page = await showReport(await withEvidence(device));
    // Columns are split as pages are. Each height puts the break somewhere else.
    const pages = page.parentElement;
    const columnOf = (element) => Math.floor(element.getClientRects()[0].left / 600);
    const [heading, entry, long] = [all('h2')[0], all('.entry')[0], all('.entry.long')[0]];
    const seen = new Set();
    for (let height = 400; height <= 900; height += 10) {
      pages.style.cssText = `width: 560px; height: ${height}px; columns: 560px; column-gap: 40px; column-fill: auto`;
      expect(columnOf(heading)).to.equal(columnOf(entry));
      expect(columnOf(all('h3', long)[0])).to.equal(columnOf(all('.shown', long)[0]));
      seen.add(columnOf(all('h3', long)[0]));
    }
    expect(seen.size).to.be.above(1);
    expect([heading, ...all('*', long)].map((part) => getComputedStyle(part).breakAfter)).not.to.include('avoid');
  });

  it('folds no long or deep value away', async () => {
    const start = { config: { inputs: [{ name: 'data', label: 'Data', type: 'object' }] } };
    const data = {
      list: Array.from({ length: 70 }, (_, at) => `item ${at}`),
      a: { b: { c: { d: { e: 'deepest' } } } },
    };
    const page = await showReport(await device.start(sketch('start > end', { start }), { data }));
    await sees('deepest');
    expect(textOf(page)).to.include('item 69').and.not.include('Show more');
  });

  it('leaves out nothing of a history that takes several reads', async () => {
    await showReport(await device.start(looping(600)));
    expect(all('.entry')).to.have.length(602);
  });

  it('says that it is not confirmed while it rests on a copy’s answers', async () => {
    const id = await home.start(ONE_TASK);
    await carry(id, home, device);
    await showReport(id);
    await device.answer(id, 'a', {}, CHAIR);
    await sees('Not confirmed. It rests on 1 answer that the device in charge has yet to take.');
    await sees('The last news from the device in charge is of');
    await sees('a Not confirmed Answered by Chair');
  });
});
