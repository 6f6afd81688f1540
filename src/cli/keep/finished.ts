// Hands each finished instance on as a signed snapshot with its attachments: to a folder, or to an address.
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { causeOf } from '../../messages/message.js';
import { wordProblem as word } from '../../messages/word-problem.js';
import type { Core } from '../../runtime/core.js';
import { toFailure } from '../../runtime/store/failure.js';
import { allRows, deleteRow, type Finished, getRow } from '../../team/rows.js';
import { writeDurably } from './durable.js';

const FIRST_RETRY = 1000;
const LONGEST_RETRY = 10 * 60_000;
const POST_TIMEOUT = 5 * 60_000;

export interface FinishedFile {
  readonly name: string;
  /** The same for every attempt at one state of the instance. */
  readonly key: string;
  readonly blob: Blob;
}

/** Resolves, once the file is safe there, with words for where that is. */
export type Destination = (file: FinishedFile, stop: AbortSignal) => Promise<string>;

export const toFolder =
  (folder: string): Destination =>
  async ({ name, blob }) => {
    await writeDurably(join(folder, name), blob);
    return join(folder, name);
  };

export const toAddress =
  (url: string, send: (request: Request) => Promise<Response>): Destination =>
  async ({ name, key, blob }, stop) => {
    const headers = {
      'content-type': 'application/json',
      'content-disposition': `attachment; filename="${name}"`,
      'idempotency-key': key,
    };
    const signal = AbortSignal.any([stop, AbortSignal.timeout(POST_TIMEOUT)]);
    const request = new Request(url, { method: 'POST', headers, body: blob, redirect: 'manual', signal });
    // The rest of the address may hold a token, so only its origin is ever printed.
    const { origin } = new URL(request.url);
    const response = await send(request).catch(() => Promise.reject(new Error(`${origin} does not answer`)));
    await response.body?.cancel();
    if (!response.ok) throw new Error(`${origin} answered with status ${response.status}`);
    return origin;
  };

const digest = (text: string) => createHash('sha256').update(text).digest('hex').slice(0, 32);

/** A device chooses its instances' ids. Only a plain one is safe as a name, also where capitals count as small letters. */
const nameOf = (id: string) => `${/^[a-z0-9][a-z0-9-]{7,63}$/.test(id) ? id : `_${digest(id)}`}.json`;

export class FinishedInstances {
  readonly #stop = new AbortController();
  /** By instance: how often it has failed in a row, and when it is tried again. */
  readonly #failures = new Map<string, { readonly count: number; readonly due: number }>();
  #working = Promise.resolve();
  #isQueued = false;
  #cancelAlarm = () => {};

  constructor(
    private readonly core: Core,
    private readonly destination: Destination,
    private readonly say: (line: string) => void,
  ) {}

  /** Hands on whatever is due. */
  wake(): void {
    if (this.#isQueued || this.#stop.signal.aborted) return;
    this.#isQueued = true;
    this.#working = this.#working.then(async () => {
      this.#isQueued = false;
      // A store that fails shows in the team's status, and the next commit wakes this again.
      await this.#pass().catch(() => undefined);
    });
  }

  close(): Promise<void> {
    this.#stop.abort();
    return this.#working;
  }

  async #pass(): Promise<void> {
    const { database } = this.core;
    const rows = await database.read((tx) => allRows(tx, 'finished'));
    const dueOf = ({ id }: Finished) => this.#failures.get(id)?.due ?? -Infinity;
    for (const row of rows) if (!this.#stop.signal.aborted && dueOf(row) <= database.now()) await this.#attempt(row);
    const next = rows.reduce((first, { id }) => Math.min(first, this.#failures.get(id)?.due ?? Infinity), Infinity);
    this.#cancelAlarm();
    if (next < Infinity) this.#cancelAlarm = database.setAlarm(() => this.wake(), next - database.now());
  }

  async #attempt(row: Finished): Promise<void> {
    const { id } = row;
    try {
      await this.#handOn(id);
      await this.core.database.write(async (tx) => {
        if ((await getRow(tx, 'finished', id))?.revision === row.revision) deleteRow(tx, 'finished', id);
      });
      this.#failures.delete(id);
    } catch (error) {
      if (this.#stop.signal.aborted) return;
      const count = this.#failures.get(id)?.count ?? 0;
      const due = this.core.database.now() + Math.min(FIRST_RETRY * 2 ** count, LONGEST_RETRY);
      this.#failures.set(id, { count: count + 1, due });
      const { code, message } = toFailure(error);
      const why = word(code === 'INTERNAL' ? causeOf(error) : message);
      this.say(`The finished instance ${id} is kept, and will be tried again: ${why}`);
    }
  }

  async #handOn(id: string): Promise<void> {
    const { api, database } = this.core;
    const head = await database.read(({ tables }) => tables.heads.get(id));
    if (!head || head.summary.status === 'waiting') return;
    const { missing = [] } = (await api.getExchangeStatus(id)) ?? {};
    const { blob } = await api.exportInstances([id], { to: 'anyone' });
    const key = digest(JSON.stringify([id, head.custody.head, missing]));
    const where = await this.destination({ name: nameOf(id), key, blob }, this.#stop.signal);
    const lack = missing.length > 0 ? ` It lacks ${missing.join(', ')}, and goes again when that has come.` : '';
    this.say(`${head.summary.title} is ${head.summary.status}, and has gone to ${where}.${lack}`);
  }
}
