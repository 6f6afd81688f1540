// What a task shows of the answers that were given on the way to it. See docs/tasks.md.
import { getOwn, type Json, type JsonObject } from '../../expression/json.js';
import { type Field, keyOf, labelOf } from '../../workflow/fields/field.js';
import type { WorkflowNode } from '../../workflow/format.js';
import { dominates, type Graph, type GraphNode } from '../../workflow/graph/graph.js';
import { stepsAround } from '../../workflow/graph/nesting.js';
import { declaredFields } from '../../workflow/reading.js';
import { type HistoryEntry, isVisit, type Note, type Visit } from '../history.js';
import { presentNodeId, versionOf } from '../move/versions.js';
import type { State } from '../state.js';
import { type Standing, standingsTo } from './items.js';
import { decides, prefillOf } from './prefill.js';
import { downstreamOf, leadsBack, reworkSteps, upstreamOf, wayTo } from './way.js';

/** One step's latest answer. */
export interface EarlierAnswer {
  readonly seq: number;
  readonly nodeId: string;
  /** The step's name or, for an item of another step's list, its task's title. A start may have none. */
  readonly step: string | undefined;
  readonly fields: readonly Field[];
  /** By field name. */
  readonly values: JsonObject;
  readonly by: string | undefined;
  readonly onBehalfOf: string | undefined;
  /** When it was given, in epoch milliseconds. */
  readonly at: number;
  /** An operator gave or changed some of its values. */
  readonly corrected: boolean;
  /** `sent-back`: it is why the work has come back here. */
  readonly round: 'this' | 'earlier' | 'sent-back';
}

export interface Earlier {
  /** Oldest first. Empty if the task hides them. */
  readonly answers: readonly EarlierAnswer[];
  /** What the form opens with, by field name, if the step was answered in an earlier round. */
  readonly prefill: JsonObject | undefined;
  /** The history that was given lacks a part of the way, and so perhaps some answers. */
  readonly partial: boolean;
}

interface Answered {
  readonly node: GraphNode;
  readonly answer: EarlierAnswer;
  /** A new round has begun since. */
  readonly past: boolean;
  readonly standing: Standing;
}

/** An answer with the round that it is shown under, if it is shown. */
interface Placed extends Answered {
  readonly round: EarlierAnswer['round'] | undefined;
}

/** For an instance that has been moved: its state, and the versions that it has had. */
export interface Moved {
  readonly state: State;
  readonly earlier: readonly Graph[];
}

/** A visit under its node's present id, with that node as it was when the visit was answered. */
interface Reread extends Visit {
  readonly askedAs?: WorkflowNode | undefined;
}

function reread({ state, earlier }: Moved, visit: Visit): Reread {
  const version = versionOf(state, visit);
  const askedAs = earlier.find(({ hash }) => hash === version)?.nodes.get(visit.nodeId)?.def;
  return { ...visit, nodeId: presentNodeId(state, visit), askedAs };
}

