import { describe, it } from 'node:test';
import { expect } from 'chai';
import { validateWorkflow } from '../../../dist/lib/engine/index.js';
import { importBpmn } from '../../../dist/lib/formats/index.js';
import { DAY } from '../../support/time.js';
import {
  designErrors,
  errorsOf,
  executable,
  extend,
  file,
  flow,
  flows,
  formula,
  inside,
  nodeOf,
  run,
  sketch,
  sound,
  tag,
  tasks,
  timer,
} from './diagrams.js';
import { REPAIR } from './samples.js';

const keyOf = (workflow, id) => nodeOf(workflow, id).config.outputs[0].name;
const boundary = (id, attachedToRef, definition, more) =>
  tag(`boundaryEvent#${id}`, { attachedToRef, ...more }, definition);
const message = (name) => tag('messageEventDefinition', { messageRef: name });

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
