import * as v from 'valibot';
import { type Firing, type Note, NOTE_KINDS, type ValueChange, type Visit } from '../../engine/history.js';
import { count, flag, instant, maybe, type Members, message, text, texts, values } from '../../engine/schema-parts.js';
import type * as live from '../../engine/state.js';
import { isObject, type Json } from '../../expression/json.js';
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
  awaits: v.picklist(['person', 'effect', 'result', 'event', 'time', 'retry', 'operator']),
  timers: maybe(v.array(timer)),
  task: maybe(task),
  inputs: maybe(values),
  attempt: maybe(count),
  key: maybe(text),
  dispatched: flag,
  out: flag,
} satisfies Members<live.Token>);

const pass = v.object({
  ...place,
  id: text,
  nodeId: text,
  branchId: text,
  seq: maybe(count),
} satisfies Members<live.Pass>);

const join = v.object({
  id: text,
  nodeId: text,
  pass: text,
  sent: maybe(count),
  since: maybe(instant),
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

const authors = v.custom<NonNullable<live.State['authors']>>(
  (input) => isObject(input) && Object.values(input).every((names) => v.is(texts, names)),
);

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
  writes: maybe(
    v.array(v.object({ key: text, nodeId: text, seq: count, corrects: flag } satisfies Members<live.Write>)),
  ),
  events: maybe(v.array(keptEvent)),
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
  holes: maybe(v.array(v.object({ start: count, end: count, failed: flag }))),
  safeBody: maybe(text),
  output: maybe(values),
  attempt: maybe(count),
  retryAt: maybe(v.nullable(dateTime)),
  outcome: maybe(v.picklist(['cancelled', 'timed-out', 'failed', 'skipped'])),
  reason: maybe(message),
  commandId: maybe(text),
  by: maybe(text),
  onBehalfOf: maybe(text),
  answeredOn: maybe(dateTime),
  join: maybe(firing),
  note: maybe(v.never()),
} satisfies Members<Visit>);

/** Whatever a JSON file holds is a JSON value. */
const json = v.unknown() as v.GenericSchema<Json>;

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
  nodeId: maybe(v.never()),
} satisfies Members<Note>);

export const historyEntry = v.variant('note', [note, visit]);
