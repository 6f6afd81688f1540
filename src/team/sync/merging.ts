// What arrives goes through the same merge as a file. This decides what to ask of that merge, and stores the result.
import { inAudience } from '../../engine/audience.js';
import { fact } from '../../messages/fact.js';
import type { Message } from '../../messages/message.js';
import { carryDrafts } from '../../runtime/exchange/import/carry-drafts.js';
import { findStored } from '../../runtime/exchange/stored.js';
import { noteOccurrence } from '../../runtime/store/occurrences.js';
import { markOwed } from '../../runtime/store/owed.js';
import { within } from '../../runtime/store/ranges.js';
import { deleteRecord, writeRecord } from '../../runtime/store/records.js';
import type { Transaction } from '../../runtime/store/transaction.js';
import { keepDefinition } from '../../runtime/store/workflows.js';
import { homeOf } from '../../snapshot/delivery.js';
import { sendOut } from '../../snapshot/home.js';
import { diverge, sameOrigin, sharedLength } from '../../snapshot/lead.js';
import { merge } from '../../snapshot/merge.js';
import { graphsOf } from '../../snapshot/pack.js';
import type { InstanceRecord, Pending } from '../../snapshot/record.js';
import { mayFollow } from '../../snapshot/roster.js';
import type { Graph } from '../../workflow/graph/graph.js';
import type { Member } from '../member.js';
import { changeNotes, getRow, putRow } from '../rows.js';
import type { Arrival } from './arrivals.js';
import { noteFinished } from './finished.js';
import { judgeMove } from './moves.js';
import { attachedIn } from './outgoing.js';
import { rebuild, whyNotHandedOn } from './rebuild.js';

export type Refusals = (readonly [why: Message, device: string | undefined])[];

export interface Merging {
  readonly member: Member;
  /** This device is the office, and knows of no later start of itself. */
  readonly decides: boolean;
  /** This device is the office, has read all that the server has, and knows of no later start of itself. */
  readonly takesOver: boolean;
  readonly refusals: Refusals;
}

/** The office takes what is handed over, and what is left open by itself, by a removed device or after its end. */
function isForOffice({ id, roster }: Member, record: InstanceRecord): boolean {
  const { place, device = '' } = homeOf(record, id);
  if (place === 'here' || place === 'moving') return place === 'moving';
  if (record.state.status !== 'waiting') return record.pending.length > 0;
  return place === 'was-here' || roster.rankOf(device) < 0;
}

const asCopy = (record: InstanceRecord): InstanceRecord => ({
  ...record,
  custody: { ...record.custody, role: 'copy' },
});

/** Commands on their own, as a file of the same log would bring them. */
function carrying(record: InstanceRecord, pending: readonly Pending[]): InstanceRecord {
  const clock = pending.reduce((highest, held) => Math.max(highest, held.clock), record.custody.clock);
  return { ...record, custody: { ...record.custody, role: 'copy', clock }, pending };
}

/** Entries in this home's name that it lacks are another start's, or its own from before it was restored. */
function isRival(file: InstanceRecord, home: InstanceRecord, self: string): boolean {
  const isInOwnName = homeOf(file, self).device === self && file.custody.epoch >= home.custody.epoch;
  return isInOwnName && sharedLength(file, home) < file.log.length;
}

