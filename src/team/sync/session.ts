// Keeps one device in step for as long as it runs: follows the feed, posts after each commit, and tries again.
import type { Change } from '../../protocol/change.js';
import type { TeamStatus } from '../../protocol/team.js';
import { sameJson } from '../../workflow/json.js';
import { isLetIn } from '../joining.js';
import type { Member } from '../member.js';
import { putRow } from '../rows.js';
import { asTrouble, Trouble } from '../trouble.js';
import { Turns } from '../turns.js';
import { Sync } from './sync.js';

const FIRST_RETRY = 100;
const LONGEST_RETRY = 30_000;
const LONGEST_JOIN_POLL = 3000;
/** How often it makes sure that the server has lost nothing, and how often it compares everything. */
const LOOK_PAUSE = 30_000;
const CHECK_PAUSE = 30 * 60_000;

export class Session {
  readonly #member: Member;
  readonly #sync: Sync;
  readonly #turns = new Turns();
  /** Whether the last check succeeded, and nothing has failed since. Nothing is posted before that. */
  #isConnected = false;
  #isSendQueued = false;
  #isFetchQueued = false;
  #hasNewWorkflows = false;
  #isStopped = false;
  #failures = 0;
  #checkedAt = 0;
  #lookedAt = 0;
  #status: { readonly state: TeamStatus['state'] } | undefined;
  /** Ends the wait for the feed, or for the next try. */
  #waiting = new AbortController();
  #fetching: Promise<void> | undefined;
  #cancelAlarm = () => {};
  readonly #running: Promise<void>;

  constructor(member: Member) {
    this.#member = member;
    this.#sync = new Sync(member);
    this.#running = this.#run();
  }

  /** Hears of every commit. */
  notice({ topics }: Pick<Change, 'topics'>): void {
    this.#hasNewWorkflows ||= topics.includes('workflows') || topics.includes('editions');
    if (topics.some((topic) => ['instances', 'workflows', 'editions', 'team'].includes(topic))) this.#queueSend();
  }

  /** The network or the clock may have changed, and a connection that slept may be dead. */
  wake(): void {
    this.#failures = 0;
    this.#waiting.abort();
    this.#queueSend();
  }

  /** Resolves when everything has been compared and posted, or has failed. */
  async checkNow(): Promise<void> {
    await this.#attempt(async () => {
      await this.#connect();
      if (this.#isConnected) await this.#sync.keepAccounts(true);
    });
    if (this.#isConnected) this.#waiting.abort();
    await this.#fetching;
  }

  /** Resolves when what is queued has been done, and what the feed has told is stored. */
  async settle(): Promise<void> {
    await this.#attempt(() => this.#sync.save());
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    this.#cancelAlarm();
    this.#waiting.abort();
    await Promise.all([this.#running, this.#fetching]);
    await this.#turns.take(() => this.#sync.save()).catch(() => undefined);
  }

  async #run(): Promise<void> {
    while (!this.#isStopped) {
      const { signal } = (this.#waiting = new AbortController());
      if (this.#isConnected) await this.#follow(signal);
      else await this.#attempt(async () => (this.#isConnected ? undefined : this.#connect()));
      if (!this.#isConnected && !this.#isStopped) await this.#pause();
    }
  }

  async #connect(): Promise<void> {
    if (!(await isLetIn(this.#member))) return this.#tell('joining');
    if (!this.#status || this.#status.state === 'joining') await this.#tell('catching-up');
    await this.#sync.check();
    this.#isConnected = true;
    this.#checkedAt = this.#lookedAt = performance.now();
    await this.#afterWork();
  }

  /** Waits for one page of the feed. That wait holds up nothing else. */
  async #follow(signal: AbortSignal): Promise<void> {
    const sync = this.#sync;
    const { since } = sync;
    const [outcome] = await Promise.allSettled([this.#member.mailbox.changes(since, signal)]);
    if (signal.aborted) return;
    await this.#attempt(async () => {
      // Something else has failed while this waited for its turn, and has given a later word on the cause.
      if (!this.#isConnected) return;
      if (outcome.status === 'rejected') throw outcome.reason;
      if (sync.since !== since) return;
      await sync.take(outcome.value);
      await sync.followRoster();
      await sync.send();
      this.#failures = 0;
      if (outcome.value.documents.length === 0 || performance.now() - this.#lookedAt >= LOOK_PAUSE) await this.#look();
      await this.#afterWork();
    });
  }

  async #look(): Promise<void> {
    const sync = this.#sync;
    this.#lookedAt = performance.now();
    if (this.#lookedAt - this.#checkedAt >= CHECK_PAUSE || (await sync.hasLostDocuments())) return this.#connect();
    await sync.keepAccounts();
    await sync.save();
  }

  #queueSend(): void {
    if (this.#isSendQueued || this.#isStopped) return;
    this.#isSendQueued = true;
    void this.#attempt(async () => {
      this.#isSendQueued = false;
      if (!this.#isConnected) return;
      // A starter that has no network stays home, and so goes on deciding.
      if (!this.#member.database.network.isOnline()) throw new Trouble('offline');
      await this.#sync.followRoster();
      await this.#sync.send();
      if (this.#hasNewWorkflows) {
        this.#hasNewWorkflows = false;
        await this.#sync.installWorkflows();
      }
      await this.#afterWork();
    });
  }

  async #afterWork(): Promise<void> {
    const { database } = this.#member;
    const { due } = this.#sync.sender;
    this.#cancelAlarm();
    if (due < Infinity && !this.#isStopped) {
      this.#cancelAlarm = database.setAlarm(
        () => this.#queueSend(),
        Math.min(Math.max(due - database.now(), 0), LOOK_PAUSE),
      );
    }
    if (!this.#isFetchQueued) this.#fetching = this.#fetchAfter(this.#fetching);
    await (this.#sync.hasStoodDown ? this.#tell('trouble', new Trouble('other-office')) : this.#tell('in-step'));
  }

  /** Attachments may take long, so answers do not wait for them. What fails is tried again after the next work. */
  async #fetchAfter(earlier: Promise<void> | undefined): Promise<void> {
    this.#isFetchQueued = true;
    await earlier;
    this.#isFetchQueued = false;
    if (!this.#isStopped) await this.#sync.fetchAttachments().catch(() => undefined);
  }

  /** Runs work in its turn. A failure becomes the status, and everything is compared before anything more is posted. */
  #attempt(work: () => Promise<void>): Promise<void> {
    return this.#turns.take(async () => {
      try {
        if (!this.#isStopped) await work();
      } catch (error) {
        if (this.#isConnected) this.#waiting.abort();
        this.#isConnected = false;
        if (!this.#isStopped) await this.#tell('trouble', asTrouble(error)).catch(() => undefined);
      }
    });
  }

  async #pause(): Promise<void> {
    const delay = Math.min(
      FIRST_RETRY * 2 ** this.#failures++,
      this.#status?.state === 'joining' ? LONGEST_JOIN_POLL : LONGEST_RETRY,
    );
    const { signal } = (this.#waiting = new AbortController());
    await new Promise<void>((resolve) => {
      const timeout = setTimeout(resolve, delay);
      signal.addEventListener('abort', () => {
        clearTimeout(timeout);
        resolve();
      });
    });
  }

  async #tell(state: TeamStatus['state'], trouble?: Trouble): Promise<void> {
    const status = { state, trouble: trouble && { cause: trouble.trouble, message: trouble.fact } };
    if (sameJson(this.#status, status)) return;
    await this.#member.write(async (tx) => {
      putRow(tx, 'status', status);
      tx.touch('team');
    });
    this.#status = status;
  }
}
