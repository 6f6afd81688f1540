// The list of instances. A listing is rewritten only when its place changes, which is rare.
import { type HistoryEntry, isVisit } from '../../engine/history.js';
import type { LatePress, State, Stop } from '../../engine/state.js';
import { getOwn } from '../../expression/json.js';
import type { Stopped } from '../../protocol/buttons.js';
import type { InstanceSummary } from '../../protocol/instances.js';
import type { Attention } from '../../protocol/tasks.js';
import type { Custody } from '../../snapshot/record.js';
import { type FieldKind, kindOf, optionsOf } from '../../workflow/fields/field.js';
import type { Graph } from '../../workflow/graph/graph.js';
import { isListRow } from '../../workflow/fields/list-row.js';
import { hasText } from '../../workflow/optional.js';
import { declaredFields } from '../../workflow/reading.js';
import { inEachLanguage, type Say } from '../../workflow/texts/dictionary.js';
import type { Translated } from '../../workflow/texts/languages.js';
import { runningCount, versionCount, workflowCounter } from './counters.js';
import { attentionShelf } from './instance-shelves.js';
import type { CopyMarks, Head } from './schema.js';
import { entryOf, noteDeleted, noteEntry } from './search/changes.js';
import type { Shelved } from './shelves.js';
import { NAMED_STEPS, type TokenCensus } from './token-census.js';
import type { Transaction } from './transaction.js';
import { storedWordsOf } from './words.js';

const ATTENTIONS: readonly Attention[] = [
  'incidents',
  'held',
  'setAside',
  'unsent',
  'unconfirmed',
  'unannounced',
  'stopped',
  'latePresses',
];

const TELLING = new Set<FieldKind>(['text', 'choice', 'date', 'picker']);
const LONGEST_LABEL = 60;
const LONGEST_KEYWORDS = 400;

export interface Naming {
  readonly title: string;
  readonly keywords: string;
  readonly translated?: Translated<{ readonly title: string }> | undefined;
}

/** Names an instance by its start inputs, which never change, so that every device names it alike. */
export function nameInstance(graph: Graph, state: State, start: HistoryEntry | undefined): Naming {
  const inEach = inEachLanguage(graph.workflow, (say) => ({ title: nameIn(say, graph, state, start).title }));
  return { ...nameIn((text) => text, graph, state, start), ...inEach };
}

function nameIn(say: Say, graph: Graph, { id, occurrence }: State, start: HistoryEntry | undefined): Naming {
  const inputs = (start && isVisit(start) && start.input) || {};
  const given = declaredFields(graph.start.def).flatMap((field) => {
    const answer = getOwn(inputs, field.name);
    const row = kindOf(field) === 'picker' && isListRow(answer) ? answer : undefined;
    const value = row?.label ?? answer;
    if (typeof value !== 'string' && typeof value !== 'number') return [];
    const option = optionsOf(field).find((each) => each.value === value);
    const text = option ? say(option.label, field.name) : String(value);
    // A title ends up in file names and notifications, and an address may hold a token.
    if (!hasText(text) || text.includes('://')) return [];
    return [{ field, text: text.slice(0, LONGEST_KEYWORDS).trim(), key: row?.key }];
  });
  const telling = given.filter(({ field }) => TELLING.has(kindOf(field)));
  const required = telling.filter(({ field }) => field.required);
  const chosen = (required.length > 0 ? required : telling).slice(0, 2);
  const parts = chosen.map(({ text }) => text);
  if (occurrence?.label) parts.splice(0, Infinity, occurrence.label);
  if (occurrence) parts.push(occurrence.date);
  const label = parts.map(shorten).join(', ') || id.slice(0, 8);
  const keywords = [id, ...given.flatMap(({ text, key }) => (key === undefined ? text : [text, key]))]
    .join(' ')
    .slice(0, LONGEST_KEYWORDS);
  return { title: `${say(graph.workflow.name, graph.workflow.id)}: ${label}`, keywords };
}

