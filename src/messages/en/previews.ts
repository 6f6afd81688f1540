// What an import will do, and the choices that it offers.
import type { Message, Say } from '../message.js';
import { count, list, quote } from './grammar.js';
import { type Names, named } from './names.js';
import { signatures } from './signatures.js';

type Count = { count: number };
type Keeper = { keeper?: string | undefined };
type Versions = { version: number; here: number };

type Pressed = { label: string; by?: string | undefined };

const pressing = ({ label, by }: Pressed) => `${by ?? 'Someone'} pressed ${quote(label)}`;

const device = ({ keeper }: Keeper) => (keeper === undefined ? 'another device' : `${keeper}’s device`);

/** The label of each choice, and what it means. */
const OFFERS = {
  'become-home': [
    'Make this device home',
    'This device will decide joins and deadlines, and run actions. Only one device can be home.',
  ],
  'take-over': [
    'Take over as home',
    'Only if the home device is lost. This device will decide from now on, and may run unfinished actions again.',
  ],
  'stay-home': [
    'Refuse, and stay home',
    'What was decided here stands, and only the answers are taken from the other device. Send it a file afterwards.',
  ],
  'accept-old-home': [
    'Accept what the earlier home did',
    'Applies its action results and operator commands where they still fit. Otherwise they are set aside for good.',
  ],
  'accept-doubted': [
    'Accept them without proof of who gave them',
    'Only if you know that they came from these people. Otherwise they are left out, and can be imported later.',
  ],
  revive: [
    'Bring back what was deleted',
    'Its tasks open again. If this device becomes its home, unfinished actions run again too.',
  ],
  'keep-both': ['Keep both', 'Imports the file’s under another id, beside the one that is here.'],
  'make-current': [
    'Make it the current version',
    'New instances will start on it. Earlier versions, running instances and unpublished edits are kept.',
  ],
} as const;

type Offer = { choice: keyof typeof OFFERS };

const WORK_FATES = {
  applied: 'will be applied',
  waits: 'will wait until an earlier step is over',
  setAside: 'will be set aside',
  confirmed: 'held here will now show as confirmed',
  added: 'from home will be added',
  waitsAtHome: 'will show as waiting at home for an earlier step',
  toSend: 'given here must be sent to the new home',
  toPassOn: 'will be yours to pass on to home',
  setAsideByHome: 'will show as set aside by home',
} as const;

export type WorkFate = keyof typeof WORK_FATES;

type WorkCounts = { answers: number; presses: number; results: number; operations: number };

function work({ answers, presses, results, operations }: WorkCounts): string {
  const some = (number: number, noun: string) => (number > 0 ? [count(number, noun)] : []);
  const pressed = presses > 0 ? [presses === 1 ? '1 press of a button' : `${presses} presses of a button`] : [];
  return list([
    ...some(answers, 'answer'),
    ...pressed,
    ...some(results, 'action result'),
    ...some(operations, 'operator command'),
  ]);
}

const INSTANCE_FATES = {
  new: 'will be added',
  updated: 'will be brought up to date',
  'taken-over': 'will no longer be at home here, since another device took over',
  conflict: 'went another way on this device; no answer is lost',
  deleted: 'that you deleted will stay deleted',
  'nothing-new': 'already here will stay unchanged',
  listed: 'will be merged with the other files, as listed here',
} as const;

const missing = (p: Names) => `Some attachments are neither in the file nor on this device: ${named(p)}.`;
const contested = (where: string) =>
  `Two devices went on as home. What was decided ${where} stands, and no answer from the other is lost.`;

