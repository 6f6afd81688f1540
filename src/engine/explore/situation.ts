import type { Graph } from '../../workflow/graph/graph.js';
import { canonicalJson } from '../../workflow/json.js';
import { deriveId } from '../run/ids.js';
import type { Place, State, StepScope } from '../state.js';
import type { DecidingKeys } from './boundaries.js';
import { isStandIn } from './people.js';

const DAY = 86_400_000;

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

  const writes = (all: State['writes'] = []) =>
    anyOrder(
      all
        .filter(({ key }) => matters(key))
        .map(({ key, nodeId, seq, corrects }) => [
          key,
          nodeId,
          corrects,
          state.passes.map((pass) => seq < (pass.seq ?? 0)),
        ]),
    );
  const named = (authors: State['authors'] = {}) =>
    anyOrder(
      Object.entries(authors).flatMap(([nodeId, names]) =>
        names.filter((name) => !isStandIn(name)).map((name) => [nodeId, name]),
      ),
    );
  const inside = (scope: StepScope) => {
    if (scope.kind === 'list') return scope.count;
    const own = [kept(scope.context), writes(scope.writes)];
    return scope.kind === 'item'
      ? [own, scope.index, scope.value, named(scope.authors)]
      : [own, scope.ended && kept(scope.ended.values)];
  };
  // A date that has yet to close a step is nearer after a wait, though it reads the same.
  const timeLeft = Object.entries(state.context).flatMap(([key, value]) =>
    deciding.get(key)?.closes && typeof value === 'string' ? [[key, Math.max(Date.parse(value) - now, -2 * DAY)]] : [],
  );
  const facts = [
    kept(state.context),
    anyOrder(timeLeft),
    anyOrder((state.queued ?? []).map(({ list, index, value }) => [passes.get(list), index, value])),
    anyOrder((state.answerers ?? []).flatMap(({ list, name }) => (isStandIn(name) ? [] : [[passes.get(list), name]]))),
    state.endNodeId,
    state.passes.map((pass) => [pass.nodeId, place(pass), pass.scope && inside(pass.scope)]),
    state.joins.map(({ nodeId, pass, sent, due, overdue, lost }) => [
      nodeId,
      passes.get(pass),
      sent,
      due && due - now,
      overdue,
      lost?.toSorted(),
    ]),
    anyOrder(
      state.arrivals.map(({ join, branch, vote, values, item }) => [
        joins.get(join),
        item ? [item.index, kept(item.context)] : branch,
        vote,
        kept(values),
      ]),
    ),
    anyOrder(
      [...state.activeBranches, ...(state.containers ?? [])].map((token) => [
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
    named(state.authors),
    // What a later round would clear depends on who wrote a key, and in which of the open passes.
    writes(state.writes),
  ];
  return deriveId('', JSON.stringify(facts));
}
