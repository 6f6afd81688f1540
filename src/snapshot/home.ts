// What only an instance's home does: give verdicts, note that copies are out, hand over.
import type { Command, Stamp } from '../engine/command.js';
import type { GivenBy } from '../engine/commands/table.js';
import { movesOnCopy } from '../engine/copies/held-deadlines.js';
import { isVisit } from '../engine/history.js';
import { type Deadline, listDeadlines, nextDue } from '../engine/queries.js';
import type { Token } from '../engine/state.js';
import { fact } from '../messages/fact.js';
import type { Graph } from '../workflow/graph/graph.js';
import { handoverOf, isGivenBy, mayComeFromCopy } from './commands.js';
import { withTimeliness } from './in-time.js';
import { judgePending, MOST_ROUNDS, listSetAside } from './judge.js';
import { appendCommand, NEW_CUSTODY } from './log.js';
import { asReceived } from './receipt.js';
import type { Aim, Custody, Device, InstanceRecord, LogEntry, Pending, SetAside } from './record.js';
import { asListed, rosterFor, whyNotPermitted } from './roster.js';
import { Scratch } from './scratch.js';

/** A record at home, open for writing: every command that moves the state is logged with it. */
class HomeLog {
  readonly scratch: Scratch;
  readonly #device: Device;
  readonly #log: LogEntry[];
  readonly #notices: string[];
  #custody: Custody;

  constructor(graph: Graph, record: InstanceRecord, device: Device) {
    this.scratch = new Scratch(graph, record, device, false);
    this.#device = device;
    this.#log = [...record.log];
    this.#notices = [...record.custody.notices];
    this.#custody = record.custody;
  }

  /** Logs a pending command that has been applied. */
  accept({ command, way, proof }: Pending, aim: Aim): void {
    this.#append(command, { way, proof, receipt: { at: this.#device.now, ...aim } });
  }

  setAside({ command, way, proof }: Pending, setAside: SetAside, aim?: Aim): void {
    this.#append(command, { way, proof, receipt: { at: this.#device.now, setAside, ...aim } });
    this.#notices.push(command.id);
  }

  tick(at = this.#device.now): void {
    if (this.scratch.isDue(at)) this.#give({ type: 'tick' }, at);
  }

  /** Notes that a copy has these visits, or all open ones, so that their deadlines are held for its answers. */
  send(among?: ReadonlySet<string>, at = this.#device.now): void {
    const isNew = (token: Token) => !token.out && movesOnCopy(token) && (among?.has(token.id) ?? true);
    const visits = this.scratch.state.activeBranches.filter(isNew).map(({ id }) => id);
    if (visits.length > 0) this.#give({ type: 'send', ...(among && { visits }) }, at);
  }

