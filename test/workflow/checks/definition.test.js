import { expect } from 'chai';
import { wordProblem } from '../../../src/messages/word-problem.js';
import {
  addEdge,
  addNode,
  check,
  config,
  dropEdge,
  edge,
  field,
  join,
  listed,
  node,
  sample,
  spoiled,
  top,
} from './sample.js';

const retry = (policy) => config('act', { retry: { maxAttempts: 2, ...policy } });
const quorum = (members) => join({ kind: 'quorum', count: 2, condition: 'branch.ok', resultKey: 'result', ...members });
const timer = (members, more) => addEdge('task', 'end', { timer: { after: 'P1D', ...members }, ...more });
const orElse = (members) => addEdge('task', 'end', { priority: 1, ...members });
const ifOk = edge('to-event', { condition: 'context.ok' });
const loose = addNode({ id: 'loose', name: 'Loose', type: 'gateway' });

/** Each case lists all that is reported, in order, and then what was done to the sample. */
function reports(title, cases) {
  describe(title, () => {
    for (const [expected, ...changes] of cases) {
      it(expected ? `gives ${expected}` : 'accepts what is in order', () => {
        expect(listed(check(spoiled(...changes))).join(', ')).to.equal(expected);
      });
    }
  });
}

reports('the structure of a workflow', [
  [''],
  [
    'E MISSING_WORKFLOW_ID, E MISSING_WORKFLOW_NAME, E EMPTY_WORKFLOW',
    top({ id: null, name: ' ', nodes: [], edges: [] }),
  ],
  ['W MISSING_NODE_NAME act', node('act', { name: '' })],
  ['E DUPLICATE_NODE_ID end', addNode({ id: 'end', name: 'Again', type: 'end' })],
  ['E DUPLICATE_EDGE_ID to-act', edge('to-end', { id: 'to-act' })],
  ['E NO_START_NODE, W NO_INCOMING_EDGES start', node('start', { type: 'gateway' })],
  ['E MULTIPLE_START_NODES, E START_HAS_INCOMING act', node('act', { type: 'start', config: { inputs: [] } })],
  [
    'E NO_END_NODE, E NO_OUTGOING_EDGES start, W NO_PATH_TO_END start',
    top({ nodes: sample().nodes.slice(0, 1), edges: [] }),
  ],
  ['E INVALID_EDGE_SOURCE new, E INVALID_EDGE_TARGET new', addEdge('here', 'there')],
  ['W SELF_LOOP_EDGE new', addEdge('task', 'task')],
  ['W DUPLICATE_EDGE new', addEdge('task', 'event')],
  ['E END_HAS_OUTGOING end', addEdge('end', 'task')],
  ['E DISCONNECTED_NODE loose, W UNREACHABLE_NODE loose', loose],
  ['W NO_INCOMING_EDGES loose, W UNREACHABLE_NODE loose', loose, addEdge('loose', 'end')],
  ['E NO_OUTGOING_EDGES loose, W NO_PATH_TO_END loose', loose, addEdge('task', 'loose')],
  ['W AUTOMATED_CYCLE act', loose, addEdge('act', 'loose'), addEdge('loose', 'act', { id: 'back' })],
  ['W SELF_LOOP_EDGE new, W AUTOMATED_CYCLE act', addEdge('act', 'act')],
  ['', addEdge('task', 'act')],
]);

reports('the edges that leave a node', [
  ['W DEFAULT_EDGE_WITH_CONDITION new', ifOk, orElse({ isDefault: true, condition: 'true' })],
  ['W SINGLE_CONDITIONAL_EDGE task', ifOk],
  ['W REDUNDANT_DEFAULT_EDGE to-event', edge('to-event', { isDefault: true })],
  ['W MULTIPLE_DEFAULT_EDGES task', edge('to-event', { isDefault: true }), orElse({ isDefault: true })],
  ['W NO_DEFAULT_EDGE task', ifOk, orElse({ condition: 'true' })],
  ['W NO_DEFAULT_EDGE task', ifOk, orElse({ condition: 'true', priority: 0 }), node('task', { split: 'all' })],
  ['', ifOk, orElse({ priority: 0 }), node('task', { split: 'all' })],
  ['W DUPLICATE_EDGE_PRIORITY task', ifOk, orElse({ isDefault: true, priority: null })],
  ['W INVALID_CONDITION to-event', edge('to-event', { condition: '1 +' }), orElse({ isDefault: true })],
]);

