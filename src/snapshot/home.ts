// What only an instance's home does: give verdicts, note that copies are out, hand over.
import type { Command, Stamp } from '../engine/command.js';
import type { Refusal } from '../engine/refusal.js';
import type { Token } from '../engine/state.js';
import type { Graph } from '../workflow/graph.js';
import { judgePending, setAsideIds } from './judge.js';
import { appendCommand } from './log.js';
import type { Custody, Device, InstanceRecord, LogEntry, Pending, SetAside } from './record.js';
import { Run } from './run.js';

/** A record at home, open for writing: every command that moves the state is logged with it. */
class Desk {
  readonly run: Run;
  readonly #device: Device;
  readonly #log: LogEntry[];
  readonly #notices: string[];
  #custody: Custody;

  constructor(graph: Graph, record: InstanceRecord, device: Device) {
    this.run = new Run(graph, record, { outward: device.outward, copy: false });
    this.#device = device;
    this.#log = [...record.log];
    this.#notices = [...record.custody.notices];
    this.#custody = record.custody;
  }

  apply(command: Command): Refusal | undefined {
    const refusal = this.run.apply(command);
    if (!refusal) this.#append(command);
    return refusal;
  }

  setAside(command: Command, reason: SetAside): void {
    this.#append(command, reason);
    this.#notices.push(command.id);
  }

  tick(): void {
    if (this.run.isDue(this.#device.now)) this.apply({ type: 'tick', ...this.stamp() });
  }

  stamp(): Stamp {
    return stampAt(this.#custody, this.#device);
  }

  close(pending: readonly Pending[]): InstanceRecord {
    const custody = { ...this.#custody, pending: pending.length, unsent: [], notices: this.#notices };
    return { custody, state: this.run.state, history: this.run.history, log: this.#log, pending };
  }

  #append(command: Command, setAside?: SetAside): void {
    const { custody, entry } = appendCommand(this.#custody, command, setAside);
    this.#custody = custody;
    this.#log.push(entry);
  }
}

/** The head makes the id unique without a source of randomness. */
function stampAt({ head }: Custody, { id, now, by }: Device): Stamp {
  return { id: `${id}:${head.slice(0, 16)}`, at: now, device: id, ...(by && { by }) };
}

const NOT_ACCEPTED: SetAside = {
  code: 'NOT_ACCEPTED',
  message: 'It was done on a device that was no longer home, and was not accepted here.',
};

/**
 * Gives a verdict, by home's clock, on every pending command that can have one. Whatever is no
 * answer comes from an earlier home, and applies only with `consent`.
 */
export function giveVerdicts(graph: Graph, record: InstanceRecord, device: Device, consent = false): InstanceRecord {
  const desk = new Desk(graph, record, device);
  const isAnswer = ({ command }: Pending) => command.type === 'answer';
  const decline = ({ command, step }: Pending, reason: SetAside) =>
    desk.setAside(command, { ...reason, ...(step && { step }) });

  desk.tick();
  const admitted = record.pending.filter((item) => consent || isAnswer(item));
  for (const item of record.pending) if (!consent && !isAnswer(item)) decline(item, NOT_ACCEPTED);
  const left = judgePending(desk.run, admitted, setAsideIds(record.log), {
    apply({ command }) {
      const refusal = desk.apply({ ...command, at: device.now });
      desk.tick();
      return refusal;
    },
    setAside: decline,
  });
  // Consent is for now: only an answer may wait for its step to open.
  for (const item of left) {
    if (!isAnswer(item)) decline(item, { code: 'NOT_REACHED', message: 'At home that step has not begun yet.' });
  }
  return desk.close(left.filter(isAnswer));
}

/**
 * Fires the due timers and applies the answers that were waiting at home. A host calls this before
 * and after each command while `custody.pending` is not zero.
 */
export function settlePending(graph: Graph, record: InstanceRecord, device: Device): InstanceRecord {
  const awaited = new Set(record.pending.flatMap(({ behind }) => behind));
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

/** Notes that a copy is out with these visits, or with all, so that their deadlines wait for the post. */
export function sendOut(
  graph: Graph,
  record: InstanceRecord,
  device: Device,
  only?: ReadonlySet<string>,
): InstanceRecord {
  const goes = ({ id, awaits, out }: Token) =>
    !out && (awaits === 'person' || awaits === 'time') && only?.has(id) !== false;
  const desk = new Desk(graph, record, device);
  desk.tick();
  const visits = desk.run.state.activeBranches.filter(goes).map(({ id }) => id);
  if (visits.length > 0) desk.apply({ type: 'send', visits, ...desk.stamp() });
  return desk.close(record.pending);
}

function handOver(record: InstanceRecord, type: 'take-over' | 'release', device: Device): InstanceRecord {
  const { custody, entry } = appendCommand(record.custody, { type, ...stampAt(record.custody, device) });
  const place =
    type === 'release' ? ({ role: 'copy', news: device.now } as const) : ({ role: 'home', news: undefined } as const);
  return { ...record, custody: { ...custody, ...place }, log: [...record.log, entry] };
}

/** Makes this device home, with the next epoch. */
export function takeOver(graph: Graph, record: InstanceRecord, device: Device, consent = false): InstanceRecord {
  return giveVerdicts(graph, handOver(record, 'take-over', device), device, consent);
}

/** Gives up home. The caller has made sure that no effect is in flight. */
export function release(record: InstanceRecord, device: Device): InstanceRecord {
  return handOver(record, 'release', device);
}
