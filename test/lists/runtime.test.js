import { expect } from 'chai';
import { wordProblem } from '../../src/messages/word-problem.js';
import { describeOnBothStores, failureOf, useEngine, useOtherDevice } from '../support/engine.js';
import { sketch } from '../support/sketch.js';
import { INSPECTION, picker, REGISTER, TOWER } from './fixtures.js';
import { workbook } from './workbook.js';

describeOnBothStores('Lists', () => {
  const [here, there] = [useEngine(), useOtherDevice()];
  const save = (text = REGISTER) => here.engine.importList(text, { id: 'scaffolds', name: 'Scaffolds' });
  const keys = async (device, query) =>
    (await device.engine.searchList({ list: 'scaffolds', ...query }))?.rows.map(({ key }) => key);
  const bring = ({ blob }) => there.engine.importFiles([new File([blob], 'file.json')]);

  it('numbers its versions, makes none for no change, and brings an earlier one back', async () => {
    const first = await save();
    expect((await save()).hash).to.equal(first.hash);
    expect(await save(`${REGISTER}SC-4,Roof,Mill,3`)).to.include({ version: 2, count: 4 });
    expect(await keys(here, { hash: first.hash })).to.have.length(3);
    expect(await here.engine.restoreList(first.hash)).to.include({ version: 3, count: 3 });
  });

  it('finds rows by any words, without accents or marks, a whole cell first', async () => {
    await save(`Tag,Name,Site,Height\nSC-11,Next to SC-1,Mill,2${REGISTER.slice(REGISTER.indexOf('\n'))}`);
    expect(await keys(here, { search: 'sc-1' })).to.deep.equal(['SC-1', 'SC-11', 'SC-10']);
    expect(await keys(here, { search: 'mill  lodz' })).to.deep.equal(['SC-10']);
    expect(await keys(here, { search: 'sc2' })).to.deep.equal(['SC-2']);
    expect(await keys(here, { search: '6' })).to.deep.equal([]);
    const narrowed = { rowIf: 'row.site == form.site && row.height > 10', scope: { form: { site: 'Harbour' } } };
    expect((await here.engine.searchList({ list: 'scaffolds', ...narrowed })).rows).to.deep.equal([TOWER]);
  });

  it('takes and keeps an answer as it was picked, whatever has become of its row', async () => {
    await save();
    const id = await here.start(INSPECTION);
    await save(REGISTER.replace(/SC-1,.*\n/, ''));
    expect((await failureOf(here.answer(id, 'inspect', { site: 'Mill', scaffold: TOWER }))).message).to.contain(
      'earlier answers',
    );
    expect((await failureOf(here.answer(id, 'inspect', { site: 'Harbour', scaffold: 'SC-1' }))).message).to.contain(
      'from the list',
    );
    await here.answer(id, 'inspect', { site: 'Harbour', scaffold: TOWER });
    expect((await here.engine.getInstance(id)).state.context.scaffold).to.deep.equal(TOWER);
  });

  it('names an instance by the row that it was started with, and finds it by that row’s key', async () => {
    await here.start(sketch('start>a>end', { start: { config: { inputs: [picker('scaffold', 'scaffolds')] } } }), {
      scaffold: TOWER,
    });
    expect((await here.engine.listInstances({ search: 'sc-1' })).items.map(({ title }) => title)).to.deep.equal([
      'Sketch: North tower',
    ]);
  });

  it('cannot be deleted while a workflow or a running instance picks from it', async () => {
    await save();
    const id = await here.start(INSPECTION);
    await here.engine.deleteWorkflow('sketch');
    expect((await failureOf(here.engine.deleteList('scaffolds'))).message).to.contain('used by “Sketch”');
    await here.engine.deleteInstance(id);
    await here.engine.deleteList('scaffolds');
    expect([await here.engine.listLists(), await keys(here)]).to.deep.equal([[], undefined]);
  });

  it('travels with a workflow that picks from it, and leaves other lists behind', async () => {
    await Promise.all([save(), here.engine.importList('Name\nAnn', { name: 'Salaries' })]);
    const { workflow, hash } = await here.engine.publishWorkflow(INSPECTION);
    await bring(await here.engine.exportWorkflow(workflow));
    expect((await there.engine.getWorkflow('sketch')).hash).to.equal(hash);
    expect((await there.engine.listLists()).map(({ name }) => name)).to.deep.equal(['Scaffolds']);
  });

  it('travels with a running instance, and the latest version stands in any order of files', async () => {
    await save();
    const id = await here.start(INSPECTION);
    const older = await here.engine.exportInstances([id]);
    await save(`${REGISTER}SC-4,Roof,Mill,3`);
    await bring(await here.engine.exportInstances([id]));
    await bring(older);
    expect(await there.engine.getList('scaffolds')).to.deep.include({ version: 2, count: 4 });
  });

  it('is restored from a backup with all its versions', async () => {
    await save();
    await save(`${REGISTER}SC-4,Roof,Mill,3`);
    const { items } = await bring(await here.engine.exportBackup());
    expect(items[0].sentences.map(wordProblem).join(' ')).to.contain('1 list or schedule');
    expect((await there.engine.getList('scaffolds')).versions).to.deep.equal(
      (await here.engine.getList('scaffolds')).versions,
    );
  });

  it('comes from a spreadsheet that is given to Import, and then from another of the same name', async () => {
    const first = [
      new File(
        [
          workbook({
            One: [
              ['Tag', 'Name'],
              ['SC-1', 'Tower'],
            ],
          }),
        ],
        'site_register.xlsx',
      ),
    ];
    expect((await here.engine.previewImport(first)).items[0]).to.include({
      kind: 'list',
      title: 'Site register',
      outcome: 'new',
    });
    expect(await here.engine.listLists()).to.deep.equal([]);
    await here.engine.importFiles(first);
    await here.engine.importFiles([new File([REGISTER], 'Site register (1).txt')]);
    expect((await here.engine.listLists()).map(({ version, count }) => [version, count])).to.deep.equal([[2, 3]]);
  });

  it('tells an old .xls to be saved as .xlsx whatever its name, and takes no letter for a list', async () => {
    const old = Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0, 0xa1, 0xb1, 0x1a, 0xe1);
    const letter = new File(['Dear Ann,\nthe tower is down.\nYours, Ben\n'], 'letter.txt');
    const { files, items } = await here.engine.previewImport([
      new File([old], 'a.xlsx'),
      new File([old], 'a.json'),
      letter,
    ]);
    expect(files.map(({ error }) => wordProblem(error.message).includes('save it as .xlsx'))).to.deep.equal([
      true,
      true,
      false,
    ]);
    expect(items).to.deep.equal([]);
  });
});
