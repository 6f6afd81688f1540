import * as v from 'valibot';
import { occurrenceMembers } from '../../engine/schedule/occurrence.js';
import { type Firing, type Note, NOTE_KINDS, type ValueChange, type Visit } from '../../engine/history.js';
import {
  count,
  flag,
  instant,
  json,
  maybe,
  type Members,
  message,
  nodeMap,
  text,
  texts,
  values,
} from '../../engine/schema-parts.js';
import type * as live from '../../engine/state.js';
import { isObject } from '../../expression/json.js';
import { dateTime, deadline, hash } from './basics.js';

const place = {
  pass: maybe(text),
  via: maybe(text),
  joined: flag,
  values: maybe(values),
} satisfies Members<live.Place>;

const task = v.object({
  seen: text,
  audience: maybe(v.object({ person: maybe(text), groups: maybe(texts) } satisfies Members<live.Audience>)),
  assignee: maybe(text),
  priority: maybe(v.number()),
  due: maybe(deadline),
  reminded: maybe(deadline),
  held: maybe(deadline),
  links: maybe(v.array(v.object({ key: text, to: maybe(text) } satisfies Members<live.TaskLink>))),
} satisfies Members<live.Task>);

const timer = v.variant('kind', [
  v.object({ kind: v.picklist(['wait', 'retry']), due: deadline }),
  v.object({ kind: v.literal('timeout'), due: deadline, held: flag }),
  v.object({ kind: v.literal('edge'), due: deadline, edgeId: text, slot: count }),
]);

const token = v.object({
  ...place,
  id: text,
  nodeId: text,
  branchId: text,
  seq: count,
  awaits: v.picklist(['person', 'effect', 'result', 'event', 'time', 'retry', 'operator', 'items', 'subflow']),
  timers: maybe(v.array(timer)),
  task: maybe(task),
  inputs: maybe(values),
  attempt: maybe(count),
  key: maybe(text),
  dispatched: flag,
  out: flag,
  through: maybe(v.array(count)),
  returned: maybe(values),
  caught: maybe(
    v.custom<Readonly<Record<string, number>>>(
      (input) => isObject(input) && v.is(v.array(count), Object.values(input)),
    ),
  ),
} satisfies Members<live.Token>);

const authors = v.custom<NonNullable<live.State['authors']>>(
  (input) => isObject(input) && Object.values(input).every((names) => v.is(texts, names)),
);

const writes = v.array(v.object({ key: text, nodeId: text, seq: count, corrects: flag } satisfies Members<live.Write>));

const inside = { visit: text, seq: count };
const item = { index: count, value: json } satisfies Members<live.Item>;
const ownValues = { context: maybe(values), writes: maybe(writes) } satisfies Members<live.OwnValues>;
const ended = v.object({ through: v.array(count), values: maybe(values), out: flag } satisfies Members<live.Ended>);

const scope = v.variant('kind', [
  v.object({
    kind: v.literal('list'),
    ...inside,
    as: text,
    count,
    added: maybe(v.array(json)),
  } satisfies Members<live.ListScope>),
  v.object({
    kind: v.literal('item'),
    ...inside,
    ...item,
    ...ownValues,
    authors: maybe(authors),
  } satisfies Members<live.ItemScope>),
  v.object({
    kind: v.picklist(['drawn', 'called']),
    ...inside,
    ...ownValues,
    ended: maybe(ended),
  } satisfies Members<live.SubflowScope>),
]);

const pass = v.object({
  ...place,
  id: text,
  nodeId: text,
  branchId: text,
  seq: maybe(count),
  scope: maybe(scope),
} satisfies Members<live.Pass>);

const join = v.object({
  id: text,
  nodeId: text,
  pass: text,
  sent: maybe(count),
  since: maybe(instant),
  at: maybe(deadline),
  due: maybe(deadline),
  reminders: maybe(count),
  lost: maybe(texts),
  late: flag,
  movedTo: maybe(deadline),
  overdue: maybe(v.picklist(['held', 'spent'])),
} satisfies Members<live.OpenJoin>);

const arrival = v.object({
  id: text,
  join: text,
  edgeId: maybe(text),
  from: count,
  branch: texts,
  values: maybe(values),
  vote: maybe(v.boolean()),
  through: maybe(v.array(count)),
  item: maybe(v.object({ ...item, context: maybe(values) })),
} satisfies Members<live.Arrival>);

const incident = v.object({
  id: text,
  nodeId: text,
  code: text,
  message,
  subject: text,
  stage: maybe(v.picklist(['enter', 'run', 'route'])),
  edgeId: maybe(text),
  arrival: maybe(text),
} satisfies Members<live.Incident>);

const keptEvent = v.object({ event: values, at: instant, takenBy: texts } satisfies Members<live.KeptEvent>);

