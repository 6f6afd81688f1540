import { expect } from 'chai';
import { duplicate } from '../../../../src/app/designer/edits/nodes.js';
import { withValueReplaced } from '../../../../src/app/designer/properties/answers/respell.js';
import { answerMendOf } from '../../../../src/app/designer/properties/mends.js';
import { conditionWords } from '../../../../src/app/diagram/condition-words.js';
import { linksOf } from '../../../../src/app/diagram/links.js';
import { answersOf } from '../../../../src/workflow/answers.js';
import { validateDesign } from '../../../../src/workflow/validate.js';
import { all, join, otherwise, sketch, vote, when } from '../../../support/sketch.js';
import { drawing, usePanel } from './panel.js';

const asking = (outputs, more) => ({ config: { description: '', outputs, ...more } });
const approved = { name: 'approved', label: 'Approved?', type: 'boolean' };
const keysOf = ({ nodes }) =>
  nodes
    .filter(({ type }) => type === 'human-task')
    .flatMap(answersOf)
    .map(({ key }) => key);

function request() {
  const options = ['Low', 'High'].map((label) => ({ label, value: label }));
  const inputs = [
    { name: 'amount', label: 'Amount', type: 'number', unit: '€' },
    { name: 'risk', label: 'Risk', widget: 'radio', options, defaultValue: 'High' },
    { name: 'why', label: 'Why', showIf: "form.risk == 'High' && form.amount > 5" },
  ];
  return sketch('start>director>end start>end2', {
    start: { name: 'Request', config: { inputs } },
    director: asking([], {
      title: "'High? ' += context.risk",
      body: 'Pay ${context.amount}',
      inputs: { Amount: 'context.amount' },
    }),
    'start>director': when("context.amount > 1000 || context.risk == 'High'"),
    'start>end2': otherwise,
  });
}

