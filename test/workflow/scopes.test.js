import { expect } from 'chai';
import { wordProblem } from '../../src/messages/word-problem.js';
import { LIMITS } from '../../src/workflow/limits.js';
import { validateWorkflow } from '../../src/workflow/validate.js';
import { action, all, button, call, drawn, join, otherwise, sketch, vote, when } from '../support/sketch.js';
import { caller, caught, each, inner, named, problemsOf } from './scope-sketches.js';

const wordsOf = (workflow, code) => wordProblem(validateWorkflow(workflow).find((each) => each.code === code).message);

const one = (v, more) => sketch('start>v>end', { v }, more);
const limited = (config) => sketch('start>v>end v>end2', { v: { config }, 'v>end2': { isTimeout: true } });
const joined = (j, members, more = '') => sketch(`start>s>a>j>end s>b>j ${more}`, { s: all, j, ...members });

function table(cases) {
  for (const [name, workflow, ...expected] of cases) {
    it(name, () => expect(problemsOf(workflow)).to.deep.equal(expected));
  }
}

describe('the checks on a for-each step', () => {
  table([
    [
      'accept a list, a name and a vote',
      one(each({ as: 'member', join: vote({ majority: true, waitForAll: true }).join })),
    ],
    ['a text for the whole', one({ forEach: 'context.people' }), 'E INVALID_FOR_EACH v'],
    ['no list', one({ forEach: {} }), 'E INVALID_FOR_EACH_LIST v'],
    ['a list that cannot be read', one(each({ in: 'context.' })), 'E INVALID_FOR_EACH_LIST v'],
    ['a name of two words', one(each({ as: 'board member' })), 'E INVALID_FOR_EACH_NAME v'],
    ['a name that hides the index', one(each({ as: 'index' })), 'E INVALID_FOR_EACH_NAME v'],
    ['a flag as text', one(each({ oneAtATime: 'yes' })), 'E INVALID_FOR_EACH_FLAG v'],
    ['a join that does not wait', one(each({ join: { kind: 'immediate' } })), 'E INVALID_FOR_EACH_JOIN v'],
    ['a threshold with no count', one(each({ join: { kind: 'threshold' } })), 'E MISSING_JOIN_COUNT v'],
    ['a gateway', one({ type: 'gateway', ...each() }), 'E INVALID_FOR_EACH v'],
    ['an item of another name', one({ ...each(), config: { title: 'each.person' } }), 'E ITEM_NOT_FOUND v'],
    ['an item where there is none', one({ config: { assignee: 'each.item' } }), 'E ITEM_NOT_FOUND v'],
    ['take an address for a name', one({ config: { assignee: 'each.one@example.org' } })],
    [
      'an item in the deadline of the whole',
      one(each({ join: { kind: 'matching', timeout: { at: 'each.item' } } })),
      'E ITEM_NOT_FOUND v',
    ],
    [
      'accept an outer item inside an inner list',
      one({
        ...inner({
          a: { forEach: { in: 'each.site.rooms' }, config: { title: 'each.site.name += each.item += each.index' } },
        }),
        ...each({ as: 'site' }),
      }),
    ],
  ]);
});

describe('the checks on a dated deadline and the full count', () => {
  const timeout = (members) => joined(join('matching', { timeout: members }));
  table([
    ['accept a step’s date', limited({ deadline: 'context.closes' })],
    ['a date beside a length', limited({ deadline: 'context.closes', timeout: 'P1D' }), 'E INVALID_STEP_DEADLINE v'],
    ['a date that would be a subtraction', limited({ deadline: '2027-03-01' }), 'E INVALID_STEP_DEADLINE v'],
    ['a date with no edge', one({ config: { deadline: "'2027-03-01'" } }), 'E MISSING_TIMEOUT_EDGE v'],
    ['accept a join’s date', timeout({ at: 'context.closes', remindAfter: ['P1D'] })],
    ['a join with both', timeout({ at: 'context.closes', after: 'P1D' }), 'E INVALID_JOIN_TIMEOUT j'],
    ['a join with neither', timeout({}), 'E INVALID_JOIN_TIMEOUT j'],
    [
      'a full count where nothing is counted',
      joined(join('matching', { waitForAll: true })),
      'W JOIN_SETTING_IGNORED j',
    ],
  ]);
});

