import { describe, it } from 'node:test';
import { expect } from 'chai';
import { importBpmn } from '../../../dist/lib/formats/index.js';
import { DAY } from '../../support/time.js';
import {
  designErrors,
  errorsOf,
  executable,
  extend,
  flow,
  flows,
  formula,
  inside,
  nodeOf,
  run,
  sound,
  tag,
  tasks,
} from './diagrams.js';
import { ORDER } from './samples.js';

describe('Camunda 8', () => {
  it('brings assignments, due dates, forms, lists and FEEL', async () => {
    const imported = await importBpmn(ORDER);
    const [workflow] = imported.workflows;
    expect([...errorsOf(imported), ...designErrors(workflow)]).to.deep.equal([]);
    const { config } = nodeOf(workflow, 'check');
    expect(config).to.deep.include({
      assignee: 'context.clerk',
      candidateGroups: ['Sales', 'Finance'],
      due: 'P2D',
      body: '## Check the order',
      inputs: { Total: 'context.total' },
    });
    const played = await run(workflow, { clerk: 'Ann', total: 40, items: [{ sku: 'A' }, { sku: '7' }] });
    expect(await played.advance(DAY)).to.deep.equal(['chase', 'check']);
    const refusal = await played.answer('check', { verdict: 'no' }).catch((error) => error);
    expect(refusal.message).to.include('Reason');
    await played.answer('chase');
    expect(await played.answer('check', { verdict: 'yes' })).to.deep.equal(['payment']);
    await played.send({ type: 'paid', reference: 'R1' });
    expect(played.instance).to.deep.nested.include({
      status: 'completed',
      'context.labels': ['1: A', '2: 7'],
      'context.reference': 'R1',
    });
  });

  it('maps values into a service task and out of it', async () => {
    const mapping = tag(
      'zeebe:ioMapping',
      {},
      tag('zeebe:input', { source: '=price * 2', target: 'sum' }),
      tag('zeebe:output', { source: '=receipt.id', target: 'receiptId' }),
    );
    const workflow = await sound(
      executable(
        tag('serviceTask#charge', {}, extend(tag('zeebe:taskDefinition', { type: 'charge', retries: 3 }), mapping)),
        flows('start>charge>end'),
      ),
    );
    const { instance } = await run(
      workflow,
      { price: 4 },
      { charge: ({ inputs }) => ({ status: 'completed', output: { receipt: { id: inputs.sum } } }) },
    );
    expect(instance.context.receiptId).to.equal(8);
    expect(nodeOf(workflow, 'charge').config.retry).to.deep.equal({ maxAttempts: 3 });
  });

  it('shares all variables with a process that it calls', async () => {
    const double = tag(
      'scriptTask#double',
      {},
      extend(tag('zeebe:script', { expression: '=amount * 2', resultVariable: 'twice' })),
    );
    const workflow = await sound(
      tag('process#called', { isExecutable: true }, double),
      executable(
        tag('callActivity#call', {}, extend(tag('zeebe:calledElement', { processId: 'called' }))),
        tasks('big'),
        flows('start>call big>end'),
        flow('call', 'big', { when: '=twice > 5' }),
      ),
    );
    expect(designErrors(workflow)).to.deep.equal([]);
    expect((await run(workflow, { amount: 3 })).open).to.deep.equal(['big']);
  });
});

