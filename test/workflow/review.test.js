import { expect } from 'chai';
import { wordProblem } from '../../src/messages/word-problem.js';
import { compileWorkflow } from '../../src/workflow/compile.js';
import { expressionsOf, rewriteExpressions } from '../../src/workflow/expressions.js';
import { validateDesign, validateWorkflow } from '../../src/workflow/validate.js';
import { all, join, otherwise, sketch, vote, when } from '../support/sketch.js';
import { listed } from './checks/sample.js';

const options = (...values) => values.map((value) => ({ value }));
const FIELDS = [
  { name: 'amount', label: 'Amount', type: 'number' },
  { name: 'ok', type: 'boolean' },
  { name: 'note', type: 'string' },
  { name: 'day', widget: 'date' },
  { name: 'level', widget: 'radio', options: options('low', 'high') },
  { name: 'digits', widget: 'radio', options: options('9', '10') },
  { name: 'score', type: 'number', widget: 'radio', options: options(9, 10) },
  { name: 'tags', type: 'object', widget: 'multiselect', options: options('a', 'b') },
  { name: 'rows', type: 'object', widget: 'repeat', fields: [{ name: 'cost', type: 'number' }] },
];
const asking = (outputs = [], more = {}) => ({ config: { description: '', outputs, ...more } });
const start = { config: { inputs: FIELDS } };
const choosing = (condition, task = asking(), more = {}) =>
  sketch('start>a>end start>end2', { start, a: task, 'start>a': when(condition), 'start>end2': otherwise }, more);
const codes = (problems) => problems.map(({ code }) => code);

describe('the walker of expressions', () => {
  const read = 'context.x';
  const rules = { defaultFrom: read, showIf: read, requiredIf: read, validIf: read };
  const workflow = sketch('start>a>b>c>end', {
    a: asking([{ name: 'group', fields: [{ name: 'inner', ...rules }] }], {
      title: read,
      body: `\\\${${read}} \${ ${read} }`,
      inputs: { shown: read, fixed: 3 },
      assignee: read,
      candidateGroups: ['Finance', read],
      priority: read,
      due: read,
    }),
    b: {
      type: 'receive-event',
      config: { match: [read], outputs: [{ expression: read }], correlationKey: { subscriptionKey: read } },
    },
    c: join('quorum', { condition: read, collect: [{ expression: read }] }),
    'c>end': when(read),
  });

  it('rewrites every expression and no other text', () => {
    const text = JSON.stringify(rewriteExpressions(workflow, () => 'context.y'));
    expect([text.match(/context\.y/g).length, text.match(/context\.x/g).length]).to.deep.equal([17, 1]);
    expect(text).to.include('Finance');
    expect(rewriteExpressions(workflow, (site) => site.text)).to.equal(workflow);
  });

  it('says what each may read', () => {
    const { roots } = expressionsOf(workflow).find(({ place }) => place === 'showIf');
    expect(roots).to.deep.equal(['context', 'branch', 'today', 'form', 'item', 'position']);
  });

  it('finds a write conflict through a list of groups', () => {
    const team = asking([{ name: 'team' }]);
    const members = {
      a: team,
      b: team,
      j: { join: { kind: 'wait_all' }, ...asking([], { candidateGroups: ['context.team'] }) },
    };
    const problems = validateWorkflow(sketch('start>s s>a>j s>b>j j>end', { ...members, start, s: all }));
    expect(codes(problems)).to.include('PARALLEL_WRITE_CONFLICT');
  });
});

describe('a condition on declared fields', () => {
  const refused = {
    ANSWER_DOES_NOT_SUIT: [
      "context.digits > '9'",
      'not context.level',
      'context.level',
      'context.note > 1000',
      '1000 < context.note',
      'context.note * 2 > 1',
      "context.amount == 'many'",
      'context.amount == true',
      "context.ok == 'yes'",
      "context.day > '2027-02-30'",
      'context.amount > context.note',
      "context.tags == 'a'",
      "context.rows.anyMatch(row -> row.cost == 'high')",
    ],
    OPTION_NOT_FOUND: ["context.level != 'medium'", "context.tags.contains('c')", 'context.score == 8'],
  };
  for (const [code, conditions] of Object.entries(refused)) {
    it(`is refused with ${code}, though a stored workflow that has it still runs`, () => {
      for (const condition of conditions) {
        expect(listed(validateWorkflow(choosing(condition))), condition).to.deep.equal([`E ${code} start-a`]);
        expect(compileWorkflow(choosing(condition)).graph, condition).to.not.equal(undefined);
      }
    });
  }

  it('is accepted where it suits them', () => {
    for (const condition of [
      'context.ok && !(context.amount * 2 > context.score)',
      'context.digits > 9 || context.score >= 10',
      "context.day < '2027-02-28' && context.level != null",
      "context.tags.contains('a') && context.note.contains('x') && not empty context.rows",
      'context.rows.map(row -> row.cost).sum() > 5',
    ]) {
      expect(validateDesign(choosing(condition)), condition).to.deep.equal([]);
    }
  });

  it('names the step, the question and the control', () => {
    const [{ message }] = validateDesign(choosing('context.amount == true'));
    expect(wordProblem(message)).to.include('compares “start: Amount” with Yes').and.include('Under “Applies if”');
  });
});

