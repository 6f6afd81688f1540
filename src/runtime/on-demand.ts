import { fact } from '../messages/fact.js';
import { causeOf } from '../messages/message.js';
import { lazyCalls } from './lazy-calls.js';
import type { Database } from './store/database.js';
import { HostError } from './store/failure.js';
import type { Workings } from './workings.js';

type Calls = Workings['api'];

const RETRY_PAUSE = 30_000;

const CALLS: Readonly<Record<keyof Calls, true>> = {
  listWorkflows: true,
  getWorkflow: true,
  getDefinition: true,
  publishWorkflow: true,
  withCalledWorkflows: true,
  listCallers: true,
  updateCallers: true,
  deleteWorkflow: true,
  listDesigns: true,
  getDesign: true,
  saveDesign: true,
  replaceDesign: true,
  deleteDesign: true,
  start: true,
  answer: true,
  press: true,
  acknowledgePress: true,
  operate: true,
  previewMigration: true,
  migrate: true,
  getTask: true,
  nextTask: true,
  getDraft: true,
  listDrafts: true,
  getEarlierDraft: true,
  saveDraft: true,
  discardDraft: true,
  putAttachment: true,
  getAttachment: true,
  getEarlierAnswers: true,
  getInstance: true,
  listItems: true,
  listHistory: true,
  deleteInstance: true,
  getOutbox: true,
  listActionTypes: true,
  allowOrigin: true,
  revokeOrigin: true,
  listNotices: true,
  dismissNotice: true,
};

/** Stands in for the workings, and loads them when a call, a due timer or a queued action first needs them. */
export class OnDemand {
  readonly #database: Database;
  #workings: Workings | undefined;
  #loading: Promise<Workings> | undefined;
  /** The latest look for queued actions that was made before the workings had loaded. */
  #looking: Promise<void> = Promise.resolve();
  #isClosed = false;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Await it before a transaction begins, never inside one. */
  load(): Promise<Workings> {
    this.#loading ??= import('./workings.js').then(
      ({ createWorkings }) => {
        this.#workings = createWorkings(this.#database);
        if (this.#isClosed) this.#workings.outbox.close();
        return this.#workings;
      },
      (error: unknown) => {
        this.#loading = undefined;
        throw new HostError('UNAVAILABLE', fact('runtime.notLoaded', { cause: causeOf(error) }));
      },
    );
    return this.#loading;
  }

  calls(): Calls {
    const calls = lazyCalls<Calls>(CALLS, () => this.#workings?.api ?? this.load().then(({ api }) => api));
    const { actions } = this.#database;
    // The inbox asks for these two at start-up, and on most devices both are empty.
    return {
      ...calls,
      listNotices: async (languages) => ((await this.#needsWorkings('notices')) ? calls.listNotices(languages) : []),
      getOutbox: async (instanceId) => {
        if (await this.#needsWorkings('effects')) return calls.getOutbox(instanceId);
        const [{ origins }] = await Promise.all([this.#database.read((tx) => tx.readSettings()), actions.ready]);
        if (actions.fault !== undefined) return calls.getOutbox(instanceId);
        return { items: [], requested: [], allowed: origins };
      },
    };
  }

  /** `pump` begins the actions that can run now. `resume` also tries again the origins that could not be reached. */
  runOutbox(how: 'pump' | 'resume'): void {
    if (this.#workings) return this.#workings.outbox[how]();
    this.#looking = this.#looking
      .then(async () => {
        if (await this.#needsWorkings('effects')) (await this.load()).outbox[how]();
      })
      .catch(() => void this.#database.setAlarm(() => this.runOutbox(how), RETRY_PAUSE));
  }

  async outboxIdle(): Promise<void> {
    await this.#looking;
    await this.#workings?.outbox.idle();
  }

  close(): void {
    this.#isClosed = true;
    this.#workings?.outbox.close();
  }

  /** False if they have yet to load, and the table has no row for them to deal with. */
  async #needsWorkings(table: 'effects' | 'notices'): Promise<boolean> {
    return (
      this.#workings !== undefined ||
      (await this.#database.read((tx) => tx.tables[table].keys({ limit: 1 }).then(({ length }) => length > 0)))
    );
  }
}
