// Works through the instances that owe the team something. What is posted follows from what is stored, so nothing is
// lost if the device stops half way, and what gets no answer is posted again.
import { inBatches } from '../../runtime/exchange/stored.js';
import { signHeld } from '../../runtime/signing/commands.js';
import type { Owed } from '../../runtime/store/owed.js';
import type { Transaction } from '../../runtime/store/transaction.js';
import { homeOf, receivedIds } from '../../snapshot/delivery.js';
import { sameJson } from '../../workflow/json.js';
import type { Member } from '../member.js';
import { allRows, changeNotes, deleteRow, getRow, putRow } from '../rows.js';
import { closesAt } from './deadlines.js';
import { noteFinished } from './finished.js';
import {
  type InstanceBody,
  logLetter,
  needsPreparing,
  type Outgoing,
  prepare,
  readOutgoing,
  withFiles,
} from './outgoing.js';
import type { Post } from './post.js';
import { postedOf } from './stretches.js';

const FIRST_PAUSE = 15_000;
const LONGEST_PAUSE = 6 * 3_600_000;

/** What this session has done about an instance that still awaits something. */
interface Awaiting {
  readonly revision: string;
  /** When to look at it again. */
  readonly due: number;
  /** What it posted last: the head of a log that it hands over, and its commands. The same again is a repeat. */
  readonly posted?: {
    readonly release: string | undefined;
    readonly commands: readonly string[];
    readonly passed: number | undefined;
  };
  readonly repeats?: number;
}

interface Plan {
  readonly outgoing: Outgoing;
  readonly bodies: readonly InstanceBody[];
  readonly awaiting?: Awaiting | undefined;
}

export class Sender {
  readonly #post: Post;
  readonly #member: Member;
  readonly #awaiting = new Map<string, Awaiting>();

  constructor(post: Post) {
    this.#post = post;
    this.#member = post.member;
  }

