import { expect } from 'chai';
import { dumpDatabase } from '../support/audit.js';
import { describeOnBothStores, failureOf } from '../support/engine.js';
import { HOUR, newId, parallel, sequence, task, useAuditedEngine } from './workflows.js';

const FITTER = { name: 'fitter', groups: ['Crew'] };
const titlesOf = ({ items }) => items.map(({ title }) => title);

async function allPages(list, query) {
  const items = [];
  for (let page = { next: undefined }, first = true; first || page.next; first = false) {
    page = await list({ ...query, after: page.next });
    items.push(...page.items);
  }
  return { items };
}

describeOnBothStores('the inbox', () => {
  const device = useAuditedEngine();
  const list = async (query) =>
    titlesOf(await allPages((page) => device.engine.listTasks(page), { view: 'open', limit: 2, ...query }));
  let site;

  beforeEach(async () => {
    const tasks = [
      task('Weld', { assignee: 'Fitter', priority: 10, due: 'P3D' }),
      task('Paint', { candidateGroups: ['crew', 'yard'], priority: 90 }),
      task('Sign', { assignee: 'Chair', due: 'P1D' }),
    ];
    site = await device.start(parallel('site', tasks, undefined, { inputs: [{ name: 'place' }] }), {
      place: 'Écluse Süd 12',
    });
    await device.advance(HOUR);
    await device.start(sequence('office', [task('File', { due: 'P2D' })]));
  });

  it('sorts by due date, priority or age, across pages and workflows', async () => {
    expect(await list({ sort: 'due' })).to.deep.equal(['Sign', 'File', 'Weld', 'Paint']);
    expect(await list({ sort: 'priority' })).to.deep.equal(['Paint', 'Sign', 'File', 'Weld']);
    expect(await list({ sort: 'age' })).to.deep.equal(['Weld', 'Paint', 'Sign', 'File']);
  });

  it('has views and a filter whose counts match their lists', async () => {
    await device.answer(site, 'Sign', {}, { name: 'Chair' });
    const expected = {
      mine: ['File', 'Weld', 'Paint'],
      unassigned: ['File', 'Paint'],
      open: ['File', 'Weld', 'Paint'],
      done: ['Sign'],
    };
    for (const workflowId of [undefined, 'site']) {
      const { views } = await device.engine.countInbox(FITTER, workflowId);
      for (const [view, all] of Object.entries(expected)) {
        const titles = all.filter((title) => !workflowId || title !== 'File');
        expect(await list({ view, actor: FITTER, workflowId }), view).to.deep.equal(titles);
        expect(views[view], view).to.equal(titles.length);
      }
    }
  });

  it('moves a task as it is claimed, reassigned and released', async () => {
    const { visit } = await device.task(site, 'Paint');
    const mine = () => list({ view: 'mine', actor: FITTER, search: 'paint' });
    await device.operate(site, { type: 'assign', visit, to: 'fitter' }, FITTER);
    expect([await mine(), await list({ view: 'unassigned' })]).to.deep.equal([['Paint'], ['File']]);
    await device.operate(site, { type: 'assign', visit, to: 'Chair' }, FITTER);
    expect(await mine()).to.deep.equal([]);
    await device.operate(site, { type: 'assign', visit, to: null }, FITTER);
    expect(await mine()).to.deep.equal(['Paint']);
  });

  it('finds tasks by the beginnings of words, in any case or accent', async () => {
    expect(await list({ search: 'ecluse SUD' })).to.deep.equal(['Sign', 'Weld', 'Paint']);
    expect(await list({ search: ' 12, wel ' })).to.deep.equal(['Weld']);
    expect(await list({ search: 'chair' })).to.deep.equal(['Sign']);
    expect(await list({ search: 'weld', workflowId: 'office' })).to.deep.equal([]);
  });

  it('finds words that many tasks have, across pages', async () => {
    const many = Array.from({ length: 1600 }, (_, i) => ({ ...task(`t${i}`), name: `Check valve ${i}` }));
    await device.start(parallel('plant', many));
    expect(await list({ search: 'check val', sort: 'age', limit: 700 })).to.deep.equal(many.map(({ name }) => name));
    expect(await list({ search: 'valve 1599' })).to.deep.equal(['Check valve 1599']);
  });

  it('finds common words whose tasks come last, or that seldom meet', async () => {
    const named = (name, length) =>
      Array.from({ length }, (_, i) => ({ ...task(`${name}${i}`), name: `${name} ${i}` }));
    const last = [...named('south', 1500), { ...task('both'), name: 'Northern and southern sound' }];
    await device.start(parallel('plant', [...named('north', 1600), ...last]));
    expect(await list({ search: 'sou', sort: 'age', limit: 800 })).to.deep.equal(last.map(({ name }) => name));
    expect(await list({ search: 'nor sou', sort: 'age' })).to.deep.equal(['Northern and southern sound']);
  });

  it('offers next a task of the same instance that the person may answer, then any other', async () => {
    const weld = await device.task(site, 'Weld');
    await device.answer(site, 'Weld', {}, FITTER);
    expect((await device.engine.nextTask(weld, FITTER)).title).to.equal('Paint');
    await device.answer(site, 'Paint', {}, FITTER);
    expect((await device.engine.nextTask(weld, FITTER)).title).to.equal('File');
  });
});

