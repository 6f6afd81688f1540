// What a merge does to an instance, in plain words.
import { isVisit } from '../../../engine/history.js';
import type { ImportChoice, ImportItem, ImportOffer, ImportOutcome } from '../../../protocol/import.js';
import type { Work } from '../../../protocol/work.js';
import { type View, viewOf } from '../../../snapshot/copy.js';
import { homeOf, receivedIds } from '../../../snapshot/delivery.js';
import { sharedLength } from '../../../snapshot/lead.js';
import type { Merged } from '../../../snapshot/merge.js';
import type { Device, InstanceRecord } from '../../../snapshot/record.js';
import type { Graph } from '../../../workflow/graph/graph.js';
import { isWaitingStep } from '../../../workflow/reading.js';
import { counted, listed } from '../wording.js';
import { listWork } from '../work.js';
import { offer } from './offers.js';

export interface MergeFacts {
  readonly graph: Graph;
  readonly local: InstanceRecord | undefined;
  readonly files: readonly InstanceRecord[];
  readonly merged: Merged;
  readonly device: Device;
  readonly chosen: readonly ImportChoice[];
  /** A file was exported as a move. */
  readonly move: boolean;
}

export function describeMerge(facts: MergeFacts): Pick<ImportItem, 'outcome' | 'sentences' | 'offers' | 'work'> {
  const { graph, merged, device } = facts;
  const view = viewOf(graph, merged.record, device);
  const work = changedWork(facts, view);
  const outcome = outcomeOf(facts, work);
  const sentences =
    outcome === 'nothing-new'
      ? [...nothingNew(facts)]
      : [...headlines(facts, work), ...aboutWork(facts, work), ...aboutDelivery(facts), ...aboutSteps(facts, view)];
  if (sentences.length === 0) sentences.push('It brings news from home.');
  return { outcome, sentences, offers: offersFor(facts), work };
}

/** For an instance that is new here, what home confirmed long ago is no change worth listing. */
function changedWork({ graph, local, files, merged, device }: MergeFacts, view: View): Work[] {
  const before = local ? listWork(local, viewOf(graph, local, device)) : [];
  const standings = new Map(before.map(({ id, standing }) => [id, standing]));
  const waiting = new Set(files.flatMap(({ pending }) => pending.map(({ command }) => command.id)));
  const overruled = new Set(merged.overruled.flatMap(({ log }) => log.map(({ command }) => command.id)));
  return listWork(merged.record, view).filter(({ id, standing }) =>
    local ? standings.get(id) !== standing : waiting.has(id) || (overruled.has(id) && standing !== 'applied'),
  );
}

/** A log that was overruled is worth a word if it was a rival's, or if it has work whose standing now changes. */
function isContested({ merged }: MergeFacts, work: readonly Work[]): boolean {
  const changed = new Set(work.map(({ id }) => id));
  return merged.overruled.some(
    (side) =>
      side.custody.epoch === merged.record.custody.epoch ||
      side.log.slice(sharedLength(side, merged.record)).some(({ command }) => changed.has(command.id)),
  );
}

function outcomeOf(facts: MergeFacts, work: readonly Work[]): ImportOutcome {
  const { local, merged, chosen } = facts;
  if (!local) return 'new';
  const { custody } = merged.record;
  const moved = custody.head !== local.custody.head || work.length > 0 || [...aboutDelivery(facts)].length > 0;
  if (!moved) return 'nothing-new';
  if (merged.challenged && custody.role === 'copy' && custody.epoch > local.custody.epoch) return 'taken-over';
  const refused = merged.challenged && chosen.includes('stay-home');
  return refused || merged.usurped || isContested(facts, work) ? 'conflict' : 'updated';
}

function* nothingNew({ local, merged }: MergeFacts): Generator<string> {
  yield 'Nothing new: this device already has everything in the file.';
  if (merged.record.custody.news !== local?.custody.news) yield 'Only the time of the last news from home changes.';
}

