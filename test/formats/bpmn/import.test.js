import { describe, it } from 'node:test';
import { expect } from 'chai';
import { validateWorkflow } from '../../../dist/lib/engine/index.js';
import { importBpmn } from '../../../dist/lib/formats/index.js';
import { validateDesign } from '../../../dist/lib/workflow/validate.js';
import { DAY } from '../../support/time.js';
import {
  errorsOf,
  executable,
  extend,
  file,
  flow,
  flows,
  formula,
  nodeOf,
  run,
  sketch,
  sound,
  tag,
  tasks,
  timer,
} from './diagrams.js';
import { ORDER, REPAIR } from './samples.js';

const keyOf = (workflow, id) => nodeOf(workflow, id).config.outputs[0].name;
const designErrors = (workflow) => validateDesign(workflow).filter(({ severity }) => severity === 'error');
const boundary = (id, attachedToRef, definition, more) =>
  tag(`boundaryEvent#${id}`, { attachedToRef, ...more }, definition);
const message = (name) => tag('messageEventDefinition', { messageRef: name });
const inside = (id, attributes, ...children) => tag(`subProcess#${id}`, attributes, ...children);

describe('a drawing that was never meant to run', () => {
  it('has tasks for its lanes, and asks which way to go by the labels', async () => {
    const imported = await importBpmn(REPAIR);
    const [workflow] = imported.workflows;
    expect(imported.notes.map(({ severity, elementId }) => `${severity} ${elementId}`)).to.have.members([
      'warning worth',
      'warning Process_1',
    ]);
    expect(workflow.name).to.equal('Repair request');
    expect(nodeOf(workflow, 'assess')).to.deep.nested.include({
      name: 'Assess the damage',
      'config.candidateGroups': ['Office'],
      'config.description': 'Take a photo first.',
    });
    expect(nodeOf(workflow, 'repair').config.candidateGroups).to.deep.equal(['Workshop']);
    expect(designErrors(workflow)).to.deep.equal([]);
    for (const [answer, open] of [
      ['Yes', ['repair']],
      ['No', []],
    ]) {
      const played = await run(workflow);
      await played.answer('assess');
      expect(await played.answer('worth', { [keyOf(workflow, 'worth')]: answer })).to.deep.equal(open);
    }
  });

  it('keeps the diagram’s rows and columns', async () => {
    const [workflow] = (await importBpmn(REPAIR)).workflows;
    const [start, assess, worth, repair] = ['start', 'assess', 'worth', 'repair'].map(
      (id) => nodeOf(workflow, id).position,
    );
    expect([start.y, worth.y]).to.deep.equal([assess.y, assess.y]);
    expect(worth.x - assess.x).to.be.above(168);
    expect(repair.y).to.be.above(assess.y + 64);
  });

  it('takes conditions in words as labels, and lets several paths of an inclusive gateway be chosen', async () => {
    const workflow = await sound(
      sketch(
        tag('inclusiveGateway#which'),
        tag('inclusiveGateway#all'),
        tasks('a', 'b', 'c', 'last'),
        flows('start>which a>all b>all c>all>last>end which>c'),
        flow('which', 'a', { when: 'hot work' }),
        flow('which', 'b', { when: 'over 500 €' }),
      ),
    );
    const played = await run(workflow);
    expect(await played.answer('which', { [keyOf(workflow, 'which')]: ['hot work', 'c'] })).to.deep.equal(['a', 'c']);
    await played.answer('a');
    expect(await played.answer('c')).to.deep.equal(['last']);
  });

  it('runs with no start and no end, and leaves events, loops and lists that say nothing to people', async () => {
    const workflow = await sound(
      tag(
        'process#main',
        {},
        tag('task#try', {}, tag('standardLoopCharacteristics')),
        tag('intermediateCatchEvent#week', { name: 'One week' }, tag('timerEventDefinition')),
        tag('serviceTask#each', {}, tag('multiInstanceLoopCharacteristics')),
        boundary('fault', 'try', tag('errorEventDefinition'), { name: 'It broke' }),
        flows('try>week>each'),
      ),
    );
    expect(designErrors(workflow)).to.deep.equal([]);
    const played = await run(workflow);
    for (const again of [true, false]) {
      expect(await played.answer('try')).to.have.length(1);
      await played.answer(played.open[0], { again_try: again });
    }
    await played.answer('week');
    expect(await played.answer('each-items', { [keyOf(workflow, 'each-items')]: ['x', 'y'] })).to.deep.equal([
      'each',
      'each',
    ]);
    expect(workflow.edges.flatMap(({ on }) => on?.button ?? [])).to.deep.equal(['It broke']);
  });

  it('is known by its looks where its tool marks every process executable, and has its timers’ names read', async () => {
    const wait = tag('intermediateCatchEvent#wait', { name: '2 days' }, tag('timerEventDefinition'));
    const played = await run(await sound(executable(wait, tag('sendTask#a'), flows('start>wait>a>end'))));
    expect([await played.advance(2 * DAY - 1), await played.advance(1)]).to.deep.equal([['wait'], ['a']]);
    expect(await played.answer('a')).to.deep.equal([]);
  });

  it('asks which of several starts it is, and makes a workflow of each pool', async () => {
    const { workflows, notes } = await importBpmn(
      file(
        tag('collaboration#both', {}, tag('messageFlow#letter', { sourceRef: 'a', targetRef: 'read' })),
        tag('process#other', {}, tasks('read')),
        sketch(tag('startEvent#phone', { name: 'By phone' }), tasks('a', 'b'), flows('start>a>end phone>b>end')),
      ),
    );
    expect(workflows.map(({ id }) => id)).to.deep.equal(['main', 'other']);
    expect(
      notes.filter((note) => note.message.includes('message flow')).map(({ elementId }) => elementId),
    ).to.deep.equal(['a', 'read']);
    const played = await run(workflows[0]);
    expect(await played.answer('main-choice', { [keyOf(workflows[0], 'main-choice')]: 'By phone' })).to.deep.equal([
      'b',
    ]);
  });
});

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

