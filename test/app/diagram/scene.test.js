import { expect } from 'chai';
import { adding, patterns } from '../../../src/app/designer/catalogue.js';
import { newWorkflow } from '../../../src/app/designer/edits/create.js';
import { toSvg } from '../../../src/app/diagram/export-svg.js';
import { overlaps, spanning } from '../../../src/app/diagram/geometry.js';
import { linksOf } from '../../../src/app/diagram/links.js';
import { edgeLabel } from '../../../src/app/diagram/words.js';
import { sceneOf } from '../../../src/app/diagram/scene.js';
import { chain, fork, sketch, VOTE } from '../designer/sketch.js';

/** Nodes that hide each other, and edges that are slanted or run through a node that is not one of their ends. */
function flawsOf(workflow) {
  const { nodes, edges } = sceneOf(workflow);
  const flaws = [];
  for (const [id, { extent }] of nodes) {
    for (const [otherId, other] of nodes)
      if (id < otherId && overlaps(extent, other.extent)) flaws.push(`${id} on ${otherId}`);
    for (const { edge, points, label } of edges.values()) {
      const stretches = points.slice(1).map((point, index) => spanning(points[index], point));
      if (stretches.some(({ width, height }) => width > 0 && height > 0)) flaws.push(`${edge.id} is slanted`);
      if (label && overlaps(label.box, extent)) flaws.push(`the label of ${edge.id} on ${id}`);
      if (edge.source !== id && edge.target !== id && stretches.some((stretch) => overlaps(stretch, extent)))
        flaws.push(`${edge.id} through ${id}`);
    }
  }
  return flaws;
}

describe('a scene', () => {
  for (const pattern of patterns()) {
    it(`draws the pattern ${pattern.name} with nothing in anything's way`, () => {
      expect(flawsOf(adding(newWorkflow('w'), pattern, { on: 'edge', edgeId: 'edge' }).workflow)).to.deep.equal([]);
    });
  }

  for (const name of ['permit-to-work', 'site-inspection', 'board-vote']) {
    it(`draws the example ${name} with nothing in anything's way, and its main line straight`, async () => {
      const workflow = await (await fetch(`/examples/${name}.json`)).json();
      const nodes = [...sceneOf(workflow).nodes.values()];
      expect(flawsOf(workflow)).to.deep.equal([]);
      expect(nodes.find(({ node }) => node.type === 'end').position.y).to.equal(nodes[0].position.y);
    });
  }

  it('keeps given positions, and routes around the nodes in between', () => {
    const at = (x) => ({ position: { x, y: 0 } });
    const workflow = sketch(['start > a > b > c > end', 'a > c', 'c > a'], {
      start: at(0),
      a: at(150),
      b: at(400),
      c: at(650),
      end: at(900),
    });
    expect(sceneOf(workflow).nodes.get('b').shape).to.include({ x: 400, y: 0 });
    expect(flawsOf(workflow)).to.deep.equal([]);
  });

  it('gives two edges between the same nodes a lane each', () => {
    const workflow = sketch('start > a > end');
    const { edges } = sceneOf({
      ...workflow,
      edges: [...workflow.edges, { id: 'again', source: 'a', target: 'end', condition: 'context.x' }],
    });
    expect(edges.get('again').middle.y).not.to.equal(edges.get('a>end').middle.y);
  });

  it('says a join in words, and leaves out a total that it cannot be sure of', () => {
    expect(sceneOf(VOTE).nodes.get('join').note.join(' ')).to.equal('2 of 3 say yes within 2 days');
    const lines = ['start > parallel > a > join > end', 'parallel > choice > join', 'choice > b > join'];
    expect(sceneOf(sketch(lines, { join: { join: { kind: 'threshold', count: 2 } } })).nodes.get('join').join).to.equal(
      '2',
    );
  });

  it('draws a condition of several tests whole', () => {
    const outputs = ['first', 'second', 'third'].map((name) => ({
      name,
      label: `Is the ${name} safe?`,
      type: 'boolean',
    }));
    const condition = outputs.map(({ name }) => `context.${name} == false`).join(' || ');
    const { label } = sceneOf(
      sketch('start > a > end', { a: { config: { outputs } }, 'a>end': { condition } }),
    ).edges.get('a>end');
    expect(label.text).to.include('third');
    expect(label.lines.join(' ')).to.equal(label.text);
  });

  it('says a condition with the step and question that it tests', () => {
    const said = (condition) => {
      const workflow = sketch('start > a > end', {
        a: { config: { outputs: [{ name: 'ok', label: 'Is it safe?' }] } },
        'a>end': { condition },
      });
      return edgeLabel(linksOf(workflow), workflow.edges[1]);
    };
    expect(['context.ok', 'context.ok == false', 'context.ok == 1', 'context.other'].map(said)).to.deep.equal([
      'if “a: Is it safe?” is yes',
      'if “a: Is it safe?” is no',
      'if “a: Is it safe?” is 1',
      'if “other” is yes',
    ]);
  });

  it('draws what it can of a broken workflow', () => {
    const workflow = sketch(['__proto__ > constructor > __proto__', 'a > a', 'loose'], {
      a: { join: 'soon', name: null },
      'a>a': { timer: {} },
    });
    const { nodes, edges, bounds } = sceneOf({
      ...workflow,
      nodes: [...workflow.nodes, workflow.nodes[0]],
      edges: [...workflow.edges, { id: 'dangling', source: 'a', target: 'gone' }],
    });
    expect([nodes.size, edges.size]).to.deep.equal([4, 3]);
    expect(Object.values(bounds).every(Number.isFinite)).to.equal(true);
  });

  it('lays out 10,000 steps in a line, and side by side', () => {
    for (const workflow of [chain(10_000), fork(10_000)]) {
      const places = [...sceneOf(workflow).nodes.values()].map(({ position }) => `${position.x} ${position.y}`);
      expect(new Set(places).size).to.equal(workflow.nodes.length);
    }
  });
});

describe('the exported SVG', () => {
  it('is an image by itself, in which names stay text', async () => {
    const name = '<!-- <b> & $& -->\u0007';
    const file = toSvg({ ...sketch('start > a > end', { a: { name } }), name });
    const text = await file.text();
    const picture = new DOMParser().parseFromString(text, 'image/svg+xml');
    expect(picture.querySelector('parsererror, b')).to.equal(null);
    expect(picture.querySelector('[data-node=a] title').textContent).to.equal('<!-- <b> & $& -->');
    expect(text).not.to.match(/var\(|href|url\(/);

    const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
    await image.decode();
    expect(image.naturalWidth).to.be.above(300);
  });
});
