// A database that version 1 wrote. Devices keep theirs through every update, so it is never written again.
import { expect } from 'chai';
import { auditDatabase } from '../support/audit.js';
import { useEngine, useOtherDevice } from '../support/engine.js';
import { waitFor } from '../support/wait-for.js';
import { attachedText, exported, formOf, openSteps, receive } from './exchange/files.js';
import FIXTURE from './fixtures/database-v1.json' with { type: 'json' };
import { DAY, reachesStatus } from './workflows.js';

const REVIVE = {
  undefined: () => undefined,
  number: Number,
  map: (entries) => new Map(entries),
  bytes: (bytes) => Uint8Array.from(bytes),
};

function revive(plain) {
  if (typeof plain !== 'object' || plain === null) return plain;
  if (Array.isArray(plain)) return plain.map(revive);
  if (plain.$) return REVIVE[plain.$](plain.value);
  return Object.fromEntries(Object.entries(plain).map(([key, value]) => [key, revive(value)]));
}

function load(name, { version, tables }) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(name, version);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => resolve(opening.result.close());
    opening.onupgradeneeded = () => {
      for (const { name: table, keyPath, indexes, rows } of revive(tables)) {
        const store = opening.result.createObjectStore(table, { keyPath });
        for (const index of indexes) store.createIndex(index.name, index.keyPath, index);
        for (const [key, row] of rows) store.add(row, keyPath === null ? key : undefined);
      }
    };
  });
}

describe('a database of version 1', () => {
  const device = useEngine({ frozenAt: FIXTURE.writtenAt });
  const other = useOtherDevice({ frozenAt: FIXTURE.writtenAt });

  it('opens, and all its work goes on', async () => {
    await load(device.name, FIXTURE);
    const { engine } = device;
    const found = await engine.listTasks({ view: 'open', search: 'inspect' });
    expect(found.items.map(({ instanceId, hasDraft }) => [instanceId, hasDraft])).to.deep.equal([['running', true]]);
    expect((await engine.countInbox()).attention.unsent).to.equal(1);

    const form = await formOf(device, 'running', 'inspect');
    const { formId, values } = await engine.getDraft(form);
    expect(await attachedText(device, values.photo)).to.equal('a crack');
    await engine.answer({ id: formId, ...form, output: values });
    const { state } = await reachesStatus(device, 'running', 'completed');
    expect(state.context).to.include({ key0: 0, key39: 39, note: 'Half typed' });

    await device.answer('copied', 'b', { yes: true }, { name: 'Treasurer' });
    expect(await openSteps(device, 'copied')).to.deep.equal(['minutes']);
    const [{ work }] = await receive(other, await exported(device, 'copied'));
    expect(work.map(({ by }) => by)).to.deep.equal(['Chair', 'Treasurer']);

    await waitFor(async () => (await engine.listNotices())[0]?.message === 'Work may begin', 'the queued notice');
    expect((await engine.getOutbox()).items.map(({ status }) => status)).to.deep.equal(['not-allowed']);

    expect((await engine.getInstance('timed')).status).to.equal('waiting');
    await device.advance(DAY);
    await reachesStatus(device, 'timed', 'completed');
    await auditDatabase(device.name);
  });
});
