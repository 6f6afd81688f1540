// Follows the clock: tells the screens when something opens or closes, and starts what starts by itself.
import { nextSlot, recentSlots } from '../../engine/schedule/slots.js';
import type { Message } from '../../messages/message.js';
import type { TeamStatus } from '../../protocol/team.js';
import { prepareKeys } from '../signing/device-keys.js';
import type { Database } from '../store/database.js';
import { toFailure } from '../store/failure.js';
import type { Transaction } from '../store/transaction.js';
import { readSlotRows, type SlotRows } from './occurrences.js';
import { startUnattended } from './start.js';
import { isTeams, readSchedules, startsHere } from './stored.js';

const BATCH = 25;
/** Waking this often survives a changed clock and a sleeping device. */
const LONGEST_SLEEP = 60_000;

/** Compares everything with the team's server, and gives nothing outside a team. */
export type SyncTeam = () => Promise<TeamStatus | undefined>;

const nameOf = ({ schedule, slot }: SlotRows, row: SlotRows['rows'][number]) =>
  JSON.stringify([schedule.id, slot.date, row?.key]);

export class Watch {
  /** Why an automatic schedule could not start an instance in the latest sweep, by its id. */
  readonly faults = new Map<string, Message>();
  readonly #database: Database;
  readonly #syncTeam: SyncTeam;
  #sweeping: Promise<unknown> = Promise.resolve();
  #cancelAlarm = () => {};
  /** What was open at the last look, and what was to open next. */
  #seen: string | undefined;

  constructor(database: Database, syncTeam: SyncTeam) {
    this.#database = database;
    this.#syncTeam = syncTeam;
  }

  /** It never rejects: with storage failing it tries again later, and the person's next call says why. */
  sweep(): Promise<unknown> {
    this.#sweeping = this.#sweeping.then(async () => {
      const database = this.#database;
      this.#cancelAlarm();
      const next = await this.#look().catch(() => database.now() + LONGEST_SLEEP);
      if (next === Infinity) return;
      const delay = Math.min(Math.max(next - database.now(), 0), LONGEST_SLEEP);
      this.#cancelAlarm = database.setAlarm(() => void this.sweep(), delay);
    });
    return this.#sweeping;
  }

  /** Gives the time at which something next opens or closes. */
  async #look(): Promise<number> {
    const database = this.#database;
    const { turns, unstarted, forTeam } = await database.read(async (tx) => {
      const { now } = tx.device;
      const openSlots = await this.#unstarted(tx, new Set());
      return {
        turns: (await readSchedules(tx)).flatMap(({ revisions }) => [
          ...recentSlots(revisions, now).map(({ closesAt }) => closesAt),
          nextSlot(revisions, now)?.opensAt ?? Infinity,
        ]),
        unstarted: openSlots.length > 0,
        forTeam: openSlots.some(({ slot }) => isTeams(tx, slot.plan.workflowId)),
      };
    });
    const seen = this.#seen;
    this.#seen = turns.join();
    if (seen !== undefined && seen !== this.#seen) await database.write(async (tx) => tx.touch('occurrences'));
    if (!unstarted) this.faults.clear();
    else await this.#startAll(!forTeam || (await this.#isOnlyOffice()));
    return Math.min(...turns);
  }

  /** An office that was restored or replaced first hears what was started. With no server, it goes by what it knows. */
  async #isOnlyOffice(): Promise<boolean> {
    const status = await this.#syncTeam();
    const cause = status?.trouble?.cause;
    return cause !== 'other-office' && cause !== 'removed' && status?.state !== 'catching-up';
  }

  /** The open automatic slots that are this device's, with the rows for which nothing was ever started. */
  async #unstarted(tx: Transaction, passedOver: ReadonlySet<string>): Promise<SlotRows[]> {
    const openSlots: SlotRows[] = [];
    for (const schedule of await readSchedules(tx)) {
      const { state, plan, device } = schedule.latest;
      if (state !== 'active' || !plan.automatic || !startsHere(tx, plan.workflowId, device)) continue;
      if (!(await tx.tables.workflows.has(plan.workflowId))) continue;
      for (const slot of recentSlots(schedule.revisions, tx.device.now)) {
        // What opened while another device was in charge may have been started there.
        if (!slot.plan.automatic || !startsHere(tx, plan.workflowId, slot.device)) continue;
        const slotRows = await readSlotRows(tx, schedule, slot);
        const rows = slotRows.rows.filter(
          (row) => !slotRows.started.has(row?.key ?? '') && !passedOver.has(nameOf(slotRows, row)),
        );
        if (slotRows.otherwise === 'due' && rows.length > 0) openSlots.push({ ...slotRows, rows });
      }
    }
    return openSlots;
  }

  /** Each transaction looks again at what was started, so several tabs start each occurrence once. */
  async #startAll(withTeams: boolean): Promise<void> {
    const database = this.#database;
    await Promise.all([database.actions.ready, prepareKeys(database)]);
    const passedOver = new Set<string>();
    const faults = new Map<string, Message>();
    for (let size = BATCH, more = true; more; ) {
      let trying: { readonly name: string; readonly scheduleId: string } | undefined;
      try {
        more = await database.write(async (tx) => {
          const openSlots = await this.#unstarted(tx, passedOver);
          const slotRows = openSlots.find(({ slot }) => withTeams || !isTeams(tx, slot.plan.workflowId));
          if (!slotRows) return false;
          for (const row of slotRows.rows.slice(0, size)) {
            trying = { name: nameOf(slotRows, row), scheduleId: slotRows.schedule.id };
            const result = await startUnattended(tx, slotRows, row);
            if ('head' in result) continue;
            passedOver.add(trying.name);
            faults.set(trying.scheduleId, result.refusal.message);
          }
          return true;
        });
      } catch (error) {
        // One row that cannot be started must not keep the others from it.
        if (!trying) throw error;
        passedOver.add(trying.name);
        faults.set(trying.scheduleId, toFailure(error).message);
        size = 1;
      }
    }
    this.faults.clear();
    for (const [id, fault] of faults) this.faults.set(id, fault);
  }
}
