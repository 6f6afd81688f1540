import { expect } from 'chai';
import fc from 'fast-check';
import { createRuntime, memoryStore } from '../../src/runtime/index.js';
import { auditDatabase, dumpDatabase } from '../support/audit.js';
import { describeOnBothStores } from '../support/engine.js';
import { checkProperty } from '../support/property.js';
import { HOUR, newId, sequence, task, useAuditedEngine } from './workflows.js';

const WORDS = ['north', 'northern', 'south', 'roof', 'room', '7', '71'];
const CHAIR = { name: 'Chair' };

/** A task for each text of the input `list`, with that text as its title. */
const listed = (id, config) =>
  sequence(id, [{ ...task('each', { title: 'each.item', ...config }), forEach: { in: 'context.list' } }]);
const WORKFLOWS = [listed('plain'), listed('urgent', { priority: 90, due: 'P1D', assignee: 'Chair' })];

const titles = (length) => Array.from({ length }, (_, at) => `${WORDS[at % 7]} ${WORDS[at % 5]} ${at}`);

async function allTasks(engine, query) {
  const items = [];
  let after;
  do {
    const page = await engine.listTasks({ actor: CHAIR, ...query, after });
    items.push(...page.items);
    after = page.next;
  } while (after);
  return items;
}

/** A search must give what is left of the whole list when the tasks that lack a word are struck out. */
async function expectRightResults(engine, { words, limit = 50, ...query }) {
  const hasWords = ({ title, instanceTitle, assignee = '', closed }) => {
    const own = `${title} ${instanceTitle} ${closed?.by ?? assignee}`.toLowerCase().split(/\W+/);
    return words.every((word) => own.some((each) => each.startsWith(word)));
  };
  const named = (tasks) => tasks.map(({ instanceId, visit }) => `${instanceId} ${visit}`).join('\n');
  const wanted = (await allTasks(engine, { ...query, limit: 1000 })).filter(hasWords);
  expect(named(await allTasks(engine, { ...query, limit, search: words.join(' ') }))).to.equal(named(wanted));
  if (query.view === 'done') return;
  const counts = await engine.countFound({ actor: CHAIR, ...query, limit, search: words.join(' ') });
  expect(counts[query.view]).to.equal(Math.min(wanted.length, limit));
}

const rowsOfKind = async ({ name }, kind) =>
  (await dumpDatabase(name)).search.filter(([key]) => key[0] === 'tasks' && key[1] === kind);

