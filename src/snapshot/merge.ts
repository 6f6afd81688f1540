// Importing: one pure function from what a device has, and what files bring, to what it has afterwards.
import type { Graph } from '../workflow/graph/graph.js';
import { isGivenBy, isReply, mayComeFromCopy, GIVERS_OF_WORK } from './commands.js';
import { viewOf } from './copy.js';
import { deliveryAfterImport } from './delivery.js';
import { giveVerdicts, sendOut, settlePending, takeOver } from './home.js';
import { listSetAside } from './judge.js';
import { diverge, leads, sharedLength, usurps } from './lead.js';
import { byLamport } from './log.js';
import type { Device, InstanceRecord, LogEntry, Pending } from './record.js';
import { mayFollow, mayTakeOver, rosterFor, ruleOnSigner } from './roster.js';
import { Scratch } from './scratch.js';
import { withSenders } from './senders.js';
import { Admission, findForgeries, type LeftOut, type SignerPolicy } from './signers.js';
import { pendingMaker } from './way.js';

/** Gives the version that a record is on. The sides differ if one has not heard of a move. */
export type GraphOf = (record: InstanceRecord) => Graph;

export interface MergeChoices {
  /** Become home, if the merge leaves a copy. */
  readonly takeOver?: boolean;
  /** Keep this log and stay home, even if another device took over. */
  readonly stayHome?: boolean;
  /** Apply the action results and operator commands of an earlier home. */
  readonly consent?: boolean;
  /** Judges the signer of each command that is new to this device. */
  readonly policy?: SignerPolicy | undefined;
  /** Take the commands that are admitted only with consent, such as unsigned ones. */
  readonly admitDoubted?: boolean;
}

export interface Merged {
  /** The very record that the device had, if the files bring nothing. */
  readonly record: InstanceRecord;
  /** The sides whose logs went another way than the one that stands. */
  readonly overruled: readonly InstanceRecord[];
  /** A file claims entries in this home's name. They were not followed. */
  readonly usurped: boolean;
  /** Another device took over from this one, whether or not it gave way. */
  readonly challenged: boolean;
  /** An earlier home's commands got their verdicts here, so `consent` made a difference. */
  readonly asksConsent: boolean;
  /** The commands that are not taken, on account of their signers. */
  readonly refused: readonly LeftOut[];
  /** `admitDoubted` made a difference. */
  readonly asksAdmission: boolean;
  /** The files from which nothing is taken, since their signatures contradict those that are known, or the roster. */
  readonly forgeries: readonly InstanceRecord[];
}

/** All records are of `sameOrigin`, and those from files are copies whose signatures have been checked. */
export function merge(
  graphOf: GraphOf,
  local: InstanceRecord | undefined,
  given: readonly [InstanceRecord, ...InstanceRecord[]],
  device: Device,
  choices: MergeChoices = {},
): Merged {
  const seized = given.filter((file) => local && !mayFollow(device, local, file));
  const forgeries = [...new Set([...seized, ...findForgeries(local, given, device.key)])];
  const files = given.filter((file) => !forgeries.includes(file));
  const atHome = local?.custody.role === 'home' ? local : undefined;
  const usurpers = files.filter((file) => atHome && usurps(file, atHome));
  const challengers = files.filter((file) => atHome && !usurpers.includes(file) && leads(file, atHome));
  const home = challengers.length === 0 || choices.stayHome ? atHome : undefined;
  const sides = local ? [local, ...files] : files;
  const leader = home ?? sides.reduce((best, side) => (leads(side, best) ? side : best));

  const roster = rosterFor(device, leader.custody);
  const policy = choices.policy ?? (roster && ((held: Pending) => ruleOnSigner(roster, held)));
  const admission = new Admission(local, leader, policy, choices.admitDoubted);
  let record = unite(graphOf, local, files, leader, device, admission);
  const graph = graphOf(leader);
  const rivals = home ? [...usurpers, ...challengers] : [];
  const takesOver = choices.takeOver === true && (!roster || mayTakeOver(roster, device.id));
  const becomesHome = rivals.length > 0 || (!home && takesOver);
  const judges = becomesHome || (home !== undefined && record !== local);
  // Without a take-over or a second adoption there never was another home.
  const hadOtherHome = challengers.length > 0 || leader.custody.epoch > 1 || leader.log[0]?.command.type === 'adopt';
  const asksConsent =
    judges && !roster && hadOtherHome && !record.pending.every(({ command }) => mayComeFromCopy(command));

  if (becomesHome) {
    // A new epoch also wins back the copies that followed a rival's log.
    const beyond = Math.max(record.custody.epoch, ...rivals.map(({ custody }) => custody.epoch));
    record = takeOver(graph, record, device, beyond);
  }
  if (judges) {
    record = giveVerdicts(graph, record, device, asksConsent && choices.consent === true);
    record = sendOut(graph, record, device, openOnCopies(graphOf, files, record, device, admission));
  }
  record = withSenders(record, sides, device);
  const overruled = sides.filter((side) => rivals.includes(side) || diverge(side, leader));
  return {
    record,
    overruled,
    usurped: usurpers.length > 0,
    challenged: challengers.length > 0,
    asksConsent,
    refused: admission.leftOut,
    asksAdmission: admission.asksConsent,
    forgeries,
  };
}

