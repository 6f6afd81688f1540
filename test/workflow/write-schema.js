// Writes the workflow's JSON Schema. Run it after a change to the format, then `npm run format`.
import { writeFile } from 'node:fs/promises';
import { makeJsonSchema } from './json-schema.js';

await writeFile('public/schema/workflow.schema.json', JSON.stringify(await makeJsonSchema()));
