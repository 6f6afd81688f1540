import { canonicalJson } from '../../workflow/json.js';
import type { Place, State } from '../state.js';
import type { DecidingKeys } from './deciding-keys.js';

/**
 * What decides an instance's future, as text. It leaves out ids, the absolute time and values that
 * no condition reads, so that another order of the same answers, or another lap, is seen to be the same.
 */
export function situationOf(state: State, now: number, deciding: DecidingKeys): string {
  const passes = new Map<string | undefined, number>(state.passes.map((pass, index) => [pass.id, index]));
  const joins = new Map(state.joins.map((join, index) => [join.id, index]));
  const kept = (values: Place['values']) =>
    Object.entries(values ?? {})
      .map(([key, value]) => canonicalJson([key, deciding.has(key) ? value : value === null]))
      .toSorted();
  const place = ({ pass, via, joined, values }: Place) => [passes.get(pass), via, joined, kept(values)];
  const anyOrder = (records: readonly unknown[]) => records.map((record) => JSON.stringify(record)).toSorted();

  return JSON.stringify([
    kept(state.context),
    state.endNodeId === undefined,
    state.passes.map((pass) => [pass.nodeId, place(pass)]),
    state.joins.map(({ nodeId, pass, sent, due, overdue }) => [
      nodeId,
      passes.get(pass),
      sent,
      due && due - now,
      overdue,
    ]),
    anyOrder(state.arrivals.map(({ join, branch, vote, values }) => [joins.get(join), branch, vote, kept(values)])),
    anyOrder(
      state.activeBranches.map((token) => [
        token.nodeId,
        place(token),
        token.timers?.map((timer) => ({ ...timer, due: timer.due - now })),
      ]),
    ),
  ]);
}
