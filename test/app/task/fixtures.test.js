// What the page of version 2 kept outside the database, as fixtures/write-page-storage.js wrote it down.
import { expect } from 'chai';
import { clear, setMany } from 'idb-keyval';
import { loadPreferences, preferences } from '../../../src/app/preferences/preferences.js';
import { currentActor } from '../../../src/app/preferences/profiles.js';
import { checkClock } from '../../../src/app/shell/clock-check.js';
import { useEngine } from '../../support/engine.js';
import { waitFor } from '../../support/wait-for.js';
import { input } from '../form/fill-in.js';
import { press } from '../screen.js';
import STORED from './fixtures/page-storage-v2.json' with { type: 'json' };
import { show } from './tasks.js';

describe('what the page of version 2 stored', () => {
  const device = useEngine();
  const { now } = Date;
  beforeEach(async () => {
    await setMany(STORED.keyval);
    for (const [key, text] of STORED.local) localStorage.setItem(key, text);
    for (const { cache, path, text } of STORED.files) await (await caches.open(cache)).put(path, new Response(text));
    await loadPreferences();
  });
  afterEach(async () => {
    Date.now = now;
    localStorage.clear();
    await Promise.all([clear(), ...STORED.files.map(({ cache }) => caches.delete(cache))]);
  });

  it('gives the person their name, groups and theme, and tells when the app was last used', async () => {
    expect(currentActor()).to.deep.include({ name: 'Ann', groups: ['fitters'] });
    expect(preferences.value.theme).to.equal('dark');
    const { at } = new Map(STORED.keyval).get('clock');
    Date.now = () => at - 3_600_000;
    expect(await checkClock()).to.include({ kind: 'set-back', known: at });
  });

  it('brings back a spare draft with its file, which can be submitted', async () => {
    const { engine } = device;
    const { hash } = await engine.publishWorkflow(STORED.workflow);
    await engine.start({ id: STORED.task.instanceId, workflowHash: hash, inputs: {} });
    await show(STORED.task);
    await waitFor(async () => (await input('Notes')).value === 'Wet', 'the draft');
    await press('Complete');
    const { Notes, Proof } = await waitFor(async () => (await engine.getTask(STORED.task)).answer, 'the answer');
    expect([Notes, new TextDecoder().decode(await engine.getAttachment(Proof.hash))]).to.deep.equal(['Wet', 'a crack']);
  });
});
