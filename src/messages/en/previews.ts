// What an import will do, and the choices that it offers.
import { formatList } from '../language.js';
import type { Message, Say } from '../message.js';
import { t, texts } from '../t.js';
import { type Names, named } from './names.js';
import { signatures } from './signatures.js';

type Count = { count: number };
type Keeper = { keeper?: string | undefined };
type Versions = { version: number; here: number };

type Pressed = { label: string; by?: string | undefined };

const presser = ({ by }: Pressed) => by ?? t('Someone');

const OFFERS = texts({
  'become-home': 'Make this device home',
  'take-over': 'Take over as home',
  'stay-home': 'Refuse, and stay home',
  'accept-old-home': 'Accept what the earlier home did',
  'accept-doubted': 'Accept them without proof of who gave them',
  revive: 'Bring back what was deleted',
  'keep-both': 'Keep both',
  'make-current': 'Make it the current version',
});

const OFFER_DETAILS = texts<keyof typeof OFFERS>({
  'become-home': 'This device will decide joins and deadlines, and run actions. Only one device can be home.',
  'take-over':
    'Only if the home device is lost. This device will decide from now on, and may run unfinished actions again.',
  'stay-home':
    'What was decided here stands, and only the answers are taken from the other device. Send it a file afterwards.',
  'accept-old-home':
    'Applies its action results and operator commands where they still fit. Otherwise they are set aside for good.',
  'accept-doubted':
    'Only if you know that they came from these people. Otherwise they are left out, and can be imported later.',
  revive: 'Its tasks open again. If this device becomes its home, unfinished actions run again too.',
  'keep-both': 'Imports the file’s under another id, beside the one that is here.',
  'make-current': 'New instances will start on it. Earlier versions, running instances and unpublished edits are kept.',
});

type Offer = { choice: keyof typeof OFFERS };

/** `work` lists what there is, such as “2 answers and 1 action result”, and `count` is its sum. */
type Work = { work: string; count: number };

const WORK_FATES = {
  applied: (p: Work) => t('{work} {count, plural, one {will} other {will}} be applied.', p),
  waits: (p: Work) => t('{work} {count, plural, one {will} other {will}} wait until an earlier step is over.', p),
  setAside: (p: Work) => t('{work} {count, plural, one {will} other {will}} be set aside.', p),
  confirmed: (p: Work) => t('{work} held here {count, plural, one {will} other {will}} now show as confirmed.', p),
  added: (p: Work) => t('{work} from the device in charge {count, plural, one {will} other {will}} be added.', p),
  waitsAtHome: (p: Work) =>
    t('{work} {count, plural, one {will} other {will}} show as received, and waiting for an earlier step.', p),
  toSend: (p: Work) =>
    t('{work} given here {count, plural, one {must} other {must}} be sent to the device that is now in charge.', p),
  toPassOn: (p: Work) =>
    t('{work} {count, plural, one {will} other {will}} be yours to pass on to the device in charge.', p),
  setAsideByHome: (p: Work) =>
    t('{work} {count, plural, one {will} other {will}} show as set aside by the device in charge.', p),
};

export type WorkFate = keyof typeof WORK_FATES;

type WorkCounts = { answers: number; presses: number; results: number; operations: number };

function work({ answers, presses, results, operations }: WorkCounts): Work {
  const parts = [
    answers > 0 && t('{answers, plural, one {# answer} other {# answers}}', { answers }),
    presses > 0 && t('{presses, plural, one {# press of a button} other {# presses of a button}}', { presses }),
    results > 0 && t('{results, plural, one {# action result} other {# action results}}', { results }),
    operations > 0 && t('{operations, plural, one {# operator command} other {# operator commands}}', { operations }),
  ];
  return { work: formatList(parts.filter((part) => part !== false)), count: answers + presses + results + operations };
}

const INSTANCE_FATES = {
  new: (p: Count) => t('{count, plural, one {# instance} other {# instances}} will be added.', { count: p.count }),
  updated: (p: Count) =>
    t('{count, plural, one {# instance} other {# instances}} will be brought up to date.', { count: p.count }),
  'taken-over': (p: Count) =>
    t(
      '{count, plural, one {# instance} other {# instances}} will no longer be at home here, since another device took over.',
      { count: p.count },
    ),
  conflict: (p: Count) =>
    t('{count, plural, one {# instance} other {# instances}} went another way on this device; no answer is lost.', {
      count: p.count,
    }),
  deleted: (p: Count) =>
    t('{count, plural, one {# instance} other {# instances}} that you deleted will stay deleted.', { count: p.count }),
  'nothing-new': (p: Count) =>
    t('{count, plural, one {# instance} other {# instances}} already here will stay unchanged.', { count: p.count }),
  listed: (p: Count) =>
    t('{count, plural, one {# instance} other {# instances}} will be merged with the other files, as listed here.', {
      count: p.count,
    }),
};

