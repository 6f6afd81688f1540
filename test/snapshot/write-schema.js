// Writes the snapshot's JSON Schema. Run it after a change in src/snapshot/schema, then `npm run format`.
import { writeFile } from 'node:fs/promises';
import { runnerImport } from 'vite';

const { module } = await runnerImport('./test/snapshot/json-schema.js');
await writeFile('public/schema/snapshot.schema.json', JSON.stringify(module.jsonSchema));
