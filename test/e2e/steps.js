// What a person does on the app's screens, by the names that they see.
import { DAY } from '../support/time.js';

export const follow = (page, name) => page.getByRole('link', { name, exact: true }).click();

export const press = (scope, name) => scope.getByRole('button', { name, exact: true }).click();

export const arriveAt = (page, name) => page.getByRole('heading', { level: 1, name }).waitFor();

/** A date field's value for a day after this one. */
export const inDays = (days) => new Date(Date.now() + days * DAY).toISOString().slice(0, 10);

/** Installs a workflow, or a new version of one, from a file. */
export async function importWorkflow(page, workflow) {
  const file = { name: 'workflow.json', mimeType: 'application/json', buffer: Buffer.from(JSON.stringify(workflow)) };
  await page.getByLabel('Import file').setInputFiles(file);
  const preview = page.getByRole('dialog', { name: 'Before you import' });
  await press(preview, 'Import');
  await preview.waitFor({ state: 'detached' });
}

/** Start and Import lead to the instance's page or, if just one task is the person's, to that, which links to it. */
export async function reachInstance(page, title) {
  const heading = page.getByRole('heading', { level: 1, name: title });
  const link = page.locator('ab-task-page ab-page-header').getByRole('link', { name: title });
  await heading.or(link).first().waitFor();
  if (await link.count()) await link.click();
  await heading.waitFor();
}

/** Starts a workflow with its text inputs, by label, and waits for the instance's page. */
export async function startExample(page, name, inputs) {
  await follow(page, 'Workflows');
  await press(page, `Start ${name}`);
  for (const [label, text] of Object.entries(inputs)) await page.getByRole('textbox', { name: label }).fill(text);
  await press(page, 'Start');
  await reachInstance(page, `${name}: `);
}

/** Opens anyone's task from the inbox, lets `fill` fill it in, and waits until the answer is saved. */
export async function answerTask(page, title, fill) {
  await follow(page, 'Inbox');
  await arriveAt(page, 'Inbox');
  await page.getByRole('link', { name: 'All open' }).click();
  await follow(page, title);
  await arriveAt(page, title);
  await fill?.();
  await press(page, 'Complete');
  await page.getByRole('heading', { level: 1, name: title }).waitFor({ state: 'detached' });
}