reports('the settings of a step', [
  ['W MISSING_START_INPUTS start', config('start', { inputs: null })],
  [
    'W INVALID_INPUT_DEFINITION start, W DUPLICATE_INPUT_NAME start',
    config('start', { inputs: [{ name: '' }, { name: 'a' }, { name: 'a' }] }),
  ],
  [
    'E MISSING_ACTION_TYPE act, W MISSING_ACTION_INPUTS act, W MISSING_ACTION_OUTPUTS act',
    node('act', { config: null }),
  ],
  ['E INVALID_ACTION_TYPE_VALUE act', config('act', { actionType: ' ' })],
  ['W EMPTY_ACTION_INPUT_EXPRESSION act', config('act', { inputs: { a: null, b: 0, c: '1 +' } })],
  ['W DUPLICATE_OUTPUT_NAME act', config('act', { outputs: [{ name: 'a' }, { name: 'b', contextKey: 'a' }] })],
  ['W MISSING_TASK_DESCRIPTION task, W MISSING_TASK_OUTPUTS task', node('task', { config: {} })],
  ['', config('task', { description: null })],
  ['W INVALID_TASK_TITLE_EXPRESSION task', config('task', { title: 'Check the pump' })],
  ['W EMPTY_TASK_INPUT_EXPRESSION task', config('task', { inputs: { Site: ' ' } })],
  ['W WIDGET_TYPE_MISMATCH task', field({ type: 'number', widget: 'text' })],
  ['', field({ type: 'object', widget: 'photo' })],
  ['W SELECT_MISSING_OPTIONS task', field({ widget: 'select' })],
  ['W MALFORMED_OUTPUT_OPTION task', field({ options: [{ label: 'A' }] })],
  ['W DEFAULT_VALUE_TYPE_MISMATCH task', field({ type: 'boolean', defaultValue: 'true' })],
  ['E INVALID_FIELD_EXPRESSION task', field({ showIf: 'form.' })],
  ['W MISSING_WAIT_DURATION wait', config('wait', { duration: null })],
  ['E INVALID_WAIT_DURATION wait', config('wait', { duration: 'P1W' })],
]);

reports('the audience and urgency of a task', [
  [
    '',
    config('task', {
      assignee: "O'Neil",
      candidateGroups: 'context.site',
      priority: '80',
      due: '2027-02-28',
      distinctFrom: ['start'],
    }),
  ],
  ['E INVALID_TASK_ASSIGNEE task', config('task', { assignee: 'context.a +' })],
  ['E INVALID_TASK_GROUPS task', config('task', { candidateGroups: ['Safety', "['a'"] })],
  ['E INVALID_TASK_PRIORITY task', config('task', { priority: 101 })],
  ['E INVALID_TASK_PRIORITY task', config('task', { priority: 'high' })],
  ['E INVALID_TASK_DUE task', config('task', { due: '2027-02-30' })],
  ['E INVALID_DISTINCT_FROM task, E INVALID_DISTINCT_FROM task', config('task', { distinctFrom: ['gone', 'gate'] })],
]);

reports('a receiver', [
  ['W MISSING_EVENT_TYPE event', config('event', { eventType: null })],
  ['W INVALID_EVENT_TYPE_VALUE event', config('event', { eventType: '' })],
  ['W MISSING_OUTPUT_CONTEXT_KEY event, W MISSING_OUTPUT_EXPRESSION event', config('event', { outputs: [{}] })],
  ['E INVALID_OUTPUT_EXPRESSION event', config('event', { outputs: [{ contextKey: 'a', expression: '(' }] })],
  ['E INVALID_LOOKBACK event', config('event', { lookback: 'PT0S' })],
  [
    'E MISSING_CORRELATION_KEY_EXPRESSION event, E INVALID_CORRELATION_KEY_EXPRESSION event',
    config('event', { correlationKey: { eventKey: '(' } }),
  ],
  [
    'W DUPLICATE_EVENT_RECEIVER wait',
    node('wait', { type: 'receive-event', config: { eventType: 'paid', match: [] } }),
  ],
]);

reports('time limits and timers', [
  ['', config('task', { timeout: 'P2D' }), orElse({ isTimeout: true })],
  ['', addEdge('task', 'event', { timer: { after: 'P1D', every: 'P1D', times: 3 } })],
  ['', loose, addEdge('task', 'loose', { timer: { after: 'P1D' } }), addEdge('loose', 'end', { id: 'on' })],
  ['E INVALID_RECEIVE_EVENT_TIMEOUT event, E MISSING_TIMEOUT_EDGE event', config('event', { timeout: '-PT1S' })],
  ['E INVALID_STEP_TIMEOUT task', config('task', { timeout: 'soon' }), orElse({ isTimeout: true })],
  [
    'E MULTIPLE_TIMEOUT_EDGES task',
    config('task', { timeout: 'P1D' }),
    orElse({ isTimeout: true }),
    addEdge('task', 'gate', { id: 'too', isTimeout: true }),
  ],
  ['E MISSING_EVENT_EDGE event', config('event', { timeout: 'P1D' }), edge('to-wait', { isTimeout: true })],
  ['E MISSING_ORDINARY_EDGE task', config('task', { timeout: 'P1D' }), edge('to-event', { isTimeout: true })],
  ['E NO_OUTGOING_EDGES task', dropEdge('to-event'), addEdge('task', 'event', { timer: { after: 'P1D' } })],
  ['E INVALID_TIMEOUT_EDGE new', orElse({ isTimeout: true })],
  [
    'W TIMEOUT_EDGE_WITH_CONDITION new',
    config('task', { timeout: 'P1D' }),
    orElse({ isTimeout: true, isDefault: true }),
  ],
  ['W TIMER_EDGE_WITH_CONDITION new', timer({}, { condition: 'true' })],
  ['E INVALID_TIMER_EDGE new', timer({}, { source: 'start' })],
  ['E TIMER_ON_TIMEOUT_EDGE new', config('task', { timeout: 'P2D' }), timer({}, { isTimeout: true })],
  [
    'E INVALID_TIMER_AFTER new, E INVALID_TIMER_EVERY new, E INVALID_TIMER_TIMES new',
    timer({ after: 'PT0S', every: '', times: 0 }),
  ],
  ['E INVALID_TIMER_TIMES new', timer({ times: 2 })],
]);