  /** When something is next to be posted again, or a deadline to be closed. */
  get due(): number {
    return [...this.#awaiting.values()].reduce((first, { due }) => Math.min(first, due), Infinity);
  }

  /** Makes the next pass repeat whatever is unanswered. */
  hurry(): void {
    for (const [id, awaiting] of this.#awaiting) this.#awaiting.set(id, { ...awaiting, due: -Infinity });
  }

  async pass(): Promise<void> {
    const { database } = this.#member;
    const all = await database.read((tx) => allRows(tx, 'owed'));
    const ids = new Set(all.map(({ id }) => id));
    for (const id of this.#awaiting.keys()) if (!ids.has(id)) this.#awaiting.delete(id);
    const due = all.filter(({ id, revision }) => {
      const awaiting = this.#awaiting.get(id);
      return awaiting?.revision !== revision || awaiting.due <= database.now();
    });
    for (const [batch] of inBatches(due)) await this.#settle(batch);
  }

  async #settle(batch: readonly Owed[]): Promise<void> {
    const member = this.#member;
    const readAll = (tx: Transaction) => Promise.all(batch.map(({ id }) => readOutgoing(tx, id)));
    let found = await member.database.read(readAll);
    const unready = found.flatMap((each) => (each && needsPreparing(member, each) ? each.owed.id : []));
    if (unready.length > 0) {
      found = await member.write(async (tx) => {
        await Promise.all(unready.map((id) => prepare(tx, member, id)));
        return readAll(tx);
      });
    }
    const plans = await Promise.all(
      found
        .flatMap((each) => each ?? [])
        .map((each) => (isHome(each) ? this.#planAtHome(each) : this.#planOnCopy(each))),
    );
    await this.#post.send(
      await withFiles(
        member,
        plans.flatMap(({ bodies }) => bodies),
      ),
    );
    for (const { outgoing, awaiting } of plans) if (awaiting) this.#awaiting.set(outgoing.owed.id, awaiting);
    const gone = batch.filter((_, at) => !found[at]);
    // A copy that has posted its commands has nothing to note, and its verdict should not wait behind a write.
    const noted = plans.filter(({ outgoing, awaiting }) => !awaiting || isHome(outgoing) || outgoing.notes.offers);
    if (gone.length + noted.length === 0) return;
    await member.write((tx) =>
      Promise.all([...gone.map((owed) => discharge(tx, owed)), ...noted.map((plan) => note(tx, plan))]),
    );
  }

  async #planAtHome(outgoing: Outgoing): Promise<Plan> {
    const member = this.#member;
    const { record, notes, owed, held } = outgoing;
    const due = Math.max(
      member.database.now() + 1,
      Math.min(...held.map((each) => closesAt(each, member.id, notes.passed))),
    );
    const bodies = sameJson(notes.posted, postedOf(record)) ? [] : [await logLetter(member, record, notes.posted)];
    return { outgoing, bodies, awaiting: held.length > 0 ? { revision: owed.revision, due } : undefined };
  }

  async #planOnCopy(outgoing: Outgoing): Promise<Plan> {
    const member = this.#member;
    const { record, notes, owed, held } = outgoing;
    const { place, device } = homeOf(record, member.id);
    const release = place === 'moving' && device === member.id ? record.custody.head : undefined;
    const received = new Set(receivedIds(record));
    const pending = record.pending.filter(({ command }) => !received.has(command.id));
    const passed = held.findLast(({ devices }) => devices.includes(member.id))?.due;
    const hasCommands = pending.length > 0 || passed !== undefined;
    const bodies: InstanceBody[] = notes.offers ? [await logLetter(member, record)] : [];
    if (release === undefined && !hasCommands) return { outgoing, bodies };

    const { revision } = owed;
    const now = member.database.now();
    const posted = { release, commands: pending.map(({ command }) => command.id), passed };
    const before = this.#awaiting.get(owed.id);
    const again = sameJson(before?.posted, posted) || undefined;
    if (again && before && before.due > now) return { outgoing, bodies, awaiting: { ...before, revision } };
    if (release !== undefined && (again || before?.posted?.release !== release)) {
      bodies.push({ ...(await logLetter(member, record)), again });
    }
    if (hasCommands) {
      const signed = await signHeld(member.signer, owed.id, pending);
      // A held deadline may stand for weeks, and saying so again is no sign that an answer was missed.
      bodies.push({
        kind: 'pending',
        instance: owed.id,
        pending: signed,
        passed,
        files: [],
        again: pending.length > 0 ? again : undefined,
      });
    }
    const repeats = again ? (before?.repeats ?? 0) + 1 : 0;
    return {
      outgoing,
      bodies,
      awaiting: { revision, posted, repeats, due: now + Math.min(FIRST_PAUSE * 2 ** repeats, LONGEST_PAUSE) },
    };
  }
}

const isHome = ({ record }: Outgoing) => record.custody.role === 'home';

/** An instance that has changed meanwhile owes anew. */
async function discharge(tx: Transaction, owed: Owed, isStillWatched = false): Promise<void> {
  if ((await getRow(tx, 'owed', owed.id))?.revision !== owed.revision) return;
  if (isStillWatched) putRow(tx, 'owed', { ...owed, waiting: 0 }, owed.id);
  else deleteRow(tx, 'owed', owed.id);
  if (owed.waiting > 0) tx.touch('team');
}

async function note(tx: Transaction, { outgoing, awaiting }: Plan): Promise<void> {
  const { record, owed, notes } = outgoing;
  const posted = isHome(outgoing) ? postedOf(record) : undefined;
  const finished = record.state.status === 'waiting' ? undefined : posted?.head;
  if (finished !== undefined && finished !== notes.finished) noteFinished(tx, owed.id);
  if (posted || notes.offers) await changeNotes(tx, owed.id, { offers: undefined, posted, finished });
  if (posted || !awaiting) await discharge(tx, owed, awaiting !== undefined);
}
