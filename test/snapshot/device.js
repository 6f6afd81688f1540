// A device with one instance: the shipped runtime over a store in memory, with a clock and a network that a test moves.
import { isVisit } from '../../src/engine/history.js';
import { createCore } from '../../src/runtime/core.js';
import { findStored } from '../../src/runtime/exchange/stored.js';
import { HostError } from '../../src/runtime/store/failure.js';
import { memoryStore } from '../../src/runtime/memory/memory-store.js';
import { deviceSigner } from '../../src/runtime/signing/signer.js';
import { viewOf } from '../../src/snapshot/copy.js';
import { deliveryStatus } from '../../src/snapshot/delivery.js';
import { setAsideOf } from '../../src/snapshot/receipt.js';
import { MONDAY } from './time.js';
import { expectSameAsWholeRecord } from './whole-record.js';

const INSTANCE = 'instance';
const SERVER = 'https://example.invalid';

class Crash extends Error {}

export class Device {
  /** The instance as it was stored when the last call had settled. */
  graph;
  earlier;
  record;
  /** What the runtime calls this device. */
  id;
  #store = memoryStore();
  #core;
  #ids = 0;
  /** The server's part in an action. The device is offline while there is none. */
  #reply;
  #isOnline = false;

  /** Devices share `world`, which has the true time. Each one's clock is off by its `skew`. */
  constructor(name, world, skew = 0) {
    Object.assign(this, { name, world, skew, by: { name } });
    this.#open();
  }

  get now() {
    return this.world.now + this.skew;
  }

  get isHome() {
    return this.record?.custody.role === 'home';
  }

  get view() {
    return viewOf(this.graph, this.record, { id: this.id, now: this.now, outward: new Set(['http']) });
  }

  get openSteps() {
    return this.view.state.activeBranches.map(({ nodeId }) => nodeId).sort();
  }

  get setAside() {
    return this.record.log.filter(setAsideOf).map((entry) => ({ ...entry, setAside: setAsideOf(entry) }));
  }

  get setAsideCodes() {
    return this.setAside.map(({ setAside }) => setAside.code);
  }

  /** What the screens say and ask of its owner. */
  get status() {
    return deliveryStatus(this.record, this.id);
  }

  token(nodeId) {
    return this.view.state.activeBranches.find((token) => token.nodeId === nodeId);
  }

  visits(nodeId) {
    return this.view.history.filter((entry) => isVisit(entry) && entry.nodeId === nodeId);
  }