describe('the checks on a catch edge', () => {
  const side = button('Ask', { keepOpen: true });
  table([
    [
      'accept a button with a form',
      caught({ on: { button: 'Stop', outputs: [{ name: 'why' }], candidateGroups: ['Crew'] } }),
    ],
    ['nothing to take it', caught({ on: {} }), 'E INVALID_CATCH v-held'],
    ['two things to take it', caught({ on: { button: 'Stop', event: 'recall' } }), 'E INVALID_CATCH v-held'],
    ['a blank button', caught(button(' ')), 'E INVALID_CATCH_BUTTON v-held'],
    [
      'a test that cannot be read',
      caught({ on: { event: 'recall', match: ['event.'] } }),
      'E INVALID_CATCH_MATCH v-held',
    ],
    ['an error that keeps its step open', caught({ on: { error: '*', keepOpen: true } }), 'E INVALID_KEEP_OPEN v-held'],
    ['keepOpen in the wrong place', caught({ ...button('Ask'), keepOpen: true }), 'E INVALID_KEEP_OPEN v-held'],
    ['a source that does not wait', caught(button('Stop'), { v: { type: 'gateway' } }), 'E INVALID_CATCH_EDGE v-held'],
    ['a timer too', caught({ ...side, timer: { after: 'P1D' } }), 'E CATCH_ON_TIMED_EDGE v-held'],
    ['a condition', caught({ ...button('Stop'), ...when('context.go') }), 'W CATCH_EDGE_WITH_CONDITION v-held'],
    [
      'a form on an event',
      caught({ on: { event: 'recall', outputs: [{ name: 'why' }] } }),
      'W CATCH_SETTING_IGNORED v-held',
    ],
    ['no other way on', sketch('start>v>end', { 'v>end': button('Stop') }), 'E MISSING_ORDINARY_EDGE v'],
    ['a code that nothing raises', caught({ on: { error: 'LOCKED' } }, { v: inner() }), 'W PATH_NEVER_TAKEN v-held'],
    [
      'accept a code that an inner end raises',
      caught({ on: { error: 'LOCKED' } }, { v: inner({ end1: { config: { error: 'LOCKED' } } }) }),
    ],
    [
      'a way out of a wait_all',
      joined(join('wait_all'), { 'a>end2': button('Stop') }, 'a>end2'),
      'W WAIT_ALL_MAY_STALL j',
    ],
    [
      'a way out of an inferred fork',
      sketch('start>a>j>end start>b>j a>end2', { 'a>end2': button('Stop') }),
      'E PARALLEL_BRANCH_REACHES_END start',
    ],
    ['accept a closing edge that rejoins', sketch('start>v>m>end v>held>m', { 'v>held': button('Stop') })],
    [
      'a branch of an open step that rejoins',
      sketch('start>v>m>end v>held>m', { 'v>held': side }),
      'E JOIN_NOT_DECLARED m',
    ],
    [
      'a share of branches that a button sends',
      joined(vote({ majority: true }), { 'a>c': side }, 'a>c>j'),
      'E QUORUM_SHARE_UNKNOWN j',
    ],
    [
      'a count that only a closed step could meet',
      joined(join('threshold', { count: 3 }), { 'a>c': button('Stop') }, 'a>c>j'),
      'E JOIN_COUNT_UNREACHABLE j',
    ],
    ['accept a count that a button’s branch meets', joined(join('threshold', { count: 3 }), { 'a>c': side }, 'a>c>j')],
    ['a signal with no type', one(action('signal', { inputs: {} })), 'W MISSING_SIGNAL_TYPE v'],
  ]);
});

