import { test } from 'node:test';
import { expect } from 'chai';
import { openDevice } from '../support/device.js';
import { startServer } from '../support/server.js';
import { siteCheck } from '../texts/sample.js';
import { passing, person, sees } from './people.js';
import { arriveAt, follow, importWorkflow, press, startExample } from './steps.js';
import { wordsIn } from './words.js';

const spokenOn = (page) => page.evaluate(() => [document.documentElement.lang, document.documentElement.dir]);

test('an Arabic phone, a Spanish link and an English home finish one instance', async (t) => {
  const server = await startServer(t);
  const [ar, es] = [wordsIn('ar'), wordsIn('es')];
  const check = passing('Site check: Quay 4');

  const sam = await person(t, server, 'Sam', 'desktop');
  await importWorkflow(sam.page, siteCheck());
  await startExample(sam.page, 'Site check', { Site: 'Quay 4' });
  const instance = sam.page.url();
  const copy = await check.send(sam);

  const amal = await openDevice(t, server, { size: 'phone', locale: 'ar-EG' });
  const phone = amal.page;
  await press(phone, ar('Set your name'));
  await phone.getByRole('dialog').getByRole('textbox').first().fill('أمل');
  await press(phone, ar('Save'));
  await phone.getByRole('dialog').waitFor({ state: 'detached' });
  await amal.goOffline();
  expect(await spokenOn(phone)).to.eql(['ar', 'rtl']);
  await phone.getByLabel(ar('Import file')).setInputFiles(copy);
  await sees(phone.getByRole('dialog'), 'فحص الموقع: Quay 4');
  await press(phone.getByRole('dialog'), ar('Import'));
  await phone.getByRole('dialog').waitFor({ state: 'detached' });
  await arriveAt(phone, 'Quay 4');
  await phone.goto(`${server.url}#/inbox?view=open`);
  await phone.getByRole('link', { name: 'فحص Quay 4' }).waitFor();
  await amal.expectAccessible();
  await follow(phone, 'فحص Quay 4');
  await sees(phone, 'تجوّل في');
  await phone.getByRole('radio', { name: 'آمن', exact: true }).check();
  await amal.expectAccessible();
  await press(phone, ar('Complete'));
  await phone.getByRole('heading', { level: 1, name: 'فحص Quay 4' }).waitFor({ state: 'detached' });
  await phone.goto(instance);
  await arriveAt(phone, 'فحص الموقع: Quay 4');
  await amal.expectAccessible();
  await check.receive(sam, await amal.download(() => press(phone, ar('Export'))), '1 answer will be applied');

  await press(sam.page, 'Send by link');
  const link = await sam.page.getByLabel('Link for Approve').inputValue();
  expect(link.length).to.be.below(2000);
  const ines = await openDevice(t, server, { size: 'phone', locale: 'es-MX', hash: new URL(link).hash });
  await arriveAt(ines.page, 'Aprobar');
  for (const words of ['Lea lo encontrado.', 'Encontrado', 'Segura']) await sees(ines.page, words);
  expect(await spokenOn(ines.page)).to.eql(['es', 'ltr']);
  await ines.page.getByLabel(es('Your name')).fill('Inés');
  await ines.page.getByRole('radio', { name: 'Adelante' }).check();
  await ines.expectAccessible();
  await press(ines.page, es('Complete'));
  const reply = await ines.page.getByLabel(es('Your reply'), { exact: true }).inputValue();
  await ines.expectAccessible();

  await sam.page.goto(reply);
  await press(sam.page.getByRole('dialog'), 'Import');
  await sam.page.getByRole('dialog').waitFor({ state: 'detached' });
  await check.open(sam);
  for (const words of ['Filed', 'Safe', 'Go ahead', /Arabic, as “.?فحص Quay 4.?”/, 'Spanish, as “Aprobar”']) {
    await sees(sam.page, words);
  }
  await sam.expectAccessible();
});