describe('an answer in the designer', () => {
  const open = usePanel();

  async function ask(panel, id, label) {
    await panel.showNode(id);
    await panel.press('Add field');
    await panel.paste('Label', label);
    await panel.choose('Kind', 'Yes or no');
  }

  async function editing(field) {
    const panel = await open(request());
    await panel.showNode('start');
    await panel.press(field);
    return panel;
  }

  it('belongs to its step, whatever the labels, and is offered by step and question', async () => {
    const panel = await open(drawing());
    await ask(panel, 'a', 'Do you approve of this request?');
    await ask(panel, 'b', 'Do you approve of this request?');
    await ask(panel, 'c', 'Do you approve of this budget?');
    expect(new Set(keysOf(panel.timeline.workflow)).size).to.equal(3);
    await panel.showEdge('count-passed');
    await panel.press('Add test');
    await panel.choose('Answer 1', 'Voter b: Do you approve of this request?');
    expect(panel.edge('count-passed').condition).to.equal(`context.${keysOf(panel.timeline.workflow)[1]} == true`);
  });

  it('is shared by the voters of one question only for as long as they vote', async () => {
    const panel = await open(drawing());
    await ask(panel, 'a', 'Approved?');
    await ask(panel, 'b', 'Approved?');
    await ask(panel, 'c', 'In budget?');
    await panel.showNode('count');
    await panel.choose('Continue', 'When enough say yes');
    expect(keysOf(panel.timeline.workflow)).to.deep.equal(['approved', 'approved', 'inBudget']);
    expect(panel.node('count').join.condition).to.equal('branch.approved == true || branch.inBudget == true');
    await panel.choose('Continue', 'When all have arrived');
    expect(new Set(keysOf(panel.timeline.workflow)).size).to.equal(3);
  });

  it('is shared on request, and parted again', async () => {
    const panel = await open(request());
    await panel.showNode('director');
    await panel.press('Add field');
    await panel.choose('Kind', 'Number');
    await panel.choose('Same answer as', 'Request: Amount');
    await panel.type('Label', 'Granted');
    expect(keysOf(panel.timeline.workflow)).to.deep.equal(['amount']);
    await panel.choose('Same answer as', 'None: it has its own');
    expect(keysOf(panel.timeline.workflow)).to.not.include('amount');
    expect(panel.edge('start-director').condition).to.include('context.amount');
  });

  it('takes its readers along to a new label, name and key', async () => {
    const panel = await editing(/^Amount/);
    await panel.type('Label', 'Cost');
    await panel.type('Field name', 'riskSum');
    await panel.type('Save as', 'all in');
    expect(panel.edge('start-director').condition).to.equal("context['all in'] > 1000 || context.risk == 'High'");
    expect(panel.node('director').config).to.deep.include({
      body: "Pay ${context['all in']}",
      inputs: { Cost: "context['all in']" },
    });
    expect(panel.node('start').config.inputs[2].showIf).to.equal("form.risk == 'High' && form.riskSum > 5");
    expect(panel.errors).to.deep.equal([]);
  });

  it('saves a renamed option under its new label, and takes its tests along', async () => {
    const panel = await editing(/^Risk/);
    await panel.type('Option 2', 'Low or worse');
    const [, risk, why] = panel.node('start').config.inputs;
    expect([risk.options.map(({ value }) => value), risk.defaultValue]).to.deep.equal([
      ['Low', 'Low or worse'],
      'Low or worse',
    ]);
    expect(why.showIf).to.include("form.risk == 'Low or worse'");
    expect(panel.node('director').config.title).to.equal("'High? ' += context.risk");
    await panel.press('Save the options as numbers');
    expect([panel.edge('start-director').condition, panel.errors]).to.deep.equal([
      'context.amount > 1000 || context.risk == 2',
      [],
    ]);
  });

  it('leaves an error where its field, its option or its kind has gone', async () => {
    const panel = await editing(/^Risk/);
    await panel.press('Remove option 2');
    expect(panel.errors).to.include('OPTION_NOT_FOUND');
    await panel.undo();
    await panel.press(/^Amount/);
    await panel.choose('Kind', 'Text');
    expect(panel.errors).to.include('ANSWER_DOES_NOT_SUIT');
    await panel.press('Remove Amount');
    expect(panel.errors).to.include('ANSWER_NOT_FOUND');
  });

  it('is compared with another of its kind, in words and through a rename', async () => {
    const inputs = [
      ...['From', 'To'].map((label) => ({ name: label.toLowerCase(), label, widget: 'date' })),
      approved,
      { ...approved, name: 'paid', label: 'Paid?' },
    ];
    const members = { start: { name: 'Leave', config: { inputs } }, 'start>end2': otherwise };
    const panel = await open(sketch('start>end start>end2', members));
    const condition = () => panel.edge('start-end').condition;
    await panel.showEdge('start-end');
    await panel.press('Add test');
    await panel.choose('Value 1', 'Another answer…');
    expect(condition()).to.equal('context.approved == context.paid');
    await panel.choose('Value 1', 'A fixed value…');
    expect(condition()).to.equal('context.approved == true');
    await panel.choose('Answer 1', 'Leave: To');
    await panel.press('Another answer…');
    expect([panel.focused, panel.chosen('Value 1')]).to.deep.equal(['Value 1', 'Leave: From']);
    await panel.choose('Test 1', 'is on or after');
    expect([condition(), panel.errors]).to.deep.equal(['context.to >= context.from', []]);
    await panel.showNode('start');
    await panel.press(/^From/);
    await panel.type('Label', 'First day');
    await panel.type('Field name', 'begins');
    expect(conditionWords(linksOf(panel.timeline.workflow), condition())).to.equal(
      '“Leave: To” is on or after “Leave: First day”',
    );
  });

  it('follows a join’s result to a new name', async () => {
    const members = {
      s: all,
      a: asking([approved]),
      b: asking([approved]),
      'j>end': when("context.result == 'reached'"),
    };
    const panel = await open(
      sketch('start>s s>a>j s>b>j j>end', { ...members, j: vote({ count: 2, condition: 'branch.approved' }) }),
    );
    await panel.showNode('j');
    await panel.type('Save the result as', 'approvedByBoth');
    expect(panel.edge('j-end').condition).to.equal("context.approvedByBoth == 'reached'");
  });

  it('is parted from a namesake in a file by a new label, or by the offered mend', async () => {
    const workflow = sketch('start>s s>a>j s>b>j a>end2 b>end3 j>end', {
      s: all,
      j: join('matching'),
      a: asking([approved]),
      b: asking([approved]),
      'a>j': when('context.approved'),
      'b>j': when('context.approved'),
      'a>end2': otherwise,
      'b>end3': otherwise,
    });
    const conflict = validateDesign(workflow).findLast(({ code }) => code === 'PARALLEL_WRITE_CONFLICT');
    expect(new Set(keysOf(answerMendOf(workflow, conflict).apply())).size).to.equal(2);
    const panel = await open(workflow);
    await panel.showNode('b');
    await panel.press(/^Approved/);
    await panel.type('Label', 'In budget?');
    expect([panel.edge('a-j').condition, panel.edge('b-j').condition]).to.deep.equal([
      'context.approved',
      'context.approved2',
    ]);
  });
});