  start(workflow, inputs = {}) {
    return this.#call(async (api) => {
      const { hash } = await api.publishWorkflow(workflow);
      await api.start({ id: INSTANCE, by: this.by, workflowHash: hash, inputs });
    });
  }

  async answer(nodeId, output = {}) {
    await this.sweep();
    return this.command({ type: 'answer', visit: this.token(nodeId).id, output });
  }

  /** Presses the first button that has these words on it. */
  async press(label, output = {}) {
    await this.sweep();
    const { buttons } = await this.detail();
    const { visit, edgeId } = buttons.find((button) => button.label === label);
    return this.command({ type: 'press', visit, edgeId, output });
  }

  /** Publishes a version, and moves the instance to it. */
  async migrate(workflow, nodeMap) {
    const { hash } = await this.#core.api.publishWorkflow(workflow);
    return this.command({ type: 'migrate', to: hash, nodeMap });
  }

  /** The instance as its screen gets it. */
  detail() {
    return this.#call((api) => api.getInstance(INSTANCE, this.by));
  }

  /** A person's command. Gives `{ id }` or `{ refusal }`. */
  command(instruction) {
    const request = { by: this.by, ...instruction, id: this.#newId(), instanceId: INSTANCE };
    return this.#call(async (api) => {
      try {
        const call = ['answer', 'press', 'migrate'].includes(instruction.type) ? instruction.type : 'operate';
        const { late } = await api[call](request);
        if (call === 'answer' && !this.isHome)
          await expectSameAsWholeRecord(this.#core.database, this.graph, this.record);
        return { id: request.id, ...(late && { late }) };
      } catch (error) {
        if (!(error instanceof HostError) || error.code === 'INTERNAL') throw error;
        return { refusal: error };
      }
    });
  }

  /** Fires the timers that are due. */
  sweep() {
    return this.#call(() => undefined);
  }

  /** Goes online until the outbox has begun its next actions. `reply` gets each job, and gives what an action gives. */
  async runActions(reply) {
    await this.#core.api.allowOrigin(SERVER);
    this.#reply = reply;
    this.#isOnline = true;
    await this.#call((api) => api.wake());
    this.#isOnline = false;
  }

  /** `crash` ends the app early: while the file is 'writing', or once home's marks are 'stored'. Then there is no file. */
  export({ move, crash } = {}) {
    let reports = 0;
    const onProgress = () => {
      // The first report comes before anything is read, and the second with the file's first part.
      if (crash === 'writing' && ++reports > 1) throw new Crash();
    };
    return this.#call(async (api) => {
      try {
        const { blob, marks } = await api.exportInstances([INSTANCE], { move, by: this.by }, onProgress);
        if (crash) throw new Crash();
        if (marks) await api.exportFinished(marks);
        return await blob.text();
      } catch (error) {
        if (!(error instanceof Crash)) throw error;
        await this.#core.close();
        this.#open();
        return undefined;
      }
    });
  }

  async backUp() {
    return (await this.#core.api.exportBackup()).blob.text();
  }

  /** Imports snapshots or a backup, and takes these offers. Gives what the import reports. */
  import(texts, ...choices) {
    const files = [texts].flat().map((text) => new File([text], 'sent.json'));
    return this.#call(async (api) => {
      const report = await api.importFiles(files, { by: this.by, choices: { [`instance:${INSTANCE}`]: choices } });
      const refused = report.files.find(({ error }) => error);
      if (refused) throw new Error(`A file was refused: ${JSON.stringify(refused.error.message)}`);
      return report.items[0];
    });
  }

  takeOver(acceptOldHome) {
    return this.#call((api) => api.takeOver(INSTANCE, { by: this.by, acceptOldHome }));
  }

  /** Any other calls. */
  call(work) {
    return this.#call(work);
  }

  signer() {
    return deviceSigner(this.#core.database);
  }

  deleteInstance() {
    return this.#call((api) => api.deleteInstance(INSTANCE));
  }

  #newId() {
    return `${this.name}-${++this.#ids}`;
  }

  #open() {
    const run = (job) => {
      this.#isOnline = false;
      return this.#reply(job);
    };
    this.#core = createCore({
      store: this.#store,
      now: () => this.now,
      timeZone: 'UTC',
      newId: () => this.#newId(),
      setAlarm: () => () => undefined,
      network: { isOnline: () => this.#isOnline },
      actions: { http: { originOf: () => SERVER, run } },
    });
  }

  /** Nothing goes on in the background afterwards, so a seed always plays the same way. */
  async #call(work) {
    const result = await work(this.#core.api);
    await this.#core.idle();
    await this.#core.database.read(async (tx) => {
      const { graph, earlier, record } = (await findStored(tx, INSTANCE)) ?? {};
      Object.assign(this, { graph, earlier, record, id: tx.device.id });
    });
    return result;
  }
}

/** The first device starts the workflow, and each of the others imports a copy. */
export async function shared(workflow, names = ['chair', 'north', 'south', 'west'], context = {}) {
  const world = { now: MONDAY };
  const [home, ...copies] = names.map((name) => new Device(name, world));
  await home.start(workflow, context);
  const file = await home.export();
  for (const copy of copies) await copy.import(file);
  return { world, file, ...Object.fromEntries([home, ...copies].map((device) => [device.name, device])) };
}