describe('the checks on a subflow', () => {
  const check = named('check', 'start>a>end', { start: { config: { inputs: [{ name: 'site', required: true }] } } });
  const twice = (called) =>
    sketch('start>p>q>end', { p: call(called.id), q: call(called.id) }, { workflows: [called] });
  const calling = (config) => one(call('check', config), { workflows: [check] });
  table([
    ['accept a drawn one', one(inner())],
    ['nothing to run', one({ type: 'subflow' }), 'E INVALID_SUBFLOW v'],
    ['a malformed inner step', one(inner({ a: { split: 'some' } })), 'E INVALID_SPLIT a'],
    [
      'no inner start',
      one(drawn('a>end1')),
      'E NO_START_NODE v',
      'W NO_INCOMING_EDGES a',
      'W UNREACHABLE_NODE a',
      'W UNREACHABLE_NODE end1',
    ],
    ['an id that is used outside', one(drawn('start1>a>end')), 'E DUPLICATE_NODE_ID end'],
    ['an inner meeting with no join', one(drawn('start1>s>a>m>end1 s>b>m', { s: all })), 'E JOIN_NOT_DECLARED m'],
    ['accept a call', calling({ inputs: { site: 'context.site' } })],
    [
      'inputs that do not fit',
      calling({ inputs: { place: 'context.site' } }),
      'W SUBFLOW_INPUT_MISSING v',
      'W SUBFLOW_INPUT_UNKNOWN v',
    ],
    [
      'an output with no key',
      calling({ inputs: { site: 1 }, outputs: [{ expression: 'context.a' }] }),
      'E INVALID_SUBFLOW_OUTPUT v',
    ],
    ['a call of what is not there', one(call('nowhere')), 'E SUBFLOW_NOT_FOUND v'],
    ['a call of itself', caller('a', 'a'), 'E SUBFLOW_CYCLE v'],
    ['a circle of calls', one(call('a'), { workflows: [caller('a', 'b'), caller('b', 'a')] }), 'E SUBFLOW_CYCLE v/v/v'],
    ['two workflows with one id', one(call('a'), { workflows: [named('a'), named('a')] }), 'E DUPLICATE_WORKFLOW_ID'],
    [
      'a malformed called workflow',
      one(call('a'), { workflows: [{ id: 'a', name: 'A', nodes: 1, edges: [] }] }),
      'E INVALID_NODES',
    ],
    ['a called workflow’s error, once', twice(named('a', 'start>a')), 'E NO_END_NODE p', 'E NO_OUTGOING_EDGES p/a'],
    [
      'a called workflow’s meeting, once',
      twice(named('a', 'start>s>a>m>end s>b>m', { s: all })),
      'E JOIN_NOT_DECLARED p/m',
    ],
    [
      'an id that a call gives too',
      sketch('start>v>v/a>end', { v: call('a') }, { workflows: [named('a')] }),
      'E DUPLICATE_NODE_ID',
    ],
  ]);

  it('refuses an edge across the border', () => {
    const workflow = one(inner());
    workflow.edges.push({ id: 'in', source: 'start', target: 'a' });
    expect(wordsOf(workflow, 'INVALID_EDGE_TARGET')).to.contain('into or out of a group');
  });

  it('names the circle, and the workflow that an error lies in', () => {
    const circle = one(call('a'), { workflows: [caller('a', 'b'), caller('b', 'a')] });
    expect(wordsOf(circle, 'SUBFLOW_CYCLE')).to.contain('“a” uses “b” uses “a”');
    expect(wordsOf(twice(named('b', 'start>a')), 'NO_OUTGOING_EDGES')).to.match(
      /^In the workflow “b”, which this one uses: “a” /,
    );
  });

  const chain = (length, link) => {
    const links = Array.from({ length: length - 1 }, (_, i) => link(`w${i}`, `w${i + 1}`));
    return one(call('w0'), { workflows: [...links, named(`w${length - 1}`)] });
  };
  const doubling = (id, next) => named(id, 'start>p>q>end', { p: call(next), q: call(next) });
  const long = 'v'.repeat(LIMITS.calledId);
  table([
    ['accept calls down to the limit', chain(LIMITS.subflowDepth, caller)],
    ['one call more', chain(LIMITS.subflowDepth + 1, caller), 'E WORKFLOW_TOO_LARGE'],
    ['a chain of thousands', chain(5000, caller), 'E WORKFLOW_TOO_LARGE'],
    ['calls that double thirty times', chain(30, doubling), 'E WORKFLOW_TOO_LARGE'],
    [
      'a long way into a call',
      sketch(`start>${long}>end`, { [long]: call('a') }, { workflows: [named('a')] }),
      'E WORKFLOW_TOO_LARGE',
    ],
  ]);
});

