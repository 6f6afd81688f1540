// What one version of a workflow does differently from another, in plain words.
import { getOwn, isList, isObject } from '../../expression/json.js';
import { parseDuration } from '../../workflow/duration.js';
import type { Workflow, WorkflowEdge, WorkflowNode } from '../../workflow/format.js';
import { sameJson } from '../../workflow/json.js';
import { hasText } from '../../workflow/optional.js';
import { fieldsMemberOf, isExpression, nameOf } from '../../workflow/reading.js';
import { carriedBy } from '../../workflow/subflows.js';
import { durationWords } from '../diagram/duration-words.js';
import { everyStep, isFormOfButton } from '../diagram/every-step.js';
import { groupPathOf, groupsAround, levelWith } from '../diagram/levels.js';
import { type Links, linksOf, nameAt } from '../diagram/links.js';
import { eachWords, joinWords, splitWords, titleOf, typeName, whenWords } from '../diagram/words.js';

export interface Difference {
  readonly kind: 'added' | 'removed' | 'changed';
  /** What it concerns: `Task "Inspect"`. */
  readonly subject: string;
  readonly details: readonly string[];
}

/** The labels of the controls that set these members. */
const MEMBER_NAMES: Readonly<Record<string, string>> = {
  actionType: 'what it does',
  assignee: 'person',
  assigneeFrom: 'give it to whoever',
  body: 'formatted instructions',
  call: 'workflow to use',
  candidateGroups: 'groups',
  collect: 'what it collects',
  condition: 'the condition',
  confirmedOnly: 'only once confirmed',
  correlationKey: 'match by a key',
  deadline: 'the date on which it closes',
  distinct: 'nobody answers twice',
  distinctFrom: 'who may not answer',
  duration: 'wait for',
  error: 'name of the error',
  eventType: 'event type',
  freshRounds: 'each round starts fresh',
  good: 'ending here is',
  hideEarlierAnswers: 'hide the earlier answers',
  in: 'its list',
  inputs: 'what it is given',
  isDefault: 'only if no other path applies',
  isTimeout: 'followed when the time limit passes',
  join: 'where paths meet',
  keepAnswer: 'keep its answers when a later round skips it',
  kind: 'preset',
  label: 'label on the drawing',
  lookback: 'events from before this step',
  match: 'accept only if',
  oneAtATime: 'one at a time',
  onError: 'if a step fails',
  resultKey: 'save the result as',
  retry: 'trying again',
  split: 'which paths are taken',
  strictDeadlines: 'close deadlines on time',
  terminate: 'stop all other work',
  timeout: 'time limit',
  title: 'title in the inbox',
  waitForAll: 'wait for the full count',
  whenFired: 'work still open when it continues',
};
/** Their values are codes or expressions, which no control shows as they are. */
const CODED = new Set([
  'actionType',
  'assigneeFrom',
  'call',
  'condition',
  'id',
  'kind',
  'onError',
  'resultKey',
  'split',
  'title',
  'type',
  'whenFired',
]);
const DURATIONS = new Set(['timeout', 'duration', 'lookback']);
const LONGEST_SHOWN = 60;

export function describeChanges(before: Workflow, after: Workflow): Difference[] {
  const [was, now] = [linksOf(everyStep(before)), linksOf(everyStep(after))];
  const own = members(before, after, ['nodes', 'edges', 'version', 'defaults', 'workflows']);
  const moved = [...now.nodes].some(([id, { node }]) => {
    const old = was.nodes.get(id)?.node;
    return old && differs(old.position, node.position);
  });
  const nodesOf = (links: Links) => new Map([...links.nodes].map(([id, { node }]) => [id, node]));
  const changes: Difference[] = [
    { kind: 'changed', subject: 'The workflow', details: [...own, ...members(before.defaults, after.defaults)] },
    ...compare(
      nodesOf(was),
      nodesOf(now),
      (node, gone) => nodeSubject(gone ? was : now, node),
      (a, b) => nodeDetails(was, now, a, b),
    ),
    ...compare(
      was.edges,
      now.edges,
      (edge, gone) => edgeSubject(gone ? was : now, edge),
      (a, b) => edgeDetails(was, now, a, b),
    ),
    ...calledChanges(before, after),
    { kind: 'changed', subject: 'The drawing', details: moved ? ['Steps were moved'] : [] },
  ];
  return changes.filter(({ kind, details }) => kind !== 'changed' || details.length > 0);
}