/** `history` may have gaps. `context` is the instance's present one. */
export function earlierAnswers(
  graph: Graph,
  entries: readonly HistoryEntry[],
  entry: Visit,
  context: JsonObject,
  moved?: Moved,
): Earlier {
  const history = moved ? entries.map((each) => (isVisit(each) ? reread(moved, each) : each)) : entries;
  const visit = moved ? reread(moved, entry) : entry;
  const task = graph.nodes.get(visit.nodeId);
  if (!task) return { answers: [], prefill: undefined, partial: false };
  const way = wayTo(visit, history);
  const known = new Set(way.map(({ seq }) => seq));
  const partial = [visit, ...way].some(({ from = [] }) => from.some((seq) => !known.has(seq)));
  const opening = partial ? beforeAnyLoop(graph, history, task).filter(({ seq }) => !known.has(seq)) : [];
  const standingOf = standingsTo(visit, history);
  const latest = latestAnswers(graph, history, [...way, ...opening], task, standingOf);
  // What was answered inside a step that was then interrupted is on nobody's way, and only fills the form again.
  const isInside = visit.within !== undefined;
  const withInterrupted = isInside
    ? latestAnswers(graph, history, wayTo(visit, history, true), task, standingOf)
    : latest;

  const own = withInterrupted.find(({ node }) => node === task)?.answer;
  const around = stepsAround(task);
  // A step inside a subflow that the task is no part of stands where that subflow does.
  const beside = (node: GraphNode) =>
    stepsAround(node).find((step) => around.some(({ parent }) => parent === step.parent)) ?? node;
  const [upstream, downstream] = [upstreamOf(around), downstreamOf(around)];
  const since = latest.filter(({ answer }) => own && answer.seq > own.seq);
  // The first step to be asked again is the one that the work was sent back to. Those behind it follow on.
  const sentBack = own !== undefined && !since.some(({ node, past }) => upstream.has(beside(node)) && !past);
  const rework = reworkSteps(graph);
  const isRework = around.some((step) => rework.has(step));
  // Work that was interrupted is taken up as if it had been sent back: only its decisions are made again.
  const wasInterrupted = !latest.some(({ answer }) => answer.seq === own?.seq);
  const returning = { sentBack: wasInterrupted || (sentBack && since.length > 0), isRework, context };
  const prefill = own && prefillOf(graph, task, stillAsked(own, task), returning);
  const turns = [...downstream].flatMap(({ outgoing }) => outgoing.filter(leadsBack));
  const inLoop = downstreamOf(isRework ? turns.map(({ target }) => target) : []);

  function roundOf({ node, answer, past }: Answered): EarlierAnswer['round'] | undefined {
    if (node === task) return 'earlier';
    const step = beside(node);
    if (downstream.has(step)) {
      if (own && answer.seq < own.seq) return undefined;
      return sentBack ? 'sent-back' : 'earlier';
    }
    if (!past) return inLoop.has(step) && decides(graph, node) ? 'sent-back' : 'this';
    // This round has gone past the step without asking it.
    if (upstream.has(step)) return keepsAnswer(node) ? 'earlier' : undefined;
    // What is left lies beside this task in a parallel branch, or on a loop's way back.
    return step.joinsAhead.length > 0 ? undefined : 'this';
  }

  const hidden = task.def.type === 'human-task' && task.def.config?.hideEarlierAnswers;
  const placed = (hidden ? [] : latest).map((answered) => ({ ...answered, round: roundOf(answered) }));
  const answers = withCorrections(placed, rework).flatMap(({ node, answer, round }) => {
    const isInForm = node === task && prefill !== undefined;
    return round && !isInForm ? { ...answer, round } : [];
  });
  return { answers: answers.reverse(), prefill, partial: partial && !hidden };
}

/**
 * A step on a loop's way back may ask an earlier step's question again. Its answer is then the present one, and the
 * value that it replaced is left out. `placed` is latest first.
 */
function withCorrections(placed: readonly Placed[], rework: ReadonlySet<GraphNode>): Placed[] {
  /** By context key: the latest answer on a way back that gave it. */
  const correctors = new Map<string, Placed>();
  const inForce = new Set<Placed>();
  const trimmed = placed.map((each) => {
    const { node, answer, round, standing } = each;
    const values = Object.entries(answer.values).filter(([name]) => {
      const field = answer.fields.find((declared) => declared.name === name);
      // An item and a called workflow have keys of their own.
      const key = JSON.stringify([standing, node.prefix, field && node.def.type !== 'start' ? keyOf(field) : name]);
      const corrector = correctors.get(key);
      if (!corrector && stepsAround(node).some((step) => rework.has(step))) correctors.set(key, each);
      if (!corrector || round !== 'this') return true;
      inForce.add(corrector);
      return false;
    });
    return { each, values };
  });
  return trimmed.flatMap(({ each, values }) => {
    const answer = { ...each.answer, values: Object.fromEntries(values) };
    return values.length === 0 ? [] : { ...each, answer, round: inForce.has(each) ? 'this' : each.round };
  });
}

/** The values whose questions the task still asks in the same words. Another version may have changed them. */
function stillAsked({ fields, values }: EarlierAnswer, { def }: GraphNode): JsonObject {
  const labels = new Map(declaredFields(def).map((field) => [field.name, labelOf(field)]));
  const same = new Set(fields.filter((field) => labels.get(field.name) === labelOf(field)).map(({ name }) => name));
  return Object.fromEntries(Object.entries(values).filter(([name]) => same.has(name)));
}

