import { expect } from 'chai';
import { clear } from 'idb-keyval';
import { html } from 'lit';
import { changePreferences, loadPreferences, preferences } from '../../../src/app/preferences/preferences.js';
import '../../../src/app/preferences/profile-switcher.js';
import { currentActor, removeProfile, saveProfile } from '../../../src/app/preferences/profiles.js';
import { expectAccessible } from '../../support/accessible.js';
import { waitFor } from '../../support/wait-for.js';
import { control, fill, mount, press, sees, seesNo } from '../screen.js';

let tabs = 0;
/** The module over again, as another tab or a first run has it. */
const anotherTab = () => import(`/src/app/preferences/preferences.ts?tab=${tabs++}`);

describe('preferences', () => {
  beforeEach(async () => {
    await changePreferences(() => ({
      theme: 'system',
      profiles: [{ id: 'a', name: 'Clerk', groups: [] }],
      profileId: 'a',
    }));
  });
  after(() => clear());

  it('gives each device a first name of its own, so that two never count as one voter', async () => {
    const [one, other] = await Promise.all([anotherTab(), anotherTab()]);
    const names = [one, other].map((tab) => tab.preferences.value.profiles[0].name);
    expect(names[0]).to.match(/^Guest [0-9A-F]{6}$/);
    expect(names[0]).not.to.equal(names[1]);
  });

  it('gives two tabs that open together on the first run the same name', async () => {
    const opened = await Promise.all([anotherTab(), anotherTab()]);
    await clear();
    await Promise.all(opened.map((tab) => tab.loadPreferences()));
    expect(opened[0].preferences.value).to.deep.equal(opened[1].preferences.value);
  });

  it('keeps changes that two tabs make at once, and shows each the other’s', async () => {
    const other = await anotherTab();
    await Promise.all([
      other.changePreferences(() => ({ theme: 'dark' })),
      saveProfile({ id: 'b', name: 'Chair', groups: [] }),
    ]);
    await waitFor(() =>
      [preferences, other.preferences].every(({ value }) => value.theme === 'dark' && value.profiles.length === 2),
    );
  });

  it('never removes the last profile', async () => {
    await removeProfile('a');
    await loadPreferences();
    expect(currentActor().name).to.equal('Clerk');
  });

  it('adds a profile as typed, makes it current, and switches back', async () => {
    await mount(html`<ab-profile-switcher></ab-profile-switcher>`);
    await press('Profile: Clerk');
    await press('Add a profile');
    await fill('Name', '  Site   manager ');
    await fill('Groups', 'board,  safety ; board,');
    await expectAccessible(document.querySelector('ab-profile-dialog'));
    await press('Save');
    await control('Profile: Site manager');
    await seesNo('Separated by commas');
    expect(currentActor()).to.deep.include({ name: 'Site manager', groups: ['board', 'safety'] });
    await press('Profile: Site manager');
    await press('Clerk');
    await control('Profile: Clerk');
  });

  it('refuses a blank name, and one that the device already has', async () => {
    await mount(html`<ab-profile-switcher></ab-profile-switcher>`);
    await press('Profile: Clerk');
    await press('Add a profile');
    await press('Save');
    await sees('Enter a name.');
    await fill('Name', 'clerk');
    await press('Save');
    await sees('already has a profile called clerk');
    await press('Close');
    expect(preferences.value.profiles).to.have.length(1);
  });
});
