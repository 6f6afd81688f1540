// What a merge does to an instance, as its preview reports it.
import { isVisit } from '../../../engine/history.js';
import type { Stop } from '../../../engine/state.js';
import type { WorkFate } from '../../../messages/en/previews.js';
import { fact } from '../../../messages/fact.js';
import type { Message } from '../../../messages/message.js';
import type { ImportChoice, ImportItem, ImportOffer, ImportOutcome } from '../../../protocol/import.js';
import type { Work } from '../../../protocol/work.js';
import { mayComeFromCopy } from '../../../snapshot/commands.js';
import { type View, viewOf } from '../../../snapshot/copy.js';
import { homeOf, receivedIds } from '../../../snapshot/delivery.js';
import { sharedLength } from '../../../snapshot/lead.js';
import type { GraphOf, Merged } from '../../../snapshot/merge.js';
import type { Device, InstanceRecord } from '../../../snapshot/record.js';
import type { Graph } from '../../../workflow/graph/graph.js';
import { isWaitingStep } from '../../../workflow/reading.js';
import type { Wanted } from '../../../workflow/texts/languages.js';
import { workIn } from '../../wording/details.js';
import { Reading } from '../../wording/reading.js';
import { listWork } from '../work.js';
import { offer } from './offers.js';

export interface MergeCase {
  readonly graphOf: GraphOf;
  readonly local: InstanceRecord | undefined;
  readonly files: readonly InstanceRecord[];
  readonly merged: Merged;
  readonly device: Device;
  readonly chosen: readonly ImportChoice[];
  /** A file was exported as a move. */
  readonly move: boolean;
  readonly languages?: Wanted | undefined;
}

export function describeMerge(merging: MergeCase): Pick<ImportItem, 'outcome' | 'sentences' | 'offers' | 'work'> {
  const { graphOf, merged, device } = merging;
  const view = viewOf(graphOf(merged.record), merged.record, device);
  const work = changedWork(merging, view);
  const outcome = outcomeOf(merging, work);
  const sentences =
    outcome === 'nothing-new'
      ? [...nothingNew(merging)]
      : [
          ...headlines(merging, work),
          ...aboutStopsAndMoves(merging, view),
          ...aboutWork(merging, work),
          ...aboutDelivery(merging),
          ...aboutSteps(merging, view),
          ...whatFollows(merging, work),
        ];
  if (sentences.length === 0) sentences.push(fact(outcome === 'refused' ? 'signer.nothingTaken' : 'merge.news'));
  const described = { outcome, sentences, offers: offersFor(merging), work };
  const reading = Reading.of(graphOf(merged.record).workflow, merging.languages);
  if (!reading) return described;
  const { translateWork } = workIn(view.history, reading);
  return { ...described, sentences: sentences.map((each) => reading.message(each)), work: work.map(translateWork) };
}

/** For an instance that is new here, what home confirmed long ago is no change worth listing. */
function changedWork({ graphOf, local, files, merged, device }: MergeCase, view: View): Work[] {
  const before = local ? listWork(local, viewOf(graphOf(local), local, device)) : [];
  const standings = new Map(before.map(({ id, standing }) => [id, standing]));
  const waiting = new Set(files.flatMap(({ pending }) => pending.map(({ command }) => command.id)));
  const overruled = new Set(merged.overruled.flatMap(({ log }) => log.map(({ command }) => command.id)));
  return listWork(merged.record, view).filter(({ id, standing }) =>
    local ? standings.get(id) !== standing : waiting.has(id) || (overruled.has(id) && standing !== 'applied'),
  );
}

/** A log that was overruled is reported if it was a rival's, or if it has work whose standing now changes. */
function isContested({ merged }: MergeCase, work: readonly Work[]): boolean {
  const changed = new Set(work.map(({ id }) => id));
  return merged.overruled.some(
    (side) =>
      side.custody.epoch === merged.record.custody.epoch ||
      side.log.slice(sharedLength(side, merged.record)).some(({ command }) => changed.has(command.id)),
  );
}

function outcomeOf(merging: MergeCase, work: readonly Work[]): ImportOutcome {
  const { local, merged, chosen } = merging;
  if (!local) return 'new';
  const { custody } = merged.record;
  const moved = custody.head !== local.custody.head || work.length > 0 || [...aboutDelivery(merging)].length > 0;
  if (!moved) return merged.refused.length + merged.forgeries.length > 0 ? 'refused' : 'nothing-new';
  if (merged.challenged && custody.role === 'copy' && custody.epoch > local.custody.epoch) return 'taken-over';
  const refused = merged.challenged && chosen.includes('stay-home');
  return refused || merged.usurped || isContested(merging, work) ? 'conflict' : 'updated';
}

