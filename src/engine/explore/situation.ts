import { canonicalJson } from '../../workflow/json.js';
import { deriveId } from '../run/ids.js';
import type { Place, State } from '../state.js';
import type { Graph } from '../../workflow/graph/graph.js';
import type { DecidingKeys } from './boundaries.js';
import { isStandIn } from './people.js';

/**
 * A fingerprint of what decides an instance's future. It leaves out ids, the absolute time and values that
 * no condition reads, so that another order of the same answers, or another lap, is seen to be the same.
 */
export function situationOf(graph: Graph, state: State, now: number, deciding: DecidingKeys): string {
  const passes = new Map<string | undefined, number>(state.passes.map((pass, index) => [pass.id, index]));
  const joins = new Map(state.joins.map((join, index) => [join.id, index]));
  const matters = (key: string) => deciding.get(key)?.lasting === true;
  const kept = (values: Place['values']) =>
    Object.entries(values ?? {})
      .filter(([key, value]) => matters(key) && value !== null)
      .map(([key, value]) => canonicalJson([key, deciding.get(key)?.onlyPresence ? true : value]))
      .toSorted();
  const place = ({ pass, via, joined, values }: Place) => [passes.get(pass), via, joined, kept(values)];
  const anyOrder = (records: readonly unknown[]) => records.map((record) => JSON.stringify(record)).toSorted();

  const facts = [
    kept(state.context),
    state.endNodeId,
    state.passes.map((pass) => [pass.nodeId, place(pass)]),
    state.joins.map(({ nodeId, pass, sent, due, overdue, lost }) => [
      nodeId,
      passes.get(pass),
      sent,
      due && due - now,
      overdue,
      lost?.toSorted(),
    ]),
    anyOrder(state.arrivals.map(({ join, branch, vote, values }) => [joins.get(join), branch, vote, kept(values)])),
    anyOrder(
      state.activeBranches.map((token) => [
        token.nodeId,
        place(token),
        token.task?.audience?.groups,
        [token.task?.audience?.person ?? []].flat().filter((name) => !isStandIn(name)),
        token.timers?.map((timer) => {
          const isCounted = timer.kind === 'edge' && graph.edges.get(timer.edgeId)?.def.timer?.times;
          return { ...timer, due: timer.due - now, ...(!isCounted && { slot: 0 }) };
        }),
      ]),
    ),
    anyOrder(
      Object.entries(state.authors ?? {}).flatMap(([nodeId, names]) =>
        names.filter((name) => !isStandIn(name)).map((name) => [nodeId, name]),
      ),
    ),
    // What a later round would clear depends on who wrote a key, and in which of the open passes.
    anyOrder(
      (state.writes ?? [])
        .filter(({ key }) => matters(key))
        .map(({ key, nodeId, seq, corrects }) => [
          key,
          nodeId,
          corrects,
          state.passes.map((pass) => seq < (pass.seq ?? 0)),
        ]),
    ),
  ];
  return deriveId('', JSON.stringify(facts));
}
