import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { fileURLToPath } from 'node:url';
import Ajv from 'ajv';
import { loadInNode } from '../snapshot/load-in-node.js';

const pathOf = (path) => fileURLToPath(new URL(path, import.meta.url));
const published = JSON.parse(readFileSync(pathOf('../../public/schema/snapshot.schema.json'), 'utf8'));

describe('the snapshot schema', () => {
  it('is the reader’s own', async () => {
    const { jsonSchema } = await loadInNode('json-schema');
    assert.deepEqual(published, JSON.parse(JSON.stringify(jsonSchema)), 'Run: node test/snapshot/write-schema.js');
  });

  it('accepts a snapshot, and not one without its log', async () => {
    const { busySnapshot } = await loadInNode('sample');
    const validate = new Ajv().compile(published);
    const snapshot = JSON.parse(await busySnapshot());
    assert.ok(validate(snapshot), JSON.stringify(validate.errors));
    delete snapshot.find((part) => part.instances).instances[0].log;
    assert.equal(validate(snapshot), false);
  });
});