describe('an answer that no step asks for', () => {
  it('is an error in the designer and in its files, and a warning where a program may pass it', () => {
    const designed = choosing('context.gone > 1', asking(), { defaults: { freshRounds: true } });
    expect(listed(validateDesign(choosing('context.gone > 1')))).to.deep.equal(['E ANSWER_NOT_FOUND start-a']);
    expect(listed(validateWorkflow(designed))).to.deep.equal(['E ANSWER_NOT_FOUND start-a']);
    expect(listed(validateWorkflow(choosing('context.gone > 1')))).to.deep.equal(['W ANSWER_NOT_FOUND start-a']);
    expect(compileWorkflow(designed).graph).to.not.equal(undefined);
  });

  it('is an error behind an event that lists nothing, too', () => {
    const event = { type: 'receive-event', config: { eventType: 'paid' } };
    const workflow = sketch('start>e>end e>end2', {
      start,
      e: event,
      'e>end': when('context.gone'),
      'e>end2': otherwise,
    });
    expect(listed(validateDesign(workflow))).to.deep.equal(['E ANSWER_NOT_FOUND e-end']);
    expect(validateWorkflow(workflow)).to.deep.equal([]);
  });

  it('is found in titles, instructions, shown values, people and field rules', () => {
    const gone = 'context.gone';
    const settings = { title: gone, body: `\${${gone}}`, inputs: { x: gone }, assignee: gone };
    const task = asking([{ name: 'why', showIf: 'form.lost' }], settings);
    expect(listed(validateDesign(choosing('context.ok', task)))).to.deep.equal(Array(5).fill('E ANSWER_NOT_FOUND a'));
  });

  it('is not made up for by a later step, or by one that only corrects it', () => {
    const later = choosing('context.late', asking([{ name: 'late', type: 'boolean' }]));
    expect(listed(validateDesign(later))).to.deep.equal(['E ANSWER_NOT_YET_GIVEN start-a']);
    const corrected = sketch('start>a>fix>a a>end', {
      start,
      a: asking(),
      fix: asking([{ name: 'sum', type: 'number', defaultFrom: 'context.sum' }]),
      'a>fix': when('context.sum > 1'),
      'a>end': otherwise,
    });
    expect(listed(validateDesign(corrected))).to.deep.equal(['E ANSWER_NOT_YET_GIVEN a-fix']);
  });
});