describe('the checks on answers in lists, subflows and buttons', () => {
  const strict = { defaults: { freshRounds: true } };
  const asks = (...outputs) => ({ config: { outputs } });
  const shows = (title) => ({ config: { title, outputs: [] } });
  const findings = {
    name: 'findings',
    type: 'object',
    widget: 'repeat',
    fields: [{ name: 'what' }, { name: 'cost', type: 'number' }],
  };
  const start = { config: { inputs: [findings, { name: 'site' }] } };
  const design = (v, next = asks(), more) => sketch('start>v>next>end', { start, v, next }, { ...strict, ...more });
  const over = (more) => ({ forEach: { in: 'context.findings', as: 'finding', ...more } });
  const collecting = { join: { kind: 'wait_all', collect: [{ contextKey: 'all', expression: 'branch.done' }] } };
  const done = asks({ name: 'done' });
  const check = { ...named('check', 'start>a>end', { start: { config: { inputs: [] } }, a: done }), ...strict };
  const bringing = (expression) => call('check', { outputs: [{ contextKey: 'got', expression }] });
  table([
    [
      'accept an entry’s field, and the collected list',
      design({ ...over(collecting), config: { ...done.config, title: 'each.finding.what' } }, shows('context.all')),
    ],
    ['a field that the entries lack', design({ ...over(), ...shows('each.finding.who') }), 'E ANSWER_NOT_FOUND v'],
    [
      'an entry’s number as a name',
      design({ ...over(), config: { assignee: 'each.finding.cost', outputs: [] } }),
      'E ANSWER_DOES_NOT_SUIT v',
    ],
    ['a text as the list', design({ ...over({ in: 'context.site' }), ...done }), 'E ANSWER_DOES_NOT_SUIT v'],
    [
      'an item’s answer outside',
      design({ ...over(), ...done }, shows('context.done')),
      'E ANSWER_STAYS_WITH_ITEM next',
    ],
    [
      'an inner step’s answer outside its items',
      design({ ...over(), ...inner({ a: done }) }, shows('context.done')),
      'E ANSWER_STAYS_WITH_ITEM next',
    ],
    [
      'accept it later in the item',
      design({ ...over(collecting), ...drawn('start1>a>b>end1', { a: done, b: shows('context.done') }) }),
    ],
    [
      'a vote that no item is asked',
      design({ ...over({ join: vote({ count: 1, condition: "branch.site == 'x'" }).join }), ...done }),
      'W VOTE_NOT_ASKED v',
    ],
    ['accept a drawn subflow’s answer behind it', design(inner({ a: done }), shows('context.done'))],
    [
      'a later answer inside a drawn subflow',
      design(inner({ a: shows('context.done') }), done),
      'E ANSWER_NOT_YET_GIVEN a',
    ],
    ['an answer that nothing asks, inside', design(inner({ a: shows('context.done') })), 'E ANSWER_NOT_FOUND a'],
    ['accept a call’s output', design(bringing('context.done'), shows('context.got'), { workflows: [check] })],
    [
      'a called workflow’s answer outside',
      design(call('check'), shows('context.done'), { workflows: [check] }),
      'E ANSWER_NOT_FOUND next',
    ],
    [
      'the caller’s answer as an output',
      design(bringing('context.site'), asks(), { workflows: [check] }),
      'E ANSWER_NOT_FOUND v',
    ],
    [
      'accept a button’s answer behind it',
      sketch(
        'start>v>end v>held>end',
        {
          start,
          v: asks(),
          'v>held': { on: { button: 'Stop', outputs: [{ name: 'why' }] } },
          held: shows('context.why'),
        },
        strict,
      ),
    ],
  ]);

  const beside = (a) =>
    sketch('start>s>a0>j>end s>b>j j>end2', {
      s: all,
      a0: a,
      b: done,
      j: join('wait_all'),
      'j>end': when("context.done == 'x'"),
      'j>end2': otherwise,
    });
  table([
    [
      'a drawn subflow that writes beside a task',
      beside(inner({ a: done })),
      'W PARALLEL_WRITE_CONFLICT a0',
      'W PARALLEL_WRITE_CONFLICT b',
    ],
    ['accept items that do, since they keep their answers', beside({ ...each(), ...done })],
  ]);
});
