// The JSON type of every member that the format knows. Null counts as absent.
import { isList, isObject, type Json, type JsonObject } from '../../expression/json.js';
import type { NodeType } from '../format.js';

export interface Kind {
  readonly wanted: string;
  readonly fits: (value: Json) => boolean;
  readonly required?: boolean;
  /** For an object: the rules of its members. For a list: those of each item's members. */
  readonly members?: Rules;
}

export type Rules = Readonly<Record<string, readonly [code: string, kind: Kind]>>;

const text: Kind = { wanted: 'text in quotes', fits: (value) => typeof value === 'string' };
const flag: Kind = { wanted: 'true or false', fits: (value) => typeof value === 'boolean' };
const number: Kind = { wanted: 'a number', fits: Number.isFinite };
const id: Kind = {
  wanted: 'text that is not blank',
  fits: (value) => typeof value === 'string' && value.trim() !== '',
  required: true,
};
const int32: Kind = {
  wanted: 'a whole number between -2147483648 and 2147483647',
  fits: (value) => typeof value === 'number' && value === (value | 0),
};
const duration: Kind = { ...text, wanted: 'a length of time in quotes, such as "P2D"' };
const texts: Kind = { wanted: 'a list of texts', fits: (value) => isList(value) && value.every(text.fits) };
const list: Kind = { wanted: 'a list in [ ]', fits: isList };

function object(members: Rules = {}): Kind {
  return { wanted: 'an object in { }', fits: isObject, members };
}

function objects(members: Rules): Kind {
  return { wanted: 'a list of objects', fits: (value) => isList(value) && value.every(isObject), members };
}

function oneOf(...choices: readonly string[]): Kind {
  return {
    wanted: `one of ${choices.map((choice) => `"${choice}"`).join(', ')}`,
    fits: (value) => typeof value === 'string' && choices.includes(value),
  };
}

function either(first: Kind, second: Kind): Kind {
  return { wanted: `${first.wanted} or ${second.wanted}`, fits: (value) => first.fits(value) || second.fits(value) };
}

function required(kind: Kind): Kind {
  return { ...kind, required: true };
}

const onError = ['INVALID_ON_ERROR', oneOf('fail', 'incident')] as const;

export const WORKFLOW_RULES: Rules = {
  id: ['MISSING_WORKFLOW_ID', text],
  name: ['MISSING_WORKFLOW_NAME', text],
  description: ['INVALID_WORKFLOW_DESCRIPTION', text],
  version: ['INVALID_WORKFLOW_VERSION', int32],
  defaults: [
    'INVALID_DEFAULTS',
    object({
      onError,
      strictDeadlines: ['INVALID_STRICT_DEADLINES', flag],
      freshRounds: ['INVALID_FRESH_ROUNDS', flag],
    }),
  ],
  nodes: ['INVALID_NODES', list],
  edges: ['INVALID_EDGES', required(list)],
};

const JOIN_RULES: Rules = {
  kind: ['INVALID_JOIN_KIND', required(oneOf('immediate', 'wait_all', 'matching', 'threshold', 'quorum'))],
  count: ['INVALID_JOIN_COUNT', number],
  percent: ['INVALID_JOIN_PERCENT', number],
  share: ['INVALID_JOIN_SHARE', { ...text, wanted: 'a fraction in quotes, such as "2/3"' }],
  majority: ['INVALID_JOIN_MAJORITY', flag],
  condition: ['INVALID_JOIN_CONDITION', text],
  resultKey: ['INVALID_JOIN_RESULT_KEY', text],
  collect: [
    'INVALID_JOIN_COLLECT',
    objects({ contextKey: ['INVALID_JOIN_COLLECT', text], expression: ['INVALID_JOIN_COLLECT', text] }),
  ],
  whenFired: ['INVALID_JOIN_WHEN_FIRED', oneOf('cancel_heading', 'cancel_split', 'ignore')],
  timeout: [
    'INVALID_JOIN_TIMEOUT',
    object({
      after: ['INVALID_JOIN_TIMEOUT', required(duration)],
      remindAfter: ['INVALID_JOIN_REMINDER', texts],
      action: ['INVALID_JOIN_TIMEOUT_ACTION', oneOf('fire', 'incident')],
    }),
  ],
};

const COMMON: Rules = { confirmedOnly: ['INVALID_CONFIRMED_ONLY', flag], keepAnswer: ['INVALID_KEEP_ANSWER', flag] };
const WAITING: Rules = { ...COMMON, timeout: ['INVALID_STEP_TIMEOUT', duration] };
const STEP: Rules = { ...WAITING, inputs: ['INVALID_INPUTS_TYPE', object()], outputs: ['INVALID_OUTPUTS_TYPE', list] };

