// Files and links as each format version wrote them. People keep theirs for years, so these are never written again.
import { expect } from 'chai';
import { PASTED_TEXT } from '../../../src/protocol/import.js';
import { MONDAY } from '../../snapshot/time.js';
import { failureOf, useEngine, useOtherDevice } from '../../support/engine.js';
import { attachedText, fileOf, formOf, openSteps, receive } from './files.js';

const textOf = async (name) => (await fetch(`/test/worker/exchange/fixtures/${name}`)).text();
const fixture = async (name) => fileOf(await textOf(`${name}.json`));
const pasted = (text) => new File([text], 'pasted', { type: PASTED_TEXT });

describe('files of format version 1', () => {
  const device = useEngine({ frozenAt: MONDAY });

  it('restore a home from its backup, which then takes a vote from a copy’s snapshot', async () => {
    await receive(device, await fixture('backup-v1'), { take: ['take-over'] });
    const [{ id }] = (await device.engine.listInstances({})).items;
    const { values } = await device.engine.getDraft(await formOf(device, id, 'c'));
    expect(await attachedText(device, values.ballot)).to.equal('blank ballot');
    expect((await device.engine.getExchangeStatus(id)).setAside[0]).to.include({ by: 'Secretary', inInbox: true });

    const [{ work }] = await receive(device, await fixture('snapshot-v1'), { take: ['accept-doubted'] });
    expect(work[0]).to.include({ by: 'Treasurer', standing: 'applied', unsigned: true });
    expect(await attachedText(device, work[0].values.ballot)).to.equal('signed ballot');
    expect(await openSteps(device, id)).to.eql(['minutes']);
  });

  it('open with their passphrase', async () => {
    const { items } = await device.engine.importFiles([await fixture('encrypted-v1')], {
      passphrase: 'open the fixture',
    });
    expect(items[0]).to.include({ kind: 'workflow', title: 'Vote', outcome: 'new' });
  });
});

const ROWS = [
  { tag: '007', name: 'Nordturm', height: 12.5 },
  { tag: 'SC-2', name: 'برج', height: 4 },
];

async function rowsOn({ engine }, list = 'scaffolds') {
  return (await engine.searchList({ list })).rows;
}

async function expectRows(device, list) {
  const rows = await rowsOn(device, list);
  expect(rows).to.have.length(ROWS.length);
  for (const [at, row] of rows.entries()) expect(row).to.include(ROWS[at]);
}

/** Takes in Ben's snapshot and Cara's reply, submits the draft, and signs off. */
async function finishQuay(device, reply) {
  const [{ work }] = await receive(device, [await fixture('snapshot-v2'), pasted(reply)]);
  expect(work.map(({ by, standing, unsigned }) => [by, standing, unsigned])).to.have.deep.members([
    ['Ben', 'applied', undefined],
    ['Cara', 'applied', undefined],
  ]);
  const { values } = await device.engine.getDraft(await formOf(device, 'quay', 'nets'));
  await device.answer('quay', 'nets', values, { name: 'Dev' });
  await device.answer('quay', 'sign', { scaffold: (await rowsOn(device))[0] });

  const { status, context } = (await device.engine.getInstance('quay')).state;
  expect({ ...context, status }).to.include({ status: 'completed', site: 'Quay', AnnNote: 'Sound', CaraNote: 'Level' });
  const photos = ['Ann', 'Ben', 'Dev'].map((name) => attachedText(device, context[`${name}Photo`]));
  expect(await Promise.all(photos)).to.eql(['the deck', 'the ties', 'the nets']);
}

describe('files of format version 2', () => {
  const device = useEngine({ frozenAt: MONDAY });
  const other = useOtherDevice({ frozenAt: MONDAY });

  it('restore all that a home had from its backup, which then takes a snapshot and a reply to its link', async () => {
    const { engine } = device;
    await receive(device, await fixture('backup-v2'), { take: ['take-over'] });
    await expectRows(device);
    expect((await engine.getExchangeStatus('quay')).setAside[0]).to.include({ by: 'Ben', inInbox: true });
    expect((await engine.getDraft({ workflowId: 'scaffold' })).values).to.eql({ site: 'Mill' });
    expect((await engine.listDesigns()).map(({ name }) => name)).to.eql(['Idea']);
    expect((await engine.listLinkTasks()).map(({ title }) => title)).to.eql(['base']);
    const occurrence = await engine.getOccurrence({ scheduleId: 'daily', date: '2027-03-01', row: 'SC-2' });
    expect(occurrence.instances.map(({ id }) => id)).to.eql(['scheduled']);
    const { hash } = await engine.getWorkflow('scaffold');
    const revived = await failureOf(engine.start({ id: 'deleted', workflowHash: hash, inputs: {} }));
    expect(revived.code).to.equal('NOT_FOUND');

    await finishQuay(device, await textOf('reply-ab1.txt'));
  });

  it('move a home under a passphrase, with its draft and the keys of a link that is answered only now', async () => {
    const options = { passphrase: 'open the fixture', choices: { 'instance:quay': ['become-home'] } };
    await device.engine.importFiles([await fixture('encrypted-v2')], options);
    expect(await openSteps(device, 'quay')).to.eql(['base', 'nets', 'ties']);

    const taskId = await other.engine.receiveLink(await textOf('link-ab1.txt'));
    expect(await other.engine.getLinkTask(taskId)).to.include({ title: 'base', from: 'Ann', to: 'Cara' });
    await other.engine.answerLinkTask({ id: 'now', taskId, name: 'Cara', output: { note: 'Level' } });
    await finishQuay(device, (await other.engine.writeReply(taskId, { base: location.origin })).url);
  });

  it('bring back a list that was exported for a spreadsheet', async () => {
    const { items } = await device.engine.importFiles([fileOf(await textOf('list-v2.csv'), 'Scaffolds.csv')]);
    await expectRows(device, items[0].id);
  });

  it('install a workflow with its list, ready to start', async () => {
    await receive(device, await fixture('workflow-with-list-v2'));
    await expectRows(device);
    const { hash } = await device.engine.getWorkflow('scaffold');
    await device.engine.start({ id: 'new', workflowHash: hash, inputs: {} });
    expect(await openSteps(device, 'new')).to.eql(['base', 'deck', 'nets', 'ties']);
  });
});
