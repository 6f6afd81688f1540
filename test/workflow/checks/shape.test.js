import { expect } from 'chai';
import { wordProblem } from '../../../src/messages/word-problem.js';
import fc from 'fast-check';
import { checkShape } from '../../../src/workflow/checks/index.js';
import { validateWorkflow } from '../../../src/workflow/validate.js';
import { checkProperty } from '../../support/property.js';
import { addEdge, addNode, config, edge, field, join, listed, node, sample, spoiled, top } from './sample.js';

const waitAll = (members) => join({ kind: 'wait_all', ...members });
const timer = (members) => edge('to-event', { timer: members });

const CASES = [
  ['MISSING_WORKFLOW_ID', top({ id: 7 })],
  ['MISSING_WORKFLOW_NAME', top({ name: [] })],
  ['INVALID_WORKFLOW_DESCRIPTION', top({ description: 1 })],
  ['INVALID_WORKFLOW_VERSION', top({ version: '2' })],
  ['INVALID_DEFAULTS', top({ defaults: [] })],
  ['INVALID_ON_ERROR', top({ defaults: { onError: 'ignore' } })],
  ['INVALID_STRICT_DEADLINES', top({ defaults: { strictDeadlines: 'yes' } })],
  ['INVALID_NODES', top({ nodes: {} })],
  ['EMPTY_WORKFLOW', top({ nodes: null })],
  ['INVALID_EDGES', top({ edges: null })],
  ['INVALID_NODE', addNode(null)],
  ['INVALID_EDGE', top({ edges: ['a'] })],
  ['MISSING_NODE_ID', node('act', { id: ' ' })],
  ['INVALID_NODE_TYPE act', node('act', { type: 'constructor' })],
  ['INVALID_NODE_NAME act', node('act', { name: 1 })],
  ['INVALID_NODE_CONFIG act', node('act', { config: [] })],
  ['INVALID_NODE_POSITION act', node('act', { position: { x: 1 } })],
  ['INVALID_SPLIT act', node('act', { split: 'any' })],
  ['INVALID_ON_ERROR act', node('act', { onError: true })],
  ['INVALID_CONFIRMED_ONLY act', config('act', { confirmedOnly: 1 })],
  ['INVALID_ACTION_TYPE_VALUE act', config('act', { actionType: 1 })],
  ['INVALID_STEP_TIMEOUT act', config('act', { timeout: 30 })],
  ['INVALID_INPUTS_TYPE act', config('act', { inputs: [] })],
  ['INVALID_INPUTS_TYPE start', config('start', { inputs: {} })],
  ['INVALID_OUTPUTS_TYPE act', config('act', { outputs: {} })],
  ['INVALID_INPUT_DEFINITION start', config('start', { inputs: ['site'] })],
  ['INVALID_OUTPUT_DEFINITION task', field({ name: null })],
  ['INVALID_OUTPUT_DEFINITION task', field({ required: 'true' })],
  ['MALFORMED_OUTPUT_OPTION task', field({ options: [{ value: 1 }] })],
  ['MALFORMED_OUTPUT_OPTION start', config('start', { inputs: [{ name: 'a', options: ['x'] }] })],
  ['INVALID_FIELD_MEMBER task', field({ showIf: true })],
  ['INVALID_TASK_TITLE task', config('task', { title: 1 })],
  ['INVALID_TASK_DESCRIPTION task', config('task', { description: {} })],
  ['INVALID_TASK_BODY task', config('task', { body: [] })],
  ['INVALID_TASK_ASSIGNEE task', config('task', { assignee: ['a'] })],
  ['INVALID_TASK_GROUPS task', config('task', { candidateGroups: [1] })],
  ['INVALID_TASK_PRIORITY task', config('task', { priority: true })],
  ['INVALID_TASK_DUE task', config('task', { due: 2 })],
  ['INVALID_DISTINCT_FROM task', config('task', { distinctFrom: 'start' })],
  ['INVALID_EVENT_TYPE_VALUE event', config('event', { eventType: 1 })],
  ['INVALID_RECEIVE_EVENT_TIMEOUT event', config('event', { timeout: 1 })],
  ['INVALID_LOOKBACK event', config('event', { lookback: false })],
  ['INVALID_MATCH_TYPE event', config('event', { match: [null] })],
  ['INVALID_CORRELATION_KEY event', config('event', { correlationKey: { eventKey: 1 } })],
  ['MISSING_OUTPUT_CONTEXT_KEY event', config('event', { outputs: [1] })],
  ['MISSING_OUTPUT_EXPRESSION event', config('event', { outputs: [{ expression: 1 }] })],
  ['INVALID_WAIT_DURATION wait', config('wait', { duration: 60 })],
  ['INVALID_GATEWAY_KIND gate', config('gate', { kind: 'and' })],
  ['INVALID_TERMINATE end', config('end', { terminate: 'true' })],
  ['INVALID_JOIN gate', join('wait_all')],
  ['INVALID_JOIN_KIND gate', join({})],
  ['INVALID_JOIN_COUNT gate', waitAll({ count: '2' })],
  ['INVALID_JOIN_PERCENT gate', waitAll({ percent: '60%' })],
  ['INVALID_JOIN_MAJORITY gate', waitAll({ majority: 1 })],
  ['INVALID_JOIN_CONDITION gate', waitAll({ condition: true })],
  ['INVALID_JOIN_RESULT_KEY gate', waitAll({ resultKey: 1 })],
  ['INVALID_JOIN_COLLECT gate', waitAll({ collect: [{ contextKey: 1 }] })],
  ['INVALID_JOIN_WHEN_FIRED gate', waitAll({ whenFired: 'cancel' })],
  ['INVALID_JOIN_TIMEOUT gate', waitAll({ timeout: { at: 7 } })],
  ['INVALID_JOIN_REMINDER gate', waitAll({ timeout: { after: 'P2D', remindAfter: 'P1D' } })],
  ['INVALID_JOIN_TIMEOUT_ACTION gate', waitAll({ timeout: { after: 'P2D', action: 'fail' } })],
  ['MISSING_EDGE_ID', edge('to-end', { id: null })],
  ['MISSING_EDGE_SOURCE new', addEdge('', 'end')],
  ['MISSING_EDGE_TARGET new', addEdge('act', 3)],
  ['INVALID_EDGE_CONDITION to-end', edge('to-end', { condition: true })],
  ['INVALID_EDGE_LABEL to-end', edge('to-end', { label: 1 })],
  ['INVALID_EDGE_PRIORITY to-end', edge('to-end', { priority: 2 ** 31 })],
  ['INVALID_EDGE_FLAG to-end', edge('to-end', { isDefault: 'false' })],
  ['INVALID_TIMER to-event', timer('P1D')],
  ['INVALID_TIMER_AFTER to-event', timer({})],
  ['INVALID_TIMER_EVERY to-event', timer({ after: 'P1D', every: 1 })],
  ['INVALID_TIMER_TIMES to-event', timer({ after: 'P1D', times: '2' })],
];

