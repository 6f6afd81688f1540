// A device in memory: the pure functions, put together as the worker puts them, with files as text.
import { applyHistory, isVisit } from '../../src/engine/history.js';
import { nextDue } from '../../src/engine/queries.js';
import { step } from '../../src/engine/step.js';
import { answerOnCopy, viewOf } from '../../src/snapshot/copy.js';
import { deliveryStatus, exportedOf, noteExported } from '../../src/snapshot/delivery.js';
import { giveVerdicts, settlePending, takeOver } from '../../src/snapshot/home.js';
import { appendCommand, NEW_CUSTODY } from '../../src/snapshot/log.js';
import { merge } from '../../src/snapshot/merge.js';
import { unpackWorkflow } from '../../src/snapshot/pack.js';
import { setAsideOf } from '../../src/snapshot/receipt.js';
import { send } from '../../src/snapshot/send.js';
import { read, writeSnapshot } from './snapshot-text.js';

export { DAY, HOUR } from '../support/time.js';

export const MONDAY = Date.parse('2027-03-01T09:00:00Z');

export { read };

export class Device {
  graph;
  record;
  #commands = 0;

  /** Devices share `world`, which has the true time. Each one's clock is off by its `skew`. */
  constructor(name, world, skew = 0) {
    Object.assign(this, { name, world, skew });
    world.graphs ??= new Map();
    world.parcels ??= new Map();
  }

  get device() {
    const outward = this.world.outward ?? new Set(['http']);
    return { id: this.name, now: this.world.now + this.skew, outward, by: { name: this.name } };
  }

  get isHome() {
    return this.record?.custody.role === 'home';
  }

  get view() {
    return viewOf(this.graph, this.record, this.device);
  }

  get openSteps() {
    return this.view.state.activeBranches.map(({ nodeId }) => nodeId).sort();
  }

  get setAside() {
    return this.record.log.filter(setAsideOf).map((entry) => ({ ...entry, setAside: setAsideOf(entry) }));
  }

  token(nodeId) {
    return this.view.state.activeBranches.find((token) => token.nodeId === nodeId);
  }

  visits(nodeId) {
    return this.view.history.filter((entry) => isVisit(entry) && entry.nodeId === nodeId);
  }

  start(workflow, context = {}) {
    this.graph = unpackWorkflow(workflow, this.world.graphs);
    this.record = { custody: NEW_CUSTODY, state: undefined, history: [], log: [], pending: [] };
    return this.#apply(this.#stamp({ type: 'start', instanceId: 'instance', context }));
  }

  answer(nodeId, output = {}) {
    this.sweep();
    return this.command({ type: 'answer', visit: this.token(nodeId).id, output });
  }

  /** Returns `{ id }` or `{ refusal }`. */
  command(instruction) {
    const command = this.#stamp(instruction);
    if (!this.isHome) {
      const { record = this.record, refusal } = answerOnCopy(this.graph, this.record, command, this.device);
      this.record = record;
      return refusal ? { refusal } : { id: command.id };
    }
    this.sweep();
    const result = this.#apply(command);
    this.sweep();
    return result;
  }

  sweep() {
    if (!this.isHome) return;
    if (this.record.pending.length > 0) this.record = settlePending(this.graph, this.record, this.device);
    else if (nextDue(this.record.state, { copy: false }) <= this.device.now) this.#apply(this.#stamp({ type: 'tick' }));
  }

  /** What the screens say and ask of its owner. */
  get status() {
    return deliveryStatus(this.record, this.name);
  }

  /** `crash` ends it early: while the file is 'writing', or once home's marks are 'stored'. Then there is no file. */
  export({ move, crash } = {}) {
    const record = send(this.graph, this.record, this.device, move);
    if (crash === 'writing') return undefined;
    this.record = record;
    if (crash === 'stored') return undefined;
    const file = writeSnapshot([{ graph: this.graph, record, drafts: [] }], [], this.device.now);
    const exported = exportedOf(record);
    if (exported) this.record = noteExported(record, exported);
    return file;
  }

  backUp() {
    return writeSnapshot([{ graph: this.graph, record: this.record, drafts: [] }], [], this.device.now);
  }

  import(texts, choices) {
    const parcels = [texts].flat().flatMap((text) => this.#open(text));
    this.graph = parcels[0].graph;
    const files = parcels.map(({ record }) => record);
    const merged = merge(this.graph, this.record, files, this.device, choices);
    this.record = merged.record;
    return merged;
  }

  takeOver(consent) {
    this.record = giveVerdicts(this.graph, takeOver(this.graph, this.record, this.device), this.device, consent);
  }

  /** Reading is most of the work, and records never change, so each file is read once. */
  #open(text) {
    const { graphs, parcels } = this.world;
    if (!parcels.has(text)) parcels.set(text, read(text, graphs).parcels);
    return parcels.get(text);
  }

  #stamp(instruction) {
    const { id, now, by } = this.device;
    return { by, ...instruction, id: `${id}-${++this.#commands}`, at: now, device: id };
  }

  #apply(command) {
    const result = step(this.graph, this.record.state, command, { outward: this.device.outward });
    if (result.refusal) return result;
    const { custody, entry } = appendCommand(this.record.custody, command);
    const history = [...this.record.history];
    applyHistory(history, result.history);
    this.record = { ...this.record, custody, state: result.state, history, log: [...this.record.log, entry] };
    return { id: command.id };
  }
}

/** The first device starts the workflow, and each of the others imports a copy. */
export function shared(workflow, names = ['chair', 'north', 'south', 'west'], context = {}) {
  const world = { now: MONDAY };
  const [home, ...copies] = names.map((name) => new Device(name, world));
  home.start(workflow, context);
  const file = home.export();
  for (const copy of copies) copy.import(file);
  return { world, file, ...Object.fromEntries([home, ...copies].map((device) => [device.name, device])) };
}
