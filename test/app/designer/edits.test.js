import { expect } from 'chai';
import { addAt, placesFor, spliceInto } from '../../../src/app/designer/edits/add.js';
import { newWorkflow } from '../../../src/app/designer/edits/create.js';
import { connect, reconnect, reorderEdge, setEdgeKind, whyNotConnect } from '../../../src/app/designer/edits/edges.js';
import { alone, insertOnEdge } from '../../../src/app/designer/edits/fragment.js';
import { updateConfig } from '../../../src/app/designer/edits/members.js';
import { addBranch, duplicate, remove } from '../../../src/app/designer/edits/nodes.js';
import { withDeadline, withReminder } from '../../../src/app/designer/edits/patterns.js';
import { autoLayout, boxesOf, moveNodes, placeAll } from '../../../src/app/designer/edits/place.js';
import { NOTHING, selectEdge, selectNodes } from '../../../src/app/designer/selection.js';
import { begin, record, redo, select, undo } from '../../../src/app/designer/undo.js';
import { overlaps } from '../../../src/app/diagram/geometry.js';
import { validateWorkflow } from '../../../src/workflow/validate.js';
import { newStep, arrows, edgeOf, nodeOf, sketch, VOTE } from './sketch.js';

const TASK = alone(newStep('task'));
const connectAll = (workflow, ...pairs) =>
  pairs.reduce((next, pair) => connect(next, ...pair.split('>')).workflow, workflow);
const DEADLINE = sketch(['start > a > end', 'a > late > end'], {
  a: { config: { timeout: 'P2D' } },
  'a>late': { isTimeout: true },
});

describe('a new workflow', () => {
  it('is valid, and turns errors into incidents, and has fresh rounds', () => {
    expect(validateWorkflow(newWorkflow('w'))).to.deep.equal([]);
    expect(newWorkflow('w').defaults).to.deep.equal({ onError: 'incident', freshRounds: true });
  });
});

describe('connecting', () => {
  it('writes the split and the join of a second path', () => {
    const next = connectAll(sketch(['start > a > b > d > end', 'c']), 'a>c', 'c>d');
    expect([nodeOf(next, 'a').split, nodeOf(next, 'd').join]).to.deep.equal(['all', { kind: 'wait_all' }]);
    expect(validateWorkflow(next)).to.deep.equal([]);
  });

  it('waits to write a join until it can tell that the ways in run side by side', () => {
    const half = connectAll(sketch(['start > a > b > d > end', 'c']), 'c>d');
    expect(nodeOf(half, 'd')).not.to.have.property('join');
    expect(nodeOf(connectAll(half, 'a>c'), 'd').join).to.deep.equal({ kind: 'wait_all' });
  });

  it('merges the paths of a choice without waiting, and makes its second path the default', () => {
    const next = connectAll(sketch(['start > choice > b > d > end', 'c']), 'choice>c', 'c>d');
    expect(nodeOf(next, 'd').join).to.deep.equal({ kind: 'immediate' });
    expect(edgeOf(next, 'choice', 'c').isDefault).to.equal(true);
  });

  it('waits only for those sent where a split has conditions', () => {
    const before = sketch(['start > parallel > b > d > end', 'c'], { 'parallel>b': { condition: 'context.x' } });
    expect(nodeOf(connectAll(before, 'parallel>c', 'c>d'), 'd').join).to.deep.equal({ kind: 'matching' });
  });

  it('takes a way back for a choice, never for a parallel path', () => {
    const next = connectAll(sketch('start > a > b > end'), 'b>a');
    expect([nodeOf(next, 'b').split, nodeOf(next, 'a').join]).to.deep.equal(['first', { kind: 'immediate' }]);
  });

  it('keeps the meaning of an inferred fork, and makes its priorities distinct', () => {
    const zero = { priority: 0 };
    const inferred = sketch(['start > a > d > end', 'start > b > d', 'c'], { 'start>a': zero, 'start>b': zero });
    const next = connectAll(inferred, 'start>c', 'c>d');
    expect([nodeOf(next, 'start').split, nodeOf(next, 'd').join.kind]).to.deep.equal(['all', 'wait_all']);
    expect(['a', 'b', 'c'].map((id) => edgeOf(next, 'start', id).priority)).to.deep.equal([0, 1, 2]);
  });

  it('says why it cannot', () => {
    const workflow = sketch('start > a > end');
    const why = (pair) => whyNotConnect(workflow, ...pair.split('>'));
    expect(why('end>a')).to.include('nothing can follow');
    expect(why('a>start')).to.include('nothing can lead to');
    expect(why('start>a')).to.include('already leads');
    expect(why('a>a')).to.include('back to itself');
    expect(why('start>end')).to.equal(undefined);
  });
});

