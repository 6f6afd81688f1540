import { expect } from 'chai';
import { word } from '../../../src/messages/word.js';
import { deliverFiles } from '../../../src/app/offline/incoming-files.js';
import { paths } from '../../../src/app/router.js';
import { expectAccessible } from '../../support/accessible.js';
import { useEngine, useOtherDevice } from '../../support/engine.js';
import { waitFor } from '../../support/wait-for.js';
import { backupOf, exported, fileOf, openSteps } from '../../worker/exchange/files.js';
import { sequence, task, vote } from '../../worker/workflows.js';
import { carry, dialog } from '../instance/steps.js';
import { all, control, fill, focused, press, sees, seesNo, textOf } from '../screen.js';
import { openApp } from '../whole-app.js';
import { INSPECTOR, SUPERVISOR, cancel, carrying, confirmImport, pick, pressImport } from './steps.js';

const ROUND = sequence('round', [task('walk')]);

describe('importing files', () => {
  const device = useEngine();
  const other = useOtherDevice();
  const workflows = async () => (await device.engine.listWorkflows()).map(({ name }) => name).sort();
  const isHome = async (id) => (await device.engine.getInstance(id)).home;
  beforeEach(() => openApp());

  it('filters no files out, whatever their names, and writes nothing until Import is pressed', async () => {
    expect((await control('Import file')).hasAttribute('accept')).to.equal(false);
    const file = fileOf(ROUND, 'holiday.jpeg');
    const declined = await pick(file);
    await sees('A new workflow.', declined);
    await expectAccessible(document.querySelector('ab-import-dialog'));
    await cancel(declined);
    expect(await workflows()).to.eql([]);

    await confirmImport(await pick(file));
    await sees('Imported “round”.');
    expect(location.hash).to.equal(paths.workflows());
    expect(await workflows()).to.eql(['round']);
  });

  it('gathers dropped, opened and shared files in one preview', async () => {
    dispatchEvent(new DragEvent('drop', { dataTransfer: carrying([fileOf(ROUND)]), cancelable: true }));
    const preview = await dialog();
    deliverFiles([fileOf(vote())]);
    await sees('vote', preview);
    expect(all('dialog[open]')).to.have.length(1);
    await confirmImport(preview);
    await sees('Imported 2 workflows.');
  });

  it('says why each bad file is refused, with a workflow’s problems, and takes the good one', async () => {
    const broken = { ...vote(), edges: [...vote().edges, { id: 'astray', source: 'a', target: 'nowhere' }] };
    const cut = JSON.stringify(ROUND).slice(0, 40);
    const preview = await pick(fileOf(broken, '<b>broken</b>.json'), fileOf(cut, 'cut.json'), fileOf(ROUND));
    await sees('<b>broken</b>.json cannot be imported.', preview);
    await sees('cut.json cannot be imported. The file breaks off', preview);
    expect(textOf(all('[aria-label=Problems]', preview)[0])).to.include('nowhere');
    await expectAccessible(document.querySelector('ab-import-dialog'));
    await confirmImport(preview);
    expect(await workflows()).to.eql(['round']);
  });

  describe('a workflow that has errors', () => {
    const unfinished = JSON.parse(JSON.stringify({ ...ROUND, edges: [], 'x-owner': 'Works' }));

    it('goes back into the designer whole, and publishes nothing', async () => {
      await press('Keep it as a draft', await pick(fileOf(unfinished)));
      await control('Publish');
      expect(location.hash).to.equal(paths.designer('round'));
      expect((await device.engine.getDesign('round')).workflow).to.eql(unfinished);
      expect(await workflows()).to.eql([]);
    });

    it('is kept beside another draft of it, and leaves the other files to be imported', async () => {
      await device.engine.saveDesign({ id: 'round', workflow: { ...unfinished, name: 'Mine' } });
      const preview = await pick(fileOf(unfinished), fileOf(vote()));
      await press('Keep it as a draft', preview);
      await sees('It is kept as a draft', preview);
      await confirmImport(preview);
      expect((await device.engine.listDesigns()).map(({ name }) => name)).to.have.members(['Mine', 'round']);
      expect(await workflows()).to.eql(['vote']);
    });

    it('is not offered if the designer could not draw it', async () => {
      const preview = await pick(fileOf({ ...ROUND, nodes: [7] }));
      await sees('cannot be imported.', preview);
      expect(textOf(preview)).not.to.include('draft');
    });
  });

  it('offers no Import when nothing can be taken', async () => {
    const preview = await pick(fileOf('', 'empty.json'));
    await sees('empty.json cannot be imported.', preview);
    expect(all('button', preview).map((button) => textOf(button))).not.to.include('Import');
  });

  it('opens an instance that it has imported, and finds nothing new the second time', async () => {
    const id = await other.start(vote(), {}, INSPECTOR);
    const file = await exported(other, id);
    const preview = await pick(file);
    await sees('New on this device, as a copy. Inspector’s device is in charge of it.', preview);
    await confirmImport(preview);
    expect(location.hash).to.equal(paths.instance(id));
    await waitFor(() => focused()?.matches('h1'), 'the focus on the instance’s heading');
    expect(await isHome(id)).to.equal(false);

    const again = await pick(file);
    await sees('Nothing new', again);
    await confirmImport(again);
    await sees('Nothing has changed.');
  });

  it('lists the answers that will count, and those to be set aside with the reason', async () => {
    const id = await device.start(vote());
    await carry(id, device, other);
    await other.answer(id, 'a', { yes: true }, INSPECTOR);
    await other.answer(id, 'b', { yes: true }, SUPERVISOR);
    await device.answer(id, 'a', { yes: false }, { name: 'Clerk' });
    const preview = await pick(await exported(other, id));
    await sees('1 answer will be applied. 1 answer will be set aside.', preview);
    const [late, counted] = all('[aria-label=Answers] li', preview).map((row) => textOf(row));
    expect(late).to.match(/^a Set aside Inspector, .* Clerk/);
    expect(counted).to.match(/^b Counts Supervisor, /);
    await expectAccessible(document.querySelector('ab-import-dialog'));
    await confirmImport(preview);
    await sees('1 answer counts. 1 answer was set aside.');
    expect(await openSteps(device, id)).to.eql(['c']);
  });

  it('suggests becoming home of a moved instance, and lets that be declined', async () => {
    const id = await other.start(ROUND);
    const file = await exported(other, id, { move: true });
    const declined = await pick(file);
    await sees('This device becomes its home.', declined);
    await press('Make this device home', declined);
    await seesNo('This device becomes its home.', declined);
    await confirmImport(declined);
    expect(await isHome(id)).to.equal(false);

    await confirmImport(await pick(file));
    expect(await isHome(id)).to.equal(true);
  });

  it('says that another device took over, and can refuse', async () => {
    const id = await device.start(ROUND);
    await carry(id, device, other);
    await other.engine.takeOver(id, { by: SUPERVISOR });
    const preview = await pick(await exported(other, id));
    await sees('Another device took over: Supervisor’s device is home now', preview);
    await press('Refuse, and stay home', preview);
    await sees('this one stays home', preview);
    await confirmImport(preview);
    expect(await isHome(id)).to.equal(true);
  });

  it('revives a deleted instance only on request, and drops a choice that is no longer offered', async () => {
    const id = await device.start(ROUND);
    const file = await exported(device, id);
    await device.engine.deleteInstance(id);
    const preview = await pick(file);
    await sees('It stays deleted.', preview);
    await press('Bring back what was deleted', preview);
    await press('Make this device home', preview);
    await sees('This device becomes its home.', preview);
    await press('Bring back what was deleted', preview);
    await sees('It stays deleted.', preview);
    await press('Bring back what was deleted', preview);
    expect((await control('Make this device home', preview)).checked).to.equal(false);
    await confirmImport(preview);
    expect(await isHome(id)).to.equal(false);
  });

  it('takes one way out of a workflow’s conflict at a time', async () => {
    await device.engine.publishWorkflow(ROUND);
    const preview = await pick(fileOf({ ...ROUND, description: 'Another' }));
    await press('Make it the current version', preview);
    await sees('The file’s becomes the current version.', preview);
    await press('Keep both', preview);
    await sees('The file’s is added as a separate workflow.', preview);
    expect((await control('Make it the current version', preview)).checked).to.equal(false);
    await confirmImport(preview);
    expect(await workflows()).to.eql(['round', 'round (imported)']);
  });

  it('sums up many instances, and takes an offer for all of them at once', async () => {
    const ids = [];
    while (ids.length < 4) ids.push(await other.start(ROUND));
    const preview = await pick(await exported(other, ids));
    await sees('New: 4', preview);
    await press('For all 4: Take over as home', preview);
    await sees('This device becomes its home.', preview);
    await confirmImport(preview);
    expect(location.hash).to.equal(paths.instances());
    expect(await Promise.all(ids.map(isHome))).to.eql([true, true, true, true]);
  });

  describe('encrypted files', () => {
    const lock = async (workflow, passphrase) =>
      fileOf((await other.engine.exportWorkflow(workflow, { passphrase })).blob, `${workflow.id}.txt`);
    const pickTwo = async () => pick(await lock(ROUND, 'first words'), await lock(vote(), 'other words'));
    const unlock = async (passphrase, preview) => {
      await fill('Passphrase', passphrase, preview);
      await press('Unlock', preview);
    };

    it('open under two passphrases in one preview, and an error goes as it is corrected', async () => {
      const preview = await pickTwo();
      const field = await control('Passphrase', preview);
      await waitFor(() => focused() === field);
      await unlock('a guess', preview);
      await sees('That passphrase does not open the file.', preview);
      await expectAccessible(document.querySelector('ab-import-dialog'));
      await fill('Passphrase', 'first', preview);
      await seesNo('does not open', preview);
      await unlock('first words', preview);
      await sees('vote.txt is encrypted.', preview);
      expect([field.value, field.ariaInvalid]).to.eql(['', 'false']);
      await unlock('other words', preview);
      await seesNo('encrypted', preview);
      await confirmImport(preview);
      expect(await workflows()).to.eql(['round', 'vote']);
    });

    it('get a turn of their own if the rest is imported first', async () => {
      const preview = await pick(fileOf(ROUND), await lock(vote(), 'other words'));
      await pressImport(preview);
      await sees('Before you import “vote.txt”', preview);
      await control('Passphrase', preview);
      await unlock('other words', preview);
      await confirmImport(preview);
      expect(await workflows()).to.eql(['round', 'vote']);
    });

    it('have names that differ, and that tell nothing of their content', async () => {
      const make = async () => word((await other.engine.exportWorkflow(ROUND, { passphrase: 'some words' })).title);
      const titles = [await make(), await make()];
      expect(titles[0]).not.to.equal(titles[1]).and.not.to.include('round');
    });
  });

  it('names its file, follows what another tab does, and closes with its page', async () => {
    const id = await device.start(vote());
    await carry(id, device, other);
    await other.answer(id, 'a', { yes: true }, INSPECTOR);
    const preview = await pick(fileOf(await exported(other, id), 'from north.txt'));
    await sees('Before you import “from north.txt”', preview);
    await sees('1 answer will be applied.', preview);
    await device.answer(id, 'a', { yes: false }, SUPERVISOR);
    await sees('1 answer will be set aside.', preview);
    await sees('Something has changed on this device.', preview);
    location.hash = paths.workflows();
    await waitFor(() => !preview.isConnected, 'the preview to close');
    expect((await device.engine.getExchangeStatus(id)).setAside).to.eql([]);
  });

  it('imports once, however often Import is pressed', async () => {
    const preview = await pick(fileOf(ROUND));
    const button = await control('Import', preview);
    await pressImport(preview);
    button.click();
    await waitFor(() => !preview.isConnected, 'the preview to close');
    await sees('Imported “round”.');
    await seesNo('Nothing has changed.');
  });

  it('takes a backup through a file input that stays in the page', async () => {
    await other.start(ROUND);
    location.hash = paths.settings();
    const button = await control('Restore a backup');
    const input = button.getRootNode().querySelector('input[type=file]');
    const opened = new Promise((resolve) =>
      input.addEventListener('click', (event) => resolve(event.preventDefault())),
    );
    button.click();
    await opened;
    input.files = carrying([await backupOf(other)]).files;
    input.dispatchEvent(new Event('change'));
    await sees('1 instance will be added.', await dialog());
  });

  it('restores a backup beside what is here, and offers to take over', async () => {
    const [mine, theirs] = await Promise.all([device.start(vote()), other.start(ROUND)]);
    const preview = await pick(await backupOf(other));
    await sees('Restoring merges: nothing on this device is removed.', preview);
    await press('Take over all that were at home there', preview);
    await sees('will be at home here', preview);
    await confirmImport(preview);
    await sees('The backup is restored.');
    expect([await isHome(mine), await isHome(theirs)]).to.eql([true, true]);
  });
});