export const CONFIG_RULES: Readonly<Record<NodeType, Rules>> = {
  start: { ...COMMON, inputs: ['INVALID_INPUTS_TYPE', list] },
  end: { ...COMMON, terminate: ['INVALID_TERMINATE', flag], good: ['INVALID_END_GOOD', flag] },
  gateway: { ...COMMON, kind: ['INVALID_GATEWAY_KIND', oneOf('parallel', 'inclusive', 'exclusive')] },
  action: { ...STEP, actionType: ['INVALID_ACTION_TYPE_VALUE', text] },
  'human-task': {
    ...STEP,
    title: ['INVALID_TASK_TITLE', text],
    description: ['INVALID_TASK_DESCRIPTION', text],
    body: ['INVALID_TASK_BODY', text],
    assignee: ['INVALID_TASK_ASSIGNEE', text],
    candidateGroups: ['INVALID_TASK_GROUPS', either(text, texts)],
    priority: ['INVALID_TASK_PRIORITY', either(number, text)],
    due: ['INVALID_TASK_DUE', text],
    distinctFrom: ['INVALID_DISTINCT_FROM', texts],
    hideEarlierAnswers: ['INVALID_HIDE_EARLIER_ANSWERS', flag],
  },
  'receive-event': {
    ...COMMON,
    eventType: ['INVALID_EVENT_TYPE_VALUE', text],
    timeout: ['INVALID_RECEIVE_EVENT_TIMEOUT', duration],
    lookback: ['INVALID_LOOKBACK', text],
    match: ['INVALID_MATCH_TYPE', texts],
    correlationKey: [
      'INVALID_CORRELATION_KEY',
      object({ subscriptionKey: ['INVALID_CORRELATION_KEY', text], eventKey: ['INVALID_CORRELATION_KEY', text] }),
    ],
    outputs: ['INVALID_OUTPUTS_TYPE', list],
  },
  wait: { ...WAITING, duration: ['INVALID_WAIT_DURATION', duration] },
};

export const NODE_RULES: Rules = {
  id: ['MISSING_NODE_ID', id],
  type: ['INVALID_NODE_TYPE', required(oneOf(...Object.keys(CONFIG_RULES)))],
  name: ['INVALID_NODE_NAME', text],
  config: ['INVALID_NODE_CONFIG', object()],
  position: [
    'INVALID_NODE_POSITION',
    {
      wanted: 'an object with the numbers "x" and "y"',
      fits: (value) => isObject(value) && Number.isFinite(value['x']) && Number.isFinite(value['y']),
    },
  ],
  split: ['INVALID_SPLIT', oneOf('all', 'first')],
  join: ['INVALID_JOIN', object(JOIN_RULES)],
  onError,
};

export const EDGE_RULES: Rules = {
  id: ['MISSING_EDGE_ID', id],
  source: ['MISSING_EDGE_SOURCE', id],
  target: ['MISSING_EDGE_TARGET', id],
  condition: ['INVALID_EDGE_CONDITION', text],
  label: ['INVALID_EDGE_LABEL', text],
  priority: ['INVALID_EDGE_PRIORITY', int32],
  isDefault: ['INVALID_EDGE_FLAG', flag],
  isTimeout: ['INVALID_EDGE_FLAG', flag],
  timer: [
    'INVALID_TIMER',
    object({
      after: ['INVALID_TIMER_AFTER', required(duration)],
      every: ['INVALID_TIMER_EVERY', duration],
      times: ['INVALID_TIMER_TIMES', number],
    }),
  ],
};

/** A list whose items have a code of their own, apart from the list's. */
export interface Entries {
  readonly member: string;
  readonly code: string;
  readonly rules: Rules;
  readonly areFields: boolean;
}

function fields(member: string, code: string): Entries {
  const rules: Rules = {
    name: [code, required(text)],
    type: [code, text],
    description: [code, text],
    label: [code, text],
    widget: [code, text],
    contextKey: [code, text],
    required: [code, flag],
    options: [code, list],
  };
  return { member, code, rules, areFields: true };
}

/** As in Apitomy, an option's value is text, except in the fields that can hold numbers. */
export function optionEntries({ type, widget }: JsonObject): Entries {
  const code = 'MALFORMED_OUTPUT_OPTION';
  const value = type === 'number' || widget === 'multiselect' ? either(text, number) : text;
  return { member: 'options', code, rules: { label: [code, text], value: [code, value] }, areFields: false };
}

const OUTPUTS = fields('outputs', 'INVALID_OUTPUT_DEFINITION');

export const CONFIG_ENTRIES: Readonly<Record<string, Entries>> = {
  start: fields('inputs', 'INVALID_INPUT_DEFINITION'),
  action: OUTPUTS,
  'human-task': OUTPUTS,
  'receive-event': {
    member: 'outputs',
    code: 'MISSING_OUTPUT_CONTEXT_KEY',
    rules: { contextKey: ['MISSING_OUTPUT_CONTEXT_KEY', text], expression: ['MISSING_OUTPUT_EXPRESSION', text] },
    areFields: false,
  },
};