describe('changing an edge', () => {
  it('moves the time limit along with a timeout edge', () => {
    const next = reconnect({ ...DEADLINE, nodes: [...DEADLINE.nodes, newStep('task')] }, 'a>late', { source: 'task' });
    expect([nodeOf(next, 'a').config.timeout, nodeOf(next, 'task').config.timeout]).to.deep.equal([undefined, 'P2D']);
  });

  it('turns a timeout into a timer and back, keeping the duration', () => {
    const timer = setEdgeKind(DEADLINE, 'a>late', 'timer');
    expect(edgeOf(timer, 'a', 'late').timer).to.deep.equal({ after: 'P2D' });
    expect(nodeOf(timer, 'a').config).not.to.have.property('timeout');
    expect(setEdgeKind(timer, 'a>late', 'timeout')).to.deep.equal(DEADLINE);
  });

  it('has it tried earlier', () => {
    const next = reorderEdge(VOTE, 'parallel>c', -1);
    expect(['a', 'c', 'b'].map((id) => edgeOf(next, 'parallel', id).priority)).to.deep.equal([0, 1, 2]);
    expect(reorderEdge(VOTE, 'parallel>a', -1)).to.equal(VOTE);
  });
});

describe('adding', () => {
  it('leaves the condition on the first half of an edge that gets a step', () => {
    const before = sketch('start > end', { 'start>end': { condition: 'context.x', note: 'mine' } });
    const { workflow } = insertOnEdge(before, 'start>end', TASK);
    expect(edgeOf(workflow, 'start', 'task')).to.include({ condition: 'context.x', note: 'mine' });
    expect(edgeOf(workflow, 'task', 'end')).not.to.have.property('condition');
  });

  it('makes room among nodes that have positions', () => {
    const boxes = [...boxesOf(insertOnEdge(placeAll(VOTE), 'parallel>b', TASK).workflow).values()];
    expect(boxes.filter((box) => boxes.some((other) => other !== box && overlaps(box, other)))).to.deep.equal([]);
  });

  it('leads a new branch on to the join of its split', () => {
    expect(arrows(addBranch(VOTE, 'parallel', TASK).workflow)).to.include.members(['parallel>task', 'task>join']);
  });

  it('leads a second branch to the join that was put there for it', () => {
    const { workflow } = addBranch(sketch('start > parallel > a > join > end'), 'parallel', TASK);
    expect(arrows(workflow)).to.include('task>join');
  });

  it('goes after the selected step, or before the end', () => {
    const add = (selection) => arrows(addAt(VOTE, placesFor(VOTE, selection)[0].place, TASK).workflow);
    expect(add(selectNodes('a'))).to.include.members(['a>task', 'task>join']);
    expect(add(NOTHING)).to.include.members(['join>task', 'task>end']);
  });

  it('stops an edge at a new end', () => {
    const { workflow } = addAt(DEADLINE, { on: 'edge', edgeId: 'late>end' }, alone(newStep('end')));
    expect(arrows(workflow)).to.have.members(['start>a', 'a>end', 'a>late', 'late>end-2']);
  });

  it('makes a new end a second way where stopping the edge would cut off what follows', () => {
    const { workflow } = addAt(sketch('start > a > b > end'), { on: 'edge', edgeId: 'a>b' }, alone(newStep('end')));
    expect(arrows(workflow)).to.include.members(['a>b', 'a>end-2']);
    expect([nodeOf(workflow, 'a').split, edgeOf(workflow, 'a', 'end-2').isDefault]).to.deep.equal(['first', true]);
  });

  it('gives a step that is already there a reminder and a deadline, with no warning', () => {
    for (const [workflow, id] of [
      [sketch('start > a > b > end'), 'a'],
      [VOTE, 'b'],
    ]) {
      const next = withDeadline(withReminder(workflow, id).workflow, id).workflow;
      expect(edgeOf(next, id, 'remind').timer.every).to.equal('P1D');
      expect(edgeOf(next, id, 'escalate').isTimeout).to.equal(true);
      expect(validateWorkflow(next)).to.deep.equal([]);
    }
  });

  it('puts a loose step into an edge', () => {
    const next = spliceInto(sketch(['start > a > end', 'b']), 'start>a', 'b');
    expect(arrows(next)).to.have.members(['start>b', 'b>a', 'a>end']);
    expect(nodeOf(next, 'a')).not.to.have.property('join');
  });
});