function calledChanges(before: Workflow, after: Workflow): Difference[] {
  const details = (old: Workflow, called: Workflow) => {
    if (!differs(old, called)) return [];
    return [
      old.version === called.version
        ? 'It has changed'
        : `Version ${called.version ?? 1} (was: version ${old.version ?? 1})`,
    ];
  };
  return compare(carriedBy(before), carriedBy(after), (called) => `The use of “${titleOf(called)}”`, details);
}

/** The step's own level knows the items that its paths test, and whether it lies in a group. */
function levelLinks({ workflow }: Links, place: Parameters<typeof levelWith>[1]): Links {
  return linksOf(levelWith(workflow, place) ?? workflow);
}

function groupWords(links: Links, nodeId: string): string {
  const [around] = groupsAround(levelLinks(links, { nodeId }).workflow);
  return around ? ` in “${nameOf(around.group)}”` : '';
}

function levelIdOf(links: Links, { id }: WorkflowNode): string | undefined {
  return groupPathOf(levelLinks(links, { nodeId: id }).workflow).at(-1);
}

function eachDetails(was: Links, now: Links, a: WorkflowNode, b: WorkflowNode): string[] {
  const [before, after] = [
    eachWords(levelLinks(was, { nodeId: a.id }), a),
    eachWords(levelLinks(now, { nodeId: b.id }), b),
  ].map((words) => (words ? [words.list, words.rule?.long].filter(hasText).join('; ') : 'just once'));
  if (before !== after) return [`Runs ${after} (was: ${before})`];
  return [...members(a.forEach, b.forEach, ['join']), ...members(a.forEach?.join, b.forEach?.join)];
}

function compare<T>(
  before: ReadonlyMap<string, T>,
  after: ReadonlyMap<string, T>,
  subject: (item: T, gone: boolean) => string,
  details: (a: T, b: T) => string[],
): Difference[] {
  const present = [...after].map(([id, item]): Difference => {
    const old = before.get(id);
    return { kind: old ? 'changed' : 'added', subject: subject(item, false), details: old ? details(old, item) : [] };
  });
  const gone = [...before].filter(([id]) => !after.has(id));
  return [
    ...present,
    ...gone.map(([, item]): Difference => ({ kind: 'removed', subject: subject(item, true), details: [] })),
  ];
}

function nodeSubject(links: Links, node: WorkflowNode): string {
  const linked = links.nodes.get(node.id);
  if (isFormOfButton(node)) return `Button “${nameOf(node)}”`;
  return `${linked ? typeName(linked) : 'Step'} “${nameOf(node)}”${groupWords(links, node.id)}`;
}

function nameIn(links: Links, id: string): string {
  return `“${nameAt(links, id)}”`;
}

export function edgeSubject(links: Links, { source, target }: WorkflowEdge): string {
  return `Path from ${nameIn(links, source)} to ${nameIn(links, target)}`;
}

function nodeDetails(was: Links, now: Links, a: WorkflowNode, b: WorkflowNode): string[] {
  const [old, current] = [was.nodes.get(a.id), now.nodes.get(b.id)];
  if (!old || !current) return [];
  const [joined, joins] = [joinWords(was, old)?.long, joinWords(now, current)?.long];
  const [splitBefore, splitNow] = [splitWords(old)?.long, splitWords(current)?.long];
  const worded = joined === joins ? [] : ['kind', 'count', 'percent', 'share', 'majority'];
  const told = [
    ...(joined !== joins || (a.join && b.join) ? ['join'] : []),
    ...(splitBefore === splitNow ? [] : ['split']),
  ];
  const fields = fieldsMemberOf(b.type) ?? 'outputs';
  const order = (edges: readonly WorkflowEdge[], other: Links) =>
    edges.filter(({ id }) => other.edges.has(id)).map(({ id }) => id);
  return [
    ...members(a, b, ['config', 'position', 'forEach', ...told]),
    ...eachDetails(was, now, a, b),
    ...(levelIdOf(was, a) === levelIdOf(now, b) ? [] : ['It has moved to another group']),
    ...(joined === joins ? [] : [`Join: ${joins ?? 'none'} (was: ${joined ?? 'none'})`]),
    ...(a.join && b.join ? members(a.join, b.join, worded) : []),
    ...(splitBefore === splitNow ? [] : [`Split: ${splitNow ?? 'none'} (was: ${splitBefore ?? 'none'})`]),
    ...(differs(order(old.flows, now), order(current.flows, was)) ? ['Its paths are tried in another order'] : []),
    ...members(withInstructions(a), withInstructions(b), [fields]),
    ...fieldDetails(memberOf(a.config, fields), memberOf(b.config, fields)),
  ];
}

