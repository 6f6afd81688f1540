import type { Change } from '../../protocol/change.js';
import { Database } from '../store/database.js';
import type { News } from '../store/transaction.js';
import { Outbox } from './outbox.js';
import { Timers } from './timers.js';

export interface HostOptions {
  /** The database's name. */
  readonly name: string;
  /** Epoch milliseconds. */
  readonly now: () => number;
}

/** One worker's engine. Any number may share a database: none leads, and each transaction reads what it changes. */
export class Host extends Database {
  readonly channelName: string;
  /** The name of the Web Lock that this worker holds for as long as it lives. */
  readonly lifeline = `worker:${crypto.randomUUID()}`;
  readonly #channel: BroadcastChannel;
  readonly #timers = new Timers(this);
  readonly #outbox = new Outbox(this, this.lifeline);

  constructor({ name, now }: HostOptions) {
    super(name, now);
    this.channelName = `changes:${name}`;
    this.#channel = new BroadcastChannel(this.channelName);
    // The tab that set a timer or queued an effect may close before it gets to it.
    this.#channel.addEventListener('message', ({ data }: MessageEvent<Change>) => {
      if (data.topics.includes('instances')) this.#timers.expect(this.now() + 1000);
      if (data.topics.includes('outbox')) this.#outbox.pump();
    });
    self.addEventListener('online', () => this.#outbox.resume());
  }

  /** Resolves once the first of the due timers have fired; any more follow by themselves. */
  async wake(): Promise<void> {
    // If storage is failing, the next call that a person makes will say so.
    await Promise.all([this.#timers.sweep(), this.checkCounts().catch(() => undefined)]);
    this.#outbox.resume();
  }

  /** Screens that load again and forms that save again learn what has happened, before the person types any more. */
  protected override displaced(): void {
    const change: Change = {
      id: crypto.randomUUID(),
      topics: ['instances', 'removed-drafts', 'storage'],
      opened: [],
      notices: [],
    };
    this.#channel.postMessage(change);
  }

  /** The page takes this as a sign of life, and so does not end this worker for its silence. */
  protected override upgrading(): void {
    self.postMessage('upgrading');
  }

  protected override committed({ topics, opened, notices, due }: News): void {
    const change: Change = { id: crypto.randomUUID(), topics: [...topics], opened, notices };
    this.#channel.postMessage(change);
    this.#timers.expect(due);
    if (topics.has('outbox')) this.#outbox.pump();
  }
}
