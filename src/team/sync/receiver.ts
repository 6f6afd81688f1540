// Takes the letters about instances, a batch in one transaction.
import { findStored, inBatches } from '../../runtime/exchange/stored.js';
import { type Ahead, withArrivals } from '../../runtime/store/arrivals.js';
import { toFailure, unlessDamaged } from '../../runtime/store/failure.js';
import { homeOf } from '../../snapshot/delivery.js';
import type { InstanceRecord } from '../../snapshot/record.js';
import { getRow } from '../rows.js';
import { type Arrival, intactAmong, readLogs } from './arrivals.js';
import { fetchFile } from './files.js';
import { type BodyOf, type Letter, type LetterOf, ofKind } from './letters.js';
import { mergeArrival, type Refusals } from './merging.js';
import { separateMoves } from './moves.js';
import type { Post } from './post.js';

interface Mail {
  readonly logs: LetterOf<'log'>[];
  readonly pending: LetterOf<'pending'>[];
}

/** Where this device stands as the office. */
export interface Office {
  /** It is the office, and knows of no later start of itself. */
  readonly decides: boolean;
  /** It has read the feed to its end, so it will not take over what has a home already. */
  readonly isCaughtUp: boolean;
}

export class Receiver {
  readonly #post: Post;
  readonly #office: Office;

  constructor(post: Post, office: Office) {
    this.#post = post;
    this.#office = office;
  }