describe('the shape of a workflow', () => {
  for (const [code, change] of CASES) {
    const expected = String(code);
    it(`gives ${expected}`, () => expect(listed(checkShape(spoiled(change)))).to.deep.equal([`E ${expected}`]));
  }

  it('gives INVALID_WORKFLOW for anything but an object', () => {
    for (const input of [undefined, null, 'a', []])
      expect(listed(checkShape(input))).to.deep.equal(['E INVALID_WORKFLOW']);
  });

  it('takes null as absent, and lets unknown members be', () => {
    const workflow = spoiled(
      top({ defaults: null, version: null, 'x-host': 1 }),
      node('act', { position: null, join: null, config: null }),
      config('end', { timeout: 5, inputs: 'anything' }),
      edge('to-end', { priority: null, timer: null }),
    );
    expect(checkShape(workflow)).to.deep.equal([]);
  });

  it('names the node, the member, what it holds and what it should', () => {
    const [{ message }] = checkShape(spoiled(waitAll({ timeout: { after: 'P2D', action: 'fail' } })));
    expect(wordProblem(message)).to.equal(
      '“Step gate” cannot have “fail” as its "join.timeout.action". Make it one of "fire", "incident".',
    );
  });
});

describe('any JSON', () => {
  const rich = () =>
    spoiled(
      top({ defaults: { retry: { maxAttempts: 2 } } }),
      config('act', { retry: { maxAttempts: 2, delay: 'PT1S', maxDelay: 'PT2S' }, inputs: { a: '1' } }),
      field({
        type: 'object',
        widget: 'repeat',
        options: [{ value: 'a' }],
        fields: [{ name: 'b', min: 1, showIf: 'true' }],
      }),
      config('task', {
        assignee: 'a',
        candidateGroups: ['b'],
        priority: 1,
        due: 'P1D',
        distinctFrom: ['start'],
        body: 'b',
        title: "'t'",
      }),
      config('event', {
        match: ['true'],
        outputs: [{ contextKey: 'a', expression: '1' }],
        correlationKey: { eventKey: '1' },
      }),
      join({
        kind: 'quorum',
        count: 1,
        condition: 'true',
        collect: [{ contextKey: 'c' }],
        timeout: { after: 'P2D', remindAfter: ['P1D'] },
      }),
      addEdge('task', 'gate', { timer: { after: 'P1D', every: 'P1D', times: 2 }, priority: 1, condition: '' }),
    );
  const places = (value) =>
    typeof value === 'object' && value !== null
      ? Object.keys(value).flatMap((key) => [[value, key], ...places(value[key])])
      : [];
  const junk = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom(null, '', '__proto__', ...sample().nodes.flatMap(({ id, type }) => [id, type])),
  );

  it('gives problems, never a throw', () => {
    const property = fc.property(fc.array(fc.tuple(fc.nat(), junk), { minLength: 1, maxLength: 3 }), (changes) => {
      const workflow = rich();
      for (const [at, value] of changes) {
        const all = places(workflow);
        const [owner, key] = all[at % all.length];
        owner[key] = structuredClone(value);
      }
      for (const { code, message } of validateWorkflow(workflow)) {
        expect(code).to.match(/^[A-Z_]+$/);
        expect(wordProblem(message)).to.match(/\.$/);
      }
    });
    return checkProperty(property, 2000);
  });

  it('is no workflow by chance', () => {
    return checkProperty(
      fc.property(fc.jsonValue(), (input) => validateWorkflow(input).length > 0),
      300,
    );
  });
});
