// An instance on a device that is not its home.
import type { Command } from '../engine/command.js';
import type { HistoryEntry } from '../engine/history.js';
import type { Refusal } from '../engine/refusal.js';
import type { State } from '../engine/state.js';
import type { Graph } from '../workflow/graph/graph.js';
import { isGivenBy, mayComeFromCopy } from './commands.js';
import { judgePending, MOST_ROUNDS, listSetAside } from './judge.js';
import { nextClock } from './log.js';
import type { Device, InstanceRecord, Pending, Proof, SetAside } from './record.js';
import { rosterFor } from './roster.js';
import { Scratch } from './scratch.js';
import { pendingMaker } from './way.js';

/** What a device shows of an instance. At home it is the confirmed state. */
export interface View {
  readonly state: State;
  readonly history: readonly HistoryEntry[];
  /** The history entries that home has not confirmed as they stand, by `seq`. A task's is its token's. */
  readonly unconfirmed: ReadonlySet<number>;
  /** Pending answers that home is likely to set aside, by command id. */
  readonly doubts: ReadonlyMap<string, SetAside>;
  /**
   * An answer that is given at this time or later, with no wait due, moves the view on by just its own step. It is
   * absent while a pending command is dated ahead of the clock, or is decided out of its turn or not at all, since a
   * further answer could then change what becomes of that command.
   */
  readonly extensibleFrom?: number | undefined;
}

/** Lays the pending answers over the confirmed state, and runs ahead through the waits that are over. */
export function viewOf(graph: Graph, record: InstanceRecord, device: Device): View {
  if (record.custody.role === 'home') {
    return { state: record.state, history: record.history, unconfirmed: new Set(), doubts: new Map() };
  }
  const { scratch, doubts, extensibleFrom } = runAhead(graph, record, device);
  const changed = scratch.history.filter((entry) => entry !== record.history[entry.seq]);
  return {
    state: scratch.state,
    history: scratch.history,
    unconfirmed: new Set(changed.map(({ seq }) => seq)),
    doubts,
    extensibleFrom,
  };
}

/** Takes a command as pending. The engine refuses those that a copy may not give. A repeated id changes nothing. */
export function answerOnCopy(
  graph: Graph,
  record: InstanceRecord,
  given: Command,
  device: Device,
  proof?: Proof,
): { readonly record: InstanceRecord } | { readonly refusal: Refusal } {
  const { custody, log, pending } = record;
  if ([...pending, ...log].some(({ command }) => command.id === given.id)) return { record };
  const { scratch } = runAhead(graph, record, device);
  const command = { ...withWhatWasSeen(given, scratch.state, Date.parse(record.state.updatedOn)), device: device.id };
  // In a team an operator's command waits for home too. It is tried as home would, and shows once that has confirmed it.
  const isForHome = rosterFor(device, custody) && isGivenBy(command, 'operator');
  const trial = isForHome
    ? new Scratch(graph, { ...record, state: scratch.state, history: scratch.history }, device, false)
    : scratch;
  const refusal = trial.apply(command);
  if (refusal) return { refusal };
  return { record: withPending(record, { ...pendingMaker(scratch, record)(command, nextClock(custody)), proof }) };
}

/** Adds a command that was given on this copy. */
export function withPending(record: InstanceRecord, held: Pending): InstanceRecord {
  const { custody, pending } = record;
  const unsent = [...custody.unsent, held.command.id];
  return {
    ...record,
    custody: { ...custody, clock: held.clock, pending: pending.length + 1, unsent },
    pending: [...pending, held],
  };
}

/** Completes an answer with the fingerprint of its task and the time at which it was given. After this it never changes. */
export function withWhatWasSeen(command: Command, shown: State, confirmedAt: number): Command {
  if (!isGivenBy(command, 'answerer', 'presser')) return command;
  // A clock that is behind must not date an answer before the news that it was given on.
  const answeredAt = Math.max(command.at, confirmedAt);
  if (command.type === 'press') return { ...command, answeredAt };
  const seen = command.seen ?? shown.activeBranches.find(({ id }) => id === command.visit)?.task?.seen;
  return { ...command, seen, answeredAt };
}

function runAhead(
  graph: Graph,
  record: InstanceRecord,
  device: Device,
): Pick<View, 'doubts' | 'extensibleFrom'> & { readonly scratch: Scratch } {
  const { now } = device;
  const scratch = new Scratch(graph, record, device, true);
  const doubts = new Map<string, SetAside>();
  const setAsideIds = listSetAside(record.log);
  const confirmedAt = Date.parse(record.state.updatedOn);
  const tick = (at: number) => scratch.isDue(at) && !scratch.apply({ type: 'tick', id: 'tick', at });
  // Each answer is replayed at its own time, so that the view is the same whenever it is worked out.
  // But another device's clock may neither precede home's nor run this device's waits out early.
  const timeOf = ({ command }: Pending) => Math.max(confirmedAt, Math.min(command.at, now));
  let looks = 0;
  const lay = (answers: readonly Pending[]) =>
    judgePending(scratch, answers, setAsideIds, {
      catchUp(item) {
        looks++;
        tick(timeOf(item));
      },
      timed: (item) => ({ ...item.command, at: timeOf(item) }),
      setAside: ({ command }, reason) => doubts.set(command.id, reason),
    });

  const answers = record.pending.filter(({ command }) => mayComeFromCopy(command));
  let left = lay(answers);
  const isInTurn = left.length === 0 && looks === answers.length;
  const isExtensible = isInTurn && answers.every(({ command }) => command.at <= now);
  // An answer behind a wait shows once that wait is over here, and may begin another.
  for (let round = 0; tick(now) && left.length > 0 && round < MOST_ROUNDS; round++) left = lay(left);
  return { scratch, doubts, extensibleFrom: isExtensible ? Math.max(now, confirmedAt) : undefined };
}
