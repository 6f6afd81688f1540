// A state in the terms of the next version. `planMove` must have found no obstacle.
import { toText } from '../../expression/index.js';
import { isList, type Json } from '../../expression/json.js';
import { JOIN_KINDS } from '../../workflow/join-kinds.js';
import { joinOfItems } from '../run/join-state.js';
import type { JoinState, Live } from '../run/live.js';
import { compact } from '../run/records.js';
import type { Arrival, Incident, LatePress, OpenJoin, Pass, State, StepScope, Timer, Token, Write } from '../state.js';
import { joinDeadline } from '../time/agenda.js';
import type { Counterparts } from './counterparts.js';

export function translate(state: State, live: Live, pairs: Counterparts): State {
  const joinStates = live.joinStates.values();
  const token = (each: Token) => translateToken(each, pairs);
  return compact<State>({
    ...state,
    workflowHash: pairs.next.hash,
    versions: [
      ...(state.versions ?? []),
      { hash: state.workflowHash, until: state.entries, nodeMap: { ...pairs.nodeMap } },
    ],
    activeBranches: state.activeBranches.map(token),
    containers: state.containers?.map(token),
    passes: state.passes.map((pass) =>
      compact<Pass>({
        ...pass,
        nodeId: pairs.nodeId(pass.nodeId),
        via: pairs.edge(pass.via)?.id,
        scope: pass.scope && translateScope(pass.scope, pass.nodeId, pairs),
      }),
    ),
    joins: joinStates.map((joinState) => translateJoin(joinState, pairs)),
    arrivals: joinStates.flatMap((joinState) => translateArrivals(joinState, pairs)),
    incidents: state.incidents.map((incident) =>
      compact<Incident>({
        ...incident,
        nodeId: pairs.nodeId(incident.nodeId),
        edgeId: pairs.edge(incident.edgeId)?.id,
      }),
    ),
    endNodeId: state.endNodeId === undefined ? undefined : pairs.node(state.endNodeId)?.id,
    authors: translateAuthors(state.authors, pairs),
    writes: translateWrites(state.writes, pairs),
    events: state.events?.map((kept) => ({
      ...kept,
      takenBy: kept.takenBy.map((name) => translateTaker(name, pairs)),
    })),
    stops: state.stops?.map((stop) => ({
      ...stop,
      nodeId: pairs.nodeId(stop.nodeId),
      edgeId: pairs.edge(stop.edgeId)?.id ?? stop.edgeId,
    })),
    latePresses: state.latePresses?.map((late) => {
      const edge = pairs.edge(late.edgeId);
      return compact<LatePress>({ ...late, nodeId: edge?.source.id, edgeId: edge?.id ?? late.edgeId });
    }),
    // The step lists the next version's own.
    outward: undefined,
  });
}

function translateToken(token: Token, pairs: Counterparts): Token {
  const edgeId = (id: string) => pairs.edge(id)?.id ?? id;
  return compact<Token>({
    ...token,
    nodeId: pairs.nodeId(token.nodeId),
    via: pairs.edge(token.via)?.id,
    timers: token.timers?.map(
      (timer): Timer => (timer.kind === 'edge' ? { ...timer, edgeId: edgeId(timer.edgeId) } : timer),
    ),
    caught: token.caught && Object.fromEntries(Object.entries(token.caught).map(([id, sent]) => [edgeId(id), sent])),
  });
}

function translateScope(scope: StepScope, nodeId: string, pairs: Counterparts): StepScope {
  if (scope.kind === 'list') return { ...scope, as: pairs.node(nodeId)?.forEach?.as ?? scope.as };
  const own = { ...scope, writes: translateWrites(scope.writes, pairs) };
  return compact<StepScope>(own.kind === 'item' ? { ...own, authors: translateAuthors(own.authors, pairs) } : own);
}

function joinAfter({ list, record }: JoinState, pairs: Counterparts) {
  const node = pairs.node(record.nodeId);
  return node && list ? joinOfItems(node) : node?.join;
}

/** A deadline that runs stays at its instant, whatever the next version would make of it. */
function translateJoin(joinState: JoinState, pairs: Counterparts): OpenJoin {
  const { record, join } = joinState;
  const { timeout } = join.settings;
  const clock = joinAfter(joinState, pairs)?.settings.timeout
    ? { at: timeout ? joinDeadline(record, timeout) : undefined }
    : { since: undefined, at: undefined, movedTo: undefined, overdue: undefined, reminders: undefined };
  const lost = record.lost?.flatMap((id) => pairs.edge(id)?.id ?? []);
  return compact<OpenJoin>({ ...record, ...clock, nodeId: pairs.nodeId(record.nodeId), lost });
}

/** Votes stand unless the condition has changed. Then they are counted again. */
function translateArrivals(joinState: JoinState, pairs: Counterparts): Arrival[] {
  const next = joinAfter(joinState, pairs);
  const keepsVotes =
    next && JOIN_KINDS[next.kind].takesVotes && next.settings.condition === joinState.join.settings.condition;
  return joinState.arrivals.map((arrival) => {
    const edge = pairs.edge(arrival.edgeId);
    return compact<Arrival>({
      ...arrival,
      edgeId: edge && edge.target === next?.node ? edge.id : undefined,
      branch: arrival.branch.flatMap((id) => pairs.edge(id)?.id ?? []),
      vote: keepsVotes ? arrival.vote : undefined,
    });
  });
}

function translateAuthors(authors: State['authors'], pairs: Counterparts): State['authors'] {
  return authors && Object.fromEntries(Object.entries(authors).map(([id, names]) => [pairs.nodeId(id), names]));
}

function translateWrites(writes: readonly Write[] | undefined, pairs: Counterparts): Write[] | undefined {
  return writes?.flatMap((write) => (pairs.node(write.nodeId) ? { ...write, nodeId: pairs.nodeId(write.nodeId) } : []));
}

/** See `takerName`. */
function translateTaker(name: string, pairs: Counterparts): string {
  const parts = pairs.graph.nodes.has(name) || !/^\[".*",[\d,]+\]$/.test(name) ? name : (JSON.parse(name) as Json);
  return isList(parts) ? JSON.stringify([pairs.nodeId(toText(parts[0] ?? '')), ...parts.slice(1)]) : pairs.nodeId(name);
}