describeOnBothStores('a search among many tasks', (store) => {
  const device = useAuditedEngine();
  const answer = ({ instanceId, visit }, engine = device.engine) =>
    engine.answer({ id: newId(), instanceId, visit, output: {}, by: CHAIR });
  const found = async (search, view = 'open', engine = device.engine) =>
    (await engine.listTasks({ view, search })).items.map(({ title }) => title);

  if (store === 'memory') {
    it('gives the matching part of any list, in its order, whatever another tab has done since the last search', () => {
      const other = device.openTab();
      const some = async (n, count) =>
        (await other.listTasks({ view: 'open', limit: 1000 })).items.slice(n % 50, (n % 50) + count);
      const MOVES = {
        startFew: (n) => device.start(WORKFLOWS[n % 2], { list: titles(1 + (n % 20)) }),
        startMany: (n) => device.start(WORKFLOWS[n % 2], { list: titles(30 + (n % 700)) }),
        async answer(n) {
          for (const open of await some(n, 12)) await answer(open, other);
        },
        async assign(n) {
          for (const { instanceId, visit } of await some(n, 3))
            await other.operate({ id: newId(), instanceId, type: 'assign', visit, to: n % 2 ? 'Roofer' : null });
        },
        async cancel(n) {
          for (const { instanceId } of await some(n, 1))
            await other.operate({ id: newId(), instanceId, type: 'cancel' });
        },
        async delete(n) {
          const { items } = await other.listInstances({});
          if (items.length > 0) await other.deleteInstance(items[n % items.length].id);
        },
      };
      const query = fc.record({
        view: fc.constantFrom('open', 'mine', 'unassigned', 'done'),
        sort: fc.constantFrom('due', 'priority', 'age'),
        workflowId: fc.constantFrom(undefined, undefined, 'urgent'),
        words: fc.array(fc.constantFrom(...WORDS, 'ro', 'n', 'chair'), { minLength: 1, maxLength: 3 }),
        limit: fc.constantFrom(20, 300),
      });
      const round = fc.tuple(fc.constantFrom(...Object.keys(MOVES)), fc.nat(), query);
      const property = fc.asyncProperty(fc.array(round, { minLength: 6, maxLength: 10 }), async (rounds) => {
        for (const { id } of (await other.listInstances({})).items) await other.deleteInstance(id);
        await MOVES.startMany(650);
        for (const [move, n, asked] of rounds) {
          device.skip(HOUR);
          await MOVES[move](n);
          await expectRightResults(device.engine, asked);
        }
        await auditDatabase(device.name);
      });
      return checkProperty(property, 5);
    });
  }

  it('sees at once what another tab has answered, started and deleted', async () => {
    const other = device.openTab();
    const id = await device.start(WORKFLOWS[0], { list: [...titles(40), 'Quay'] });
    expect(await found('quay', 'open', other)).to.deep.equal(['Quay']);
    await answer((await device.engine.listTasks({ view: 'open', search: 'quay' })).items[0]);
    expect([await found('quay', 'open', other), await found('quay', 'done', other)]).to.deep.equal([[], ['Quay']]);
    await device.start(WORKFLOWS[0], { list: [...titles(40), 'Quayside'] });
    expect(await found('quay', 'open', other)).to.deep.equal(['Quayside']);
    await device.engine.deleteInstance(id);
    expect(await found('quay', 'done', other)).to.deep.equal([]);
  });

  it('leaves no word of a deleted instance in the store', async () => {
    await device.start(WORKFLOWS[0], { list: titles(40) });
    const id = await device.start(WORKFLOWS[0], { list: titles(40).map((title) => `Secret ${title}`) });
    await answer((await device.engine.listTasks({ view: 'open', search: 'secret' })).items[0]);
    await device.engine.deleteInstance(id);
    expect(JSON.stringify(await dumpDatabase(device.name))).not.to.match(/secret/i);
  });

  if (store === 'memory') {
    it('packs the changes of single answers before they pile up', async () => {
      await device.start(WORKFLOWS[0], { list: titles(700) });
      for (const open of (await device.engine.listTasks({ view: 'open', limit: 400 })).items) await answer(open);
      expect((await rowsOfKind(device, 'change')).length).to.be.below(300);
      for (const view of ['open', 'done']) await expectRightResults(device.engine, { view, words: ['ro', 'n'] });
    });
  } else {
    it('fills its pages though an instance was deleted on a full disk', async () => {
      const id = await device.start(WORKFLOWS[0], { list: titles(60) });
      await device.start(WORKFLOWS[0], { list: titles(30) });
      await device.fail({ kind: 'over-quota' });
      await device.engine.deleteInstance(id);
      expect((await device.engine.listTasks({ view: 'open', search: 'north', limit: 5 })).items).to.have.length(5);
      await expectRightResults(device.engine, { view: 'open', words: ['north'], limit: 5 });
      await device.fail();
    });
  }
});

describe('an answer that is given while a search is under way', () => {
  let runtime;
  /** Is told of each row that is read by its key: the table's name, or `block`. */
  let onRead;
  let answering;

  beforeEach(async () => {
    onRead = answering = undefined;
    const inner = memoryStore();
    const watched = (name, table) => ({
      ...table,
      get(key) {
        onRead?.(key[1] === 'block' ? 'block' : name);
        return table.get(key);
      },
    });
    async function transact(mode, work) {
      // The search's next transaction comes after the answer's. If it needed no next one, the answer would come last.
      if (mode === 'read') await answering;
      return inner.transact(mode, (tx) => work({ table: (name) => watched(name, tx.table(name)) }));
    }
    runtime = createRuntime({ store: { ...inner, transact } });
    await runtime.publishWorkflow(WORKFLOWS[0]);
  });
  afterEach(() => runtime.close());

  const start = (list) => runtime.start({ workflowId: 'plain', inputs: { list } });

  /** Answers at the search's first read of that kind, and checks that more such reads follow the commit. */
  async function searchAround(kind, { instanceId, visit }, query) {
    await runtime.idle();
    const events = [];
    onRead = (read) => {
      if (read !== kind) return;
      events.push('read');
      answering ??= runtime.answer({ instanceId, visit }).then(() => events.push('answered'));
    };
    const { items } = await runtime.listTasks(query);
    expect(events.filter((event, at) => event !== events[at - 1])).to.deep.equal(['read', 'answered', 'read']);
    return items.map(({ title }) => title);
  }

  it('commits before the first search has read all blocks, and its task is not found', async () => {
    await start(['Quay 1', 'Quay 2']);
    for (const length of [8000, 8000]) await start(titles(length));
    const [first] = (await runtime.listTasks({ sort: 'age' })).items;
    expect(await searchAround('block', first, { search: 'quay' })).to.deep.equal(['Quay 2']);
  });

  it('commits before the search has read all rows, and a later task takes the place of its own', async () => {
    const list = Array.from({ length: 60 }, (_, at) => `Quay ${at}`);
    await start(list);
    const { items } = await runtime.listTasks({ sort: 'age' });
    const found = await searchAround('tasks', items[40], { search: 'quay', sort: 'age' });
    expect(found).to.deep.equal(list.toSpliced(40, 1).slice(0, 50));
  });
});
