import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { BpmnModdle } from 'bpmn-moddle';
import { expect } from 'chai';
import { validateWorkflow } from '../../../dist/lib/engine/index.js';
import { exportBpmn, importBpmn } from '../../../dist/lib/formats/index.js';
import { errorsOf, essence, nodeOf, run } from './diagrams.js';

const json = (path) => JSON.parse(readFileSync(path, 'utf8'));
const EXAMPLES = json('public/examples.json').map((name) => json(`public/examples/${name}`));
const SCENARIOS = ['inferred', 'joins']
  .flatMap((name) => json(`test/scenarios/${name}.json`))
  .map(({ workflow }) => workflow);
const isSound = (workflow) => validateWorkflow(workflow).every(({ severity }) => severity !== 'error');

const APPROVAL = {
  id: 'purchase order/1',
  name: 'Purchase <&> "order"',
  nodes: [
    { id: '1 start', type: 'start', config: { inputs: [{ name: 'amount', type: 'number' }] } },
    {
      id: 'approve',
      type: 'human-task',
      name: 'Approve',
      config: {
        description: 'Line one\nline\u0007 two',
        candidateGroups: ['Finance'],
        timeout: 'P3D',
        outputs: [{ name: 'ok', type: 'boolean' }],
      },
    },
    { id: 'constructor', type: 'human-task', name: 'Second look' },
    { id: 'Ende ü', type: 'end' },
  ],
  edges: [
    { id: 'approve', source: '1 start', target: 'approve' },
    { id: 'big', source: 'approve', target: 'constructor', condition: 'context.amount > 500' },
    { id: 'small', source: 'approve', target: 'Ende ü', isDefault: true, priority: 1 },
    { id: 'late', source: 'approve', target: 'Ende ü', isTimeout: true },
    { id: 'last', source: 'constructor', target: 'Ende ü' },
  ],
};

async function back(workflow, edit = (xml) => xml) {
  return importBpmn(edit(await exportBpmn(workflow)));
}

describe('a workflow that is exported as BPMN', () => {
  it('comes back as it was: the examples, every scenario, and one with awkward ids', async () => {
    const workflows = [...EXAMPLES, APPROVAL, ...SCENARIOS.filter(isSound)];
    expect(workflows.length).to.be.above(20);
    for (const workflow of workflows) {
      const { workflows: again, notes } = await back(workflow);
      expect(notes, workflow.name).to.deep.equal([]);
      expect(essence(again[0])).to.deep.equal(essence(workflow));
    }
  });

  it('is laid out with no element over another, and no flow through one', async () => {
    const overlap = (a, b) =>
      a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
    const between = (a, b) => ({
      x: Math.min(a.x, b.x),
      y: Math.min(a.y, b.y),
      width: Math.abs(a.x - b.x),
      height: Math.abs(a.y - b.y),
    });
    for (const workflow of [...EXAMPLES, ...SCENARIOS.filter(isSound)]) {
      const { rootElement } = await new BpmnModdle().fromXML(await exportBpmn(workflow));
      for (const { plane } of rootElement.diagrams) {
        const boxes = plane.planeElement.flatMap(({ bounds, bpmnElement }) =>
          bpmnElement.attachedToRef ? [] : (bounds ?? []),
        );
        const lines = plane.planeElement.flatMap(({ waypoint = [] }) =>
          waypoint.slice(1).map((point, at) => between(waypoint[at], point)),
        );
        const covered = boxes.filter((box) =>
          [...boxes, ...lines].some((other) => other !== box && overlap(box, other)),
        );
        expect(
          covered.map(({ $parent }) => $parent.id),
          workflow.name,
        ).to.deep.equal([]);
      }
    }
  });

  it('says the same in plain BPMN, for a tool that knows nothing of Anabranch', async () => {
    const imported = await back(APPROVAL, (xml) => xml.replaceAll(/<anabranch:settings>.*<\/anabranch:settings>/g, ''));
    expect(errorsOf(imported)).to.deep.equal([]);
    const [workflow] = imported.workflows;
    expect(nodeOf(workflow, 'approve').config).to.deep.include({ candidateGroups: ['Finance'], timeout: 'P3D' });
    expect(await (await run(workflow)).answer('approve', { amount: 900 })).to.have.length(1);
    expect(await (await run(workflow)).answer('approve', { amount: 9 })).to.have.length(0);
  });

  it('takes what another tool has edited, and keeps the rest', async () => {
    const edits = [
      ['name="Approve"', 'name="Sign off"'],
      ['{amount &gt; 500}', '{amount &gt; 50}'],
      ['>P3D<', '>P1W<'],
      ['Groups="Finance"', 'Groups="Board"'],
    ];
    const { workflows, notes } = await back(APPROVAL, (xml) =>
      edits.reduce((text, edit) => text.replace(...edit), xml),
    );
    const expected = structuredClone(APPROVAL);
    expected.nodes[1].name = 'Sign off';
    Object.assign(expected.nodes[1].config, { timeout: 'P7D', candidateGroups: ['Board'] });
    expected.edges[1].condition = 'context.amount > 50';
    expect(notes).to.deep.equal([]);
    expect(essence(workflows[0])).to.deep.equal(essence(expected));
  });

  it('says so if a step has become another kind, or its settings are damaged', async () => {
    for (const edit of [
      (xml) => xml.replaceAll('bpmn:userTask', 'bpmn:scriptTask'),
      (xml) => xml.replace('"outputs":[{', '"outputs":[7,{'),
    ]) {
      expect(errorsOf(await back(APPROVAL, edit)).map(({ elementId }) => elementId)).to.include('approve');
    }
  });

  it('is refused, with the reason, if a path leads nowhere', async () => {
    const error = await exportBpmn({ ...APPROVAL, nodes: APPROVAL.nodes.slice(0, 3) }).catch((thrown) => thrown);
    expect(error.message).to.include('cannot be drawn as BPMN');
  });
});
