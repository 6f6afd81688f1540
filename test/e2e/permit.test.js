import { test } from 'node:test';
import { expect } from 'chai';
import { startServer } from '../support/server.js';
import { choose, field, sign } from './forms/gestures.js';
import { list, passing, person, sees } from './people.js';
import { answerTask, arriveAt, follow, press } from './steps.js';

const JOB = 'Weld the tank';
const { open, send, receive } = passing(`Permit to work: ${JOB}`);

async function stopWork({ page }, why) {
  await press(page, 'Stop work');
  const dialog = page.getByRole('dialog', { name: 'Stop work' });
  await field(dialog, 'Why must the work stop?').fill(why);
  await press(dialog, 'Stop work');
  await dialog.waitFor({ state: 'detached' });
  await sees(page.getByRole('main'), 'Other devices know only once the news reaches them.');
}

async function sendTheNews(device) {
  await press(device.page, 'Send the news');
  return device.download(() => press(device.page.getByRole('dialog'), 'Download'));
}

const finishWork = ({ page }) =>
  answerTask(page, `Do the work: ${JOB}`, () => choose(page, 'Is the job finished?', 'Yes'));

test('a permit is stopped from a copy and taken up again, and a stop that comes too late is not lost', async (t) => {
  const server = await startServer(t);
  const office = await person(t, server, 'Olga', 'desktop');
  const crew = await person(t, server, 'Carl', 'phone');
  const safety = await person(t, server, 'Sam', 'phone');
  await server.stop();
  const main = office.page.getByRole('main');

  await follow(office.page, 'Workflows');
  await press(office.page, 'Start Permit to work');
  await field(office.page, 'Job').fill(JOB);
  await field(office.page, 'Place').fill('Yard');
  for (const question of ['flames or sparks', 'confined space']) await choose(office.page, question, 'No');
  await press(office.page, 'Start');
  await arriveAt(office.page, 'Permit to work: ');
  await answerTask(office.page, `Isolate the equipment: ${JOB}`, async () => {
    await choose(office.page, 'Is everything isolated', 'Yes');
    await field(office.page, 'Lock number').fill('7');
  });
  await receive(safety, await send(office));
  await answerTask(safety.page, `Authorise the work: ${JOB}`, async () => {
    await choose(safety.page, 'May the work go ahead?', 'Yes');
    await sign(safety.page, 'Signature');
  });
  await receive(office, await send(safety));
  const permit = await send(office);
  for (const device of [crew, safety]) await receive(device, permit);

  await t.test('the stop wins over the crew’s answer that comes home with it', async () => {
    await stopWork(safety, 'Smell of gas');
    await safety.expectAccessible();
    const stop = await sendTheNews(safety);
    await finishWork(crew);
    await receive(office, [await send(crew), stop]);
    for (const words of ['Stopped.', 'Smell of gas', 'Answered, not counted']) await sees(main, words);
    await follow(office.page, 'Inbox');
    await sees(list(office, 'Needs attention'), '1 instance is stopped');
    await office.page.getByRole('link', { name: 'All open' }).click();
    await sees(list(office, 'Tasks'), 'Stopped');
  });

  await t.test('a check takes the work up again', async () => {
    await answerTask(safety.page, `Check before work resumes: ${JOB}`, async () => {
      await choose(safety.page, 'May the work resume?', 'Yes');
      await field(safety.page, 'What was checked?').fill('The valve is shut.');
      await sign(safety.page, 'Signature', 0.1);
    });
    await receive(office, await send(safety));
    await sees(list(office, 'Open tasks'), 'Do the work');
    await sees(main, 'Running');
  });

  await t.test('a stop that finds the work finished stands until it is acknowledged', async () => {
    await receive(safety, await send(office));
    await stopWork(safety, 'Sparks near the drums');
    await finishWork(office);
    await receive(office, await sendTheNews(safety));
    await sees(main, '“Stop work” came too late.');
    await follow(office.page, 'Inbox');
    const attention = list(office, 'Needs attention');
    await sees(attention, 'Sparks near the drums');
    await office.expectAccessible();
    await press(attention, 'Acknowledge');
    await attention.getByText('came too late').waitFor({ state: 'detached' });
    await open(office);
    await sees(list(office, 'Timeline'), 'Sparks near the drums');
    expect(await office.page.getByRole('button', { name: 'Acknowledge' }).count()).to.equal(0);
  });
});