export const previews = {
  ...signatures,

  'offer.label': (p: Offer) => OFFERS[p.choice][0],
  'offer.detail': (p: Offer) => OFFERS[p.choice][1],
  'offer.takeOverAll': () => 'Take over all that were at home there',

  'merge.nothingNew': () => 'Nothing new: this device already has everything in the file.',
  'merge.onlyNewsTime': () => 'Only the time of the last news from home changes.',
  'merge.news': () => 'It brings news from home.',
  'merge.new': () => 'New on this device.',
  'merge.newCopy': () => 'New on this device, as a copy.',
  'merge.usurped': () =>
    'The file claims decisions in this device’s name that were not made here. They are ignored; only its answers are taken.',
  'merge.staysHome': () => 'Another device took over, but this one stays home.',
  'merge.losesHome': (p: Keeper) =>
    `Another device took over: ${device(p)} is home now, and this one will hold a copy.`,
  'merge.becomesHome': () => 'This device becomes its home.',
  'merge.moving': () => 'Its home gave it up, so that it can move to another device.',
  'merge.wasHome': () => 'This device was its home. Nothing is decided until a device is made home again.',
  'merge.newHome': (p: Keeper) => `Another device took over: ${device(p)} is home now.`,
  'merge.homeIs': (p: Keeper) => `Its home is ${device(p)}. Answers given here count once they are imported there.`,
  'merge.thisHomeStands': () => contested('here'),
  'merge.otherHomeStands': (p: Keeper) => contested(`on ${device(p)}`),
  'merge.work': (p: WorkCounts & { fate: WorkFate }) => `${work(p)} ${WORK_FATES[p.fate]}.`,
  'merge.stopped': (p: Pressed) => `${pressing(p)}, so it will show as stopped.`,
  'merge.latePress': (p: Pressed) =>
    `${pressing(p)}, but that step had closed. It will stand at the top of the instance until home acknowledges it.`,
  'merge.migrated': ({ version }: { version?: number | undefined }) =>
    `It has moved to ${version === undefined ? 'another version' : `version ${version}`} of its workflow.`,
  'merge.sendBack': () => 'Export it afterwards, so that the other devices see the result.',
  'merge.sendAgain': (p: Count) =>
    `Home wrote this news without ${count(p.count, 'answer')} held here, which you must send again.`,
  'merge.received': (p: Count) => `Home has received ${count(p.count, 'answer')}, and waits for an earlier step.`,
  'merge.stepsUndone': (p: Names) => `These steps, as done on the earlier home, will not stand: ${named(p)}.`,
  'merge.stepsInDoubt': (p: Names) =>
    `These steps, as done on the earlier home, will not stand, unless the new home accepts them: ${named(p)}.`,
  'merge.finished': (p: { status: string }) => `The instance will show as ${p.status}.`,
  'merge.drafts': (p: Count) => `It brings ${count(p.count, 'draft')}.`,
  'merge.attachments': (p: Count) => `It brings ${count(p.count, 'attachment')} that this device lacks.`,
  'merge.missingAttachments': (p: Names) => `${missing(p)} Ask the sender for a file with all attachments.`,
  'merge.otherInstance': () =>
    'A file is of a different instance that has the same id as the one here, so nothing is taken from it. Import it on another device.',
  'merge.deletedHere': () => 'It was deleted on this device.',
  'merge.deletedInBackup': () => 'It was deleted on the backup’s device.',
  'merge.staysDeleted': () => 'It stays deleted.',

  'adopt.importedBefore': () => 'Nothing new: this file was imported before.',
  'adopt.idTaken': () => 'An instance with this id is already here, and stays as it is.',
  'adopt.goesOnHere': () => 'It was saved by Apitomy Flow or the library, and goes on with this device as its home.',
  'adopt.notImported': () => 'Nothing is imported.',

  'version.new': () => 'A new workflow.',
  'version.current': () => 'Nothing new: this is the current version.',
  'version.earlier': () => 'Nothing new: this is an earlier version.',
  'version.follows': (p: Versions) =>
    `Version ${p.version} follows version ${p.here}, which is kept. Running instances stay on theirs.`,
  'version.older': (p: Pick<Versions, 'here'>) => `The file’s workflow is older than version ${p.here} here.`,
  'version.differs': () => 'The file’s workflow differs from the one here, but has no higher version number.',
  'version.stays': () => 'The current version stays as it is.',
  'version.becomesCurrent': () => 'The file’s becomes the current version.',
  'version.keptBeside': () => 'The file’s is added as a separate workflow.',

  'restore.title': (p: { backups: number; days: readonly string[] }) =>
    `${p.backups > 1 ? 'Backups' : 'Backup'} of ${list(p.days)}`,
  'restore.merges': () => 'Restoring merges: nothing on this device is removed.',
  'restore.nothingNew': () => 'Nothing new is restored.',
  'restore.instances': (p: Count & { fate: keyof typeof INSTANCE_FATES }) =>
    `${count(p.count, 'instance')} ${INSTANCE_FATES[p.fate]}.`,
  'restore.workflows': (p: Count) => `${count(p.count, 'workflow')} will be added or updated.`,
  'restore.drafts': (p: Count) => `${count(p.count, 'draft')} will be added or updated.`,
  'restore.attachments': (p: Count) => `${count(p.count, 'attachment')} will be added or updated.`,
  'restore.takesOver': (p: Count) =>
    `${count(p.count, 'instance')} that the backup’s device was home of will be at home here.`,
  'restore.homeless': (p: Count) =>
    `${count(p.count, 'instance')} that the backup’s device was home of will have no home here unless you take over.`,
  'restore.missingAttachments': (p: Names) =>
    `${missing(p)} Importing an earlier backup or a snapshot that has them fills them in.`,
  'restore.lacksDamaged': (p: Names) => `The backup lacks instances that were damaged on its device: ${named(p)}.`,
  'restore.unsound': (p: Count & { first: Message }, say: Say) =>
    `${count(p.count, 'item')} cannot be restored, so keep the file. ${say(p.first)}`,
};
