import { earlierAnswers } from '../../engine/earlier/answers.js';
import { WayBack } from '../../engine/earlier/way.js';
import { type HistoryEntry, isVisit } from '../../engine/history.js';
import { scopeOf } from '../../engine/queries.js';
import { findOpen } from '../../engine/scope-queries.js';
import type { EarlierApi } from '../../protocol/earlier.js';
import type { Database } from '../store/database.js';
import { findInstance } from '../store/heads.js';
import { readEntries } from '../store/history.js';
import type { Transaction } from '../store/transaction.js';
import { loadGraph } from '../store/workflows.js';
import { translateEarlier } from '../wording/details.js';
import { Reading } from '../wording/reading.js';

const BLOCK = 32;
/** With this, opening a task costs no more after a thousand rounds than after fifty. */
const MOST_BLOCKS = 16;

/** Reads the history's opening, and then back along the links from a visit, a block of entries at a time. */
async function readWay(tx: Transaction, instanceId: string, seq: number): Promise<HistoryEntry[]> {
  const blocks = new Map<number, HistoryEntry[]>();
  async function entryAt(at: number): Promise<HistoryEntry | undefined> {
    const n = Math.floor(at / BLOCK);
    if (!blocks.has(n) && blocks.size < MOST_BLOCKS) blocks.set(n, await readEntries(tx, instanceId, n * BLOCK, BLOCK));
    return blocks.get(n)?.[at % BLOCK];
  }
  await Promise.all([entryAt(0), entryAt(BLOCK)]);
  const back = new WayBack();
  for (let at: number | undefined = seq; at !== undefined; at = back.next()) {
    back.follow(await entryAt(at));
    // An operator's correction of an answer is noted just before the visit that it leads to.
    if (at > 0) await entryAt(at - 1);
  }
  return [...blocks.values()].flat();
}

export function earlierApi(database: Database): EarlierApi {
  return {
    getEarlierAnswers: ({ instanceId, visit }, languages) =>
      database.read(async (tx) => {
        const instance = await findInstance(tx, instanceId);
        const row = instance && (await tx.tables.tasks.get([instance.head.number, visit]));
        if (!row) return undefined;
        const { graph, state } = instance;
        const history = await readWay(tx, instanceId, row.seq);
        const moved = state.versions && {
          state,
          earlier: await Promise.all(state.versions.map(({ hash }) => loadGraph(tx, hash))),
        };
        const entry = history.find(({ seq }) => seq === row.seq);
        const token = findOpen(state, visit);
        const { context } = token ? scopeOf(state, token) : state;
        if (!entry || !isVisit(entry)) return undefined;
        const earlier = earlierAnswers(graph, history, entry, context, moved);
        const reading = Reading.of(graph.workflow, languages);
        return reading ? translateEarlier(earlier, history, reading) : earlier;
      }),
  };
}
