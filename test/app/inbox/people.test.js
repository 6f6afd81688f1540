import { expect } from 'chai';
import { changePreferences } from '../../../src/app/preferences/preferences.js';
import { currentActor, switchProfile } from '../../../src/app/preferences/profiles.js';
import { waitFor } from '../../support/wait-for.js';
import { useAuditedEngine } from '../../worker/workflows.js';
import { all, control, fill, press, sees, seesNo, textOf } from '../screen.js';
import { doubleTap, holdTime } from '../taps.js';
import { CHAIR, openApp, sideBySide, task } from '../whole-app.js';

const titles = () => all('a.cover').map((link) => textOf(link));
const rowOf = async (title) => (await control(title)).closest('li');

async function mineHas(...wanted) {
  await waitFor(() => String(titles()) === String(wanted), `the list ${wanted.join(', ')}`);
  await control(`Mine ${wanted.length || ''}`.trim());
}

async function saveProfile(menuItem, name) {
  await press(`Profile: ${currentActor().name}`);
  await press(menuItem, all('ab-profile-switcher')[0]);
  await fill('Name', name);
  await press('Save');
  await control(`Profile: ${name}`);
  await waitFor(() => !document.querySelector('ab-profile-dialog'));
}

describe('a task that must be answered by someone else', () => {
  const device = useAuditedEngine();

  it('is neither listed nor counted under Mine, and offers no Claim', async () => {
    const steps = [task('Authorise', { distinctFrom: ['start'] }), task('Sweep')];
    await device.start(sideBySide('Permit', steps), {}, currentActor());
    await openApp('#/inbox?view=mine');
    await mineHas('Sweep');
    await press('All open 2');
    const row = await rowOf('Authorise');
    expect(textOf(row)).to.include('Needs someone else').and.not.include('Claim');
    await press('Mine 1');
    await switchProfile(CHAIR.id);
    await mineHas('Authorise', 'Sweep');
  });

  it('leaves Mine as soon as the person answers the step that it is tied to', async () => {
    const steps = [task('First'), task('Second', { distinctFrom: ['First'], candidateGroups: ['office'] })];
    const id = await device.start(sideBySide('Vote', steps));
    await openApp('#/inbox?view=mine');
    await mineHas('First', 'Second');
    await device.answer(id, 'First', {}, currentActor());
    await mineHas();
  });
});

describe('a profile that changes its name', () => {
  const device = useAuditedEngine();
  const guest = { id: 'guest', name: 'Guest 4F2A91', groups: [], unnamed: true };

  beforeEach(async () => {
    await changePreferences(() => ({ profiles: [guest], profileId: guest.id }));
    const steps = [task('Authorise', { distinctFrom: ['start'] }), task('Sweep')];
    await device.start(sideBySide('Permit', steps), {}, currentActor());
    await openApp('#/inbox?view=mine');
    await press('Claim');
    await control('Release');
    await saveProfile('Set your name', 'Ann');
  });

  it('keeps its claims, and may still not authorise its own request', async () => {
    await sees('Assigned to Ann');
    await mineHas('Sweep');
    await press('Release');
    await seesNo('Assigned to');
    const [authorise] = (await device.engine.listTasks({ view: 'open', search: 'authorise' })).items;
    expect((await device.engine.getTask(authorise, currentActor())).refusal.code).to.equal('NOT_DISTINCT');
  });

  it('keeps its claims when another profile takes its former name', async () => {
    await saveProfile('Add a profile', guest.name);
    await mineHas();
    await switchProfile(guest.id);
    await mineHas('Sweep');
    expect(currentActor()).to.deep.equal({ id: 'guest', name: 'Ann', groups: [] });
  });
});

describe('a double tap on Claim', () => {
  const device = useAuditedEngine();
  holdTime();

  for (const [view, effect] of Object.entries({
    unassigned: () => waitFor(() => titles().length === 1),
    open: () => control('Release'),
  })) {
    it(`claims that task and no other in the view ${view}`, async () => {
      const id = await device.start(sideBySide('Pair', [task('A'), task('B')]));
      await openApp(`#/inbox?view=${view}`);
      await doubleTap(await control('Claim'), effect);
      const { tasks } = await device.engine.getInstance(id);
      expect(tasks.map(({ assignee }) => assignee)).to.deep.equal(['Clerk', undefined]);
    });
  }
});