describe('events', () => {
  it('takes the first event behind an event-based gateway, and no other', async () => {
    const catching = (id, definition) => tag(`intermediateCatchEvent#${id}`, {}, definition);
    const workflow = await sound(
      ['yes', 'no'].map((name) => tag(`message#${name}`, { name })),
      executable(
        tag('eventBasedGateway#race'),
        catching('late', timer('P2D')),
        catching('onYes', message('yes')),
        catching('onNo', message('no')),
        tasks('a', 'b', 'c'),
        flows('start>race>late>a>end race>onYes>b>end race>onNo>c>end'),
      ),
    );
    expect(await (await run(workflow)).advance(2 * DAY)).to.deep.equal(['a']);
    expect(await (await run(workflow)).send({ type: 'yes' })).to.deep.equal(['b']);
    const played = await run(workflow);
    await played.send({ type: 'no' });
    expect(await played.advance(3 * DAY)).to.deep.equal(['c']);
  });

  it('waits until a date, fixed or from a variable', async () => {
    for (const date of ['2027-01-03T00:00:00Z', '${until}']) {
      const workflow = await sound(
        executable(
          tag('intermediateCatchEvent#wait', {}, timer(date, 'timeDate')),
          tasks('a'),
          flows('start>wait>a>end'),
        ),
      );
      const played = await run(workflow, { until: '2027-01-03T00:00:00Z' });
      expect([await played.advance(2 * DAY - 1), await played.advance(1)]).to.deep.equal([['wait'], ['a']]);
    }
  });

  it('counts a boundary timer over all rounds of a loop', async () => {
    const loop = tag('standardLoopCharacteristics', { loopMaximum: 5 });
    const played = await run(
      await sound(
        executable(
          tag('userTask#a', {}, loop),
          boundary('late', 'a', timer('P2D')),
          tasks('b'),
          flows('start>a>end late>b>end'),
        ),
      ),
    );
    await played.advance(DAY);
    await played.answer('a');
    expect(await played.advance(DAY)).to.deep.equal(['b']);
  });

  it('gives an escalation to the nearest catcher only', async () => {
    const escalation = tag('escalationEventDefinition', { escalationRef: 'up' });
    const inner = inside(
      'inner',
      {},
      tag('intermediateThrowEvent#raise', {}, escalation),
      tasks('work'),
      flows('raise>work'),
    );
    const outer = inside(
      'outer',
      {},
      inner,
      boundary('near', 'inner', escalation, { cancelActivity: false }),
      tasks('a'),
      flows('near>a'),
    );
    const workflow = await sound(
      tag('escalation#up', { escalationCode: 'UP' }),
      executable(outer, boundary('far', 'outer', escalation), tasks('b'), flows('start>outer>end far>b>end')),
    );
    expect((await run(workflow)).open).to.deep.equal(['a', 'work']);
  });

  it('has an event subprocess that interrupts end one that does not', async () => {
    const handler = (name, isInterrupting) =>
      inside(
        `on_${name}`,
        { triggeredByEvent: true },
        tag(`startEvent#at_${name}`, { isInterrupting }, message(name)),
        tasks(`do_${name}`),
        flows(`at_${name}>do_${name}`),
      );
    const played = await run(
      await sound(
        ['ask', 'stop'].map((name) => tag(`message#${name}`, { name })),
        executable(tasks('a'), handler('ask', false), handler('stop', true), flows('start>a>end')),
      ),
    );
    expect(await played.send({ type: 'ask' })).to.deep.equal(['a', 'do_ask']);
    expect(await played.send({ type: 'stop' })).to.deep.equal(['do_stop']);
    await played.answer('do_stop');
    expect(played.instance.status).to.equal('completed');
  });

  it('tests a conditional event again when a step saves its value', async () => {
    const form = extend(tag('camunda:formData', {}, tag('camunda:formField', { id: 'level', type: 'long' })));
    const high = tag('conditionalEventDefinition', {}, formula('condition', '${level > 5}'));
    const workflow = await sound(
      executable(
        tag('userTask#measure', {}, form),
        tasks('work', 'leave'),
        boundary('alarm', 'work', high),
        flows('start>work>end start>measure>end alarm>leave>end'),
      ),
    );
    expect(await (await run(workflow)).answer('measure', { level: 9 })).to.deep.equal(['leave']);
    expect(await (await run(workflow)).answer('measure', { level: 1 })).to.deep.equal(['work']);
  });

  it('undoes only what was done, the last first', async () => {
    const undoable = (id) => [
      tasks(id),
      boundary(`${id}Undone`, id, tag('compensateEventDefinition')),
      tag(`userTask#undo_${id}`, { isForCompensation: true }),
    ];
    const ties = ['a', 'b', 'c'].map((id) =>
      tag(`association#tie_${id}`, { sourceRef: `${id}Undone`, targetRef: `undo_${id}` }),
    );
    const played = await run(
      await sound(
        executable(
          ['a', 'b', 'c'].flatMap(undoable).flat(),
          boundary('late', 'c', timer('P1D')),
          tag('endEvent#giveUp', {}, tag('compensateEventDefinition')),
          flows('start>a>b>c>end late>giveUp'),
          ties,
        ),
      ),
    );
    await played.answer('a');
    await played.answer('b');
    expect([await played.advance(DAY), await played.answer('undo_b'), await played.answer('undo_a')]).to.deep.equal([
      ['undo_b'],
      ['undo_a'],
      [],
    ]);
  });
});