const pressed = { edgeId: text, label: text, output: values, by: maybe(text), at: instant, seq: count };
const stop = v.object({ ...pressed, nodeId: text, scope: maybe(text) } satisfies Members<live.Stop>);
const latePress = v.object({ ...pressed, id: text, nodeId: maybe(text) } satisfies Members<live.LatePress>);
const answerer = v.object({ list: text, index: count, name: text, id: maybe(text) } satisfies Members<live.Answerer>);

export const state = v.object({
  id: v.pipe(text, v.minLength(1)),
  workflowId: text,
  workflowHash: hash,
  status: v.picklist(['waiting', 'completed', 'failed', 'cancelled']),
  failureReason: maybe(message),
  createdOn: dateTime,
  updatedOn: dateTime,
  context: values,
  activeBranches: v.array(token),
  incidents: v.array(incident),
  passes: v.array(pass),
  joins: v.array(join),
  arrivals: v.array(arrival),
  entries: count,
  endNodeId: maybe(text),
  spent: maybe(count),
  authors: maybe(authors),
  authorIds: maybe(v.array(v.object({ name: text, id: text }))),
  outward: maybe(texts),
  writes: maybe(writes),
  events: maybe(v.array(keptEvent)),
  containers: maybe(v.array(token)),
  queued: maybe(v.array(v.object({ list: text, ...item } satisfies Members<live.QueuedItem>))),
  answerers: maybe(v.array(answerer)),
  stops: maybe(v.array(stop)),
  latePresses: maybe(v.array(latePress)),
  versions: maybe(v.array(v.object({ hash, until: count, nodeMap } satisfies Members<live.EarlierVersion>))),
  occurrence: maybe(
    v.object({
      ...occurrenceMembers,
      starter: maybe(v.object({ name: text, groups: maybe(texts) })),
      firstSteps: maybe(texts),
      doneOn: maybe(dateTime),
    } satisfies Members<live.OccurrenceState>),
  ),
} satisfies Members<live.State>);

const firing = v.object({
  pass: text,
  cause: v.picklist(['complete', 'early', 'timeout', 'operator']),
  result: v.picklist(['reached', 'not_reached']),
  arrived: count,
  votes: maybe(count),
  needed: maybe(count),
  edgeIds: texts,
  output: maybe(values),
} satisfies Members<Firing>);

const holes = maybe(v.array(v.object({ start: count, end: count, failed: flag })));

const visit = v.object({
  seq: count,
  id: text,
  nodeId: text,
  nodeName: text,
  branchId: text,
  edgeId: maybe(text),
  edgeCondition: maybe(text),
  from: maybe(v.array(count)),
  enteredOn: dateTime,
  dueOn: maybe(dateTime),
  completedOn: maybe(dateTime),
  closeDueOn: maybe(dateTime),
  input: maybe(values),
  title: maybe(text),
  body: maybe(text),
  holes,
  translated: maybe(v.record(text, v.object({ title: maybe(text), body: maybe(text), holes }))),
  language: maybe(text),
  safeBody: maybe(text),
  output: maybe(values),
  attempt: maybe(count),
  retryAt: maybe(v.nullable(dateTime)),
  outcome: maybe(v.picklist(['cancelled', 'timed-out', 'failed', 'skipped', 'interrupted'])),
  reason: maybe(message),
  commandId: maybe(text),
  by: maybe(text),
  onBehalfOf: maybe(text),
  answeredOn: maybe(dateTime),
  link: maybe(v.object({ to: maybe(text) })),
  join: maybe(firing),
  within: maybe(count),
  item: maybe(v.object({ index: count, count, value: maybe(json) })),
  items: maybe(count),
  tally: maybe(firing),
  reached: maybe(v.array(count)),
  pressId: maybe(text),
  version: maybe(hash),
  note: maybe(v.never()),
} satisfies Members<Visit>);

const valueChange = v.object({
  key: text,
  from: maybe(json),
  to: maybe(json),
  nodeId: maybe(text),
} satisfies Members<ValueChange>);

const note = v.object({
  seq: count,
  note: v.picklist(NOTE_KINDS),
  about: maybe(text),
  on: dateTime,
  dueOn: maybe(dateTime),
  message,
  by: maybe(text),
  visit: maybe(count),
  did: maybe(v.picklist(['retry', 'skip', 'correct', 'fire', 'close'])),
  changes: maybe(v.array(valueChange)),
  attempt: maybe(count),
  error: maybe(message),
  event: maybe(values),
  kept: flag,
  moved: maybe(v.object({ kind: v.picklist(['timeout', 'wait', 'due']), from: dateTime, to: dateTime })),
  edgeId: maybe(text),
  output: maybe(values),
  commandId: maybe(text),
  answeredOn: maybe(dateTime),
  language: maybe(text),
  item: maybe(json),
  version: maybe(v.object({ from: hash, to: hash, nodeMap })),
  nodeId: maybe(v.never()),
} satisfies Members<Note>);

export const historyEntry = v.variant('note', [note, visit]);
