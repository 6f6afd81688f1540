import { expect } from 'chai';
import { switchProfile } from '../../../src/app/preferences/profiles.js';
import { expectAccessible } from '../../support/accessible.js';
import { useEngine } from '../../support/engine.js';
import { HOUR } from '../../support/time.js';
import { waitFor } from '../../support/wait-for.js';
import { all, control, fill, focused, press, sees, seesNo, textOf } from '../screen.js';
import { CHAIR, openApp, sideBySide, task } from '../whole-app.js';

const titles = () => all('a.cover').map((link) => textOf(link));
const lists = (...wanted) => waitFor(() => String(titles()) === String(wanted), `the list ${wanted.join(', ')}`);
const rowOf = async (title) => (await control(title)).closest('li');

const meeting = sideBySide('Meeting', [
  task('Book a room', { due: 'P1D', priority: 10 }),
  task('Take minutes', { due: 'P2D', priority: 90, candidateGroups: ['office'] }),
  task('Open the vote', { due: 'P3D', priority: 50, assignee: 'Chair' }),
]);

describe('the inbox', () => {
  const device = useEngine();

  it('leads a newcomer from an empty inbox to the workflows', async () => {
    const app = await openApp();
    await sees('No open tasks');
    await expectAccessible(app);
    await press('Choose a workflow');
    await control('New workflow');
  });

  it('opens on the profile’s own tasks, and shows anyone’s under All open, each as a link named by its title', async () => {
    await device.start(meeting);
    const app = await openApp();
    await lists('Book a room', 'Take minutes');
    await press('All open 3');
    await lists('Book a room', 'Take minutes', 'Open the vote');
    await expectAccessible(app);
    await press('Take minutes');
    await control('Complete');
  });

  it('shows under Mine what is for the current profile', async () => {
    await device.start(meeting);
    await openApp('#/inbox?view=mine');
    await lists('Book a room', 'Take minutes');
    await switchProfile(CHAIR.id);
    await lists('Book a room', 'Open the vote');
  });

  it('keeps search, filter and sort in the address', async () => {
    await device.start(meeting);
    await device.start(sideBySide('Repair', [task('Take the pump apart', { priority: 95 })]));
    await openApp('#/inbox?view=open');
    await fill('Sort by', 'priority');
    await lists('Take the pump apart', 'Take minutes', 'Open the vote', 'Book a room');
    await fill('Search tasks', 'TAKE');
    await lists('Take the pump apart', 'Take minutes');
    await fill('Filter by workflow', 'meeting');
    await lists('Take minutes');
    expect(location.hash).to.equal('#/inbox?view=open&sort=priority&q=TAKE&workflow=meeting');
  });

  it('opens on the filter that its address names, and can clear it', async () => {
    await device.start(meeting);
    await openApp('#/inbox?q=pump&workflow=meeting&sort=nonsense&view=nonsense');
    await sees('No task matches');
    expect((await control('Search tasks')).value).to.equal('pump');
    expect((await control('Filter by workflow')).value).to.equal('meeting');
    await press('Clear filters');
    await lists('Book a room', 'Take minutes');
    expect((await control('Search tasks')).value).to.equal('');
  });

  it('claims and releases a task, and offers neither for someone else’s', async () => {
    await device.start(meeting);
    await openApp('#/inbox?view=open');
    const row = await rowOf('Take minutes');
    expect(all('button', await rowOf('Open the vote'))).to.have.length(0);
    (await control('Claim', row)).focus();
    await press('Claim', row);
    await sees('Assigned to Clerk', row);
    expect(textOf(focused())).to.equal('Release');
    await press('Release', row);
    await sees('For office', row);
  });

  it('follows an answer given in another tab, and files it under Done', async () => {
    const instanceId = await device.start(meeting);
    await openApp('#/inbox?view=open');
    await control('Open the vote');
    const { visit } = await device.task(instanceId, 'Open the vote');
    await device
      .openTab()
      .answer({ id: crypto.randomUUID(), by: { name: 'Clerk' }, onBehalfOf: 'Chair', instanceId, visit, output: {} });
    await lists('Book a room', 'Take minutes');
    await press('Done');
    await lists('Open the vote');
    await sees('By Clerk on behalf of Chair');
  });

  it('marks overdue and reminded tasks in words', async () => {
    const join = { kind: 'wait_all', timeout: { after: 'P7D', remindAfter: ['PT1H'] } };
    const steps = [task('Late', { due: '2020-01-01' }), task('Slow'), task('Quick')];
    const instanceId = await device.start(sideBySide('Review', steps, { join }));
    await openApp();
    await sees('Overdue', await rowOf('Late'));
    expect(textOf(await rowOf('Slow'))).not.to.match(/Overdue|Reminded/);
    await device.answer(instanceId, 'Quick');
    await device.advance(2 * HOUR);
    await sees('Reminded', await rowOf('Slow'));
  });

  it('shows markup in a title as text', async () => {
    await device.start(sideBySide('Odd', [task('<img src=x> & <b>')]));
    await openApp();
    await lists('<img src=x> & <b>');
  });

  it('returns from a task to the same place in the list', async () => {
    await device.start(
      sideBySide(
        'Long',
        Array.from({ length: 30 }, (_, at) => task(`Task ${at}`, { due: `P${at + 1}D` })),
      ),
    );
    await openApp();
    const link = await control('Task 10');
    link.scrollIntoView();
    const place = scrollY;
    link.click();
    await control('Complete');
    expect([place > 0, scrollY]).to.deep.equal([true, 0]);
    history.back();
    await control('Task 10');
    // A browser may round a position to its own pixels.
    await waitFor(() => Math.abs(scrollY - place) <= 1);
  });

  it('draws one page at a time, and steps back from a page that has emptied', async () => {
    const steps = Array.from({ length: 51 }, (_, at) => task(`Task ${at}`, { due: `P${at + 1}D` }));
    const instanceId = await device.start(sideBySide('Wide', steps));
    await openApp();
    await control('Task 0');
    expect(titles()).to.have.length(50);
    await press('Next');
    await lists('Task 50');
    await press('Previous');
    await control('Task 0');
    await press('Next');
    await lists('Task 50');
    await device.answer(instanceId, 'Task 50');
    await control('Task 0');
    await seesNo('Page 1');
  });
});
