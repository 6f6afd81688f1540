// What one version of a workflow does differently from another, in plain words.
import { quote } from '../../messages/en/grammar.js';
import { getOwn, isList, isObject } from '../../expression/json.js';
import { t, texts } from '../../messages/t.js';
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
const MEMBER_NAMES: Readonly<Record<string, string>> = texts({
  description: 'Description',
  due: 'Due',
  instructions: 'Instructions',
  name: 'Name',
  priority: 'Priority',
  actionType: 'What it does',
  assignee: 'Person',
  assigneeFrom: 'Give it to whoever',
  body: 'Formatted instructions',
  call: 'Workflow to use',
  candidateGroups: 'Groups',
  collect: 'What it collects',
  condition: 'The condition',
  confirmedOnly: 'Only once confirmed',
  correlationKey: 'Match by a key',
  deadline: 'The date on which it closes',
  distinct: 'Nobody answers twice',
  distinctFrom: 'Who may not answer',
  duration: 'Wait for',
  error: 'Name of the error',
  eventType: 'Event type',
  freshRounds: 'Each round starts fresh',
  good: 'Ending here is',
  hideEarlierAnswers: 'Hide the earlier answers',
  in: 'Its list',
  inputs: 'What it is given',
  isDefault: 'Only if no other path applies',
  isTimeout: 'Followed when the time limit passes',
  join: 'Where paths meet',
  keepAnswer: 'Keep its answers when a later round skips it',
  kind: 'Preset',
  label: 'Label on the drawing',
  language: 'Written in',
  lookback: 'Events from before this step',
  match: 'Accept only if',
  oneAtATime: 'One at a time',
  onError: 'If a step fails',
  resultKey: 'Save the result as',
  retry: 'Trying again',
  split: 'Which paths are taken',
  strictDeadlines: 'Close deadlines on time',
  terminate: 'Stop all other work',
  timeout: 'Time limit',
  title: 'Title in the inbox',
  translations: 'Translations',
  waitForAll: 'Wait for the full count',
  whenFired: 'Work still open when it continues',
});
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
    { kind: 'changed', subject: t('The workflow'), details: [...own, ...members(before.defaults, after.defaults)] },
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
    { kind: 'changed', subject: t('The drawing'), details: moved ? [t('Steps were moved')] : [] },
  ];
  return changes.filter(({ kind, details }) => kind !== 'changed' || details.length > 0);
}

function calledChanges(before: Workflow, after: Workflow): Difference[] {
  const details = (old: Workflow, called: Workflow) => {
    if (!differs(old, called)) return [];
    return [
      old.version === called.version
        ? t('It has changed')
        : t('Version {version} (was: version {version2})', {
            version: called.version ?? 1,
            version2: old.version ?? 1,
          }),
    ];
  };
  return compare(
    carriedBy(before),
    carriedBy(after),
    (called) => t('The use of “{title}”', { title: titleOf(called) }),
    details,
  );
}

/** The step's own level knows the items that its paths test, and whether it lies in a group. */
function levelLinks({ workflow }: Links, place: Parameters<typeof levelWith>[1]): Links {
  return linksOf(levelWith(workflow, place) ?? workflow);
}

function inItsGroup(subject: string, links: Links, nodeId: string): string {
  const [around] = groupsAround(levelLinks(links, { nodeId }).workflow);
  return around ? t('{subject} in “{group}”', { subject, group: nameOf(around.group) }) : subject;
}

function levelIdOf(links: Links, { id }: WorkflowNode): string | undefined {
  return groupPathOf(levelLinks(links, { nodeId: id }).workflow).at(-1);
}

function eachDetails(was: Links, now: Links, a: WorkflowNode, b: WorkflowNode): string[] {
  const [before, after] = [
    eachWords(levelLinks(was, { nodeId: a.id }), a),
    eachWords(levelLinks(now, { nodeId: b.id }), b),
  ].map((words) => (words ? [words.list, words.rule?.long].filter(hasText).join('; ') : t('just once')));
  if (before !== after) return [t('Runs {after} (was: {before})', { after, before })];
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
  if (isFormOfButton(node)) return t('Button “{name}”', { name: nameOf(node) });
  return inItsGroup(`${linked ? typeName(linked) : t('Step')} ${quote(nameOf(node))}`, links, node.id);
}

function nameIn(links: Links, id: string): string {
  return quote(nameAt(links, id));
}

export function edgeSubject(links: Links, { source, target }: WorkflowEdge): string {
  return t('Path from {nameIn} to {nameIn2}', { nameIn: nameIn(links, source), nameIn2: nameIn(links, target) });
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
    ...(levelIdOf(was, a) === levelIdOf(now, b) ? [] : [t('It has moved to another group')]),
    ...(joined === joins
      ? []
      : [t('Join: {joins} (was: {joined})', { joins: joins ?? t('none'), joined: joined ?? t('none') })]),
    ...(a.join && b.join ? members(a.join, b.join, worded) : []),
    ...(splitBefore === splitNow
      ? []
      : [
          t('Split: {splitNow} (was: {splitBefore})', {
            splitNow: splitNow ?? t('none'),
            splitBefore: splitBefore ?? t('none'),
          }),
        ]),
    ...(differs(order(old.flows, now), order(current.flows, was)) ? [t('Its paths are tried in another order')] : []),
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
    whenWords(levelLinks(was, { edgeId: a.id }), a) || t('always'),
    whenWords(levelLinks(now, { edgeId: b.id }), b) || t('always'),
  ];
  const worded = before === after ? [] : ['condition', 'isDefault', 'isTimeout', 'timer'];
  return [
    ...(a.source === b.source ? [] : [t('It used to come from {nameIn}', { nameIn: nameIn(was, a.source) })]),
    ...(a.target === b.target ? [] : [t('It used to lead to {nameIn}', { nameIn: nameIn(was, a.target) })]),
    ...(before === after ? [] : [t('Taken {after} (was: {before})', { after, before })]),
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
  const details = compare(
    byName(before),
    byName(after),
    (field) => t('Field “{title}”', { title: title(field) ?? '' }),
    members,
  )
    .filter((change) => change.kind !== 'changed' || change.details.length > 0)
    .map(({ kind, subject }) =>
      t('{subject} {kind, select, added {added} removed {removed} other {changed}}', { subject, kind }),
    );
  return details.length === 0 && differs(before ?? [], after ?? []) ? [t('Its fields are in another order')] : details;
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
    const name = getOwn(MEMBER_NAMES, key) ?? key.charAt(0).toUpperCase() + key.slice(1);
    const [from, to] = [shown(key, a), shown(key, b)];
    return [from && to ? t('{name}: {to} (was: {from})', { name, to, from }) : t('{name} changed', { name })];
  });
}

function shown(key: string, value: unknown): string | undefined {
  if (key === 'good')
    return typeof value === 'boolean' ? (value ? t('a good result') : t('a bad result')) : t('neither good nor bad');
  if (typeof value === 'boolean') return value ? t('on ## a switch') : t('off ## a switch');
  if (typeof value === 'number') return String(value);
  if (typeof value !== 'string') return (value ?? undefined) === undefined ? t('none') : undefined;
  if (DURATIONS.has(key) || (key === 'due' && parseDuration(value) !== undefined)) return durationWords(value);
  if (CODED.has(key) || isExpression(value) || value.includes('${')) return undefined;
  if (!hasText(value)) return t('none');
  return value.length <= LONGEST_SHOWN ? `“${value}”` : undefined;
}
