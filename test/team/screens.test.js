// docs/teams.md, step by step, on the built app's screens and a real CouchDB. Ada is the admin, and Ben has a phone.
import { after, test } from 'node:test';
import { expect } from 'chai';
import { answerTask, arriveAt, follow, importWorkflow, press, reachInstance } from '../e2e/steps.js';
import { anabranch } from '../support/command.js';
import { sharedCouch } from '../support/couchdb.js';
import { startServer } from '../support/server.js';
import { action, sketch } from '../support/sketch.js';
import { eventually, openDevice as openRuntime, setUp } from '../support/team.js';
import { DAY } from '../support/time.js';
import {
  becomeAdmin,
  choose,
  finishDialog,
  inStep,
  invite,
  inviteOffice,
  join,
  openBrowser,
  openTeam,
  pasteCode,
  removeDevice,
  shareWorkflow,
  statusSays,
  takeInvitation,
} from './steps.js';

const couch = await sharedCouch(after);

const forFitters = (more) => ({
  config: { candidateGroups: ['fitters'], outputs: [{ name: 'Note', type: 'string' }], ...more },
});
const boiler = sketch(
  'start>Inspect>Order>Mend>end Mend>Escalate>end',
  {
    Inspect: forFitters(),
    Order: action('order', {}),
    Mend: forFitters({ timeout: 'PT1H' }),
    'Mend>Escalate': { isTimeout: true },
    Escalate: { config: { assignee: 'Ada' } },
  },
  { id: 'boiler', name: 'Boiler', defaults: { onError: 'incident' } },
);

const sees = (page, text) => page.getByText(text).first().waitFor();

async function lacks(page, ...buttons) {
  for (const name of buttons) expect(await page.getByRole('button', { name }).count(), name).to.equal(0);
}

async function openTask(page, title) {
  await follow(page, 'Inbox');
  await follow(page, title);
  await arriveAt(page, title);
}

