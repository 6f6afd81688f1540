import { expect } from 'chai';
import { describeOnBothStores, failureOf, useOtherDevice } from '../support/engine.js';
import { waitFor } from '../support/wait-for.js';
import { DAY, MONDAY, newId, sequence, task, useAuditedEngine, workflow } from './workflows.js';

const WEEK = 7 * DAY;
const [ANN, BEN] = [{ name: 'Ann', groups: ['north'] }, { name: 'Ben' }];
const JANUARY = { workflowId: 'check', from: '2027-01-01', to: '2027-01-31', limit: 1000 };
const TIMING = {
  repeat: { unit: 'week', every: 1, weekdays: [1] },
  time: '07:00',
  timeZone: 'Europe/Oslo',
  from: '2027-01-04',
};

const register = (...rows) => ({
  id: 'scaffolds',
  name: 'Scaffolds',
  columns: ['tag', 'place', 'keeper'].map((name) => ({ name, label: name, type: 'text' })),
  key: ['tag'],
  label: 'place',
  rows,
});
const [GATE, TOWER, YARD] = [
  ['S1', 'Gate', 'North'],
  ['S2', 'Tower', 'Ben'],
  ['S3', 'Yard', null],
];

const nonZero = (counts) => Object.fromEntries(Object.entries(counts).filter(([, count]) => count > 0));