export async function mergeArrival(tx: Transaction, arrival: Arrival, merging: Merging): Promise<void> {
  const { member, refusals } = merging;
  const stored = await findStored(tx, arrival.id);
  const local = stored?.record;
  const known = stored ?? arrival.logs[0];
  if (known?.record.custody.team !== member.team) return;
  const logs = arrival.logs.filter(({ record }) => sameOrigin(record, known.record));
  const graphs = [...graphsOf([known, ...logs]), ...arrival.moves.map(({ next }) => next)];
  const graphOf = ({ state }: InstanceRecord) => graphs.find(({ hash }) => hash === state.workflowHash) ?? known.graph;
  const device = { ...tx.device, key: member.identity.signing };
  const mergeInto = (into: InstanceRecord | undefined, files: Parameters<typeof merge>[2], takeOver = false) => {
    const merged = merge(graphOf, into, files, device, { takeOver });
    for (const { why, held } of merged.refused) refusals.push([why, held.command.device]);
    for (const log of logs) if (merged.forgeries.includes(log.record)) refusals.push([fact('team.seized'), log.from]);
    return merged;
  };

  const files = logs.flatMap(({ record, from }) => {
    if (mayFollow(device, local, record)) return [record];
    refusals.push([fact('team.seized'), from]);
    return [];
  });
  const [first, ...others] = files;
  const hasRival = local?.custody.role === 'home' && files.some((file) => isRival(file, local, member.id));
  let record = first ? mergeInto(hasRival ? asCopy(local) : local, [first, ...others]).record : local;
  if (!record) return;
  if (arrival.pending.length > 0) record = mergeInto(record, [carrying(record, arrival.pending)]).record;
  const timeZone = logs.at(-1)?.timeZone ?? device.timeZone;
  if (hasRival || (merging.takesOver && isForOffice(member, record))) {
    const vetted = hasRival ? { record } : rebuild(graphOf(record), record, { ...device, timeZone });
    if ('why' in vetted) refusals.push([fact('team.notHandedOver', vetted), homeOf(record, member.id).device]);
    else record = mergeInto(vetted.record, [carrying(vetted.record, [])], true).record;
  }

  for (const move of record.custody.role === 'home' ? arrival.moves : [])
    record = judgeMove(graphOf(record), record, move, device);

  const graph = graphOf(record);
  // An earlier office, or another start of this one, may have ended it and not lived to hand it on.
  const { role, moving, head } = record.custody;
  const hasEndedElsewhere = role === 'copy' && !moving && record.state.status !== 'waiting';
  const handsOn = merging.decides && hasEndedElsewhere && head !== local?.custody.head;
  const why = handsOn ? whyNotHandedOn(graph, record, { ...device, timeZone }) : undefined;
  if (why) return void refusals.push([fact('team.notHandedOn', { why }), homeOf(record, member.id).device]);
  if (record.custody.role === 'home' && record !== local) {
    // Every copy hears of a new home, and of its open tasks, by itself.
    record = sendOut(graph, { ...record, custody: { ...record.custody, unannounced: undefined } }, device);
  }
  if (record !== local) {
    const { versions } = record.state;
    const earlier = graphs.filter(({ hash }) => versions?.some((version) => version.hash === hash));
    await Promise.all(earlier.map((each) => keepDefinition(tx, each)));
    if (!(await store(tx, member, graph, record))) return;
    if (stored && stored.graph.hash !== graph.hash) tx.touch('workflows');
    if (stored) await carryDrafts(tx, stored, { graph, record });
  }
  if (handsOn) noteFinished(tx, arrival.id);
  await noteDuties(tx, arrival, local, record, files);
}

/** Says whether the instance stays on this device. */
async function store(tx: Transaction, member: Member, graph: Graph, record: InstanceRecord): Promise<boolean> {
  const { id } = record.state;
  if (await isKept(tx, member, record)) {
    await Promise.all([writeRecord(tx, graph, record), fetchAhead(tx, member, record)]);
    return true;
  }
  const head = await tx.tables.heads.get(id);
  if (head) await deleteRecord(tx, head);
  noteOccurrence(tx, record.state);
  putRow(tx, 'instance', { dropped: record.custody.epoch }, id);
  return false;
}

/** Notes what this device has to post because of the arrival, beyond what any change to an instance calls for. */
async function noteDuties(
  tx: Transaction,
  { id, passed, again }: Arrival,
  local: InstanceRecord | undefined,
  record: InstanceRecord,
  files: readonly InstanceRecord[],
): Promise<void> {
  const { role, epoch } = record.custody;
  // A new home's log goes from its start, and so does one whose sender seems to have missed it.
  const postsWhole = role === 'home' && (epoch !== local?.custody.epoch || (again && record === local));
  // Home has gone another way than it once said, so it has lost that.
  const offers = role === 'copy' && files.some((file) => file.custody.epoch === epoch && diverge(file, record));
  if (!postsWhole && !offers && passed.size === 0) return;
  const heard = [...((await getRow(tx, 'instance', id))?.passed ?? []), ...passed].sort(([, a], [, b]) => a - b);
  await changeNotes(tx, id, {
    passed: new Map(heard),
    ...(postsWhole && { posted: undefined }),
    ...(offers && { offers }),
  });
  await markOwed(tx, id);
}

/** A member's phone keeps a finished instance only if its people took part, or it holds work of theirs. */
async function isKept(
  tx: Transaction,
  { id, roster }: Member,
  { custody, log, pending, state }: InstanceRecord,
): Promise<boolean> {
  if (state.status === 'waiting' || custody.role === 'home' || pending.length > 0) return true;
  if (roster.office === id || roster.has(id, 'operator')) return true;
  const people = roster.devices.get(id)?.people ?? [];
  if (log.some(({ command }) => command.device === id || people.includes(command.by?.id ?? ''))) return true;
  return (await tx.tables.drafts.count(within(state.id))) > 0;
}

/** The office fetches every attachment, and a phone those of the instances in which its people have a task. */
async function fetchAhead(tx: Transaction, { id, roster }: Member, { state, log }: InstanceRecord): Promise<void> {
  const people = roster.peopleOf(roster.devices.get(id) ?? { people: [] });
  const hasTask = state.activeBranches.some(({ task }) => task && people.some((person) => inAudience(task, person)));
  const hashes = hasTask || roster.office === id ? attachedIn(log) : [];
  if (hashes.length === 0) return;
  const here = await tx.tables.attachments.getMany(hashes);
  for (const [at, hash] of hashes.entries()) if (!here[at]) putRow(tx, 'lacks', hash, hash);
}