describe('duplicating', () => {
  it('makes a voter into one more branch, which no other voter may answer', () => {
    const { workflow } = duplicate(updateConfig(VOTE, 'b', { distinctFrom: ['a'] }), ['a']);
    expect(arrows(workflow)).to.include.members(['parallel>a-2', 'a-2>join']);
    expect(nodeOf(workflow, 'a-2').config.distinctFrom).to.have.members(['a', 'b', 'c']);
    expect(validateWorkflow(workflow)).to.deep.equal([]);
  });

  it('copies the edges and references among several steps, and never the start', () => {
    const before = sketch('start > a > b > end', { b: { config: { distinctFrom: ['a', 'start'] } } });
    const { fragment } = duplicate(before, ['start', 'a', 'b']);
    expect(arrows(fragment)).to.deep.equal(['a-2>b-2']);
    expect(nodeOf(fragment, 'b-2').config.distinctFrom).to.deep.equal(['a-2', 'start']);
  });

  it('leaves a time limit behind with its edge', () => {
    expect(duplicate(DEADLINE, ['a']).fragment.nodes[0].config).not.to.have.property('timeout');
  });
});

describe('deleting', () => {
  it('closes the gap in a line, and clears references', () => {
    const next = remove(
      sketch('start > a > b > c > end', { c: { config: { distinctFrom: ['a', 'start'] } } }),
      selectNodes('a', 'b'),
    );
    expect(arrows(next)).to.deep.equal(['start>c', 'c>end']);
    expect(nodeOf(next, 'c').config.distinctFrom).to.deep.equal(['start']);
  });

  it('takes a voter away with the branch, so that no blank vote arrives', () => {
    expect(arrows(remove(VOTE, selectNodes('c')))).to.have.members(
      arrows(VOTE).filter((arrow) => !arrow.includes('c')),
    );
  });

  it('takes the time limit away with its edge', () => {
    expect(nodeOf(remove(DEADLINE, selectEdge('a>late')), 'a').config).not.to.have.property('timeout');
  });

  it('makes a default that is left alone an ordinary edge', () => {
    const before = sketch(['start > choice > end', 'choice > end2'], { 'choice>end': { isDefault: true } });
    expect(validateWorkflow(remove(before, selectNodes('end2')))).to.deep.equal([]);
  });
});

describe('moving', () => {
  it('fixes every other node where it was drawn, until the layout is automatic again', () => {
    const [before, moved] = [boxesOf(VOTE), moveNodes(VOTE, ['a'], { x: 16, y: -8 })];
    expect(nodeOf(moved, 'a').position).to.deep.equal({ x: before.get('a').x + 16, y: before.get('a').y - 8 });
    expect(boxesOf(moved).get('b')).to.deep.equal(before.get('b'));
    expect(autoLayout(moved)).to.deep.equal(VOTE);
  });
});

describe('undo', () => {
  const rename = (timeline, name, mergeKey) =>
    record(timeline, { workflow: { ...timeline.workflow, name }, label: 'Rename', mergeKey });

  it('takes back the keys typed into one field together', () => {
    const typed = rename(rename(begin(VOTE), 'V', 'name'), 'Vo', 'name');
    expect(undo(typed).workflow).to.equal(VOTE);
    expect(redo(undo(typed)).workflow.name).to.equal('Vo');
    expect(undo(rename(select(typed, selectNodes('a')), 'Vote', 'name')).workflow.name).to.equal('Vo');
  });

  it('forgets what was undone once something else is done', () => {
    const timeline = rename(undo(rename(begin(VOTE), 'First')), 'Second');
    expect(redo(timeline)).to.equal(timeline);
  });

  it('brings the selection back with what was deleted', () => {
    const deleted = record(select(begin(VOTE), selectNodes('a')), {
      workflow: remove(VOTE, selectNodes('a')),
      label: 'Delete',
    });
    expect([deleted.selection, undo(deleted).selection]).to.deep.equal([NOTHING, selectNodes('a')]);
  });
});