describeOnBothStores('schedules', (store) => {
  const device = store === 'memory' ? useOtherDevice({ frozenAt: MONDAY }) : useAuditedEngine();
  const other = useOtherDevice({ frozenAt: MONDAY });
  const restored = useOtherDevice({ frozenAt: MONDAY + WEEK });
  let scheduleId;
  let plan;

  async function schedule(more = {}, flow = sequence('check', [task('inspect'), task('review')])) {
    await device.engine.publishWorkflow(flow);
    await device.engine.saveList(register(GATE, TOWER));
    plan = { workflowId: 'check', name: 'Weekly check', timing: TIMING, listId: 'scaffolds', ...more };
    ({ id: scheduleId } = await device.engine.saveSchedule({ id: newId(), plan }));
  }
  const change = (what, on = device) => on.engine.saveSchedule({ id: newId(), scheduleId, ...what });
  const start = async (row, by, { date = '2027-01-04', on = device, ...more } = {}) =>
    (await on.engine.startOccurrence({ id: newId(), scheduleId, date, row, by, ...more })).instanceId;
  async function inspect(row, by, options = {}) {
    const id = await start(row, by, options);
    await (options.on ?? device).answer(id, 'inspect', {}, by);
    return id;
  }
  const countsOf = async (query, on = device) =>
    nonZero((await on.engine.listOccurrences({ ...JANUARY, ...query })).counts);
  const dueRows = async (query) =>
    (await device.engine.listDue(query)).dates.flatMap(({ items }) => items.map(({ row }) => row));
  const carry = async (from, to) => to.engine.importFiles([(await from.engine.exportBackup()).blob]);
  const running = async (on = device) => (await on.engine.countInstances()).waiting;

  it('starts an instance with the row, whose first task alone is the starter’s', async () => {
    await schedule();
    const id = await start('S2', ANN);
    const { title, state, tasks } = await device.engine.getInstance(id);
    expect(title).to.equal('check: Tower, 2027-01-04');
    expect(state.context.row).to.eql({ key: 'S2', label: 'Tower', tag: 'S2', place: 'Tower', keeper: 'Ben' });
    expect(tasks[0].assignee).to.equal('Ann');
    expect(await countsOf()).to.eql({ due: 2, upcoming: 6 });

    await device.answer(id, 'inspect', {}, ANN);
    expect((await device.task(id, 'review')).assignee).to.equal(undefined);
    expect(await countsOf()).to.eql({ done: 1, due: 1, upcoming: 6 });
  });

  it('gives the row to the start form’s picker, and a cell to the text field of its name', async () => {
    const inputs = [
      { name: 'picked', type: 'object', widget: 'picker', list: 'scaffolds', multiple: true },
      { name: 'keeper' },
    ];
    await schedule({}, sequence('check', [task('inspect')], { inputs }));
    const { context } = (await device.engine.getInstance(await start('S1', ANN, { inputs: { picked: [] } }))).state;
    expect([context.picked.map(({ key }) => key), context.keeper, context.row]).to.eql([['S1'], 'North', undefined]);
  });

  it('leaves a first task alone that is not for the starter', async () => {
    await schedule({}, sequence('check', [task('inspect', { candidateGroups: ['north'] })]));
    expect((await device.task(await start('S1', BEN), 'inspect')).assignee).to.equal(undefined);
  });

  it('is done once all of its first tasks are answered', async () => {
    const edges = ['inspect', 'measure'].flatMap((id) => [
      ['start', id],
      [id, 'end'],
    ]);
    await schedule({}, workflow('check', [task('inspect'), task('measure')], edges));
    const id = await inspect('S1', ANN);
    expect((await countsOf()).done).to.equal(undefined);
    await device.answer(id, 'measure', {}, ANN);
    expect((await countsOf()).done).to.equal(1);
  });

  it('is not done by an escalation, can be started afresh, and is done when the task comes round again', async () => {
    const edges = [
      ['start', 'inspect'],
      ['inspect', 'end'],
      ['inspect', 'chase', { isTimeout: true }],
      ['chase', 'inspect'],
    ];
    await schedule({}, workflow('check', [task('inspect', { timeout: 'P1D' }), task('chase')], edges));
    const id = await start('S1', ANN);
    await device.advance(DAY);
    expect(await start('S1', ANN)).not.to.equal(id);
    await device.answer(id, 'chase', {}, BEN);
    expect((await countsOf()).done).to.equal(undefined);
    await device.answer(id, 'inspect', {}, ANN);
    expect((await countsOf()).done).to.equal(1);
  });

  it('follows its first task to another version', async () => {
    await schedule();
    const instanceId = await start('S1', ANN);
    const { hash: to } = await device.engine.publishWorkflow(sequence('check', [task('look'), task('review')]));
    await device.engine.migrate({ id: newId(), instanceId, to, nodeMap: { inspect: 'look' } });
    await device.answer(instanceId, 'look', {}, ANN);
    expect((await countsOf()).done).to.equal(1);
  });

  it('counts each missed one by itself, and one that is made up as late', async () => {
    await schedule();
    await inspect('S1', ANN);
    await device.advance(3 * WEEK);
    await inspect('S2', BEN, { date: '2027-01-11' });
    expect(await countsOf()).to.eql({ done: 1, late: 1, missed: 4, due: 2 });
    const { missed, dates } = await device.engine.listDue();
    expect(missed).to.eql([
      { scheduleId, scheduleName: 'Weekly check', count: 4, from: '2027-01-04', to: '2027-01-18' },
    ]);
    expect(dates.map(({ date }) => date)).to.eql(['2027-01-25']);

    const query = { ...JANUARY, status: 'missed', limit: 3 };
    const first = await device.engine.listOccurrences(query);
    const second = await device.engine.listOccurrences({ ...query, after: first.next });
    expect([...first.items, ...second.items].map(({ date, row }) => `${date.slice(8)} ${row}`)).to.eql([
      '04 S2',
      '11 S1',
      '18 S1',
      '18 S2',
    ]);
    expect(second.next).to.equal(undefined);
  });

  it('does not count work that was only started, or was cancelled', async () => {
    await schedule();
    await start('S1', ANN);
    await device.operate(await inspect('S2', BEN), { type: 'cancel' });
    await device.advance(WEEK);
    expect(await countsOf({ to: '2027-01-04' })).to.eql({ missed: 2 });
  });

  it('keeps the work of two people, and counts it once', async () => {
    await schedule();
    await carry(device, other);
    const [own, theirs] = [await inspect('S1', ANN), await inspect('S1', BEN, { on: other })];
    await device.engine.importFiles([(await other.engine.exportInstances([theirs], { to: 'anyone' })).blob]);
    const { items, counts } = await device.engine.listOccurrences({ ...JANUARY, status: 'done' });
    expect(counts.done).to.equal(1);
    expect(items[0].instances.map(({ id }) => id)).to.have.members([own, theirs]);
  });

  it('gives a second tap the same instance, and another person their own', async () => {
    await schedule();
    const [first, second] = await Promise.all([start('S1', ANN), start('S1', ANN)]);
    expect(second).to.equal(first);
    expect(await start('S1', BEN)).not.to.equal(first);
  });

  it('remembers that one was done after its instance is deleted, through a backup too', async () => {
    await schedule();
    await device.engine.deleteInstance(await inspect('S1', ANN));
    await device.engine.deleteInstance(await start('S2', ANN));
    await carry(device, other);
    for (const { engine } of [device, other]) {
      const { items } = await engine.listOccurrences({ ...JANUARY, to: '2027-01-04' });
      expect(items.map(({ status, instances }) => [status, ...instances.map(({ isHere }) => isHere)])).to.eql([
        ['done', false],
        ['due'],
      ]);
    }
  });

  it('keeps each date’s rows when the list changes', async () => {
    await schedule();
    await device.advance(DAY);
    await device.engine.saveList(register(TOWER, YARD));
    expect(await dueRows()).to.eql(['S1', 'S2']);
    await device.advance(WEEK);
    expect(await dueRows()).to.eql(['S2', 'S3']);
    const { items } = await device.engine.listOccurrences({ ...JANUARY, status: 'missed' });
    expect(items.map(({ label }) => label)).to.eql(['Gate', 'Tower']);
  });

  it('keeps the past when it ends, and calls off what is due only if asked', async () => {
    await schedule();
    await device.advance(WEEK);
    await change({ state: 'paused' });
    expect(await countsOf()).to.eql({ missed: 2, due: 2 });
    await change({ state: 'ended', callOff: true });
    await device.advance(4 * WEEK);
    expect(await countsOf()).to.eql({ missed: 2, 'called-off': 2 });
  });

  it('gives each person the rows that name them, their group or nobody, and searches every cell', async () => {
    await schedule({ for: { column: 'keeper' } });
    await device.engine.saveList(register(GATE, TOWER, YARD));
    await device.advance(WEEK);
    expect(await dueRows({ actor: ANN })).to.eql(['S1', 'S3']);
    expect(await dueRows({ actor: BEN })).to.eql(['S2', 'S3']);
    expect(await dueRows({ search: 'week tow s2' })).to.eql(['S2']);
  });

  it('starts an automatic one once on its own device, however many tabs are open', async () => {
    await schedule({ automatic: true });
    await device.openTab().wake();
    await waitFor(async () => (await running()) === 2, 'two instances');
    const [gone] = (await device.engine.listInstances({})).items;
    await device.engine.deleteInstance(gone.id);
    await carry(device, other);
    await Promise.all([device.advance(2 * WEEK), other.advance(2 * WEEK)]);
    await waitFor(async () => (await running()) === 3, 'this week’s instances');
    expect(await countsOf({ to: '2027-01-18' })).to.eql({ missed: 4, due: 2 });
    expect((await other.engine.listSchedules())[0].starter).to.equal('other');

    await change({ startHere: true }, other);
    await other.advance(WEEK);
    await waitFor(async () => (await running(other)) >= 3, 'next week’s instances');
    const { items } = await other.engine.listInstances({});
    expect(items.map(({ title }) => title.slice(-2)).toSorted()).to.eql(['04', '25', '25']);
  });

  it('travels in its workflow’s file with each date’s rows, and calls nothing missed that closed before', async () => {
    await schedule();
    await Promise.all([device.advance(WEEK), other.advance(WEEK)]);
    await device.engine.saveList(register(YARD));
    const { workflow } = await device.engine.getWorkflow('check');
    await other.engine.importFiles([(await device.engine.exportWorkflow(workflow)).blob]);
    expect(await countsOf({}, other)).to.eql({ unknown: 2, due: 2, upcoming: 2 });

    await Promise.all([other.advance(WEEK), restored.advance(WEEK)]);
    await restored.engine.importFiles([(await other.engine.exportBackup()).blob]);
    expect(await countsOf({}, restored)).to.eql({ unknown: 2, missed: 2, due: 1, upcoming: 1 });
  });

  it('calls nothing missed that closed between a backup and its restore, or in a backup of that device', async () => {
    await schedule();
    await device.advance(WEEK);
    const { blob } = await device.engine.exportBackup();
    await Promise.all([other.advance(2 * WEEK), restored.advance(WEEK)]);
    await other.engine.importFiles([blob]);
    await carry(other, restored);
    for (const on of [other, restored]) {
      expect(await countsOf({}, on)).to.eql({ missed: 2, unknown: 2, due: 2, upcoming: 2 });
    }
  });

  it('asks for nothing once its workflow is deleted', async () => {
    await schedule();
    await device.engine.deleteWorkflow('check');
    expect(await dueRows()).to.eql([]);
  });

  it('refuses what cannot work, and names the cause', async () => {
    await schedule({}, sequence('check', [task('inspect')], { inputs: [{ name: 'weather', required: true }] }));
    const why = async (more) => (await failureOf(change({ plan: { ...plan, ...more } }))).message;
    expect(await why({ timing: { ...TIMING, timeZone: 'Oslo' } })).to.include('“Oslo” is not the name of a time zone');
    expect(await why({ timing: { ...TIMING, from: '2027-02-30' } })).to.include('plan.timing.from');
    expect(await why({ for: { column: 'owner' } })).to.include('no column “owner”');
    expect(await why({ automatic: true })).to.include('asks for “weather”');
    expect((await failureOf(start('S1', ANN, { date: '2027-01-11' }))).message).to.include('not due yet');
    expect((await failureOf(start('S9', ANN))).code).to.equal('NOT_FOUND');
    expect((await device.engine.listSchedules())[0].changes).to.have.length(1);
  });
});
