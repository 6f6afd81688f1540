export { writeSnapshot } from '../../src/snapshot/whole-snapshot.js';
import { readJsonFile } from '../../src/snapshot/json-file.js';
import { readSnapshot } from '../../src/snapshot/whole-snapshot.js';
export const read = (text, graphs) => readSnapshot(readJsonFile(new TextEncoder().encode(text)), graphs);
