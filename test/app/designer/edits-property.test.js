import { expect } from 'chai';
import fc from 'fast-check';
import { adding, CONTAINERS, patterns, stepsFor } from '../../../src/app/designer/catalogue.js';
import { describeChanges } from '../../../src/app/designer/changes.js';
import { deleting, duplicating, groupEdit } from '../../../src/app/designer/selection-edits.js';
import { placesFor } from '../../../src/app/designer/edits/add.js';
import { newWorkflow } from '../../../src/app/designer/edits/create.js';
import { connect, reconnect, reorderEdge, setEdgeKind, whyNotConnect } from '../../../src/app/designer/edits/edges.js';
import { followedUp } from '../../../src/app/designer/edits/follow-up.js';
import { whyNotGroup } from '../../../src/app/designer/edits/groups.js';
import { withInterruption } from '../../../src/app/designer/edits/interruptions.js';
import { autoLayout, moveNodes } from '../../../src/app/designer/edits/place.js';
import { mendOf } from '../../../src/app/designer/mends.js';
import { problemsOf } from '../../../src/app/designer/problems.js';
import { selectEdge, selectNodes } from '../../../src/app/designer/selection.js';
import { begin, record, redo, undo } from '../../../src/app/designer/undo.js';
import { levelsFrom, wholeOf } from '../../../src/app/diagram/levels.js';
import { sceneOf } from '../../../src/app/diagram/scene.js';
import { deepFreeze } from '../../../src/workflow/json.js';
import { isWaitingStep } from '../../../src/workflow/reading.js';
import { allNodes } from '../../../src/workflow/subflows.js';
import { validateWorkflow } from '../../../src/workflow/validate.js';
import { checkProperty } from '../../support/property.js';
import { sketch, VOTE } from './sketch.js';

const pick = (list, number) => list[number % list.length];
const nodeId = (workflow, number) => pick(workflow.nodes, number)?.id ?? '';
const edge = (workflow, number) => pick(workflow.edges, number) ?? { id: '' };
const KINDS = ['flow', 'flow', 'timer', 'timeout'];

const EDITS = [
  (w, a, b, c) =>
    adding(w, pick([...stepsFor(w), ...patterns()], a), pick(placesFor(w, selectNodes(nodeId(w, b))), c).place)
      .workflow,
  (w, a, b, c) =>
    whyNotConnect(w, nodeId(w, a), nodeId(w, b)) ? w : connect(w, nodeId(w, a), nodeId(w, b), pick(KINDS, c)).workflow,
  (w, a, b) =>
    whyNotConnect(w, nodeId(w, b), edge(w, a).target) ? w : reconnect(w, edge(w, a).id, { source: nodeId(w, b) }),
  (w, a, b) =>
    whyNotConnect(w, edge(w, a).source, nodeId(w, b)) ? w : reconnect(w, edge(w, a).id, { target: nodeId(w, b) }),
  (w, a, b) => setEdgeKind(w, edge(w, a).id, pick(KINDS, b)),
  (w, a, b) => reorderEdge(w, edge(w, a).id, pick([-1, 1], b)),
  (w, a, b, c) => moveNodes(w, [nodeId(w, a)], { x: b - 50, y: c - 50 }),
  (w, a, b) => duplicating(w, selectNodes(...new Set([nodeId(w, a), nodeId(w, b)])))?.workflow ?? w,
  (w, a) => duplicating(w, selectNodes(nodeId(w, a)))?.workflow ?? w,
  (w, a) => deleting(w, selectNodes(nodeId(w, a))).workflow,
  (w, a) => deleting(w, selectEdge(edge(w, a).id)).workflow,
  autoLayout,
];

/** Faults of bookkeeping, which no edit may cause whatever the person draws. */
const NEVER =
  /^(DUPLICATE_(NODE_ID|EDGE_ID|EDGE_PRIORITY)|INVALID_|M(ISSING|ULTIPLE)_(TIMEOUT|DEFAULT|START_NODES)|MIXED_FORK|START_HAS|END_HAS|TIMEOUT_EDGE)/;

const number = fc.nat(99);
const withUnknown = (item) => ({ ...item, unknown: { of: item.id } });

