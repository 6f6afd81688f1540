// A copy takes most answers as one step from its stored view. This works each out again from the whole record.
import { expect } from 'chai';
import { readHistory } from '../../src/runtime/store/history.js';
import { loadState } from '../../src/runtime/store/heads.js';
import { within } from '../../src/runtime/store/ranges.js';
import { readRecord, writeRecord } from '../../src/runtime/store/records.js';
import { answerOnCopy } from '../../src/snapshot/copy.js';

class Undone extends Error {}

const isTime = (value) => (typeof value === 'number' ? Math.abs(value) > 1e12 : /^\d{4}-.*Z$/.test(value));

/** What follows a wait is dated when the view met it, and a view that is worked out again meets it later. Deadlines do not move. */
function comparable(all, graph) {
  const { changedEntries, confirmedEntries } = all.marks;
  const ranAhead = all.history.filter(({ seq }) => seq >= confirmedEntries || changedEntries.includes(seq));
  const hasWaited = ranAhead.some(({ nodeId }) => graph.nodes.get(nodeId)?.def.type === 'wait');
  const undated = (key, value) => (key !== 'due' && typeof value !== 'object' && isTime(value) ? 0 : value);
  return JSON.parse(JSON.stringify(all, hasWaited ? undated : undefined));
}

async function readAll(tx, id) {
  const head = await tx.tables.heads.get(id);
  const { summary, due, copy } = head;
  return {
    record: await readRecord(tx, head),
    state: await loadState(tx, head),
    history: await readHistory(tx, id),
    tasks: await tx.tables.tasks.rows(within(head.number)),
    marks: { ...copy, changedEntries: copy.changedEntries.toSorted((a, b) => a - b), appended: undefined },
    summary,
    due,
  };
}

/** `before` is the record as it was until its last answer. Nothing stays written. */
export async function expectSameAsWholeRecord(database, graph, before) {
  const { id } = before.state;
  const compare = async (tx) => {
    if (!(await tx.tables.heads.get(id)).copy?.appended) return;
    const stored = await readAll(tx, id);
    const { command, proof } = stored.record.pending.at(-1);
    await writeRecord(tx, graph, answerOnCopy(graph, before, command, tx.device, proof).record);
    const whole = await readAll(tx, id);
    expect(comparable(stored, graph), 'an answer that was laid over the view').to.deep.equal(comparable(whole, graph));
    throw new Undone();
  };
  await database.write(compare).catch((error) => {
    if (!(error instanceof Undone)) throw error;
  });
}
