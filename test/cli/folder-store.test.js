import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import fc from 'fast-check';
import { folderStore } from '../../dist/lib/cli/keep/folder-store.js';
import { keyBytes, keysIn } from '../../dist/lib/cli/keep/key-bytes.js';
import { compareKeys } from '../../dist/lib/runtime/index.js';
import { storeChecks } from '../../dist/lib/runtime/store-contract.js';
import { temporaryFolder } from '../support/folders.js';

const client = { version: 2, tables: { rows: { indexes: { round: { path: 'round' } } } } };

async function opened(folder, more) {
  const store = folderStore(folder);
  await store.open({ ...client, ...more });
  return store;
}

for (const { name, run } of storeChecks) test(`the folder store ${name}`, () => run(folderStore(temporaryFolder())));

test('the bytes of keys sort as the keys do, and give them back', () => {
  const unit = fc.oneof(fc.constantFrom(0, 1, 0x7e, 0x7f, 0x80, 0xd800), fc.nat(0xffff));
  const text = fc.array(unit, { maxLength: 3 }).map((units) => String.fromCharCode(...units));
  const number = fc.double({ noNaN: true }).map((value) => value + 0);
  const { key } = fc.letrec((tie) => ({
    key: fc.oneof({ maxDepth: 3 }, number, text, fc.array(tie('key'), { maxLength: 3 })),
  }));
  const property = fc.property(key, key, (a, b) => {
    assert.deepEqual(keysIn(keyBytes(a, b)), [a, b]);
    assert.equal(Buffer.compare(keyBytes(a), keyBytes(b)), Math.sign(compareKeys(a, b)) || 0);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

/** Each round rewrites every row, with more bytes than SQLite's cache holds, and prints its number once it is committed. */
const WRITER = `
  import { writeSync } from 'node:fs';
  import { folderStore } from '${new URL('../../dist/lib/cli/keep/folder-store.js', import.meta.url)}';
  const store = folderStore(process.argv[1]);
  await store.open(${JSON.stringify(client)});
  for (let round = Number(process.argv[2]); ; round++) {
    await store.transact('write', async (tx) => {
      for (let key = 0; key < 20; key++) {
        await tx.table('rows').put(key, { round, bytes: new Uint8Array(1e6).fill(round) });
        writeSync(1, 'row\\n');
      }
    });
    writeSync(1, round + '\\n');
  }`;

test('a process that is killed in mid-write leaves all that it committed, and nothing of the rest', async () => {
  const folder = temporaryFolder();
  let round = 0;
  for (const rowsBeforeKill of [25, 39, 40]) {
    const child = spawn(process.execPath, ['--input-type=module', '-e', WRITER, folder, String(round + 1)]);
    const closed = once(child, 'close');
    let [rows, committed] = [0, 0];
    for await (const line of createInterface(child.stdout)) {
      if (line !== 'row') committed = Number(line);
      else if (++rows === rowsBeforeKill) child.kill('SIGKILL');
    }
    await closed;
    const store = await opened(folder);
    const found = await store.transact('read', (tx) => tx.table('rows').rows({ index: 'round' }));
    await store.close();
    assert.ok(committed > round);
    round = found[0].round;
    assert.ok(round === committed || round === committed + 1);
    assert.deepEqual(
      found.map((row) => [row.round, row.bytes[0], row.bytes.at(-1)]),
      Array.from({ length: 20 }, () => [round, round, round]),
    );
  }
});

test('a folder is its owner’s alone, and serves one process at a time however long its path', async () => {
  const folder = join(temporaryFolder(), 'long'.repeat(40));
  const first = await opened(folder);
  assert.equal(statSync(folder).mode & 0o077, 0);
  await assert.rejects(opened(folder), /another office is running in it/);
  await first.transact('write', (tx) => tx.table('rows').put(1, {}));
  await first.close();
  await (await opened(folder)).close();
  assert.deepEqual(readdirSync(folder), ['office.sqlite']);
});

test('an earlier version’s folder is upgraded once, and a later one’s or a damaged one is refused', async () => {
  const folder = temporaryFolder();
  await (await opened(folder)).close();
  const loadUpgrade = async () => (tx) => tx.table('rows').add('upgraded', {});
  await (await opened(folder, { version: 3, loadUpgrade })).close();
  const store = await opened(folder, { version: 3, loadUpgrade });
  assert.deepEqual(await store.transact('read', (tx) => tx.table('rows').keys({})), ['upgraded']);
  await store.close();
  await assert.rejects(opened(folder), /a newer version/);
  writeFileSync(join(folder, 'office.sqlite'), 'Something else. '.repeat(1000));
  await assert.rejects(opened(folder), /not a database/);
});