function keepsAnswer(node: GraphNode): boolean {
  return !node.defaults.freshRounds || stepsAround(node).some(({ def }) => def.config?.keepAnswer === true);
}

/** Visits that are on the task's way however long it is, since every path takes their steps, and only once. */
function beforeAnyLoop(graph: Graph, history: readonly HistoryEntry[], task: GraphNode): Visit[] {
  const repeated = downstreamOf([...graph.edges.values()].filter(leadsBack).map(({ target }) => target));
  return history
    .filter(isVisit)
    .filter(({ nodeId, item }) => {
      const node = graph.nodes.get(nodeId);
      if (!node || node === task || item || stepsAround(node).some((step) => repeated.has(step))) return false;
      return stepsAround(task).some((step) => dominates(node, step));
    })
    .sort((a, b) => b.seq - a.seq);
}

/** Each step's latest answer, or one for each of its items; latest first, as `way` is. */
function latestAnswers(
  graph: Graph,
  history: readonly HistoryEntry[],
  way: readonly Visit[],
  task: GraphNode,
  standingOf: (visit: Visit) => Standing,
): Answered[] {
  const corrections = history.filter((entry): entry is Note => entry.note === 'resolved').sort((a, b) => a.seq - b.seq);
  const passedLater = new Set([task]);
  const latest = new Map<string, Answered>();
  for (const visit of way) {
    const node = graph.nodes.get(visit.nodeId);
    const standing = standingOf(visit);
    if (!node || standing === 'rival') continue;
    const around = stepsAround(node);
    const isOfOtherList = standing !== 'own';
    if (isOfOtherList && passedLater.has(around.find(({ forEach }) => forEach) ?? node)) continue;
    const key = `${standing} ${node.id}`;
    const answer = latest.has(key) ? undefined : answerIn(node, visit, corrections);
    const titled = answer && isOfOtherList ? { ...answer, step: visit.title ?? answer.step } : answer;
    if (titled)
      latest.set(key, { node, answer: titled, standing, past: around.some((step) => isBehind(step, passedLater)) });
    if (!isOfOtherList) passedLater.add(node);
  }
  return [...latest.values()];
}

/** Whether every path to the node goes through one of these. */
function isBehind(node: GraphNode, others: ReadonlySet<GraphNode>): boolean {
  for (const other of others) if (dominates(other, node)) return true;
  return false;
}

/** Undefined unless a person answered the visit. An action's result may hold secrets, and is no answer. */
function answerIn(node: GraphNode, visit: Reread, corrections: readonly Note[]): EarlierAnswer | undefined {
  const def = visit.askedAs ?? node.def;
  const isStart = def.type === 'start';
  const isByPerson = isStart || def.type === 'human-task' || (def.type === 'action' && visit.by !== undefined);
  if (!isByPerson || visit.items !== undefined || (visit.outcome !== undefined && visit.outcome !== 'skipped'))
    return undefined;
  const changes = corrections.flatMap((note) => (note.visit === visit.seq && note.changes) || []);
  const fields = declaredFields(def);
  let corrected = visit.outcome === 'skipped';
  const values = fields.flatMap((field): [string, Json][] => {
    const key = isStart ? field.name : keyOf(field);
    const change = changes.findLast((each) => each.key === key);
    if (change) corrected = true;
    const value = change ? change.to : getOwn((isStart ? visit.input : visit.output) ?? {}, key);
    return value === undefined ? [] : [[field.name, value]];
  });
  if (values.length === 0) return undefined;
  const { seq, nodeId, by, onBehalfOf } = visit;
  const at = Date.parse(visit.answeredOn ?? visit.completedOn ?? visit.enteredOn);
  const step = isStart ? (def.name ?? undefined) : visit.nodeName;
  return {
    seq,
    nodeId,
    step,
    fields,
    values: Object.fromEntries(values),
    by,
    onBehalfOf,
    at,
    corrected,
    round: 'this',
  };
}