describe('what has no faithful equivalent', () => {
  const around = (element, ...more) => executable(element, flows('start>x>end'), ...more);
  const CASES = {
    'a listener': around(tag('userTask#x', {}, extend(tag('camunda:taskListener', { class: 'a.B', event: 'create' })))),
    'a form in another file': around(tag('userTask#x', { 'camunda:formKey': 'embedded:app:form.html' })),
    'several candidate users': around(tag('userTask#x', { 'camunda:candidateUsers': 'ann,ben' })),
    'a bean in an assignment': around(tag('userTask#x', { 'camunda:assignee': '${ldap.managerOf(user)}' })),
    'a wait of a month': around(tag('intermediateCatchEvent#x', {}, timer('P1M'))),
    'a missing message': around(tag('receiveTask#x', { messageRef: 'nothing' })),
    'a missing process': around(tag('callActivity#x', { calledElement: 'elsewhere' })),
    'an ad hoc subprocess': around(tag('adHocSubProcess#x', {}, tasks('a'))),
    'a loop with no end': around(tag('userTask#x', { 'camunda:assignee': 'Ann' }, tag('standardLoopCharacteristics'))),
    'a choice that a parallel gateway joins': executable(
      tag('exclusiveGateway#g'),
      tasks('a', 'b'),
      tag('parallelGateway#x'),
      flows('start>g>a>x>end g>b>x'),
    ),
    'a flow to nowhere': executable(
      flows('start>end'),
      tag('sequenceFlow#x', { sourceRef: 'start', targetRef: 'gone' }),
    ),
    'a script as a condition': executable(
      tag('sequenceFlow#x', { sourceRef: 'start', targetRef: 'end' }, formula('conditionExpression', 'if (a) { b() }')),
    ),
  };
  for (const [name, process] of Object.entries(CASES)) {
    it(`names ${name} in an error note, and does not start`, async () => {
      const imported = await importBpmn(file(process));
      expect([...new Set(errorsOf(imported).map(({ elementId }) => elementId))]).to.deep.equal(['x']);
      expect(await run(imported.workflows[0]).catch((error) => error)).to.be.an('error');
    });
  }

  it('stands at its step until it is removed', async () => {
    const [{ importNotes, ...settled }] = (await importBpmn(file(CASES['a listener']))).workflows;
    expect(validateWorkflow({ ...settled, importNotes })).to.deep.equal([
      {
        severity: 'error',
        code: 'IMPORT_NOTE',
        nodeId: 'x',
        message:
          '“x”: Anabranch has nothing like camunda:taskListener, so that is left out. Add steps that do the same, if you need it.',
      },
    ]);
    expect((await run(settled)).open).to.deep.equal(['x']);
  });

  it('blocks the caller of a process that has one', async () => {
    const called = tag('process#called', { isExecutable: true }, tag('userTask#y', { 'camunda:formKey': 'f' }));
    const [main] = (await importBpmn(file(called, around(tag('callActivity#x', { calledElement: 'called' })))))
      .workflows;
    expect(main.importNotes.map(({ nodeId, elementId }) => [nodeId, elementId])).to.deep.equal([['x', 'y']]);
  });
});
