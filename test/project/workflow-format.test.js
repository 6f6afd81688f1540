import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import Ajv from 'ajv';
import { makeJsonSchema } from '../workflow/json-schema.js';

const root = new URL('../../', import.meta.url);
const read = (path) => readFileSync(new URL(path, root), 'utf8');
const list = (folder) => readdirSync(new URL(folder, root), { recursive: true }).map((name) => folder + name);

const schema = JSON.parse(read('public/schema/workflow.schema.json'));
const page = read('docs/workflow-format.md');
const examples = list('public/examples/').map((path) => JSON.parse(read(path)));
const documented = () => JSON.parse(/```json\n(.*?)```/s.exec(page)[1]);
const compile = (rules) => new Ajv({ allowUnionTypes: true, allErrors: true }).compile(rules);

describe('the workflow schema', () => {
  it('accepts the examples, and describes every member that they use', () => {
    const closed = JSON.parse(JSON.stringify(schema), (_, part) =>
      part?.properties && part.type ? { ...part, additionalProperties: false } : part,
    );
    const validate = compile(closed);
    assert.ok(examples.length > 0);
    for (const { $schema: _, editions: _lists, ...workflow } of [...examples, documented()]) {
      assert.ok(validate(workflow), `${workflow.id}: ${JSON.stringify(validate.errors)}`);
    }
  });

  it('is the one that the format’s descriptors give', async () => {
    assert.deepEqual(schema, await makeJsonSchema(), 'It is stale. Run `node test/workflow/write-schema.js`.');
  });

  it('has a description for every member but the coordinates', () => {
    const bare = [];
    JSON.stringify(schema, (key, part) => {
      if (key === 'allOf') return undefined;
      if (key === 'properties') bare.push(...Object.keys(part).filter((member) => !part[member].description));
      return part;
    });
    assert.deepEqual(bare, ['x', 'y']);
  });

  it('refuses wrong values, and lets unknown members be', () => {
    const validate = compile(schema);
    const withNode = (node) => ({ id: 'w', name: 'W', nodes: [{ id: 'n', type: 'wait', ...node }], edges: [] });
    assert.ok(validate(withNode({ 'x-host': 1, join: null, config: { duration: 'P1DT0.5S', terminate: 'anything' } })));
    for (const node of [{ type: 'task' }, { config: { duration: 'P1W' } }, { join: { kind: 'quorum', count: 0 } }]) {
      assert.ok(!validate(withNode(node)), JSON.stringify(node));
    }
  });
});

describe('the page on the workflow format', () => {
  it('lists just the problem codes that the checks raise', () => {
    const codes = (text, pattern) =>
      [...new Set([...text.matchAll(pattern)].map(([, code]) => code))].sort((a, b) => a.localeCompare(b));
    const source = list('src/workflow/')
      .filter((path) => path.endsWith('.ts'))
      .map(read)
      .join('');
    assert.deepEqual(codes(page, /`([A-Z]+(?:_[A-Z]+)+)`/g), codes(source, /'([A-Z]+(?:_[A-Z]+)+)'/g));
  });
});