const missing = (p: Names) =>
  t('Some attachments are neither in the file nor on this device: {names}.', { names: named(p) });

export const previews = {
  ...signatures,

  'offer.label': (p: Offer) => OFFERS[p.choice],
  'offer.detail': (p: Offer) => OFFER_DETAILS[p.choice],
  'offer.takeOverAll': () => t('Take over all that were at home there'),

  'merge.nothingNew': () => t('Nothing new: this device already has everything in the file.'),
  'merge.onlyNewsTime': () => t('Only the time of the last news changes.'),
  'merge.news': () => t('It brings news from the device in charge.'),
  'merge.new': () => t('New on this device.'),
  'merge.newCopy': () => t('New on this device, as a copy.'),
  'merge.usurped': () =>
    t(
      'The file claims decisions in this device’s name that were not made here. They are ignored; only its answers are taken.',
    ),
  'merge.staysHome': () => t('Another device took over, but this one stays home.'),
  'merge.losesHome': (p: Keeper) =>
    p.keeper === undefined
      ? t('Another device took over: another device is home now, and this one will hold a copy.')
      : t('Another device took over: {keeper}’s device is home now, and this one will hold a copy.', {
          keeper: p.keeper,
        }),
  'merge.becomesHome': () => t('This device becomes its home.'),
  'merge.moving': () => t('Its home gave it up, so that it can move to another device.'),
  'merge.wasHome': () => t('This device was its home. Nothing is decided until a device is made home again.'),
  'merge.newHome': (p: Keeper) =>
    p.keeper === undefined
      ? t('Another device took over: another device is home now.')
      : t('Another device took over: {keeper}’s device is home now.', { keeper: p.keeper }),
  'merge.homeIs': (p: Keeper) =>
    p.keeper === undefined
      ? t('Another device is in charge of it. Answers given here count once they are imported there.')
      : t('{keeper}’s device is in charge of it. Answers given here count once they are imported there.', {
          keeper: p.keeper,
        }),
  'merge.thisHomeStands': () =>
    t('Two devices went on as home. What was decided here stands, and no answer from the other is lost.'),
  'merge.otherHomeStands': (p: Keeper) =>
    p.keeper === undefined
      ? t(
          'Two devices went on as home. What was decided on another device stands, and no answer from the other is lost.',
        )
      : t(
          'Two devices went on as home. What was decided on {keeper}’s device stands, and no answer from the other is lost.',
          { keeper: p.keeper },
        ),
  'merge.work': (p: WorkCounts & { fate: WorkFate }) => WORK_FATES[p.fate](work(p)),
  'merge.stopped': (p: Pressed) =>
    t('{by} pressed “{label}”, so it will show as stopped.', { by: presser(p), label: p.label }),
  'merge.latePress': (p: Pressed) =>
    t(
      '{by} pressed “{label}”, but that step had closed. It will stand at the top of the instance until it is acknowledged on the device in charge.',
      { by: presser(p), label: p.label },
    ),
  'merge.migrated': ({ version }: { version?: number | undefined }) =>
    version === undefined
      ? t('It has moved to another version of its workflow.')
      : t('It has moved to version {version} of its workflow.', { version }),
  'merge.sendBack': () => t('Export it afterwards, so that the other devices see the result.'),
  'merge.sendAgain': (p: Count) =>
    t(
      'This news was written without {count, plural, one {# answer} other {# answers}} held here, which you must send again.',
      { count: p.count },
    ),
  'merge.received': (p: Count) =>
    t(
      'The device in charge has received {count, plural, one {# answer} other {# answers}}, and waits for an earlier step.',
      { count: p.count },
    ),
  'merge.stepsUndone': (p: Names) =>
    t('These steps, as done on the earlier home, will not stand: {names}.', { names: named(p) }),
  'merge.stepsInDoubt': (p: Names) =>
    t('These steps, as done on the earlier home, will not stand, unless the new home accepts them: {names}.', {
      names: named(p),
    }),
  'merge.finished': (p: { status: string }) =>
    t(
      'The instance will show as {status, select, completed {completed} failed {failed} cancelled {cancelled} other {{status}}}.',
      p,
    ),
  'merge.drafts': (p: Count) => t('It brings {count, plural, one {# draft} other {# drafts}}.', { count: p.count }),
  'merge.attachments': (p: Count) =>
    t('It brings {count, plural, one {# attachment} other {# attachments}} that this device lacks.', {
      count: p.count,
    }),
  'merge.missingAttachments': (p: Names) =>
    t('{missing} Ask the sender for a file with all attachments.', { missing: missing(p) }),
  'merge.otherInstance': () =>
    t(
      'A file is of a different instance that has the same id as the one here, so nothing is taken from it. Import it on another device.',
    ),
  'merge.deletedHere': () => t('It was deleted on this device.'),
  'merge.deletedInBackup': () => t('It was deleted on the backup’s device.'),
  'merge.staysDeleted': () => t('It stays deleted.'),

  'adopt.importedBefore': () => t('Nothing new: this file was imported before.'),
  'adopt.idTaken': () => t('An instance with this id is already here, and stays as it is.'),
  'adopt.goesOnHere': () => t('It was saved by Apitomy Flow or the library, and goes on with this device as its home.'),
  'adopt.notImported': () => t('Nothing is imported.'),

  'version.new': () => t('A new workflow.'),
  'version.current': () => t('Nothing new: this is the current version.'),
  'version.earlier': () => t('Nothing new: this is an earlier version.'),
  'version.follows': (p: Versions) =>
    t('Version {version} follows version {here}, which is kept. Running instances stay on theirs.', {
      version: p.version,
      here: p.here,
    }),
  'version.older': (p: Pick<Versions, 'here'>) =>
    t('The file’s workflow is older than version {here} here.', { here: p.here }),
  'version.differs': () => t('The file’s workflow differs from the one here, but has no higher version number.'),
  'version.stays': () => t('The current version stays as it is.'),
  'version.becomesCurrent': () => t('The file’s becomes the current version.'),
  'version.keptBeside': () => t('The file’s is added as a separate workflow.'),

  'restore.title': (p: { backups: number; days: readonly string[] }) =>
    t('{backups, plural, one {Backup} other {Backups}} of {list}', { backups: p.backups, list: formatList(p.days) }),
  'restore.merges': () => t('Restoring merges: nothing on this device is removed.'),
  'restore.nothingNew': () => t('Nothing new is restored.'),
  'restore.instances': (p: Count & { fate: keyof typeof INSTANCE_FATES }) => INSTANCE_FATES[p.fate](p),
  'restore.workflows': (p: Count) =>
    t('{count, plural, one {# workflow} other {# workflows}} will be added or updated.', { count: p.count }),
  'restore.drafts': (p: Count) =>
    t('{count, plural, one {# draft} other {# drafts}} will be added or updated.', { count: p.count }),
  'restore.linkTasks': (p: Count) =>
    t('{count, plural, one {# task that came by link} other {# tasks that came by link}} will be added or updated.', {
      count: p.count,
    }),
  'restore.attachments': (p: Count) =>
    t('{count, plural, one {# attachment} other {# attachments}} will be added or updated.', { count: p.count }),
  'restore.takesOver': (p: Count) =>
    t(
      '{count, plural, one {# instance} other {# instances}} that the backup’s device was home of will be at home here.',
      { count: p.count },
    ),
  'restore.homeless': (p: Count) =>
    t(
      '{count, plural, one {# instance} other {# instances}} that the backup’s device was home of will have no home here unless you take over.',
      { count: p.count },
    ),
  'restore.missingAttachments': (p: Names) =>
    t('{missing} Importing an earlier backup or a snapshot that has them fills them in.', { missing: missing(p) }),
  'restore.lacksDamaged': (p: Names) =>
    t('The backup lacks instances that were damaged on its device: {names}.', { names: named(p) }),
  'restore.unsound': (p: Count & { first: Message }, say: Say) =>
    t('{count, plural, one {# item} other {# items}} cannot be restored, so keep the file. {first}', {
      count: p.count,
      first: say(p.first),
    }),
};