describeOnBothStores('the list of instances', () => {
  const device = useAuditedEngine();
  const survey = parallel('Survey', [task('a'), task('b')], undefined, {
    inputs: [{ name: 'site' }, { name: 'lot', type: 'number' }],
  });
  const list = async (query) =>
    titlesOf(await allPages((page) => device.engine.listInstances(page), { limit: 1, ...query }));
  let ids;

  beforeEach(async () => {
    ids = [];
    for (const [lot, site] of ['North', 'South', '東京港'].entries()) {
      ids.push(await device.start(survey, { site, lot: 700_000_000 + lot }));
      await device.advance(HOUR);
    }
  });

  it('puts incidents first, then the newest, and filters by status', async () => {
    await device.operate(ids[0], { type: 'cancel-branch', visit: (await device.task(ids[0], 'a')).visit });
    await device.operate(ids[1], { type: 'cancel' });
    expect(await list({})).to.deep.equal(['Survey: North', 'Survey: 東京港', 'Survey: South']);
    expect(await list({ status: 'cancelled' })).to.deep.equal(['Survey: South']);
    expect(await list({ attention: 'incidents' })).to.deep.equal(['Survey: North']);
    expect(await device.engine.countInstances()).to.deep.equal({ waiting: 2, completed: 0, failed: 0, cancelled: 1 });
  });

  it('finds one by a start input or its id, in a script without spaces too', async () => {
    expect(await list({ search: '700000001' })).to.deep.equal(['Survey: South']);
    expect(await list({ search: ids[0] })).to.deep.equal(['Survey: North']);
    expect(await list({ search: '京港' })).to.deep.equal(['Survey: 東京港']);
  });

  it('titles one by its required inputs, and never by a web address', async () => {
    const inputs = [{ name: 'url', required: true }, { name: 'remark' }, { name: 'site', required: true }];
    const values = { url: 'https://example.org/?token=1', remark: 'Wet', site: 'Quay 4' };
    const id = await device.start(sequence('Report', [task('a')], { inputs }), values);
    expect((await device.engine.getInstance(id)).title).to.equal('Report: Quay 4');
  });

  it('pages through a history', async () => {
    const history = await allPages((paging) => device.engine.listHistory(ids[0], paging), { limit: 2 });
    expect(history.items.map(({ nodeId }) => nodeId)).to.deep.equal(['start', 'a', 'b']);
  });

  it('gives any stretch of a history, whichever rows it lies in', async () => {
    const steps = Array.from({ length: 20 }, (_, at) => `step${at}`);
    const id = await device.start(
      sequence(
        'Long',
        steps.map((step) => task(step)),
      ),
    );
    for (const step of steps) await device.answer(id, step);
    const all = ['start', ...steps, 'end'];
    for (const [from, limit] of [
      [0, 8],
      [7, 1],
      [7, 10],
      [8, 8],
      [15, 7],
      [15, 50],
      [22, 5],
    ]) {
      const { items, next } = await device.engine.listHistory(id, { after: [from - 1], limit });
      expect(items.map(({ nodeId }) => nodeId)).to.deep.equal(all.slice(from, from + limit));
      expect(next !== undefined).to.equal(from + limit < all.length);
    }
  });

  it('deletes one whole, and a repeated start does not bring it back', async () => {
    await device.engine.saveDraft(await device.task(ids[0], 'a'), { formId: newId(), values: {} });
    await device.engine.deleteInstance(ids[0]);
    expect((await dumpDatabase(device.name)).tombstones.map(([id]) => id)).to.deep.equal([ids[0]]);
    const { hash } = await device.engine.getWorkflow('Survey');
    expect((await failureOf(device.engine.start({ id: ids[0], workflowHash: hash, inputs: {} }))).code).to.equal(
      'NOT_FOUND',
    );
    expect((await device.engine.countInbox()).views.open).to.equal(4);
  });
});