describe('a duplicated step', () => {
  it('has answers of its own, which its copied paths test', () => {
    const members = { s: all, a: asking([approved]), j: join('matching'), 'a>j': when('context.approved') };
    const { workflow, fragment } = duplicate(sketch('start>s s>a>j s>b>j j>end', members), ['a']);
    expect(keysOf(workflow)).to.deep.equal(['approved', 'approved2']);
    expect(fragment.edges.at(-1).condition).to.equal('context.approved2');
  });

  it('stays a voter in its vote, while a duplicated vote is a new one', () => {
    const members = {
      s: all,
      a: asking([approved]),
      b: asking([approved]),
      j: vote({ count: 2, condition: 'branch.approved' }),
    };
    const workflow = sketch('start>s s>a>j s>b>j j>end', members);
    expect(keysOf(duplicate(workflow, ['a']).workflow)).to.deep.equal(['approved', 'approved', 'approved']);
    const { fragment } = duplicate(workflow, ['s', 'a', 'b', 'j']);
    expect(keysOf(fragment)).to.deep.equal(['approved2', 'approved2']);
    expect(fragment.nodes.find((node) => node.join).join).to.include({
      condition: 'branch.approved2',
      resultKey: 'result2',
    });
  });
});

describe('a vote with one voter so far', () => {
  const voting = (b) =>
    sketch('start>s s>a>j s>b>j j>end', {
      s: all,
      a: asking([approved]),
      b,
      j: vote({ count: 2, condition: 'branch.approved' }),
    });

  it('counts a copy of that voter', () => {
    expect(keysOf(duplicate(voting(asking([])), ['a']).workflow)).to.deep.equal(['approved', 'approved']);
  });

  it('offers to count a step that asks the same under another key', () => {
    const workflow = voting(asking([{ ...approved, name: 'agreed' }]));
    const problem = validateDesign(workflow).find(({ code }) => code === 'VOTE_NOT_ASKED');
    expect(keysOf(answerMendOf(workflow, problem).apply())).to.deep.equal(['approved', 'approved']);
  });
});

describe('an option’s value in an expression', () => {
  it('is replaced only where it is tested against that answer', () => {
    const written = (v) =>
      `context.b == 'x' && '${v}' == context.a && ['${v}', 'z'].contains(context.a) ? 'x' : context.a.equals('${v}')`;
    expect(withValueReplaced(written('x'), ({ key }) => key === 'a', 'x', 'y')).to.equal(written('y'));
  });
});

describe('a condition on the drawing', () => {
  it('is in words, however many tests it has', () => {
    const words = (condition) => conditionWords(linksOf(request()), condition);
    expect(words("context.amount > 500 && (context.risk != 'Low' || empty context.why)")).to.equal(
      '“Request: Amount” is above 500 € and (“Request: Risk” is not “Low” or “Request: Why” is blank)',
    );
    expect(words('context.amount * 2 <= 9')).to.equal('“Request: Amount” × 2 is at most 9');
  });
});
