import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const root = mkdtempSync(join(tmpdir(), 'anabranch-test-'));
process.on('exit', () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));

/** An empty folder that is removed when the test file ends. */
export const temporaryFolder = () => mkdtempSync(join(root, 'folder-'));