test('an admin runs a team from the screens, and a member works in it', async (t) => {
  const server = await startServer(t, { clock: true });
  const team = await setUp(t, couch, { origins: [server.url] });
  const [desk, phone] = await Promise.all([
    openBrowser(t, server, couch, { size: 'desktop' }),
    openBrowser(t, server, couch),
  ]);
  const [ada, ben] = [desk.page, phone.page];
  let hasParts = false;
  const run = async () => {
    if (!hasParts) throw new Error('The supplier has none.');
  };
  const office = openRuntime(team, { actions: { order: { run } } });
  const links = {};
  let instancePage;

  // Each step needs the one before.
  let hasFailed = false;
  const step = (name, work) =>
    t.test(name, { skip: hasFailed }, async () => {
      hasFailed = true;
      await work();
      hasFailed = false;
    });

  await step('the recovery key makes an admin, who shares a workflow, names an office and invites', async () => {
    await importWorkflow(ada, boiler);
    await becomeAdmin(ada, team.recoveryKey, 'Ada', () => desk.expectAccessible());
    await shareWorkflow(ada, 'Boiler');
    await office.joinTeam(await inviteOffice(ada));
    await sees(ada, 'Office confirms answers');
    const look = async () => {
      await ada.getByRole('img', { name: 'QR code of the invitation for Ben' }).waitFor();
      await desk.expectAccessible();
    };
    links.ben = await invite(ada, 'Ben', { groups: ['fitters'], look });
    links.cara = await invite(ada, 'Cara', { groups: ['fitters'] });
    await desk.expectAccessible();
  });

  await step('one tap sets a phone up, and a member is offered nothing that they may not do', async () => {
    await join(ben, links.ben, 'Ben', () => phone.expectAccessible());
    await openTeam(ben);
    await ben.getByRole('list', { name: 'Devices' }).waitFor();
    await lacks(ben, 'Invite', 'More for', 'office', 'Withdraw');
    expect(await ben.getByRole('checkbox').count()).to.equal(0);
    await phone.expectAccessible();
    await follow(ben, 'Workflows');
    await ben.getByRole('button', { name: 'Start Boiler' }).waitFor();
    expect(await ben.getByRole('button', { name: /^(Start|Edit|New) / }).count()).to.equal(1);
    expect(await ben.getByRole('link', { name: 'Instances' }).count()).to.equal(0);
    // Switching the tools on shows a member more, and lets them do no more.
    await follow(ben, 'Settings');
    await ben.getByLabel('Show designing and operating').check();
    await ben.getByRole('link', { name: 'Instances' }).waitFor();
    await follow(ben, 'Workflows');
    await sees(ben, 'Shared with the team');
    await lacks(ben, 'Edit Boiler');
    await press(ben, 'Start Boiler');
    await reachInstance(ben, 'Boiler');
    instancePage = ben.url();
    await inStep(ben);
    await openTask(ben, 'Inspect');
    await press(ben, 'Claim');
    await ben.getByRole('button', { name: 'Release' }).waitFor();
    await lacks(ben, 'Reassign');
  });

  await step('an operator reassigns, to someone of the team, from a device that is not home', async () => {
    await ada.goto(ben.url());
    await press(ada, 'Reassign');
    await ada.getByLabel('Assign to').fill('Carla');
    await press(ada, 'Assign');
    await sees(ada, 'Nobody in the team is called “Carla”');
    await ada.getByLabel('Assign to').fill('Cara');
    await finishDialog(ada, 'Reassign', 'Assign');
    await ben.locator('ab-who-answers').getByText('Cara').waitFor();
    await lacks(ben, 'Release', 'behalf', 'Add a profile');
  });

  await step('a second person works on the phone, offline, and is asked to carry no file', async () => {
    await openTeam(ada);
    await choose(ada, 'More for the device Ben', 'Edit');
    await ada.getByRole('checkbox', { name: 'Cara' }).check();
    await desk.expectAccessible();
    await finishDialog(ada, 'Edit “Ben”', 'Save');
    await press(ben, 'Switch to Cara');
    await phone.goOffline();
    await statusSays(ben, 'No network');
    await answerTask(ben, 'Inspect');
    await statusSays(ben, 'No network · 1 waiting');
    await arriveAt(ben, 'Inbox');
    await phone.expectAccessible();
    await lacks(ben, 'Send');
    await phone.goOnline();
    await inStep(ben);
  });

  await step('an incident is for operators, who resolve it from their own device', async () => {
    await ben.goto(instancePage);
    await sees(ben, 'Only an operator can resolve this.');
    await lacks(ben, 'Retry', 'Cancel');
    await phone.expectAccessible();
    await follow(ada, 'Inbox');
    await ada.getByRole('list', { name: 'Needs attention' }).getByRole('link', { name: 'Boiler' }).click();
    hasParts = true;
    await press(ada, 'Retry');
    await finishDialog(ada, 'Retry', 'Retry');
    await ada.goto(`${instancePage}/report`);
    await sees(ada, 'Given on a shared device');
    await ada.goto(instancePage);
    const { stdout } = anabranch(['verify', await desk.download(() => press(ada, 'Export'))]);
    expect(stdout).to.contain('Inspect: Cara, on a shared device').and.contain('verified');
  });

  await step('an answer from a phone that stayed offline for days shows as given in time', async () => {
    await openTask(ben, 'Mend');
    await phone.goOffline();
    await answerTask(ben, 'Mend');
    team.clock.offset += 4 * DAY;
    await Promise.all([desk.advanceClock(4 * DAY), phone.advanceClock(4 * DAY)]);
    await office.wake();
    await eventually(
      async () => (await office.syncTeam()) && (await office.listTasks()).items[0]?.nodeId === 'Escalate',
    );
    await phone.goOnline();
    await sees(ben, 'Given in time, not counted');
    await sees(ada, 'Given in time, not counted');
    await phone.expectAccessible();
  });

  await step('a removed phone says so, and only a fresh invitation brings it back', async () => {
    await openTeam(ada);
    await removeDevice(ada, 'Ben');
    await sees(ada, 'Removed devices');
    // A phone that waits for news learns this only with its next request.
    await eventually(async () => {
      await ben.evaluate(() => dispatchEvent(new Event('online')));
      return ben.getByText('This device was removed').first().isVisible();
    });
    await ben.goto(links.ben);
    await sees(ben, 'This invitation has been used');
    await ben.goto(links.cara);
    await sees(ben, 'This invitation has expired');
    await phone.expectAccessible();
    await choose(ada, 'More for Ben', 'Invite a device');
    await join(ben, await takeInvitation(ada), 'Ben');
  });

  await step('a phone that leaves keeps its work, and is as one that was never in a team', async () => {
    await openTeam(ben);
    await choose(ben, 'More actions', 'Leave the team');
    await finishDialog(ben, 'Leave Northern crew?', 'Leave');
    await ben.locator('ab-team-status').waitFor({ state: 'detached' });
    const requests = [];
    phone.context.on('request', (request) => requests.push(request.url()));
    await ben.goto(instancePage);
    await ben.reload();
    await sees(ben, 'This is a copy.');
    await follow(ben, 'Settings');
    await ben.getByRole('link', { name: 'Join or set up a team' }).waitFor();
    expect(requests.filter((url) => !url.startsWith(server.url) || /\/(team|status-line)-/.test(url))).to.deep.equal(
      [],
    );
    await pasteCode(ben, links.ben.slice(0, -9));
    await sees(ben, 'It may have been cut short');
    await phone.expectAccessible();
  });
});