  close(pending: readonly Pending[]): InstanceRecord {
    const custody = { ...this.#custody, pending: pending.length, unsent: [], notices: this.#notices };
    return { custody, state: this.scratch.state, history: this.scratch.history, log: this.#log, pending };
  }

  #give(instruction: GivenBy<'host'>, at: number): void {
    const command = { ...instruction, ...stampAt(this.#custody, this.#device), at };
    if (!this.scratch.apply(command)) this.#append(command);
  }

  #append(command: Command, beside?: Pick<LogEntry, 'way' | 'receipt' | 'proof'>): void {
    const { custody, entry } = appendCommand(this.#custody, command, beside);
    this.#custody = custody;
    this.#log.push(entry);
  }
}

/** The log's last hash makes the id unique without a source of randomness. */
function stampAt({ head }: Custody, { id, now, by }: Device): Stamp {
  return { id: `${id}:${head.slice(0, 16)}`, at: now, device: id, ...(by && { by }) };
}

const NOT_ACCEPTED: SetAside = {
  code: 'NOT_ACCEPTED',
  message: fact('setAside.notAccepted'),
};
const NOT_BEGUN: SetAside = { code: 'NOT_REACHED', message: fact('setAside.notBegun') };

/**
 * Gives a verdict, by home's clock, on every pending command that can have one. Whatever is no
 * answer or press comes from an earlier home, and applies only with `consent`. In a team, the roster decides that.
 */
export function giveVerdicts(graph: Graph, record: InstanceRecord, device: Device, consent = false): InstanceRecord {
  const home = new HomeLog(graph, record, device);
  // Timers fire before any answer is judged. A restored backup does not know which tasks are out, so those that
  // have an answer here are marked first, and their deadlines are held.
  if (home.scratch.isDue(device.now)) {
    const answered = record.pending.flatMap(({ command, way }) =>
      isGivenBy(command, 'answerer') ? [command.visit, ...(way?.behind ?? [])] : [],
    );
    home.send(new Set(answered), lastKnownTime(record, device));
  }
  home.tick();
  const roster = rosterFor(device, record.custody);
  const whyBarred = ({ command }: Pending): SetAside | undefined => {
    if (!roster) return consent || mayComeFromCopy(command) ? undefined : NOT_ACCEPTED;
    const message = whyNotPermitted(roster, command, home.scratch.state);
    return message === undefined ? undefined : { code: 'NOT_ALLOWED', message };
  };
  const setAsideIds = listSetAside(record.log);
  const admitted = record.pending.filter((item) => {
    const reason = whyBarred(item);
    if (reason) home.setAside(item, reason);
    if (reason && roster) setAsideIds.add(item.command.id);
    return !reason;
  });
  const left = judgePending(home.scratch, admitted, setAsideIds, {
    catchUp: () => home.tick(),
    timed: ({ command }) => asReceived(roster ? asListed(roster, command) : command, device.now),
    applied: (item, aim) => home.accept(item, aim),
    setAside: (item, reason, aim) =>
      home.setAside(item, roster ? withTimeliness(reason, item.command, home.scratch) : reason, aim),
  });
  // Consent is given for this moment, so a command that needed it cannot wait for its step to open.
  const mayWait = ({ command }: Pending) => mayComeFromCopy(command);
  for (const item of left) if (!mayWait(item)) home.setAside(item, NOT_BEGUN);
  home.tick();
  return home.close(left.filter(mayWait));
}

/**
 * Fires the due timers and applies the answers that were waiting at home. A host calls this before
 * and after each command while `custody.pending` is not zero.
 */
export function settlePending(graph: Graph, record: InstanceRecord, device: Device): InstanceRecord {
  const awaited = new Set(record.pending.flatMap(({ way }) => way?.behind ?? []));
  let settled = record;
  // An answer that home already holds must not miss its task's deadline because the app was closed.
  while (settled.pending.length > 0) {
    const [first] = settled.state.activeBranches
      .filter(({ id }) => awaited.has(id))
      .flatMap(({ id, timers = [] }) => timers.filter(({ kind }) => kind === 'wait').map(({ due }) => ({ id, due })))
      .sort((a, b) => a.due - b.due);
    if (!first || first.due >= device.now) break;
    awaited.delete(first.id);
    settled = giveVerdicts(graph, settled, { ...device, now: first.due });
  }
  return giveVerdicts(graph, settled, device);
}

/** Notes that a copy is out with the open tasks, or with those among `visits`. */
export function sendOut(
  graph: Graph,
  record: InstanceRecord,
  device: Device,
  visits?: ReadonlySet<string>,
): InstanceRecord {
  const home = new HomeLog(graph, record, device);
  home.send(visits);
  return home.close(record.pending);
}

/**
 * Makes this device home, with the next epoch, or with the first one above `beyond`.
 * `giveVerdicts` comes next.
 */
export function takeOver(
  graph: Graph,
  record: InstanceRecord,
  device: Device,
  beyond = record.custody.epoch,
): InstanceRecord {
  const log = [...record.log];
  let { custody } = record;
  while (custody.epoch <= beyond) {
    const next = appendCommand(custody, { type: 'take-over', ...stampAt(custody, device) });
    custody = next.custody;
    log.push(next.entry);
  }
  // An instance that ended without ever leaving its first device has no copies to tell.
  const hasLeft =
    beyond > 1 || record.log.some(({ command }) => command.type === 'send' || handoverOf(command).givesUpHome);
  const unannounced = record.state.status === 'waiting' || hasLeft || undefined;
  const taken = {
    ...record,
    log,
    custody: { ...custody, role: 'home', news: undefined, received: undefined, unannounced } as const,
  };
  // A backup or a copy does not know of the files that went out after it, so any open task may be out.
  const home = new HomeLog(graph, taken, device);
  home.send(undefined, lastKnownTime(record, device));
  return holdPassedDeadlines(graph, home.close(record.pending), device);
}

/** A command that is given at this time comes before every timer that has fallen due since the state last moved. */
function lastKnownTime({ state }: InstanceRecord, { now }: Device): number {
  return Math.min(Date.parse(state.updatedOn), now);
}

/**
 * The lost home may have fired the timers that are due now, and sent out the tasks that they opened. If that would
 * hold a deadline, this home does the same, so that answers to those tasks still count.
 */
function holdPassedDeadlines(graph: Graph, record: InstanceRecord, device: Device): InstanceRecord {
  if ((nextDue(record.state) ?? Infinity) > device.now) return record;
  const atOnce = catchUpAsSent(graph, record, device, 1);
  const closesTask = atOnce.scratch.history.some(
    (entry) => entry !== record.history[entry.seq] && isVisit(entry) && entry.title !== undefined && entry.outcome,
  );
  // Firing all timers at once is preferred, since a repeating timer then fires once for all the times that it missed.
  // But if that closes a task, they fire one by one, so that each task is marked as out before its deadline.
  const home = closesTask ? catchUpAsSent(graph, record, device, MOST_ROUNDS) : atOnce;
  return listDeadlines(graph, home.scratch.state).some(({ held }) => held) ? home.close(record.pending) : record;
}

/** Fires the due timers in rounds, before each of which all open tasks go out. */
function catchUpAsSent(graph: Graph, record: InstanceRecord, device: Device, rounds: number): HomeLog {
  const home = new HomeLog(graph, record, device);
  const endsRound = ({ kind, held, edgeId = '' }: Deadline) =>
    !held && kind !== 'reminder' && !graph.edges.get(edgeId)?.def.timer?.every;
  let at = lastKnownTime(record, device);
  for (let round = 1; round <= rounds && home.scratch.isDue(device.now); round++) {
    home.send(undefined, at);
    const next = round < rounds ? listDeadlines(graph, home.scratch.state).find(endsRound) : undefined;
    at = Math.min(next?.due ?? Infinity, device.now);
    home.tick(at);
  }
  return home;
}

/** Gives up home. The caller has made sure that no effect is in flight. */
export function release(record: InstanceRecord, device: Device, to?: string): InstanceRecord {
  const { custody, entry } = appendCommand(record.custody, {
    type: 'release',
    ...(to !== undefined && { to }),
    ...stampAt(record.custody, device),
  });
  return {
    ...record,
    custody: { ...custody, role: 'copy', news: device.now, unannounced: undefined },
    log: [...record.log, entry],
  };
}

/** Begins the record of an instance that another engine ran until now. */
export function adopt(past: Pick<InstanceRecord, 'state' | 'history'>, source: string, device: Device): InstanceRecord {
  const { custody, entry } = appendCommand(NEW_CUSTODY, { type: 'adopt', source, ...stampAt(NEW_CUSTODY, device) });
  return { custody, state: past.state, history: past.history, log: [entry], pending: [] };
}
