// A state keeps only what its version asks for: some keys of `branch`, and the authors of some steps.
// What the next version asks for besides is read from the history.
import type { JsonObject } from '../../expression/json.js';
import { reach } from '../../workflow/collections.js';
import { type Graph, isTimed } from '../../workflow/graph/graph.js';
import { hasText } from '../../workflow/optional.js';
import { foldName, withAuthors } from '../audience.js';
import { type HistoryEntry, isVisit, type Visit } from '../history.js';
import { compact } from '../run/records.js';
import { indexPasses, isItemScope, overlay } from '../scopes/around.js';
import type { Answerer, Arrival, Ended, Pass, Place, State, Token } from '../state.js';
import type { Counterparts } from './counterparts.js';
import { presentNodeId } from './versions.js';

/** `state` is still in the old version's terms, and so is the result. */
export function recover(state: State, history: readonly HistoryEntry[], pairs: Counterparts): State {
  return recoverAuthors(recoverBranchValues(state, history, pairs), history, pairs);
}

function visitAt(history: readonly HistoryEntry[], seq: number | undefined): Visit | undefined {
  const entry = seq === undefined ? undefined : history[seq];
  return entry && isVisit(entry) ? entry : undefined;
}

/** The visit, and those that it lies inside. */
function visitsAround(history: readonly HistoryEntry[], visit: Visit | undefined): Visit[] {
  return visit ? [visit, ...visitsAround(history, visitAt(history, visit.within))] : [];
}

function isNewKey({ branchKeys: had }: Graph, { branchKeys: has }: Graph): ((key: string) => boolean) | undefined {
  if (had === 'all' || (has !== 'all' && [...has].every((key) => had.has(key)))) return undefined;
  return (key) => !had.has(key) && (has === 'all' || has.has(key));
}

function recoverBranchValues(state: State, history: readonly HistoryEntry[], { graph, next }: Counterparts): State {
  const isWanted = isNewKey(graph, next);
  if (!isWanted) return state;
  const passes = indexPasses(state.passes);
  const seqs = new Map(history.filter(isVisit).map(({ id, seq }) => [id, seq]));
  const seqOf = (pass: Pass | undefined) => (pass ? (pass.scope?.seq ?? seqs.get(pass.id) ?? -1) : -1);
  const keepsToItself = (visit: Visit) =>
    visit.items !== undefined || graph.nodes.get(presentNodeId(state, visit))?.body?.called !== undefined;
  /** The pass of a timed step or an item begins before that step's answer. */
  const holdsOwnAnswer = (pass: Pass | undefined) => {
    const node = pass && !pass.scope ? graph.nodes.get(pass.nodeId) : undefined;
    return isItemScope(pass) || (node !== undefined && isTimed(node));
  };

  /** What was written on the way to these entries, since the pass began. */
  function written(last: readonly number[], pass: Pass | undefined, byAnswer = true): JsonObject | undefined {
    const began = seqOf(pass);
    const way = reach(last, (seq) => (seq > began && visitAt(history, seq)?.from) || []);
    const outputs = [...way]
      .sort((a, b) => a - b)
      .flatMap((seq) => {
        const [visit, ...around] = visitsAround(history, visitAt(history, seq));
        if (!visit || around.some((outer) => outer.seq > began && keepsToItself(outer))) return [];
        if (seq > began) return [visit.join?.output, visit.output];
        return seq === began && byAnswer && holdsOwnAnswer(pass) ? [visit.output] : [];
      });
    const wanted = outputs.flatMap((output) => Object.entries(output ?? {})).filter(([key]) => isWanted?.(key));
    return wanted.length > 0 ? Object.fromEntries(wanted) : undefined;
  }
  const leftByAnswer = (via: string | undefined) => !graph.edges.get(via ?? '')?.isSide;
  const valuesAt = (place: Place, last: readonly number[]) =>
    overlay(written(last, passes.passOf(place), leftByAnswer(place.via)), place.values);
  const token = (each: Token) =>
    compact<Token>({ ...each, values: valuesAt(each, [each.seq, ...(each.through ?? [])]) });
  const passOfJoin = new Map(state.joins.map((join) => [join.id, passes.passOf(join)]));

  return compact<State>({
    ...state,
    activeBranches: state.activeBranches.map(token),
    containers: state.containers?.map(token),
    passes: state.passes.map((pass) => {
      if (isItemScope(pass)) return pass;
      const seq = seqOf(pass);
      const values = valuesAt(pass, holdsOwnAnswer(pass) ? (visitAt(history, seq)?.from ?? []) : [seq]);
      const { scope } = pass;
      if (scope?.kind !== 'drawn' || !scope.ended) return compact<Pass>({ ...pass, values });
      const ended = compact<Ended>({
        ...scope.ended,
        values: overlay(written(scope.ended.through, pass), scope.ended.values),
      });
      return compact<Pass>({ ...pass, values, scope: { ...scope, ended } });
    }),
    arrivals: state.arrivals.map((arrival) => {
      const { from, through = [], join, branch } = arrival;
      const values = overlay(
        written([from, ...through], passOfJoin.get(join), leftByAnswer(branch[0])),
        arrival.values,
      );
      return compact<Arrival>({ ...arrival, values });
    }),
  });
}

function recoverAuthors(state: State, history: readonly HistoryEntry[], pairs: Counterparts): State {
  const isAskedFor = (id: string, graph: Graph) => {
    const node = graph.nodes.get(id);
    return node !== undefined && (node.distinctFrom.length > 0 || node.namesAssignee);
  };
  const becomesDistinct = ({ nodeId }: Pass) =>
    pairs.node(nodeId)?.forEach?.distinct === true && !pairs.graph.nodes.get(nodeId)?.forEach?.distinct;
  const items = new Map(state.passes.filter(isItemScope).map((item) => [item.scope.seq, item]));
  const lists = new Map(
    state.passes.flatMap((pass) =>
      pass.scope?.kind === 'list' && becomesDistinct(pass) ? [[pass.scope.seq, pass.id]] : [],
    ),
  );
  const answerers: Answerer[] = [...(state.answerers ?? [])];
  let { authors } = state;

  for (const visit of history.filter(isVisit)) {
    const names = [visit.by, visit.onBehalfOf].filter(hasText);
    if (names.length === 0 || visit.outcome === 'interrupted') continue;
    const nodeId = presentNodeId(state, visit);
    const isNew = isAskedFor(pairs.nodeId(nodeId), pairs.next) && !isAskedFor(nodeId, pairs.graph);
    if (isNew) authors = withAuthors(authors, nodeId, names);
    for (const { seq, within = -1, item: position } of visitsAround(history, visit)) {
      const [item, list] = [items.get(seq), lists.get(within)];
      if (isNew && item)
        items.set(seq, { ...item, scope: { ...item.scope, authors: withAuthors(item.scope.authors, nodeId, names) } });
      if (list && position && !visit.outcome)
        answerers.push(...names.map((name) => ({ list, index: position.index, name: foldName(name) })));
    }
  }
  const passes = state.passes.map((pass) => (isItemScope(pass) && items.get(pass.scope.seq)) || pass);
  return compact<State>({ ...state, authors, passes, answerers: answerers.length > 0 ? answerers : undefined });
}
