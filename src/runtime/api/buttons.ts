// An instance's buttons, stops and late presses, as a screen shows them.
import { isVisit } from '../../engine/history.js';
import { scopeOf } from '../../engine/queries.js';
import { type ButtonQuery, findOpen, listButtons } from '../../engine/scope-queries.js';
import type { LatePress as KeptPress, Stop } from '../../engine/state.js';
import type { Button, LatePress, StoppedDetail } from '../../protocol/buttons.js';
import type { LoadedInstance } from '../store/heads.js';
import { readEntries } from '../store/history.js';
import { summarisePress } from '../store/listings.js';
import type { Transaction } from '../store/transaction.js';
import { graphOfEntry } from '../store/workflows.js';
import { formScope } from './form-scope.js';

/** Each of a long list's items may have buttons. Those past this many are shown only on their own tasks. */
const MOST_IN_ITEMS = 50;

export function buttonsOf({ graph, state }: LoadedInstance, query: ButtonQuery): Button[] {
  let inItems = 0;
  const shown = listButtons(graph, state, query).filter(({ item }) => !item || ++inItems <= MOST_IN_ITEMS);
  return shown.flatMap(({ visit, edgeId, nodeId, label, fields, keepOpen, item, refusal }) => {
    const token = findOpen(state, visit);
    if (!token) return [];
    const step = graph.nodes.get(nodeId)?.name ?? nodeId;
    const place = item && { visit: item.visit, index: item.index };
    return {
      visit,
      edgeId,
      nodeId,
      label,
      step,
      fields,
      scope: formScope(fields, scopeOf(state, token)),
      keepOpen,
      item: place,
      refusal,
    };
  });
}

/** A press's answers are read under the version that asked for them. */
async function describePress(tx: Transaction, instance: LoadedInstance, press: Stop | KeptPress) {
  const { head, graph } = instance;
  const [entry] = await readEntries(tx, head.id, press.seq, 1);
  const note = entry && !isVisit(entry) ? entry : undefined;
  const asked = note ? await graphOfEntry(tx, instance, note) : graph;
  const fields = asked.edges.get(note?.edgeId ?? press.edgeId)?.def.on?.outputs ?? [];
  const summary = summarisePress(graph, press, head.copy?.confirmedEntries);
  return { note, described: { ...summary, fields, values: press.output } };
}

/** Latest first. */
export function stopsOf(tx: Transaction, instance: LoadedInstance): Promise<StoppedDetail[]> {
  const stops = (instance.state.stops ?? []).slice(-MOST_IN_ITEMS).toReversed();
  return Promise.all(
    stops.map(async (stop) => {
      const { described } = await describePress(tx, instance, stop);
      return { ...described, nodeId: stop.nodeId, edgeId: stop.edgeId };
    }),
  );
}

export function latePressesOf(tx: Transaction, instance: LoadedInstance): Promise<LatePress[]> {
  return Promise.all(
    (instance.state.latePresses ?? []).map(async (press) => {
      const { note, described } = await describePress(tx, instance, press);
      return { ...described, id: press.id, reason: note?.message ?? '' };
    }),
  );
}
