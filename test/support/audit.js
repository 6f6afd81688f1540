// Checks that a database agrees with itself. It works everything out again from the stored states and
// histories, and shares no code with the store, so it runs in a browser or, on a dump, in Node.
import { expect } from 'chai';
import { auditSearch } from './audit-search.js';

/** Every table, or `only` some, as `[key, row]` pairs from one transaction. It stands alone, so a page can run it. */
export async function dumpDatabase(name, only) {
  const done = (request) =>
    new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
  const plain = (row) => {
    if (row instanceof Uint8Array) return { size: row.length };
    return row.counts ? { ...row, counts: [...row.counts] } : row;
  };
  const memory = globalThis.memoryStores?.get(name);
  if (memory) {
    const pairs = async (table) => {
      const [keys, rows] = await Promise.all([table.keys({}), table.rows({})]);
      return rows.map((row, i) => [keys[i], plain(row)]);
    };
    const dump = (tx) =>
      Promise.all((only ?? memory.tableNames).map(async (table) => [table, await pairs(tx.table(table))]));
    return Object.fromEntries(await memory.store.transact('read', dump));
  }
  const db = await done(indexedDB.open(name));
  const transaction = db.transaction([...db.objectStoreNames]);
  const tables = (only ?? [...db.objectStoreNames]).map(async (table) => {
    const store = transaction.objectStore(table);
    const [keys, rows] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
    return [table, rows.map((row, i) => [keys[i], plain(row)])];
  });
  db.close();
  return Object.fromEntries(await Promise.all(tables));
}

export async function auditDatabase(name) {
  const dump = await dumpDatabase(name);
  auditDump(dump);
  return dump;
}

/** Throws at the first disagreement. */
export function auditDump(dump) {
  const counts = new Map();
  const count = (row, name, by = 1) => {
    const key = JSON.stringify([row, name]);
    if (by !== 0) counts.set(key, (counts.get(key) ?? 0) + by);
  };
  const owned = groupByInstance(dump);
  const definitions = new Map(dump.definitions);

  for (const [id, head] of dump.heads) {
    const rows = owned.get(id);
    const state = stateOf(head, rows);
    const { workflow } = definitions.get(state.workflowHash) ?? expect.fail(`${id}: its definition is missing`);
    auditHead(head, state, rows);
    auditHistory(head, state, rows);
    auditTasks(state, workflow, rows, count);
    auditEffects(head, state, rows);
    const counter = `workflow:${state.workflowId}`;
    count(counter, state.status);
    for (const hash of new Set([state.workflowHash, ...(head.summary.earlierHashes ?? [])])) {
      expect(definitions.has(hash), `${id}: a version that it has been on`).to.equal(true);
      count(counter, `on:${hash}`);
    }
    if (state.status === 'waiting') count(counter, `running:${state.workflowHash}`);
    for (const [name, amount] of Object.entries(head.summary.attention)) count(counter, name, amount);
    owned.delete(id);
  }
  expect([...owned.keys()], 'rows of no instance').to.deep.equal([]);
  const heads = new Map(dump.heads);
  expect(
    dump.tombstones.filter(([id]) => heads.has(id)),
    'tombstones of live instances',
  ).to.deep.equal([]);
  for (const [id, { versions }] of dump.workflows) {
    for (const { hash } of versions) expect(definitions.has(hash), `${id}: a version’s definition`).to.equal(true);
  }

  auditSearch(dump);
  auditAttachments(dump, count);
  const given = new Map(new Map(dump.counters).get('numbers')?.counts).get('given') ?? 0;
  expect(
    dump.heads.filter(([, { number }]) => !(number <= given)),
    'numbers that will be given again',
  ).to.deep.equal([]);
  count('numbers', 'given', given);
  const lastSequence = new Map(new Map(dump.counters).get('numbers')?.counts).get('commands') ?? 0;
  const sequence = [...dump.log, ...dump.pending]
    .map(([, held]) => held)
    .filter(({ proof }) => proof?.seq !== undefined && !proof.sig)
    .map(({ proof }) => proof.seq);
  expect(new Set(sequence).size, 'different sequence numbers').to.equal(sequence.length);
  expect(
    sequence.filter((seq) => seq > lastSequence),
    'sequence numbers that will be given again',
  ).to.deep.equal([]);
  count('numbers', 'commands', lastSequence);
  const stored = dump.counters.flatMap(([row, { counts: all }]) =>
    all.map(([name, n]) => [JSON.stringify([row, name]), n]),
  );
  expect(Object.fromEntries(stored), 'counters').to.deep.equal(Object.fromEntries(counts));
}

const OWNED = [
  'heads',
  'parts',
  'history',
  'log',
  'pending',
  'unsettled',
  'tasks',
  'listings',
  'effects',
  'notices',
  'drafts',
  'uses',
];

