import type { Document } from '../mailbox/mailbox.js';
import type { Member } from '../member.js';
import type { OfficeRun } from '../rows.js';
import { type Body, type BodyOf, type Letter, logPrefix, openLetter, sealLetter } from './letters.js';

/** About how many bytes go in one request. */
const REQUEST_SIZE = 2 * 2 ** 20;
/** How many milliseconds pass before the same thing is asked for again. */
const WANT_PAUSE = 10_000;

/** Sends and opens one session's letters. */
export class Post {
  /** In the office: the start that its letters name. */
  run: OfficeRun | undefined;
  /** The documents that were posted from here, and have yet to come back on the feed. */
  readonly own = new Set<string>();
  readonly #asked = new Map<string, number>();

  constructor(readonly member: Member) {}

  async send(bodies: readonly Body[]): Promise<void> {
    const documents = await Promise.all(bodies.map((body) => sealLetter(this.member, body, this.run)));
    for (const { _id: id } of documents) this.own.add(id);
    let request: Document[] = [];
    let size = 0;
    for (const [at, document] of documents.entries()) {
      request.push(document);
      size += String(document.data).length;
      if (size < REQUEST_SIZE && at < documents.length - 1) continue;
      await this.member.mailbox.post(request);
      [request, size] = [[], 0];
    }
  }

  async ask(want: Omit<BodyOf<'want'>, 'kind'>): Promise<void> {
    const { id, database } = this.member;
    const key = JSON.stringify(want);
    const now = database.now();
    for (const [other, at] of this.#asked) if (Math.abs(now - at) >= WANT_PAUSE) this.#asked.delete(other);
    if (want.to === id || this.#asked.has(key) || this.member.sendingKey() === undefined) return;
    this.#asked.set(key, now);
    await this.send([{ kind: 'want', ...want }]);
  }

  /** Lets everything be asked for again at once. */
  forgetAsked(): void {
    this.#asked.clear();
  }

  /** The genuine letters among these documents. One that is left out costs only time, since its sender tries again. */
  async open(documents: readonly Document[]): Promise<Letter[]> {
    const { member } = this;
    const openAll = () => Promise.all(documents.map((document) => openLetter(member, document)));
    let opened = await openAll();
    if (opened.some((each) => 'isEarly' in each) && (await member.exchangeEntries())) opened = await openAll();
    for (const each of opened) if ('refusal' in each) await member.refuse(each.refusal, each.from);
    return opened.flatMap((each) => ('letter' in each ? [each.letter] : []));
  }

  /** All that the server has of these instances' logs. */
  async fetchLogs(instances: readonly string[]): Promise<Letter[]> {
    return this.open(await this.member.mailbox.under(instances.map((id) => logPrefix(this.member, id))));
  }
}