reports('a retry policy', [
  ['', retry({ delay: 'PT1S', backoff: 'exponential', multiplier: 3, maxDelay: 'PT1S', jitter: false })],
  ['W RETRY_ON_NON_ACTION_NODE task', config('task', { retry: 'often' })],
  ['E INVALID_RETRY_POLICY', top({ defaults: { retry: [] } })],
  ['E INVALID_RETRY_MAX_ATTEMPTS act', retry({ maxAttempts: 1.5 })],
  ['E INVALID_RETRY_DELAY act', retry({ delay: 'pt5s' })],
  ['E INVALID_RETRY_BACKOFF act', retry({ backoff: 1 })],
  ['E INVALID_RETRY_MULTIPLIER act', retry({ multiplier: 3 })],
  ['E INVALID_RETRY_MULTIPLIER act', retry({ backoff: 'exponential', multiplier: 0.5 })],
  ['E INVALID_RETRY_MAX_DELAY act', retry({ delay: 'PT1.000000002S', maxDelay: 'PT1.000000001S' })],
  ['E INVALID_RETRY_MAX_DELAY act', retry({ maxDelay: 'P0D' })],
  ['E INVALID_RETRY_JITTER act', retry({ jitter: 0 })],
]);

reports('the settings of a join', [
  ['', quorum({ majority: false, timeout: { after: 'P2D', remindAfter: ['P1D'] } })],
  ['W JOIN_SETTING_IGNORED gate', join({ kind: 'threshold', count: 1, condition: 'branch.ok' })],
  ['E JOIN_ON_START start', node('start', { join: { kind: 'matching' } })],
  ['E MISSING_JOIN_COUNT gate', join({ kind: 'threshold' })],
  ['E INVALID_JOIN_COUNT gate', quorum({ count: 0 })],
  ['E INVALID_JOIN_PERCENT gate', quorum({ count: null, percent: 120 })],
  ['E INVALID_QUORUM_SIZE gate', quorum({ majority: true })],
  [
    'E INVALID_QUORUM_SIZE gate, E MISSING_JOIN_CONDITION gate, E MISSING_JOIN_RESULT_KEY gate',
    join({ kind: 'quorum' }),
  ],
  ['E INVALID_JOIN_CONDITION gate', quorum({ condition: "branch.vote = 'yes'" })],
  ['E INVALID_JOIN_COLLECT gate, E INVALID_JOIN_COLLECT gate', quorum({ collect: [{}] })],
  ['E INVALID_JOIN_COLLECT gate', quorum({ collect: [{ contextKey: 'result', expression: 'branch.ok' }] })],
  ['E INVALID_JOIN_TIMEOUT gate', quorum({ timeout: { after: 'P1M' } })],
  ['E INVALID_JOIN_REMINDER gate', quorum({ timeout: { after: 'P1D', remindAfter: ['PT24H'] } })],
]);

describe('a problem’s message', () => {
  it('names an edge by the steps at its ends, and points into a broken expression', () => {
    const [{ message }] = check(spoiled(edge('to-event', { condition: 'context.ok ==' }), orElse({ isDefault: true })));
    expect(wordProblem(message)).to.equal(
      'The path from “Step task” to “Step event” has a mistake in “Applies if”, at character 14. Expected a value at the end.',
    );
  });
});

describe('a very large workflow', () => {
  const line = (count, type, settings) => {
    const steps = Array.from({ length: count }, (_, i) => ({ id: `n${i}`, name: 'Step', type, config: settings }));
    const nodes = [sample().nodes[0], ...steps, sample().nodes.at(-1)];
    return {
      ...sample(),
      nodes,
      edges: nodes.slice(1).map(({ id }, i) => ({ id: `e${i}`, source: nodes[i].id, target: id })),
    };
  };

  it('gives a problem per pair of a few alike receivers, but about one each for thousands', () => {
    expect(check(line(4, 'receive-event', { eventType: 'e' })).length).to.equal(6);
    expect(check(line(10_000, 'receive-event', { eventType: 'e' })).length).to.be.within(9999, 10_100);
  });

  it('has its one long loop found without recursion', () => {
    const workflow = line(30_000, 'action', { actionType: 'set', inputs: {}, outputs: [] });
    addEdge('n29999', 'n0')(workflow);
    expect(listed(check(workflow))).to.deep.equal(['W AUTOMATED_CYCLE n0']);
  });
});
