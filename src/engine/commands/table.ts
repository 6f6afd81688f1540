// The one place that says, for each command, what it holds, what it is about, who gives it and what it does.
import * as v from 'valibot';
import { getOwn } from '../../expression/json.js';
import type { ActionResult, Actor, CommandOf, CommandType, Instruction } from '../command.js';
import { markOut } from '../copies/held-deadlines.js';
import { Run } from '../run/run.js';
import { occurrenceMembers } from '../schedule/occurrence.js';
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
} from '../schema-parts.js';
import { addItem } from './add-item.js';
import { answer } from './answer.js';
import { assign } from './assign.js';
import { cancel, cancelBranch } from './cancel.js';
import { complete, markDispatched, takeEffectResult } from './complete.js';
import { deliverEvent } from './event.js';
import { issueLink, revokeLink } from './link.js';
import { migrate } from './migrate.js';
import { acknowledge, press } from './press.js';
import { reschedule } from './reschedule.js';
import { fireJoin, resolve } from './resolve.js';
import { start } from './start.js';
import { expire, retryNow } from './timers.js';

/**
 * - `starter`, `answerer` and `presser`: a person, through a form.
 * - `operator`: a person, on an instance's page.
 * - `action`: the outcome of outward work.
 * - `host`: the device's own bookkeeping, which is nobody's work and means nothing at another home.
 */
export type Giver = 'starter' | 'answerer' | 'presser' | 'operator' | 'action' | 'host';

interface CommandRule<T extends CommandType> {
  readonly members: Members<Omit<CommandOf<T>, 'type'>>;
  /** The member that has the id of the visit, open join or incident that it is about. */
  readonly subject?: keyof CommandOf<T>;
  readonly givenBy: Giver;
  readonly onCopy?: true;
  /** A finished instance takes it too. */
  readonly afterEnd?: true;
  readonly perform: (run: Run, command: CommandOf<T>) => void;
}

const result = v.object({
  status: v.picklist(['completed', 'failed', 'pending']),
  output: maybe(v.nullable(values)),
  error: maybe(message),
  permanent: maybe(v.boolean()),
  retryAfter: maybe(v.pipe(v.number(), v.minValue(0))),
} satisfies Members<ActionResult>);

const language = maybe(text);

type Table = { readonly [T in CommandType]: CommandRule<T> };

const RULES = {
  start: {
    members: {
      instanceId: text,
      context: values,
      team: maybe(text),
      occurrence: maybe(v.object(occurrenceMembers)),
      language,
    },
    givenBy: 'starter',
    perform: start,
  },
  answer: {
    members: {
      visit: text,
      output: values,
      onBehalfOf: maybe(text),
      seen: maybe(text),
      answeredAt: maybe(instant),
      link: maybe(text),
      language,
    },
    subject: 'visit',
    givenBy: 'answerer',
    onCopy: true,
    perform: answer,
  },
  press: {
    members: {
      visit: text,
      edgeId: text,
      output: values,
      answeredAt: maybe(instant),
      keep: maybe(v.boolean()),
      language,
    },
    subject: 'visit',
    givenBy: 'presser',
    onCopy: true,
    afterEnd: true,
    perform: press,
  },
  acknowledge: { members: { press: text }, givenBy: 'operator', afterEnd: true, perform: acknowledge },
  'add-item': { members: { visit: text, item: json }, subject: 'visit', givenBy: 'operator', perform: addItem },
  migrate: { members: { from: text, to: text, nodeMap }, givenBy: 'operator', perform: migrate },
  result: {
    members: { visit: text, attempt: count, result },
    subject: 'visit',
    givenBy: 'action',
    perform: takeEffectResult,
  },
  complete: {
    members: { visit: text, result, onBehalfOf: maybe(text) },
    subject: 'visit',
    givenBy: 'operator',
    perform: complete,
  },
  event: { members: { event: values, keep: maybe(v.boolean()) }, givenBy: 'operator', perform: deliverEvent },
  assign: {
    members: { visit: text, to: v.nullable(text), reassign: maybe(v.boolean()) },
    subject: 'visit',
    givenBy: 'operator',
    perform: assign,
  },
  link: {
    members: { visit: text, key: text, to: maybe(text) },
    subject: 'visit',
    givenBy: 'operator',
    perform: issueLink,
  },
  'revoke-link': { members: { visit: text, key: text }, subject: 'visit', givenBy: 'operator', perform: revokeLink },
  reschedule: {
    members: { subject: text, kind: v.picklist(['timeout', 'wait', 'due']), to: instant },
    subject: 'subject',
    givenBy: 'operator',
    perform: reschedule,
  },
  expire: { members: { subject: text }, subject: 'subject', givenBy: 'operator', perform: expire },
  retry: { members: { visit: text }, subject: 'visit', givenBy: 'operator', perform: retryNow },
  fire: { members: { join: text }, subject: 'join', givenBy: 'operator', perform: fireJoin },
  resolve: {
    members: { incident: text, resolution: v.picklist(['fire', 'retry', 'skip', 'cancel']), values: maybe(values) },
    subject: 'incident',
    givenBy: 'operator',
    perform: resolve,
  },
  'cancel-branch': { members: { visit: text }, subject: 'visit', givenBy: 'operator', perform: cancelBranch },
  cancel: { members: {}, givenBy: 'operator', perform: cancel },
  tick: { members: {}, givenBy: 'host', onCopy: true, perform: () => undefined },
  send: { members: { visits: maybe(texts) }, givenBy: 'host', perform: markOut },
  dispatch: { members: { visit: text }, subject: 'visit', givenBy: 'host', perform: markDispatched },
} as const satisfies Table;

export const COMMANDS: Table = RULES;

/** The commands that these givers give. */
export type GivenBy<G extends Giver> = CommandOf<
  { [T in CommandType]: (typeof RULES)[T]['givenBy'] extends G ? T : never }[CommandType]
>;

/** Nothing for a type that is no command of the engine's. */
export function giverOf({ type }: { readonly type: string }): Giver | undefined {
  return getOwn<{ readonly givenBy: Giver }>(COMMANDS, type)?.givenBy;
}

/** The id of the visit, open join or incident that the command is about. */
export function subjectOf(command: Instruction): string | undefined {
  const { subject } = COMMANDS[command.type];
  return subject === undefined ? undefined : String(Reflect.get(command, subject));
}

export function performCommand<T extends CommandType>(run: Run, command: CommandOf<T> & { readonly type: T }): void {
  const rule: CommandRule<T> = COMMANDS[command.type];
  rule.perform(run, command);
}

export const actor = v.object({
  name: text,
  groups: maybe(texts),
  id: maybe(text),
  formerNames: maybe(texts),
  sharedDevice: flag,
} satisfies Members<Actor>);