  /** With `isAll`, the letters are all that the server has of their instances, so fetching more would not fill a gap. */
  async take(letters: readonly Letter[], isAll = false): Promise<void> {
    const mail = new Map<string, Mail>();
    const about = (id: string) => {
      const found = mail.get(id) ?? { logs: [], pending: [] };
      mail.set(id, found);
      return found;
    };
    for (const letter of ofKind(letters, 'log')) about(letter.body.instance).logs.push(letter);
    for (const letter of ofKind(letters, 'pending')) about(letter.body.instance).pending.push(letter);
    for (const [batch] of inBatches([...mail])) {
      const hasFiles = batch.some(([, { logs, pending }]) =>
        [...logs, ...pending].some(({ body }) => body.files.length > 0),
      );
      const work = async (ahead?: Ahead) => {
        const arrivals = await Promise.all(batch.map(([id, each]) => this.#prepare(id, each, isAll, ahead)));
        await this.#merge(arrivals.flat());
      };
      await (hasFiles ? withArrivals(this.#post.member.database, work) : work());
    }
  }

  /** Reads these instances from the server, whatever the feed has brought. */
  async fetch(ids: readonly string[]): Promise<void> {
    for (const [batch] of inBatches(ids)) await this.take(await this.#post.fetchLogs(batch), true);
  }

  /** Has the office take over those of these instances that are for it. */
  async review(ids: readonly string[]): Promise<void> {
    const arrivals = ids.map((id) => ({
      id,
      logs: [],
      pending: [],
      moves: [],
      passed: new Map<string, number>(),
      again: false,
    }));
    for (const [batch] of inBatches(arrivals)) await this.#merge(batch);
  }

  async #prepare(id: string, mail: Mail, isAll: boolean, ahead: Ahead | undefined): Promise<Arrival[]> {
    const post = this.#post;
    const { member } = post;
    const [head, stored, notes] = await member.database.read((tx) =>
      Promise.all([
        tx.tables.heads.get(id),
        mail.logs.length > 0 ? unlessDamaged(findStored(tx, id)) : undefined,
        getRow(tx, 'instance', id),
      ]),
    );
    const local = stored?.record;
    const decides = this.#office.decides || head?.custody.role === 'home';
    const oldest = head?.custody.epoch ?? (decides ? 0 : (notes?.dropped ?? 0) + 1);
    // An earlier home's log may still hold work that the present one lacks, but only home needs to hear of that.
    const isNews = ({ from, body }: LetterOf<'log'>) =>
      body.instance === id && (body.epoch >= oldest || (decides && (body.from === 0 || from === member.id)));
    const withBytes = async <B extends BodyOf<'log' | 'pending'>>(letters: readonly Letter<B>[]) =>
      decides && ahead ? this.#withBytes(letters, ahead) : letters;
    const pending = decides ? await withBytes(await intactAmong(post, mail.pending)) : [];
    const letters = mail.logs.filter(isNews);
    let found = await readLogs(post, local, await withBytes(letters));
    if (!isAll && (found.gaps.length > 0 || (!head && pending.length > 0 && letters.length === 0))) {
      const fetched = ofKind(await post.fetchLogs([id]), 'log').filter(isNews);
      found = await readLogs(post, local, await withBytes([...letters, ...fetched]));
    }
    const askable = found.gaps.filter((sender) => isAwaited(sender, local, found.logs));
    if (!head && found.logs.length === 0) askable.push(...pending.map(({ from }) => from));
    for (const to of new Set(askable)) await post.ask({ to, instance: id, files: [] });

    const again = [...letters, ...pending].some(({ body }) => body.again);
    if (found.logs.length + pending.length === 0 && !again) return [];
    const passed = pending.flatMap(({ from, body }) =>
      body.passed === undefined ? [] : [[from, body.passed] as const],
    );
    const commands = await separateMoves(
      post,
      pending.flatMap(({ body }) => body.pending),
    );
    return [{ id, logs: found.logs, ...commands, passed: new Map(passed.sort(([, a], [, b]) => a - b)), again }];
  }

  /** Home confirms nothing before it has the attachments' bytes, so their author may rely on a verdict. */
  async #withBytes<B extends BodyOf<'log' | 'pending'>>(
    letters: readonly Letter<B>[],
    ahead: Ahead,
  ): Promise<Letter<B>[]> {
    const { member } = this.#post;
    const hashes = [...new Set(letters.flatMap(({ body }) => body.files))];
    const lacking = new Set(hashes.length > 0 ? await ahead.keep(hashes) : []);
    for (const hash of lacking) {
      const bytes = await fetchFile(member, hash);
      if (!bytes) continue;
      await ahead.store(new Map([[hash, bytes]]));
      lacking.delete(hash);
    }
    const whole: Letter<B>[] = [];
    for (const letter of letters) {
      const files = letter.body.files.filter((hash) => lacking.has(hash));
      if (files.length > 0) await this.#post.ask({ to: letter.from, files });
      // What an office has confirmed stands, even if the bytes have since been lost.
      if (files.length === 0 || ('epoch' in letter.body && letter.body.epoch > 1)) whole.push(letter);
    }
    return whole;
  }

  /** One instance that cannot be merged must not hold up the others. If the store itself fails, so does this. */
  async #merge(arrivals: readonly Arrival[]): Promise<void> {
    if (arrivals.length === 0) return;
    const { member } = this.#post;
    const { decides, isCaughtUp } = this.#office;
    const takesOver = decides && isCaughtUp;
    let refusals: Refusals = [];
    try {
      await member.write((tx) => {
        refusals = [];
        return Promise.all(
          arrivals.map((arrival) => mergeArrival(tx, arrival, { member, decides, takesOver, refusals })),
        );
      });
    } catch (error) {
      const { code, message } = toFailure(error);
      if (code.startsWith('STORAGE_') || code === 'UNAVAILABLE' || code === 'OUTDATED') throw error;
      refusals = arrivals.length === 1 ? [[message, undefined]] : [];
      if (arrivals.length > 1) for (const arrival of arrivals) await this.#merge([arrival]);
    }
    for (const [why, device] of refusals) await member.refuse(why, device);
  }
}

/** A gap in what an earlier home once posted does not matter, once its successor's log is here. */
function isAwaited(sender: string, local: InstanceRecord | undefined, logs: Arrival['logs']): boolean {
  const records = [...(local ? [local] : []), ...logs.map(({ record }) => record)];
  const [latest] = records.sort((a, b) => b.custody.epoch - a.custody.epoch);
  return !latest || latest.custody.moving || homeOf(latest, '').device === sender;
}