function* nothingNew({ local, merged }: MergeCase): Generator<Message> {
  yield fact('merge.nothingNew');
  if (merged.record.custody.news !== local?.custody.news) yield fact('merge.onlyNewsTime');
}

function* headlines(merging: MergeCase, work: readonly Work[]): Generator<Message> {
  const { local, merged, device } = merging;
  const { role, keeper, moving, epoch } = merged.record.custody;
  const wasHome = local?.custody.role === 'home';
  if (!local) yield role === 'home' ? fact('merge.new') : fact('merge.newCopy');

  if (merged.usurped) {
    yield fact('merge.usurped');
  }
  if (merged.challenged && role === 'home') {
    yield fact('merge.staysHome');
  } else if (merged.challenged) {
    yield fact('merge.losesHome', { keeper });
  } else if (role === 'home' && !wasHome) {
    yield fact('merge.becomesHome');
  } else if (moving) {
    yield fact('merge.moving');
  } else if (!local && homeOf(merged.record, device.id).place === 'was-here') {
    yield fact('merge.wasHome');
  } else if (local && role === 'copy' && epoch > local.custody.epoch) {
    yield fact('merge.newHome', { keeper });
  } else if (!local) {
    yield fact('merge.homeIs', { keeper });
  }
  if (isContested(merging, work) && !merged.usurped) {
    yield role === 'home' && wasHome ? fact('merge.thisHomeStands') : fact('merge.otherHomeStands', { keeper });
  }
}

function* aboutStopsAndMoves({ graphOf, local, merged: { record }, device }: MergeCase, { state }: View) {
  const before = local && viewOf(graphOf(local), local, device).state;
  const isSame = (a: Stop, b: Stop) => a.nodeId === b.nodeId && a.label === b.label && a.by === b.by;
  for (const stop of state.stops ?? []) {
    if (!before?.stops?.some((known) => isSame(known, stop)))
      yield fact('merge.stopped', { label: stop.label, by: stop.by });
  }
  for (const { id, label, by } of state.latePresses ?? []) {
    if (!before?.latePresses?.some((known) => known.id === id)) yield fact('merge.latePress', { label, by });
  }
  if (before && before.workflowHash !== state.workflowHash) {
    yield fact('merge.migrated', { version: graphOf(record).workflow.version ?? undefined });
  }
}

function* aboutWork({ local, merged, device }: MergeCase, work: readonly Work[]): Generator<Message> {
  const home = merged.record.custody.role === 'home';
  const own = new Set(local?.pending.map(({ command }) => command.id));
  const decidedHere = new Set(local?.log.flatMap(({ command }) => (command.device === device.id ? command.id : [])));
  const isUnsent = ({ id, standing }: Work) => standing === 'pending' && !received.has(id);
  const received = new Set(receivedIds(merged.record));
  const groups: [WorkFate, (item: Work) => boolean][] = home
    ? [
        ['applied', ({ standing }) => standing === 'applied'],
        ['waits', ({ standing }) => standing === 'pending'],
        ['setAside', ({ standing }) => standing === 'set-aside'],
      ]
    : [
        ['confirmed', ({ id, standing }) => standing === 'applied' && own.has(id)],
        ['added', ({ id, standing }) => standing === 'applied' && !own.has(id)],
        ['waitsAtHome', ({ id }) => received.has(id)],
        ['toSend', (item) => isUnsent(item) && decidedHere.has(item.id)],
        ['toPassOn', (item) => isUnsent(item) && !decidedHere.has(item.id)],
        ['setAsideByHome', ({ standing }) => standing === 'set-aside'],
      ];
  for (const [fate, belongs] of groups) {
    const items = work.filter((item) => !item.late && belongs(item));
    if (items.length === 0) continue;
    const of = (kind: Work['kind']) => items.filter((item) => item.kind === kind).length;
    yield fact('merge.work', {
      fate,
      answers: of('answer'),
      presses: of('press'),
      results: of('result'),
      operations: of('operator'),
    });
  }
}