function groupByInstance(dump) {
  const owned = new Map();
  const numbered = new Map(dump.heads.map(([id, { number }]) => [number, id]));
  expect(numbered.size, 'different numbers of instances').to.equal(dump.heads.length);
  for (const table of OWNED) {
    for (const [key, row] of dump[table]) {
      const [first, second] = [key].flat();
      const id = numbered.get(first) ?? first;
      if (id === '') continue;
      if (!owned.has(id)) owned.set(id, Object.fromEntries(OWNED.map((name) => [name, []])));
      owned.get(id)[table].push(table === 'parts' ? [second, row] : row);
    }
  }
  return owned;
}

function stateOf({ id, packed: text }, rows) {
  const packed = JSON.parse(text);
  const parts = new Map(rows.parts);
  expect([...parts.keys()], `${id}: chunks`).to.have.members(Object.values(packed.chunks).flat());
  const state = { ...packed.tail };
  for (const [name, numbers] of Object.entries(packed.chunks)) {
    const sealed = numbers.flatMap((n, at) =>
      parts.get(n).filter((_, bit) => !((packed.gone?.[name]?.[at] >> bit) & 1)),
    );
    state[name] =
      name === 'context' ? { ...Object.fromEntries(sealed), ...state.context } : [...sealed, ...state[name]];
  }
  return state;
}

function auditHead({ id, summary, custody, copy, due, fault }, state, rows) {
  const home = custody.role === 'home';
  const timers = [...state.activeBranches, ...(state.containers ?? [])].flatMap((token) => token.timers ?? []);
  const running = home
    ? [...timers.filter(({ held }) => !held), ...state.joins]
    : timers.filter(({ kind }) => kind === 'wait');
  const next = running.reduce((first, timer) => Math.min(first, timer.due ?? Infinity), Infinity);
  if (fault === undefined) expect(due ?? Infinity, `${id}: next timer`).to.equal(next);

  const openTasks = state.activeBranches.filter(({ task }) => task).length;
  expect(summary, `${id}: summary`).to.include({ status: state.status, home, openTasks });
  expect(summary.attention, `${id}: attention`).to.include({
    incidents: state.incidents.length,
    setAside: custody.notices.length,
    unsent: custody.unsent.length + (copy?.appended ?? 0),
  });
  expect(rows.listings[0]?.id, `${id}: its listing’s instance`).to.equal(id);
  const needs = Object.keys(summary.attention).filter((name) => summary.attention[name] > 0);
  expect(
    rows.listings[0]?.order.map(([shelf]) => shelf),
    `${id}: listing`,
  ).to.have.members([state.status, ...needs.map((name) => `${name}:${state.status}`)]);

  const log = rows.log.toSorted((a, b) => a.n - b.n);
  expect(
    log.map(({ n }) => n),
    `${id}: log`,
  ).to.deep.equal(Array.from({ length: custody.length }, (_, n) => n));
  expect(log.at(-1).hash, `${id}: head of the log`).to.equal(custody.head);
  const { pending } = rows;
  expect(pending, `${id}: pending commands`).to.have.length(custody.pending);
  expect(rows.unsettled[0]?.confirmed !== undefined, `${id}: a confirmed state beside the view`).to.equal(!home);
  expect(copy?.confirmedEntries, `${id}: confirmed entries`).to.equal(rows.unsettled[0]?.confirmed.history.length);
  const ids = [...log, ...pending].map(({ command }) => command.id);
  expect(new Set(ids).size, `${id}: different command ids`).to.equal(ids.length);
}

function auditHistory({ id, custody }, state, { history: blocks, log }) {
  const history = blocks.flat();
  expect(new Set(blocks.slice(0, -1).map(({ length }) => length)).size, `${id}: sizes of full blocks`).to.be.below(2);
  expect(
    history.map(({ seq }) => seq),
    `${id}: history`,
  ).to.deep.equal(Array.from({ length: state.entries }, (_, n) => n));
  const tokens = [...state.activeBranches, ...(state.containers ?? [])];
  for (const token of tokens) expect(history[token.seq].id, `${id}: a token’s entry`).to.equal(token.id);
  const open = new Set(tokens.map(({ seq }) => seq));
  const abandoned = history.filter((entry) => entry.nodeId && !entry.completedOn && !open.has(entry.seq));
  expect(abandoned, `${id}: open entries with no token`).to.deep.equal([]);
  if (custody.role !== 'home') return;
  const answered = new Set(history.map(({ commandId }) => commandId));
  const lost = log.filter(
    ({ command, setAside, receipt }) =>
      command.type === 'answer' && !(setAside ?? receipt?.setAside) && !answered.has(command.id),
  );
  expect(lost, `${id}: answers that the history lacks`).to.deep.equal([]);
}

