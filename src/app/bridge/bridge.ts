import { t } from '../../messages/t.js';
import type { Api } from '../../protocol/api.js';
import type { Change, Topic } from '../../protocol/change.js';
import type { Failure } from '../../protocol/failure.js';
import { loadWord } from '../ui/wording.js';
import { Connection } from './connection.js';
import { EngineError } from './engine-error.js';

export interface BridgeOptions {
  readonly spawn: () => Worker;
  /** Milliseconds of silence after which a worker is replaced. Each retry doubles it. */
  readonly patience?: number;
}

const ATTEMPTS = 3;
const PATIENCE = 15_000;
const RESPAWN_PAUSE = 1000;
/** Work on files takes as long as the files are large, and a team's server may be slow to answer. */
const FILE_CALLS = /^(previewImport|readList|import|export|getAttachment|editRoster|(preview|join|inviteTo|sync)Team)/;
const FILE_PATIENCE = 20;

/** The page's side of the engine: it keeps a worker alive, and repeats the calls that one died under. */
export class Bridge {
  readonly api: Api;
  readonly #listeners = new Set<(change: Change) => void>();
  #options: BridgeOptions;
  #connection: Connection | undefined;
  #respawn: ReturnType<typeof setTimeout> | undefined;

  constructor(options: BridgeOptions) {
    this.#options = options;
    this.api = new Proxy({} as Api, {
      get: (_, method) =>
        typeof method === 'string' && method !== 'then' ? (...args: unknown[]) => this.#call(method, args) : undefined,
    });
  }

  /** Hears of every commit, in this tab or another. Returns the way to stop. */
  subscribe(listener: (change: Change) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Ends the worker. The next call starts another, under `options` if they are given. */
  reset(options = this.#options): void {
    const connection = this.#connection;
    this.#options = options;
    this.#connection = undefined;
    clearTimeout(this.#respawn);
    connection?.end();
  }

  async #call(method: string, args: readonly unknown[]): Promise<unknown> {
    if (!isSecureContext) {
      throw new EngineError({ code: 'UNAVAILABLE', message: t('The app works only over HTTPS, or on localhost.') });
    }
    const options = this.#options;
    for (let attempt = 0; attempt < ATTEMPTS && options === this.#options; attempt++) {
      const patience = (options.patience ?? PATIENCE) * 2 ** attempt;
      const deadline = FILE_CALLS.test(method) ? patience * FILE_PATIENCE : patience;
      const reply = await this.#connect(patience).call(method, args, deadline);
      if (reply && 'failure' in reply) throw await inWords(reply.failure);
      if (reply) return reply.value;
    }
    throw new EngineError({
      code: 'UNAVAILABLE',
      message: t('The engine is not answering, so this may not have been saved. Try again, or reload the page.'),
    });
  }

  #connect(patience: number): Connection {
    const previous = this.#connection;
    if (previous && !previous.ended.aborted) return previous;
    clearTimeout(this.#respawn);
    const connection = new Connection(this.#options.spawn(), patience);
    this.#connection = connection;
    void connection.greeting.then((greeting) => {
      if (!greeting || connection.ended.aborted) return;
      // Fetched now, since a failure can come with a newer version, which takes this version's files away.
      loadWord().catch(() => undefined);
      const channel = new BroadcastChannel(greeting.channel);
      channel.addEventListener('message', (event: MessageEvent<Change>) => this.#tell(event.data));
      if (previous) {
        // The last worker may have died between a commit and its notice, which every tab then missed.
        const change = everything();
        channel.postMessage(change);
        this.#tell(change);
      }
      this.#keepAwake(connection, () => channel.close());
    });
    return connection;
  }

  /** Timers and the outbox need a worker even while no screen is calling. */
  #keepAwake(connection: Connection, onEnd: () => void): void {
    const signal = connection.ended;
    const wake = () => {
      // A failure here shows on the next call that a person makes.
      this.api.wake().catch(() => undefined);
    };
    document.addEventListener('visibilitychange', () => document.hidden || wake(), { signal });
    window.addEventListener('online', wake, { signal });
    // A team's open request would otherwise hang, and the app would go on saying that it is in step.
    window.addEventListener('offline', wake, { signal });
    signal.addEventListener('abort', () => {
      onEnd();
      if (this.#connection === connection) this.#respawn = setTimeout(wake, RESPAWN_PAUSE);
    });
  }

  #tell(change: Change): void {
    for (const listener of this.#listeners) listener(change);
  }
}

async function inWords({ message, ...failure }: Failure): Promise<EngineError> {
  const word = await loadWord().catch(() => () => t('This did not work. Reload the page, and try again.'));
  return new EngineError({ ...failure, message: typeof message === 'string' ? message : word(message) });
}

/** A record, so that the compiler notices a topic that is left out. */
const TOPICS: { readonly [T in Topic]: T } = {
  workflows: 'workflows',
  editions: 'editions',
  occurrences: 'occurrences',
  instances: 'instances',
  drafts: 'drafts',
  'removed-drafts': 'removed-drafts',
  outbox: 'outbox',
  notices: 'notices',
  storage: 'storage',
  team: 'team',
};

function everything(): Change {
  return { id: crypto.randomUUID(), topics: Object.values(TOPICS), opened: [], notices: [] };
}