/** A task's `description` is called Instructions on screen. */
function withInstructions(node: WorkflowNode): unknown {
  if (node.type !== 'human-task') return node.config;
  const { description, ...others } = node.config ?? {};
  return { ...others, instructions: description };
}

function edgeDetails(was: Links, now: Links, a: WorkflowEdge, b: WorkflowEdge): string[] {
  const [before, after] = [
    whenWords(levelLinks(was, { edgeId: a.id }), a) || 'always',
    whenWords(levelLinks(now, { edgeId: b.id }), b) || 'always',
  ];
  const worded = before === after ? [] : ['condition', 'isDefault', 'isTimeout', 'timer'];
  return [
    ...(a.source === b.source ? [] : [`It used to come from ${nameIn(was, a.source)}`]),
    ...(a.target === b.target ? [] : [`It used to lead to ${nameIn(was, a.target)}`]),
    ...(before === after ? [] : [`Taken ${after} (was: ${before})`]),
    ...members(a, b, ['source', 'target', 'priority', 'on', ...worded]),
    ...members(a.on, b.on, ['button', 'event', 'error', 'outputs', 'keepOpen']),
  ];
}

function fieldDetails(before: unknown, after: unknown): string[] {
  const byName = (fields: unknown) =>
    new Map(
      (isList(fields) ? fields : []).map((field) => [
        JSON.stringify(memberOf(field, 'name') ?? memberOf(field, 'contextKey')),
        field,
      ]),
    );
  const title = (field: unknown) =>
    ['label', 'name', 'contextKey'].map((key) => memberOf(field, key)).find((text) => typeof text === 'string');
  const details = compare(byName(before), byName(after), (field) => `Field “${title(field) ?? ''}”`, members)
    .filter((change) => change.kind !== 'changed' || change.details.length > 0)
    .map(({ kind, subject }) => `${subject} ${kind}`);
  return details.length === 0 && differs(before ?? [], after ?? []) ? ['Its fields are in another order'] : details;
}

function memberOf(value: unknown, key: string): unknown {
  return isObject(value) ? getOwn(value, key) : undefined;
}

function differs(a: unknown, b: unknown): boolean {
  return !sameJson(a ?? null, b ?? null);
}

function members(before: unknown, after: unknown, skipped: readonly string[] = []): string[] {
  const keys = new Set([before, after].flatMap((value) => (isObject(value) ? Object.keys(value) : [])));
  return [...keys].flatMap((key) => {
    const [a, b] = [memberOf(before, key), memberOf(after, key)];
    if (skipped.includes(key) || !differs(a, b)) return [];
    const words = getOwn(MEMBER_NAMES, key) ?? key;
    const [name, from, to] = [words.charAt(0).toUpperCase() + words.slice(1), shown(key, a), shown(key, b)];
    return [from && to ? `${name}: ${to} (was: ${from})` : `${name} changed`];
  });
}

function shown(key: string, value: unknown): string | undefined {
  if (key === 'good') return typeof value === 'boolean' ? `a ${value ? 'good' : 'bad'} result` : 'neither good nor bad';
  if (typeof value === 'boolean') return value ? 'on' : 'off';
  if (typeof value === 'number') return String(value);
  if (typeof value !== 'string') return (value ?? undefined) === undefined ? 'none' : undefined;
  if (DURATIONS.has(key) || (key === 'due' && parseDuration(value) !== undefined)) return durationWords(value);
  if (CODED.has(key) || isExpression(value) || value.includes('${')) return undefined;
  if (!hasText(value)) return 'none';
  return value.length <= LONGEST_SHOWN ? `“${value}”` : undefined;
}
