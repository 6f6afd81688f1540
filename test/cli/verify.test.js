import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { expect } from 'chai';
import { createRuntime, memoryStore } from '../../dist/lib/runtime/index.js';
import { findStored } from '../../dist/lib/runtime/exchange/stored.js';
import { writeParts } from '../../dist/lib/runtime/exchange/files/parts.js';
import { createCore } from '../../dist/lib/runtime/core.js';
import { signRecord } from '../../dist/lib/runtime/signing/records.js';
import { deviceSigner } from '../../dist/lib/runtime/signing/signer.js';
import { PartWriter, snapshotParts } from '../../dist/lib/snapshot/parts.js';
import { anabranch } from '../support/command.js';
import { temporaryFolder } from '../support/folders.js';

const outputs = [
  { name: 'safe', type: 'boolean' },
  { name: 'photo', type: 'file' },
];
const workflow = {
  id: 'check',
  name: 'Check',
  nodes: [
    { id: 'start', name: 'Start', type: 'start', config: { inputs: [] } },
    { id: 'look', name: 'Look', type: 'human-task', config: { outputs } },
    { id: 'end', name: 'End', type: 'end' },
  ],
  edges: [
    { id: 'a', source: 'start', target: 'look' },
    { id: 'b', source: 'look', target: 'end' },
  ],
};

/** Ben answers on a copy, with a photo, and Ana's device finishes the instance. */
async function finished() {
  const core = createCore({ store: memoryStore() });
  const home = core.api;
  const copy = createRuntime({ store: memoryStore() });
  const send = async (from, to) => to.importFiles([new File([(await from.exportInstances(['one'])).blob], 'sent')]);
  const { hash: workflowHash } = await home.publishWorkflow(workflow);
  await home.start({ id: 'one', by: { name: 'Ana' }, workflowHash, inputs: {} });
  await send(home, copy);
  const [{ visit }] = (await copy.getInstance('one')).tasks;
  const form = { instanceId: 'one', visit };
  const photo = { hash: await copy.putAttachment(form, new Blob(['rust'])), name: 'a.png', type: 'image/png', size: 4 };
  await copy.answer({ id: 'answer', by: { name: 'Ben' }, ...form, output: { safe: false, photo } });
  await send(copy, home);
  const textOf = async (exporting) => (await exporting).blob.text();
  const made = {
    snapshot: await textOf(home.exportInstances(['one'])),
    backup: await textOf(home.exportBackup()),
    locked: await textOf(home.exportInstances(['one'], { passphrase: 'open it' })),
    stored: await core.database.read((tx) => findStored(tx, 'one')),
    signer: await deviceSigner(core.database),
  };
  await Promise.all([core.close(), copy.close()]);
  return made;
}

const { snapshot, backup, locked, stored, signer } = await finished();

function verify(files, env) {
  const cwd = temporaryFolder();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  const result = anabranch(['verify', ...Object.keys(files)], { cwd, env });
  return { ...result, passed: [...result.stdout.matchAll(/^(\S+): verified/gm)].map(([, name]) => name) };
}

/** The text with checksums that fit again. */
function resealed(parts) {
  const writer = new PartWriter();
  const items = parts.flatMap(({ checksum: _checksum, ...part }) => [...writer.write(part)]);
  return `[\n${items.map((item) => JSON.stringify(item)).join(',\n')}\n]\n`;
}

function* leavesOf(value, path = []) {
  if (typeof value !== 'object' || value === null) yield path;
  else for (const [key, member] of Object.entries(value)) yield* leavesOf(member, [...path, key]);
}

describe('anabranch verify', () => {
  it('says who answered what from which key, and what that does not prove', () => {
    const { status, stdout, passed } = verify({ snapshot, backup, same: resealed(JSON.parse(snapshot)) });
    expect([status, passed], stdout).to.eql([0, ['snapshot', 'backup', 'same']]);
    const [, home] = /Started by Ana: key ([\da-f ]{24})/.exec(stdout);
    const [, ben] = /Look: Ben, key ([\da-f ]{24}), counted\n +safe: false/.exec(stdout);
    expect(ben).not.to.equal(home);
    expect(stdout).to.contain(`since key ${home} wrote`).and.contain('its bytes match').and.contain('does not prove');
  });

  it('rejects a change to any value, though the checksums fit', () => {
    const changed = [...leavesOf(JSON.parse(snapshot))]
      .filter((path) => path.at(-1) !== 'checksum')
      .map((path) => {
        const parts = JSON.parse(snapshot);
        const holder = path.slice(0, -1).reduce((value, key) => value[key], parts);
        const value = holder[path.at(-1)];
        const others = { string: () => (value[0] === 'a' ? 'b' : 'a') + value.slice(1), number: () => value + 1 };
        holder[path.at(-1)] = others[typeof value]?.() ?? !value;
        return [path.join('.'), resealed(parts)];
      });
    const { status, stdout, passed } = verify(Object.fromEntries(changed));
    expect([status, passed, stdout.match(/REJECTED/g).length]).to.eql([1, [], changed.length]);
  });

  it('rejects a file that has lost an attachment or its signature, or whose text was touched', () => {
    const parts = JSON.parse(snapshot);
    const { status, stdout, passed } = verify({
      bare: resealed(parts.filter(({ attachments }) => !attachments)),
      unsigned: resealed(parts.with(-1, { last: true })),
      spaced: snapshot.replace('"safe":', '"safe": '),
      longer: `${snapshot} `,
      cut: snapshot.slice(0, -40),
      workflow: JSON.stringify(workflow),
    });
    expect([status, passed, stdout.match(/REJECTED|NOT VERIFIED/g).length]).to.eql([1, [], 6]);
  });

  it('rejects a history in which home itself has turned an answer', async () => {
    const history = stored.record.history.map((entry) =>
      entry.commandId === 'answer' ? { ...entry, output: { ...entry.output, safe: true } } : entry,
    );
    const record = await signRecord(signer, { ...stored.record, history });
    const blob = await writeParts(snapshotParts([{ ...stored, record, drafts: [] }], 0), signer);
    expect(verify({ turned: await blob.text() }).stdout).to.contain('“Look” differs from the answer that was signed');
  });

  it('opens an encrypted file with the passphrase in the environment', () => {
    expect(verify({ locked }).stdout).to.contain('ANABRANCH_PASSPHRASE');
    expect(verify({ locked }, { ANABRANCH_PASSPHRASE: 'open it' }).passed).to.eql(['locked']);
  });

  it('lists the answers of version 0.1 as unsigned, and names a file that it cannot read', () => {
    const cwd = temporaryFolder();
    copyFileSync('test/worker/exchange/fixtures/snapshot-v1.json', join(cwd, 'old'));
    const { status, stdout } = anabranch(['verify', 'missing', '.', 'old'], { cwd });
    expect(status).to.equal(1);
    expect(stdout).to.match(/missing: REJECTED.*no such file[^]*directory[^]*Treasurer, UNSIGNED[^]*old: NOT VERIFIED/);
  });
});