describe('Camunda 7', () => {
  const field = (attributes, ...children) => tag('camunda:formField', attributes, ...children);
  const rules = (...all) =>
    tag(
      'camunda:validation',
      {},
      all.map(([name, config]) => tag('camunda:constraint', { name, config })),
    );

  it('brings generated forms, assignments and JUEL', async () => {
    const form = extend(
      tag(
        'camunda:formData',
        {},
        field({ id: 'days', label: 'Days', type: 'long' }, rules(['required'], ['min', 1])),
        field({ id: 'kind', type: 'enum' }, tag('camunda:value', { id: 'sick', name: 'Sick' })),
      ),
    );
    const workflow = await sound(
      tag(
        'process#leave',
        { isExecutable: true, 'camunda:historyTimeToLive': 180 },
        tag('startEvent#start', { 'camunda:initiator': 'starter' }, form),
        tag('exclusiveGateway#long', { default: 'long_tell' }),
        tag('userTask#approve', {
          'camunda:candidateGroups': 'managers',
          'camunda:dueDate': '${dateTime().plusWeeks(1).toDate()}',
          'camunda:priority': 80,
          'camunda:asyncBefore': true,
        }),
        tag('userTask#tell', { 'camunda:assignee': '${starter}' }),
        flows('start>long>tell approve>tell'),
        flow('long', 'approve', { when: "${days gt 3 && execution.getVariable('kind') != 'sick'}" }),
      ),
    );
    expect(nodeOf(workflow, 'start').config.inputs[0]).to.deep.equal({
      name: 'days',
      label: 'Days',
      type: 'number',
      integer: true,
      required: true,
      min: 1,
    });
    expect(nodeOf(workflow, 'approve').config).to.deep.include({
      candidateGroups: ['managers'],
      due: 'P7D',
      priority: 80,
    });
    expect(nodeOf(workflow, 'tell').config.assigneeFrom).to.equal('start');
    expect((await run(workflow, { days: 4 })).open).to.deep.equal(['approve']);
    expect((await run(workflow, { days: 4, kind: 'sick' })).open).to.deep.equal(['tell']);
  });

  it('asks for a variable that nothing sets: in the task before its first use, or else at the start', async () => {
    const workflow = await sound(
      executable(
        tag('userTask#review', { 'camunda:assignee': '${reviewer}' }),
        tag('exclusiveGateway#ok', { default: 'ok_review' }),
        flows('start>review>ok>review'),
        flow('ok', 'end', { when: '${approved}' }),
      ),
    );
    expect(nodeOf(workflow, 'start').config.inputs).to.deep.equal([
      { name: 'reviewer', label: 'reviewer', type: 'string' },
    ]);
    expect(nodeOf(workflow, 'review').config.outputs).to.deep.equal([
      { name: 'approved', label: 'approved', type: 'boolean' },
    ]);
    expect(designErrors(workflow)).to.deep.equal([]);
  });

  it('passes values of any kind to a called process and back', async () => {
    const mappings = extend(
      tag('camunda:in', { source: 'thing', target: 'given' }),
      tag('camunda:out', { source: 'copy', target: 'back' }),
    );
    const workflow = await sound(
      executable(tag('callActivity#call', { calledElement: 'called' }, mappings), flows('start>call>end')),
      tag(
        'process#called',
        { isExecutable: true },
        tag('serviceTask#copy', { 'camunda:expression': '${given}', 'camunda:resultVariable': 'copy' }),
      ),
    );
    for (const thing of [7, 'text', { a: [1] }])
      expect((await run(workflow, { thing })).instance.context.back).to.deep.equal(thing);
  });

  for (const [condition, answers] of [
    ['${nrOfCompletedInstances >= 2}', 2],
    ['${nrOfCompletedInstances/nrOfInstances >= 0.6}', 3],
    ['${nrOfCompletedInstances == nrOfInstances}', 4],
  ]) {
    it(`closes four instances after ${answers} on ${condition}`, async () => {
      const loop = tag(
        'multiInstanceLoopCharacteristics',
        { 'camunda:collection': 'voters', 'camunda:elementVariable': 'voter' },
        formula('completionCondition', condition),
      );
      const workflow = await sound(
        executable(tag('userTask#vote', { 'camunda:assignee': '${voter}' }, loop), flows('start>vote>end')),
      );
      const played = await run(workflow, { voters: Array(4).fill('Ann') });
      let count = 0;
      for (; played.open.length > 0; count++) await played.answer('vote');
      expect(count).to.equal(answers);
    });
  }

  it('reads the outer item inside a loop whose own item has no name', async () => {
    const twice = tag('multiInstanceLoopCharacteristics', {}, formula('loopCardinality', '2'));
    const each = tag('multiInstanceLoopCharacteristics', {
      'camunda:collection': 'people',
      'camunda:elementVariable': 'item',
    });
    const workflow = await sound(
      executable(
        inside('all', {}, each, tag('userTask#a', { 'camunda:assignee': '${item}' }, twice)),
        flows('start>all>end'),
      ),
    );
    expect(await (await run(workflow, { people: ['Ann'] })).answer('a')).to.deep.equal(['a']);
  });

  it('runs a step as often as a variable says', async () => {
    const workflow = await sound(
      executable(
        tag('userTask#a', {}, tag('multiInstanceLoopCharacteristics', {}, formula('loopCardinality', '${n}'))),
        flows('start>a>end'),
      ),
    );
    for (const n of [0, 1, 3]) expect((await run(workflow, { n })).open).to.have.length(n);
  });
});