function barredAt({ authors = {} }, { nodes }, nodeId) {
  const own = nodes.find(({ id }) => id === nodeId)?.config?.distinctFrom ?? [];
  const tied = nodes.filter(({ id, config }) => own.includes(id) || config?.distinctFrom?.includes(nodeId));
  const names = tied.flatMap(({ id }) => authors[id] ?? []);
  return [...new Set(names.map((name) => name.normalize('NFKC').trim().replaceAll(/\s+/g, ' ').toLowerCase()))];
}

function auditTasks(state, workflow, { tasks, history: blocks }, count) {
  const history = blocks.flat();
  const { id, workflowId } = state;
  const tokens = new Map(state.activeBranches.filter(({ task }) => task).map((token) => [token.id, token]));
  const rows = new Map(tasks.map((row) => [row.summary.visit, row]));
  const open = tasks.filter(({ summary }) => !summary.closed).map(({ summary }) => summary.visit);
  expect(new Set(open), `${id}: open tasks`).to.deep.equal(new Set(tokens.keys()));
  const human = new Set(workflow.nodes.filter(({ type }) => type === 'human-task').map((node) => node.id));
  const lists = new Set(workflow.nodes.filter(({ forEach }) => forEach).map((node) => node.id));
  const isWhole = (entry) => entry.items !== undefined || (lists.has(entry.nodeId) && !entry.item);
  const isTask = (entry) =>
    human.has(entry.nodeId) && !isWhole(entry) && entry.seq >= (state.versions?.at(-1).until ?? 0);
  const unlisted = history.filter((entry) => isTask(entry) && entry.completedOn && !rows.has(entry.id));
  const wholes = tasks.filter(({ seq }) => history[seq].items !== undefined);
  expect(wholes, `${id}: rows of whole for-each steps`).to.deep.equal([]);
  expect(unlisted, `${id}: done tasks with no row`).to.deep.equal([]);

  for (const { summary, seq, order } of tasks) {
    const entry = history[seq];
    const { assignee, priority, due, reminded, held, audience } = tokens.get(summary.visit)?.task ?? {};
    expect([id, entry.id], `${id}: a task’s entry`).to.deep.equal([summary.instanceId, summary.visit]);
    if (summary.closed) {
      expect(summary.closed, `${id}: a done task`).to.include({ by: entry.by, outcome: entry.outcome ?? 'answered' });
    } else {
      expect(summary, `${id}: an open task`).to.include({ assignee, priority, due, reminded, held });
    }
    // Whom a task inside another step bars depends on its scopes, which the tests of those check.
    const isInside = entry.within !== undefined;
    const barred = isInside
      ? (summary.barred?.names ?? [])
      : summary.closed
        ? []
        : barredAt(state, workflow, entry.nodeId);
    expect(summary.barred?.names ?? [], `${id}: whom a task bars`).to.have.members(barred);
    const [common, personal] = new Set(order.map(([shelf]) => shelf));
    const unclaimed = audience || barred.length > 0 ? 'offered' : 'anyone';
    expect(common, `${id}: a task’s shelf`).to.equal(summary.closed ? 'done' : assignee ? 'taken' : unclaimed);
    count(`workflow:${workflowId}`, common);
    if (personal) count(personal, workflowId);
  }
}

function auditEffects({ id, custody }, state, { effects }) {
  const awaited = custody.role === 'home' ? state.activeBranches.filter(({ awaits }) => awaits === 'effect') : [];
  expect(
    effects.map(({ visit, attempt }) => `${visit} ${attempt}`),
    `${id}: effects`,
  ).to.have.members(awaited.map((token) => `${token.id} ${token.attempt ?? 1}`));
}

function auditAttachments({ attachments, bytes, uses, log, pending, unsettled, drafts }, count) {
  const sizes = (rows) => rows.map(([hash, { size }]) => [hash, size]);
  expect(sizes(bytes), 'attachments’ bytes').to.deep.equal(sizes(attachments));
  const used = new Set(uses.map(([, { hash }]) => hash));
  const stored = new Set(attachments.map(([hash]) => hash));
  expect(
    [...stored].filter((hash) => !used.has(hash)),
    'attachments that nothing uses',
  ).to.deep.equal([]);
  for (const [table, rows] of Object.entries({ log, pending, unsettled, drafts })) {
    for (const [key, row] of rows ?? []) {
      JSON.stringify(row, (_, value) => {
        if (value?.hash && value.name && value.size)
          expect(stored.has(value.hash), `the bytes of ${value.name}, in ${table} at ${String(key)}`).to.equal(true);
        return value;
      });
    }
  }
  for (const [, { size }] of attachments) {
    count('attachments', 'files');
    count('attachments', 'bytes', size);
  }
}
