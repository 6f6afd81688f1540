// What people do on the team's screens, by the names that they see. A `look` is called before the last press.
import { arriveAt, follow, press } from '../e2e/steps.js';
import { openDevice } from '../support/device.js';

/** A browser that may talk to the team's server. `options` are those of `openDevice`. */
export async function openBrowser(t, server, couch, options = { size: 'phone' }) {
  const device = await openDevice(t, server, options);
  device.allow(couch.url);
  return device;
}

const statusLine = (page) => page.locator('ab-team-status').getByRole('link');

/** Waits until the line above every screen says this. */
export const statusSays = (page, words) => statusLine(page).filter({ hasText: words }).waitFor();

export const inStep = (page) => statusSays(page, 'In step');

/** On a device that is in a team. */
export async function openTeam(page) {
  await statusLine(page).click();
  await page.locator('ab-team-page').getByRole('heading', { level: 1 }).waitFor();
}

/** Chooses from the menu that has this name, such as "More for Ben". */
export async function choose(page, menu, item) {
  await press(page, menu);
  await page.getByRole('menuitem', { name: item, exact: true }).click();
}

/** Presses a dialog's button, and waits until the dialog has gone. */
export async function finishDialog(page, heading, action) {
  const dialog = page.getByRole('dialog', { name: heading });
  await press(dialog, action);
  await dialog.waitFor({ state: 'hidden' });
}

/** Pastes an invitation or a recovery key under Settings. */
export async function pasteCode(page, text) {
  await follow(page, 'Settings');
  await follow(page, 'Join or set up a team');
  await page.getByLabel('Invitation or recovery key').fill(text);
  await press(page, 'Continue');
}

/** It ends on the team's page, where the steps of an admin begin. */
export async function becomeAdmin(page, recoveryKey, name, look) {
  await pasteCode(page, recoveryKey);
  await page.getByLabel('Your name').fill(name);
  await look?.();
  await press(page, 'Join as an admin');
  await page.getByRole('button', { name: 'Invite someone' }).waitFor();
  await inStep(page);
}

export const shareWorkflow = (page, name) => page.getByRole('checkbox', { name, exact: true }).check();

/** Closes the invitation that is shown, and returns its link. */
export async function takeInvitation(page, look) {
  const dialog = page.getByRole('dialog', { name: 'Invitation for' });
  const link = await dialog.getByLabel('Invitation link').inputValue();
  await look?.(link);
  await finishDialog(page, 'Invitation for', 'Close');
  return link;
}

/** Adds a person, and returns the link of their invitation. `role` is Member, Operator or Admin. */
export async function invite(page, name, { groups = [], role = 'Member', look } = {}) {
  await press(page, 'Invite someone');
  const dialog = page.getByRole('dialog', { name: 'Invite someone' });
  await dialog.getByLabel('Name', { exact: true }).fill(name);
  await dialog.getByLabel('Groups').fill(groups.join(', '));
  await dialog.getByRole('radio', { name: role }).check();
  await press(dialog, 'Make the invitation');
  return takeInvitation(page, look);
}

/** Returns the link with which a browser, or `anabranch keep`, becomes the office. */
export async function inviteOffice(page, look) {
  await press(page, 'Name the office');
  await press(page.getByRole('dialog', { name: 'Name the office' }), 'Continue');
  return takeInvitation(page, look);
}

/** Opens an invitation's link and takes it up. An admin's device or the office must be running. */
export async function join(page, link, name, look) {
  await page.goto(link);
  await page.getByRole('button', { name: `Join as ${name}` }).waitFor();
  await look?.();
  await press(page, `Join as ${name}`);
  await arriveAt(page, 'Inbox');
  await inStep(page);
}

export async function removeDevice(page, label) {
  await choose(page, `More for the device ${label}`, 'Remove');
  await finishDialog(page, `Remove “${label}”?`, 'Remove');
}