/** What the senders of these files can answer. They may have run ahead to tasks that home never sent out. */
function openOnCopies(
  graphOf: GraphOf,
  files: readonly InstanceRecord[],
  judged: InstanceRecord,
  device: Device,
  { leftOut }: Admission,
): Set<string> {
  const uncounted = new Set([...listSetAside(judged.log), ...leftOut.map(({ held }) => held.command.id)]);
  const tokens = files
    .filter(({ pending }) => pending.some(({ command }) => !isReply(command)))
    .flatMap((file) => {
      const pending = file.pending.filter(({ command }) => !uncounted.has(command.id));
      return viewOf(graphOf(file), { ...file, pending }, device).state.activeBranches;
    });
  return new Set(tokens.filter(({ awaits }) => awaits !== 'confirmation').map(({ id }) => id));
}

/** The leader's log and state, with every other command that any side knows as pending. */
function unite(
  graphOf: GraphOf,
  local: InstanceRecord | undefined,
  files: readonly InstanceRecord[],
  leader: InstanceRecord,
  device: Device,
  admission: Admission,
): InstanceRecord {
  const sides = local ? [local, ...files] : files;
  const pending = new Map<string, Pending>();
  for (const side of sides) {
    for (const item of [...side.pending, ...overruledWork(graphOf(side), side, leader, device)]) {
      if (admission.takes(item)) pending.set(item.command.id, item);
    }
  }
  const clock = Math.max(...sides.map(({ custody }) => custody.clock));
  if (leader === local && local.custody.role === 'home') {
    if (pending.size === local.pending.length) return local;
    const settled = local.pending.length > 0 ? settlePending(graphOf(local), local, device) : local;
    for (const { command } of settled.log.slice(local.log.length)) pending.delete(command.id);
    const custody = { ...settled.custody, clock: Math.max(clock, settled.custody.clock), pending: pending.size };
    return { ...settled, custody, pending: [...pending.values()].sort(byLamport) };
  }

  const current = sides.filter(({ custody }) => custody.head === leader.custody.head);
  const delivery = deliveryAfterImport(local, current, [...pending.keys()]);
  const bringsNothing =
    leader === local &&
    pending.size === local.pending.length &&
    delivery.news === local.custody.news &&
    delivery.received?.length === (local.custody.received?.length ?? 0);
  if (bringsNothing) return local;
  const notices = noticesOnCopy(local, files, leader, device);
  const custody = { ...leader.custody, ...delivery, clock, pending: pending.size, notices, senders: undefined };
  return { ...leader, custody, pending: [...pending.values()].sort(byLamport) };
}

/** The work in a log past the point where it parts from the leader's. */
function overruledWork(graph: Graph, side: InstanceRecord, leader: InstanceRecord, device: Device): Pending[] {
  const entries = side.log.slice(sharedLength(side, leader));
  if (entries.length === 0) return [];
  const trace = pendingMaker(new Scratch(graph, side, device, true), side);
  return entries.flatMap(({ command, clock, way, proof }) => {
    if (!isGivenBy(command, ...GIVERS_OF_WORK)) return [];
    if (way) return { clock, command, way, proof };
    const traced = trace(command, clock);
    return { ...traced, proof: proof && traced.way ? { ...proof, traced: true } : proof };
  });
}

/** The set-aside work that a copy's inbox should bring up: its own, and what a restored backup had in its inbox. */
function noticesOnCopy(
  local: InstanceRecord | undefined,
  files: readonly InstanceRecord[],
  leader: InstanceRecord,
  device: Device,
): string[] {
  const idsOf = (held: readonly (Pending | LogEntry)[] = []) => held.map(({ command }) => command.id);
  const known = new Set([...idsOf(local?.log), ...idsOf(local?.pending)]);
  const knownSetAside = listSetAside(local?.log ?? []);
  const setAsideIds = listSetAside(leader.log);
  const restored = files.flatMap(({ custody }) => custody.notices).filter((id) => !known.has(id));
  const own = leader.log.filter(({ command }) => command.device === device.id && !knownSetAside.has(command.id));
  return [...new Set([...(local?.custody.notices ?? []), ...idsOf(own), ...restored])].filter((id) =>
    setAsideIds.has(id),
  );
}
