import { expect } from 'chai';
import { get } from 'idb-keyval';
import { currentActor, saveProfile } from '../../../src/app/preferences/profiles.js';
import { expectAccessible } from '../../support/accessible.js';
import { useEngine } from '../../support/engine.js';
import { waitFor } from '../../support/wait-for.js';
import { control, fill, press, sees, seesNo } from '../screen.js';
import { action, openApp, sideBySide } from '../whole-app.js';

describe('Settings', () => {
  const device = useEngine();

  it('saves a name and groups on leaving the field', async () => {
    await openApp('#/settings');
    await fill('Name', 'Head clerk');
    await control('Profile: Head clerk');
    await fill('Groups', 'office, board');
    await waitFor(() => currentActor().groups.length === 2);
    expect((await get('preferences')).profiles[0]).to.deep.include({ name: 'Head clerk', groups: ['office', 'board'] });
  });

  it('switches to another profile, and removes one after asking by its present name', async () => {
    await openApp('#/settings');
    await press('Switch to Chair');
    await press('More for Clerk');
    expect((await control('Name')).value).to.equal('Chair');
    await press('Remove');
    await sees('Remove Clerk?');
    await saveProfile({ id: 'clerk', name: 'Head Clerk', groups: [] });
    await sees('Remove Head Clerk?');
    await press('Remove');
    await seesNo('Clerk');
  });

  it('stores the theme', async () => {
    await openApp('#/settings');
    await press('Dark');
    await waitFor(async () => (await get('preferences')).theme === 'dark');
  });

  it('shows the outbox, and allows and revokes an origin', async () => {
    await device.setOffline(true);
    await device.start(sideBySide('Report', [action('http', { url: `${location.origin}/reports` })]));
    const app = await openApp('#/settings');
    await sees('Waiting for permission');
    await expectAccessible(app);
    await fill('Allow an address', `${location.origin}/any/path`);
    await press('Allow');
    await sees('Waiting for the network');
    await press(`Revoke ${location.origin}`);
    await sees('Waiting for permission');
  });
});