function* headlines(facts: MergeFacts, work: readonly Work[]): Generator<string> {
  const { local, merged, device } = facts;
  const { role, keeper, moving, epoch } = merged.record.custody;
  const theirs = keeper === undefined ? 'another device' : `${keeper}’s device`;
  const wasHome = local?.custody.role === 'home';
  if (!local) yield role === 'home' ? 'New on this device.' : 'New on this device, as a copy.';

  if (merged.usurped) {
    yield 'The file claims decisions in this device’s name that were not made here. They are ignored; only its answers are taken.';
  }
  if (merged.challenged && role === 'home') {
    yield 'Another device took over, but this one stays home.';
  } else if (merged.challenged) {
    yield `Another device took over: ${theirs} is home now, and this one will hold a copy.`;
  } else if (role === 'home' && !wasHome) {
    yield 'This device becomes its home.';
  } else if (moving) {
    yield 'Its home gave it up, so that it can move to another device.';
  } else if (!local && homeOf(merged.record, device.id).place === 'was-here') {
    yield 'This device was its home. Nothing is decided until a device is made home again.';
  } else if (local && role === 'copy' && epoch > local.custody.epoch) {
    yield `Another device took over: ${theirs} is home now.`;
  } else if (!local) {
    yield `Its home is ${theirs}. Answers given here count once they are imported there.`;
  }
  if (isContested(facts, work) && !merged.usurped) {
    const stands = role === 'home' && wasHome ? 'here' : `on ${theirs}`;
    yield `Two devices went on as home. What was decided ${stands} stands, and no answer from the other is lost.`;
  }
}

function* aboutWork({ local, merged }: MergeFacts, work: readonly Work[]): Generator<string> {
  const home = merged.record.custody.role === 'home';
  const own = new Set(local?.pending.map(({ command }) => command.id));
  const received = new Set(receivedIds(merged.record));
  const groups: [string, (item: Work) => boolean][] = home
    ? [
        ['will be applied', ({ standing }) => standing === 'applied'],
        ['will wait until an earlier step is over', ({ standing }) => standing === 'pending'],
        ['will be set aside', ({ standing }) => standing === 'set-aside'],
      ]
    : [
        ['held here will now show as confirmed', ({ id, standing }) => standing === 'applied' && own.has(id)],
        ['from home will be added', ({ id, standing }) => standing === 'applied' && !own.has(id)],
        ['will show as waiting at home for an earlier step', ({ id }) => received.has(id)],
        ['will be yours to pass on to home', ({ id, standing }) => standing === 'pending' && !received.has(id)],
        ['will show as set aside by home', ({ standing }) => standing === 'set-aside'],
      ];
  const nouns = { answer: 'answer', result: 'action result', operator: 'operator command' };
  for (const [fate, belongs] of groups) {
    const items = work.filter(belongs);
    const counts = Object.entries(nouns).flatMap(([kind, noun]) => {
      const { length } = items.filter((item) => item.kind === kind);
      return length > 0 ? counted(length, noun) : [];
    });
    if (counts.length > 0) yield `${new Intl.ListFormat('en-GB').format(counts)} ${fate}.`;
  }
}

/** What the news says of the answers that were pending here already. */
function* aboutDelivery({ local, merged: { record } }: MergeFacts): Generator<string> {
  if (!local || record.custody.role === 'home') return;
  const held = new Set(local.pending.map(({ command }) => command.id));
  const newlyIn = (now: readonly string[], before: readonly string[]) => {
    const known = new Set(before);
    return now.filter((id) => held.has(id) && !known.has(id)).length;
  };
  const lacking = newlyIn(record.custody.unsent, local.custody.unsent);
  if (lacking > 0)
    yield `Home wrote this news without ${counted(lacking, 'answer')} held here, which you must send again.`;
  const received = newlyIn(receivedIds(record), receivedIds(local));
  if (received > 0) yield `Home has received ${counted(received, 'answer')}, and waits for an earlier step.`;
}

function* aboutSteps({ graph, local, merged }: MergeFacts, view: View): Generator<string> {
  const done = ({ history }: Pick<View, 'history'>) =>
    history.filter(isVisit).filter(({ nodeId, completedOn, outcome }) => {
      const node = graph.nodes.get(nodeId);
      return node && isWaitingStep(node.def) && completedOn !== undefined && !outcome;
    });
  const standing = new Map(done(view).map(({ id, commandId }) => [id, commandId]));
  const fallen = merged.overruled
    .flatMap(done)
    .filter(({ id, commandId }) => !standing.has(id) || standing.get(id) !== commandId);
  if (fallen.length > 0) {
    const until = merged.record.custody.role === 'home' ? '' : ', unless the new home accepts them';
    yield `These steps, as done on the earlier home, will not stand${until}: ${listed(fallen.map(({ nodeName }) => nodeName))}.`;
  }
  const { status } = merged.record.state;
  if (status !== 'waiting' && status !== local?.state.status) yield `The instance will show as ${status}.`;
}

function offersFor({ local, files, merged, device, chosen, move }: MergeFacts): ImportOffer[] {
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
  return offers;
}