function shorten(text: string): string {
  const letters = Array.from(text);
  return letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL).join('')}…` : text;
}

export function summarisePress(graph: Graph, press: Stop | LatePress, confirmedEntries = Infinity): Stopped {
  const { label, nodeId = '', by, at, seq } = press;
  return { label, step: graph.nodes.get(nodeId)?.name ?? nodeId, by, at, pending: seq >= confirmedEntries };
}

export function summariseInstance(
  graph: Graph,
  state: State,
  census: TokenCensus,
  custody: Custody,
  { title, translated: titles }: Naming,
  copy?: CopyMarks,
): InstanceSummary {
  const unsent = custody.unsent.length + (copy?.appended ?? 0);
  const home = custody.role === 'home';
  // Home decides, and so do a team's operators on any device.
  const decides = home || custody.team !== undefined;
  const nodeIds = new Set(census.nodeIds);
  const held = census.held + state.joins.filter(({ overdue }) => overdue === 'held').length;
  if (nodeIds.size === 0) for (const { nodeId } of state.joins.slice(0, NAMED_STEPS)) nodeIds.add(nodeId);
  if (state.status === 'completed' && state.endNodeId !== undefined) nodeIds.add(state.endNodeId);
  const end = state.status === 'completed' ? graph.nodes.get(state.endNodeId ?? '')?.def : undefined;
  const stop = state.stops?.at(-1);
  const stopped = stop && summarisePress(graph, stop, copy?.confirmedEntries);
  const steps = [...nodeIds].map((nodeId) => graph.nodes.get(nodeId) ?? { name: nodeId, def: { id: nodeId } });
  const inEach = inEachLanguage(graph.workflow, (say, tag) => ({
    title: titles?.[tag]?.title ?? title,
    workflowName: say(graph.workflow.name, graph.workflow.id),
    steps: steps.map(({ name, def }) => say(name, def.id)),
    ...(stopped && {
      stopped: { ...stopped, label: say(stopped.label, stop.edgeId), step: say(stopped.step, stop.nodeId) },
    }),
  }));
  return {
    ...inEach,
    id: state.id,
    title,
    workflowId: graph.workflow.id,
    workflowName: graph.workflow.name,
    workflowHash: graph.hash,
    ...(state.versions && { earlierHashes: state.versions.map(({ hash }) => hash) }),
    status: state.status,
    ...(stopped && { stopped }),
    good: end?.type === 'end' ? (end.config?.good ?? undefined) : undefined,
    createdAt: Date.parse(state.createdOn),
    updatedAt: Date.parse(state.updatedOn),
    openTasks: census.tasks,
    steps: steps.map(({ name }) => name),
    ...(custody.team !== undefined && { team: true as const }),
    attention: {
      incidents: state.incidents.length,
      held: decides ? held : 0,
      setAside: custody.notices.length,
      unsent,
      unconfirmed: home ? 0 : custody.pending - unsent,
      unannounced: custody.unannounced ? 1 : 0,
      stopped: stop && state.status === 'waiting' ? 1 : 0,
      latePresses: decides ? (state.latePresses?.length ?? 0) : 0,
    },
    home,
    lastNewsAt: custody.news,
  };
}

function shelvesOf({ status, attention }: InstanceSummary): string[] {
  const needs = ATTENTIONS.filter((name) => attention[name] > 0);
  return [status, ...needs.map((name) => attentionShelf(name, status))];
}

/** Every version that the instance has been on. Its history needs them all. */
export function hashesOf({ workflowHash, earlierHashes = [] }: InstanceSummary): Set<string> {
  return new Set([...earlierHashes, workflowHash]);
}

export function countInstance(tx: Transaction, summary: InstanceSummary, sign: 1 | -1): void {
  const key = workflowCounter(summary.workflowId);
  tx.counters.add(key, summary.status, sign);
  for (const hash of hashesOf(summary)) tx.counters.add(key, versionCount(hash), sign);
  if (summary.status === 'waiting') tx.counters.add(key, runningCount(summary.workflowHash), sign);
  for (const [name, count] of Object.entries(summary.attention)) tx.counters.add(key, name, sign * count);
}

/** Replaces an instance's listing, and its part in the counts. */
export function updateListing(tx: Transaction, before: Head | undefined, after: Head | undefined): void {
  if (before) countInstance(tx, before.summary, -1);
  if (!after) {
    if (!before) return;
    tx.send(tx.tables.listings.delete(before.number));
    noteEntry(tx, 'listings', [before.number, '']);
    noteDeleted(tx, before.number);
    return;
  }
  const { workflowId, workflowName, translated } = after.summary;
  countInstance(tx, after.summary, 1);
  if (!before) {
    const names = Object.entries(translated ?? {}).map(
      ([tag, each]) => [tag, { label: each.workflowName ?? workflowName }] as const,
    );
    const name = { label: workflowName, ...(translated && { translated: Object.fromEntries(names) }) };
    tx.counters.open(workflowCounter(workflowId)).name = name;
  }
  const place = ({ summary }: Head) =>
    [summary.title, summary.workflowHash, summary.createdAt, ...shelvesOf(summary)].join();
  if (before && place(before) === place(after)) return;
  tx.send(tx.tables.listings.put(listingOf(after), after.number));
  noteListing(tx, after);
}

export function listingOf({ summary, number }: Head): Shelved & { readonly id: string } {
  const { id, workflowId, attention, createdAt } = summary;
  const rank = [attention.incidents > 0 ? 0 : 1, -createdAt, number];
  return { id, order: shelvesOf(summary).map((shelf) => [shelf, workflowId, 'age', ...rank] as const) };
}

/** Lets searches find the instance as it now is. */
export function noteListing(tx: Transaction, head: Head): void {
  const { title, translated = {} } = head.summary;
  const words = storedWordsOf([title, head.keywords, ...Object.values(translated).map((each) => each.title)].join(' '));
  noteEntry(tx, 'listings', [head.number, ''], entryOf('instances', listingOf(head), words));
}