/** What the news says of the answers that were pending here already. */
function* aboutDelivery({ local, merged: { record } }: MergeCase): Generator<Message> {
  if (!local || record.custody.role === 'home') return;
  const held = new Set(local.pending.map(({ command }) => command.id));
  const newlyIn = (now: readonly string[], before: readonly string[]) => {
    const known = new Set(before);
    return now.filter((id) => held.has(id) && !known.has(id)).length;
  };
  const lacking = newlyIn(record.custody.unsent, local.custody.unsent);
  if (lacking > 0) yield fact('merge.sendAgain', { count: lacking });
  const received = newlyIn(receivedIds(record), receivedIds(local));
  if (received > 0) yield fact('merge.received', { count: received });
}

function* aboutSteps({ graphOf, local, merged }: MergeCase, view: View): Generator<Message> {
  const graph = graphOf(merged.record);
  const done = ({ history }: Pick<View, 'history'>) =>
    history.filter(isVisit).filter(({ nodeId, completedOn, outcome }) => {
      const node = graph.nodes.get(nodeId);
      return node && isWaitingStep(node.def) && completedOn !== undefined && !outcome;
    });
  const standing = new Map(done(view).map(({ id, commandId }) => [id, commandId]));
  const undone = merged.overruled
    .flatMap(done)
    .filter(({ id, commandId }) => !standing.has(id) || standing.get(id) !== commandId);
  if (merged.record.custody.role === 'home') {
    if (undone.length > 0) yield fact('merge.stepsUndone', { names: undone.map(({ nodeName }) => nodeName) });
  } else {
    // Home is asked to accept only what a copy could not have given. Each answer has a row that tells its own fate.
    const commands = merged.record.pending.map(({ command }) => command);
    const needConsent = new Set(commands.filter((command) => !mayComeFromCopy(command)).map(({ id }) => id));
    const names = undone.filter(({ commandId = '' }) => needConsent.has(commandId)).map(({ nodeName }) => nodeName);
    if (names.length > 0) yield fact('merge.stepsInDoubt', { names });
  }
  const { status } = merged.record.state;
  if (status !== 'waiting' && status !== local?.state.status) yield fact('merge.finished', { status });
}

/** Those who answered elsewhere learn what became of it only from a file that home writes. */
function* whatFollows({ merged: { record }, device }: MergeCase, work: readonly Work[]): Generator<Message> {
  if (record.custody.role !== 'home') return;
  const changed = new Set(work.flatMap(({ id, byLink }) => (byLink ? [] : id)));
  const commands = [...record.log, ...record.pending].map(({ command }) => command);
  if (commands.some((command) => changed.has(command.id) && command.device !== device.id)) yield fact('merge.sendBack');
}

function offersFor({ local, files, merged, device, chosen, move }: MergeCase): ImportOffer[] {
  const { custody, log, state } = merged.record;
  const offers: ImportOffer[] = [];
  if (merged.challenged) {
    offers.push(offer('stay-home', chosen));
  } else if (local?.custody.role !== 'home') {
    // A take-over that this import makes must not change which offer it came from.
    const known = new Set([local, ...files].map((side) => side?.custody.head));
    const given = log.findLast(({ hash }) => known.has(hash))?.command;
    const epochBefore = Math.max(...[local, ...files].map((side) => side?.custody.epoch ?? 0));
    const wasHere = (side: InstanceRecord) => homeOf(side, device.id).place === 'was-here';
    if (given?.type === 'release') {
      offers.push(offer('become-home', chosen, move && given.device !== device.id));
    } else if ([local, ...files].some((side) => side?.custody.epoch === epochBefore && wasHere(side))) {
      offers.push(offer('become-home', chosen));
    } else if (custody.role === 'home' || state.status === 'waiting' || custody.pending > 0) {
      offers.push(offer('take-over', chosen));
    }
  }
  if (merged.asksConsent) offers.push(offer('accept-old-home', chosen));
  if (merged.asksAdmission) offers.push(offer('accept-doubted', chosen));
  return offers;
}

/** What is not taken, on account of its signatures. */
export function refusalsOf({ record, refused, forgeries }: Merged, device: Device, graph: Graph): Message[] {
  const forged = forgeries.length > 0 ? [fact('signer.forged')] : [];
  if (refused.length === 0) return forged;
  const work = listWork(
    { ...record, log: [], pending: refused.map(({ held }) => held) },
    viewOf(graph, record, device),
  );
  return [
    ...forged,
    ...work.map(({ title, by }, at) => fact('signer.leftOut', { what: title, by, why: refused[at]?.why ?? '' })),
  ];
}