describe('the review of a design', () => {
  it('refuses half-written expressions and impossible dates', () => {
    expect(listed(validateDesign(choosing('context.amount >')))).to.deep.equal(['E INVALID_CONDITION start-a']);
    expect(listed(validateDesign(choosing('amount > 1')))).to.deep.equal(['E INVALID_EXPRESSION start-a']);
    for (const due of ['2027-02-30', "'2027-02-30'"]) {
      expect(listed(validateDesign(choosing('context.ok', asking([], { due }))))).to.deep.equal([
        'E INVALID_TASK_DUE a',
      ]);
    }
  });

  it('refuses two options with one value', () => {
    const task = asking([{ name: 'pick', widget: 'radio', options: options('x', 'x') }]);
    expect(listed(validateWorkflow(choosing('context.ok', task)))).to.deep.equal(['E DUPLICATE_OPTION_VALUE a']);
  });

  it('warns of two options with one label', () => {
    const task = asking([
      { name: 'pick', widget: 'radio', options: [{ value: 'Sick' }, { value: 'x', label: 'Sick ' }] },
    ]);
    expect(listed(validateWorkflow(choosing('context.ok', task)))).to.deep.equal(['W DUPLICATE_OPTION_LABEL a']);
  });

  it('warns of each path beside one that always applies', () => {
    const members = { start: { ...start, split: 'first' }, 'start>end2': when('context.ok'), 'start>end3': otherwise };
    expect(listed(validateDesign(sketch('start>end start>end2 start>end3', members)))).to.have.members([
      'W PATH_NEVER_TAKEN start-end2',
      'W PATH_NEVER_TAKEN start-end3',
    ]);
  });

  it('warns of a way back from inside a branch, and does not advise going on without it', () => {
    const back = (kind) =>
      validateWorkflow(
        sketch('start>r>s s>a>j s>b>j a>r j>end', {
          s: all,
          j: join(kind),
          'a>j': when('context.ok'),
          'a>r': otherwise,
        }),
      );
    for (const kind of ['wait_all', 'matching']) {
      expect(listed(back(kind))).to.include('W BRANCH_LEADS_BACK a-r');
      expect(
        back(kind)
          .map(({ message }) => wordProblem(message))
          .join(),
      ).to.not.include('all that set out');
    }
  });

  it('refuses a test that does not suit every step that shares the answer', () => {
    const corrected = (type) =>
      sketch('start>a>fix>a a>end', {
        start,
        a: asking(),
        fix: asking([{ name: 'amount', type, defaultFrom: 'context.amount' }]),
        'a>fix': when('context.amount > 1000'),
        'a>end': otherwise,
      });
    expect(listed(validateDesign(corrected('number')))).to.deep.equal([]);
    expect(listed(validateDesign(corrected('string')))).to.deep.equal(['E ANSWER_DOES_NOT_SUIT a-fix']);
  });

  it('lets a timeout path lead to the same step as the ordinary path', () => {
    const workflow = sketch('start>a>end', { start, a: asking([], { timeout: 'P2D' }) });
    const late = { id: 'late', source: 'a', target: 'end', isTimeout: true };
    expect(validateDesign({ ...workflow, edges: [...workflow.edges, late] })).to.deep.equal([]);
  });

  it('blames a missing default path on a blank answer only where one can be blank', () => {
    const advice = (required) => {
      const [{ code, message }] = validateDesign(
        sketch('start>end start>end2', {
          start: { config: { inputs: [{ name: 'sum', type: 'number', required }] } },
          'start>end': when('context.sum <= 1000'),
          'start>end2': { ...when('context.sum > 1000'), priority: 1 },
        }),
      );
      return [code, wordProblem(message).includes('blank')];
    };
    expect([advice(false), advice(true)]).to.deep.equal([
      ['NO_DEFAULT_EDGE', true],
      ['NO_DEFAULT_EDGE', false],
    ]);
  });

  it('warns of a vote in which one branch would need the answers of two', () => {
    const voting = (joiner) =>
      codes(
        validateDesign(
          sketch('start>s s>a>j s>b>j j>end', {
            start,
            s: all,
            a: asking([{ name: 'first', type: 'boolean' }]),
            b: asking([{ name: 'second', type: 'boolean' }]),
            j: vote({ count: 2, condition: `branch.first ${joiner} branch.second` }),
          }),
        ),
      );
    expect([voting('&&'), voting('||')]).to.deep.equal([['VOTE_NOT_ASKED', 'VOTE_NOT_ASKED'], []]);
  });

  it('warns of a voter who is not asked, unless silence is a yes', () => {
    const voting = (condition) =>
      codes(
        validateDesign(
          sketch('start>s s>a>j s>b>j j>end', {
            start,
            s: all,
            a: asking([{ name: 'why' }]),
            b: asking(),
            j: vote({ count: 2, condition }),
          }),
        ),
      );
    expect([voting('not empty branch.why'), voting('empty branch.why')]).to.deep.equal([['VOTE_NOT_ASKED'], []]);
  });

  it('takes a share as a fraction, and questions a percentage that looks like a rounded one', () => {
    const sized = (size) =>
      codes(validateWorkflow(sketch('start>s s>a>j s>b>j j>end', { s: all, j: vote(size) }))).filter(
        (code) => !code.startsWith('MISSING'),
      );
    for (const size of [{ share: '2/3' }, { percent: 60 }, { percent: 62.5 }, { percent: 50.1 }])
      expect(sized(size)).to.deep.equal([]);
    for (const percent of [66.67, 66.6, 67, 66, 33.3, 57.14])
      expect(sized({ percent })).to.deep.equal(['PERCENT_LOOKS_ROUNDED']);
    for (const share of ['3/2', '0/3', 'half']) expect(sized({ share })).to.deep.equal(['INVALID_JOIN_SHARE']);
  });
});
