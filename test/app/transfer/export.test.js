import { expect } from 'chai';
import { paths } from '../../../src/app/router.js';
import { expectAccessible } from '../../support/accessible.js';
import { useEngine, useOtherDevice } from '../../support/engine.js';
import { waitFor } from '../../support/wait-for.js';
import { attach, contentsOf, exported, formOf, openSteps, receive, refusalOf } from '../../worker/exchange/files.js';
import { sequence, task, vote } from '../../worker/workflows.js';
import { carry, conclude, dialog, pickFrom } from '../instance/steps.js';
import { downloadOf } from '../downloads.js';
import { all, control, fill, press, sees, seesNo, textOf } from '../screen.js';
import { openApp } from '../whole-app.js';
import { INSPECTOR, useShareSheet } from './steps.js';

const WAYS = 'Other ways to send';
const ROUND = sequence('round', [task('walk')]);

describe('sending files', () => {
  const device = useEngine();
  const other = useOtherDevice();
  const third = useOtherDevice();
  const sheet = useShareSheet();

  async function openInstance(workflow = vote()) {
    const id = await device.start(workflow);
    await openApp(paths.instance(id));
    return id;
  }

  it('downloads the open instance in one press, and says what the file shows', async () => {
    const id = await openInstance();
    const file = await downloadOf(() => press('Export'));
    expect(file.name).to.match(/^vote.*\.json$/);
    await sees('every answer so far');
    await receive(other, file);
    expect(await openSteps(other, id)).to.eql(['a', 'b', 'c']);
  });

  it('downloads the open workflow', async () => {
    const { workflow } = await device.engine.publishWorkflow(ROUND);
    await openApp(paths.workflow('round'));
    const file = await downloadOf(() => press('Export'));
    expect(JSON.parse(await file.text())).to.eql(workflow);
    await sees('none of its instances');
  });

  it('shares a text file, which imports like any other', async () => {
    const id = await openInstance();
    await pickFrom(WAYS, 'Share');
    const file = await waitFor(() => sheet.files[0]);
    expect([file.name.slice(-4), file.type]).to.eql(['.txt', 'text/plain']);
    await receive(other, file);
    expect(await openSteps(other, id)).to.have.length(3);
  });

  it('downloads the file when the browser refuses to share it', async () => {
    await openInstance();
    sheet.refusal = 'NotAllowedError';
    expect(await receive(other, await downloadOf(() => pickFrom(WAYS, 'Share')))).to.have.length(1);
  });

  it('says that nobody has the file when the share sheet is closed, and offers a download', async () => {
    await openInstance();
    sheet.refusal = 'AbortError';
    await pickFrom(WAYS, 'Share');
    await sees('The file was not shared');
    expect(await receive(other, await downloadOf(() => press('Download')))).to.have.length(1);
  });

  it('offers no Share where there is no share sheet', async () => {
    sheet.present = false;
    await openInstance();
    await press(WAYS);
    expect(all('[role=menuitem]').map((item) => textOf(item))).to.eql([
      'Send with a passphrase',
      'Save for Apitomy Flow',
      'Move to another device',
    ]);
  });

  it('encrypts only under a passphrase that was typed alike twice', async () => {
    await openInstance();
    await pickFrom(WAYS, 'Send with a passphrase');
    const open = await dialog();
    await press('Download', open);
    await sees('Enter a passphrase.', open);
    await fill('Passphrase', 'several plain words', open);
    await fill('Type it again', 'several plain wrods', open);
    await press('Download', open);
    await sees('The two passphrases differ.', open);
    await expectAccessible(document.querySelector('ab-send-dialog'));
    await fill('Type it again', 'several plain words', open);
    await seesNo('The two passphrases differ.', open);
    const file = await downloadOf(() => conclude('Download'));
    expect((await refusalOf(other, file)).code).to.equal('NEEDS_PASSPHRASE');
    const { items } = await other.engine.importFiles([file], { passphrase: 'several plain words' });
    expect(items).to.have.length(1);
  });

  it('encrypts the designer’s draft', async () => {
    await device.engine.saveDesign({ id: 'round', workflow: ROUND });
    await openApp(paths.designer('round'));
    await control('Publish');
    await pickFrom('More actions', 'Send with a passphrase');
    for (const name of ['Passphrase', 'Type it again']) await fill(name, 'several plain words');
    const file = await downloadOf(() => conclude('Download'));
    expect((await refusalOf(other, file)).code).to.equal('NEEDS_PASSPHRASE');
    await other.engine.importFiles([file], { passphrase: 'several plain words' });
    expect((await other.engine.getWorkflow('round')).workflow.name).to.equal('round');
  });

  it('saves an instance in Apitomy’s shape', async () => {
    const id = await openInstance(ROUND);
    await pickFrom(WAYS, 'Save for Apitomy Flow');
    const file = await downloadOf(() => conclude('Download'));
    expect(JSON.parse(await file.text())).to.include({ id, workflowId: 'round', currentNodeId: 'walk' });
  });

  it('encrypts an instance in Apitomy’s shape', async () => {
    const id = await openInstance(ROUND);
    await pickFrom(WAYS, 'Save for Apitomy Flow');
    for (const name of ['Passphrase (optional)', 'Type it again']) await fill(name, 'several plain words');
    const file = await downloadOf(() => conclude('Download'));
    expect((await refusalOf(other, file)).code).to.equal('NEEDS_PASSPHRASE');
    await other.engine.publishWorkflow(ROUND);
    await other.engine.importFiles([file], { passphrase: 'several plain words' });
    expect(await openSteps(other, id)).to.eql(['walk']);
  });

  it('says what Apitomy lacks, and offers a snapshot instead', async () => {
    await openInstance();
    await pickFrom(WAYS, 'Save for Apitomy Flow');
    await sees('Count', await dialog());
    expect(await receive(other, await downloadOf(() => conclude('Download a snapshot')))).to.have.length(1);
  });

  it('moves an instance, and can write the move again', async () => {
    const id = await openInstance();
    await pickFrom(WAYS, 'Move to another device');
    await downloadOf(() => conclude('Download'));
    await sees('It is on the move');
    await press('Send the move again');
    await receive(other, await downloadOf(() => conclude('Download')), { take: ['become-home'] });
    expect((await other.engine.getInstance(id)).home).to.equal(true);
    expect((await device.engine.getInstance(id)).home).to.equal(false);
  });

  it('takes over a copy after asking', async () => {
    const id = await other.start(vote());
    await carry(id, other, device);
    await openApp(paths.instance(id));
    await pickFrom(WAYS, 'Take over');
    await sees('only if the home device is lost', await dialog());
    await conclude('Take over');
    await sees('This device is in charge. Answers');
    expect((await device.engine.getInstance(id)).home).to.equal(true);
  });

  it('sends every answer for one home from the inbox in one file, and can send it again', async () => {
    const ids = [await other.start(ROUND), await other.start(ROUND), await other.start(ROUND)];
    for (const id of ids) await carry(id, other, device);
    for (const id of ids.slice(1)) await device.answer(id, 'walk', {}, INSPECTOR);
    await openApp();
    await press('Send the answers');
    const items = await receive(other, await downloadOf(() => conclude('Download')));
    expect(items.map(({ id }) => id)).to.have.members(ids.slice(1));
    await sees('2 answers not yet confirmed');
    await press('Send again');
    expect(await receive(other, await downloadOf(() => conclude('Download')))).to.have.length(2);
  });

  async function answeredFor(home, keeper) {
    const id = await home.start(ROUND, {}, { name: keeper });
    await carry(id, home, device);
    await device.answer(id, 'walk', {}, INSPECTOR);
    return id;
  }

  /** Downloads the dialog's file for one person, and gives the ids of the instances in it. */
  async function idsInFileFor(keeper) {
    const row = all('li', await dialog()).find((item) => textOf(item).includes(`For ${keeper}`));
    const file = await downloadOf(() => press('Download', row));
    expect(file.name).to.include(`to-${keeper.toLowerCase()}`);
    return (await other.engine.previewImport([file])).items.map(({ id }) => id);
  }

  it('gives each home a file of its own, from the inbox', async () => {
    const ids = [await answeredFor(other, 'Acme'), await answeredFor(third, 'Birch')];
    await openApp();
    await sees('Send a file to Birch.');
    await press('Send the answers');
    await dialog();
    await expectAccessible(document.querySelector('ab-send-dialog'));
    expect(await idsInFileFor('Acme')).to.eql([ids[0]]);
    await sees('Exported', await dialog());
    expect(await idsInFileFor('Birch')).to.eql([ids[1]]);
    await sees('No word yet that Acme has the file.');
    await sees('The answers count once Birch has imported it.');
  });

  it('gives each home a file of its own, from a selection', async () => {
    const ids = [await answeredFor(other, 'Acme'), await answeredFor(third, 'Birch'), await device.start(ROUND)];
    await openApp(paths.instances());
    await press('Select');
    await waitFor(() => all('li input[type=checkbox]').length === 3);
    for (const box of all('li input[type=checkbox]')) box.click();
    await press('Export 3');
    await sees('From this device', await dialog());
    expect(await idsInFileFor('Birch')).to.eql([ids[1]]);
  });

  it('offers a copy a file with all attachments, and home a smaller one to send back', async () => {
    const outputs = [{ name: 'plan', type: 'object', widget: 'file' }];
    const id = await other.start(sequence('survey', [task('draw', { outputs }), task('walk')]));
    await other.answer(id, 'draw', { plan: await attach(other, await formOf(other, id, 'draw'), 'the plan') });
    await receive(device, await exported(other, id, { by: { name: 'Acme' } }));
    await device.answer(id, 'walk', {}, INSPECTOR);
    await openApp(paths.instance(id));
    const countIn = async (act) => (await contentsOf(await downloadOf(act))).attachments.length;
    expect(await countIn(() => press('Export'))).to.equal(0);
    await sees('It leaves out 1 attachment that home has.');
    await pickFrom(WAYS, 'Export with all attachments');
    expect(await countIn(() => conclude('Download'))).to.equal(1);

    await device.engine.takeOver(id);
    await sees('This device is in charge. Answers');
    await pickFrom(WAYS, 'Send back a smaller file');
    await sees('For Acme', await dialog());
    expect(await countIn(() => conclude('Download'))).to.equal(0);
  });

  it('leaves an answer to be sent when its share sheet is closed', async () => {
    const id = await answeredFor(other, 'Acme');
    await openApp(paths.instance(id));
    sheet.refusal = 'AbortError';
    await pickFrom(WAYS, 'Share');
    await sees('The file was not shared');
    expect((await device.engine.countInbox()).attention).to.include({ unsent: 1, unconfirmed: 0 });
  });

  it('makes a backup in Settings, with no passphrase unless one is given', async () => {
    const id = await device.start(vote());
    await openApp(paths.settings());
    await sees('Last backup Never');
    await press('Make a backup');
    await control('Passphrase (optional)');
    await receive(other, await downloadOf(() => conclude('Download')));
    expect(await openSteps(other, id)).to.have.length(3);
    await sees('Last backup just now');
  });

  it('keeps the dialog open, with the reason, when no file can be written, until that is corrected', async () => {
    await openApp(paths.settings());
    await press('Make a backup');
    for (const name of ['Passphrase (optional)', 'Type it again']) await fill(name, '  ');
    await press('Download');
    await sees('A passphrase needs more than spaces.', await dialog());
    await fill('Passphrase (optional)', 'several plain words');
    await seesNo('more than spaces');
  });
});