describe('any run of edits', () => {
  it('keeps the definition sound and its unknown members, and can be undone and redone', () => {
    const first = deepFreeze({
      ...withUnknown(VOTE),
      nodes: VOTE.nodes.map(withUnknown),
      edges: VOTE.edges.map(withUnknown),
    });
    const own = new Set([...first.nodes, ...first.edges].map(({ id }) => id));
    const moves = fc.array(fc.tuple(fc.nat(EDITS.length - 1), number, number, number), { maxLength: 12, size: 'max' });
    const property = fc.property(moves, (list) => {
      let timeline = begin(first);
      const alive = new Set(own);
      for (const [which, ...numbers] of list) {
        const workflow = deepFreeze(EDITS[which](timeline.workflow, ...numbers));
        const items = new Map([...workflow.nodes, ...workflow.edges].map((item) => [item.id, item]));
        for (const id of alive) if (!items.has(id)) alive.delete(id);
        expect([...alive].filter((id) => items.get(id).unknown?.of !== id)).to.deep.equal([]);
        expect(validateWorkflow(workflow).filter(({ code }) => NEVER.test(code))).to.deep.equal([]);
        expect(
          workflow.nodes.flatMap(({ config }) => config?.distinctFrom ?? []).filter((id) => !items.has(id)),
        ).to.deep.equal([]);
        timeline = record(timeline, { workflow, label: 'Edit' });
      }
      const last = timeline.workflow;
      expect(last.unknown).to.deep.equal(first.unknown);
      expect(JSON.parse(JSON.stringify(last))).to.deep.equal(last);
      for (const problem of problemsOf(last))
        expect(mendOf(last, problem)?.apply(), problem.code).not.to.deep.equal(last);
      expect(sceneOf(last).edges.size).to.equal(last.edges.length);
      expect(describeChanges(last, structuredClone(last))).to.deep.equal([]);
      const undone = list.reduce((next) => undo(next), timeline);
      expect(undone.workflow).to.equal(first);
      expect(list.reduce((next) => redo(next), undone).workflow).to.equal(last);
    });
    return checkProperty(property, 80);
  });
});

describe('any run of edits in groups', () => {
  const inGroup = (w, ids) => (whyNotGroup(w, ids) ? w : groupEdit(w, ids).workflow);
  const interrupted = (w, node, kind) =>
    node && isWaitingStep(node) ? withInterruption(w, node.id, kind).workflow : w;
  const edits = [
    (w, a, b) => adding(w, CONTAINERS[0], pick(placesFor(w, selectNodes(nodeId(w, a))), b).place).workflow,
    (w, a, b) => inGroup(w, [nodeId(w, a), nodeId(w, b)]),
    (w, a, b) => interrupted(w, pick(w.nodes, a), pick(['button', 'event', 'error'], b)),
    (w, a, b) => setEdgeKind(w, edge(w, a).id, pick(['flow', 'button', 'event', 'timeout'], b)),
  ];
  const all = [...edits, ...edits, ...EDITS];

  it('keeps ids unique and references whole at every level, and leaves plain JSON', () => {
    const first = groupEdit(VOTE, ['a']).workflow;
    const moves = fc.array(fc.tuple(fc.nat(all.length - 1), number, number, number, number), {
      maxLength: 10,
      size: 'max',
    });
    const property = fc.property(moves, (list) => {
      const last = list.reduce((whole, [which, level, ...numbers]) => {
        const next = deepFreeze(followedUp(whole, all[which](pick(levelsFrom(whole), level), ...numbers)));
        const ids = allNodes(next).map(({ id }) => id);
        expect(validateWorkflow(next).filter(({ code }) => NEVER.test(code))).to.deep.equal([]);
        expect(ids).to.include.members(allNodes(next).flatMap(({ config }) => config?.distinctFrom ?? []));
        return next;
      }, first);
      expect(Object.getOwnPropertySymbols(last)).to.deep.equal([]);
      expect(JSON.parse(JSON.stringify(last))).to.deep.equal(last);
      for (const problem of problemsOf(last)) {
        const mended = mendOf(last, problem)?.apply();
        if (mended) expect(wholeOf(mended), problem.code).not.to.deep.equal(last);
      }
      expect(describeChanges(last, structuredClone(last))).to.deep.equal([]);
    });
    return checkProperty(property, 60);
  });
});

describe('a pattern', () => {
  const drop = (workflow, pattern, edgeId) => adding(workflow, pattern, { on: 'edge', edgeId }).workflow;

  for (const pattern of patterns()) {
    it(`${pattern.name} brings no error or warning to a plain edge, a vote or an inferred fork`, () => {
      const inferred = sketch(['start > a > c > end', 'start > b > c']);
      const before = validateWorkflow(inferred);
      expect(validateWorkflow(drop(newWorkflow('w'), pattern, 'edge'))).to.deep.equal([]);
      for (const { id } of VOTE.edges) expect(validateWorkflow(drop(VOTE, pattern, id)), id).to.deep.equal([]);
      for (const { id } of inferred.edges)
        expect(validateWorkflow(drop(inferred, pattern, id)), id).to.deep.equal(before);
    });
  }

  it('brings none when it is dropped inside others', () => {
    const drops = fc.array(fc.tuple(fc.nat(patterns().length - 1), number), { minLength: 2, maxLength: 5 });
    const property = fc.property(drops, (list) => {
      const workflow = list.reduce(
        (next, [which, at]) => drop(next, patterns()[which], edge(next, at).id),
        newWorkflow('w'),
      );
      expect(validateWorkflow(workflow)).to.deep.equal([]);
    });
    return checkProperty(property, 300);
  });
});
