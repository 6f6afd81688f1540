import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { fileURLToPath } from 'node:url';
import Ajv from 'ajv';
import { runnerImport } from 'vite';

const pathOf = (path) => fileURLToPath(new URL(path, import.meta.url));
const load = async (name) => (await runnerImport(pathOf(`../snapshot/${name}.js`))).module;
const published = JSON.parse(readFileSync(pathOf('../../public/schema/snapshot.schema.json'), 'utf8'));

describe('the snapshot schema', () => {
  it('is the reader’s own', async () => {
    const { jsonSchema } = await load('json-schema');
    assert.deepEqual(published, JSON.parse(JSON.stringify(jsonSchema)), 'Run: node test/snapshot/write-schema.js');
  });

  it('accepts a snapshot, and not one without its log', async () => {
    const { busySnapshot } = await load('sample');
    const validate = new Ajv().compile(published);
    const snapshot = JSON.parse(await busySnapshot());
    assert.ok(validate(snapshot), JSON.stringify(validate.errors));
    delete snapshot.find((part) => part.instances).instances[0].log;
    assert.equal(validate(snapshot), false);
  });
});
