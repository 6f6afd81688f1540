// Files that leave a device, and commands as they read in lists of work between devices.
import type { Message, Say } from '../message.js';
import { t, texts } from '../t.js';
import { quote } from './grammar.js';
import type { TimeKind } from './history.js';
import { type Names, named } from './names.js';

type Count = { count: number };
type Step = { step?: string | undefined };
type Title = { title: string };

const step = (p: Step) => (p.step === undefined ? t('a step') : quote(p.step));

const ADDITIONS = texts({
  split: 'a written split',
  join: 'a written join',
  incidents: 'incidents',
  timer: 'a timer edge',
  timeout: 'a timeout',
  result: 'a good or bad result',
  numberOptions: 'options that are numbers',
  branchValues: 'branch values',
});

export const exchange = {
  'work.task': () => t('A task'),
  'work.acknowledge': () => t('Acknowledge a press that came too late'),
  'work.addItem': (p: Step) => t('Add an item to {step}', { step: step(p) }),
  'work.migrate': () => t('Move to another version'),
  'work.press': (p: Step & { label?: string | undefined; late: boolean }) =>
    p.late
      ? t('Press {value} on {step}, after it had closed', {
          value: p.label === undefined ? t('a button') : quote(p.label),
          step: step(p),
        })
      : t('Press {value} on {step}', { value: p.label === undefined ? t('a button') : quote(p.label), step: step(p) }),
  'work.result': (p: Step) => t('Result of {step}', { step: step(p) }),
  'work.failure': (p: Step) => t('Failure of {step}', { step: step(p) }),
  'work.complete': (p: Step) => t('Finish {step}', { step: step(p) }),
  'work.event': (p: { type?: string | undefined }) =>
    p.type === undefined ? t('Deliver an event') : t('Deliver the event “{type}”', { type: p.type }),
  'work.assign': (p: Step & { to: string }) => t('Assign {step} to {to}', { step: step(p), to: p.to }),
  'work.release': (p: Step) => t('Release {step}', { step: step(p) }),
  'work.reschedule': (p: Step & { kind: TimeKind }) =>
    t('Move the {kind, select, timeout {deadline} wait {wait} other {due date}} of {step}', {
      kind: p.kind,
      step: step(p),
    }),
  'work.expire': (p: Step) => t('Close the deadline of {step}', { step: step(p) }),
  'work.retry': (p: Step) => t('Retry {step}', { step: step(p) }),
  'work.fire': () => t('Fire a join with what had arrived'),
  'work.resolve': (p: { resolution: string }) => t('Resolve an incident ({resolution})', { resolution: p.resolution }),
  'work.cancelBranch': (p: Step) => t('Cancel the branch at {step}', { step: step(p) }),
  'work.cancel': () => t('Cancel the instance'),

  'fileName.backup': (p: { day: string }) => t('Anabranch backup {day}', { day: p.day }),
  'fileName.encrypted': (p: { time: string; mark: string }) =>
    t('Anabranch encrypted {time} {mark}', { time: p.time, mark: p.mark }),
  'fileName.forApitomy': (p: Title) => t('{title} for Apitomy', { title: p.title }),
  'fileName.instances': (p: Count) => t('{count, plural, one {# instance} other {# instances}}', { count: p.count }),
  'fileName.fromCopy': (p: { what: Message; from: string; to?: string | undefined }, say: Say) =>
    p.to === undefined
      ? `${p.from} ${say(p.what)}`
      : t('{from} to {to} {what} ## a file’s name', { from: p.from, to: p.to, what: say(p.what) }),

  'export.showsEverything': () => t('This file shows every answer so far, and who gave it, to anyone who can open it.'),
  'export.encrypted': () => t('It opens only with the passphrase, which cannot be recovered. Pass that on separately.'),
  'export.workflowAlone': () => t('The file holds the workflow alone, and none of its instances.'),
  'export.countsOnceImported': (p: { keeper: string }) =>
    t('The answers count once {keeper} has imported it.', { keeper: p.keeper }),
  'export.moved': () =>
    t('This device is no longer home. Import the file on the other device, and make that one home.'),
  'export.withDrafts': (p: Count) =>
    t('It includes {count, plural, one {# unfinished draft} other {# unfinished drafts}}.', { count: p.count }),
  'export.withoutDrafts': (p: Count) =>
    t('It leaves out {count, plural, one {# unfinished draft} other {# unfinished drafts}}.', { count: p.count }),
  'export.receiverHasAttachments': (p: Count) =>
    t('It leaves out {count, plural, one {# attachment} other {# attachments}} that the other device has.', {
      count: p.count,
    }),
  'export.homeHasAttachments': (p: Count) =>
    t(
      'It leaves out {count, plural, one {# attachment} other {# attachments}} that home has. For anyone else, choose “Export with all attachments”.',
      { count: p.count },
    ),
  'export.missingAttachments': (p: Names) =>
    t('It leaves out attachments that are not on this device: {names}.', { names: named(p) }),
  'export.unmarked': () =>
    t(
      'Storage is full, so no deadline will wait for answers to this file. Free some space, and export it again before you send it.',
    ),
  'export.backupLeavesOut': () => t('It leaves out profiles, preferences and the sites that actions may reach.'),
  'export.backupLacksDamaged': (p: Names) =>
    t('It leaves out instances that are damaged and cannot be read: {names}.', { names: named(p) }),
  'export.backupLacksAttachments': (p: Names) =>
    t('It lacks attachments that are not on this device: {names}. Keep any earlier file that has them.', {
      names: named(p),
    }),
  'export.apitomyLeavesOut': () => t('It leaves out the workflow, drafts and who answered. It does not merge back.'),
  'export.withoutPending': (p: Count) =>
    t('It leaves out {count, plural, one {# answer} other {# answers}} that home has not confirmed.', {
      count: p.count,
    }),
  'export.withoutContents': (p: Count) =>
    t('It leaves out the content of {count, plural, one {# attachment} other {# attachments}}.', { count: p.count }),

  'export.nothingChosen': () => t('Choose at least one instance to export.'),
  'export.blankPassphrase': () => t('A passphrase needs more than spaces.'),
  'export.keptChanging': () => t('An instance kept changing while the file was written. Try again in a moment.'),
  'export.copyCannotMove': (p: Title) =>
    t('This device has a copy of “{title}”. Only its home can move it.', { title: p.title }),
  'export.actionInFlight': (p: Title) =>
    t('An action of “{title}” is being sent. Move it once that has finished.', { title: p.title }),
  'export.beyondApitomy': (p: { obstacle: Message }, say: Say) =>
    t('Apitomy Flow cannot run this workflow. {obstacle} Export a snapshot instead.', { obstacle: say(p.obstacle) }),

  // These can also fail a whole call, since a file that was checked is read again while it is imported.
  'file.noRoom': () => t('This device has no room for the file. Free some space on it, and try again.'),
  'file.unreadable': () => t('The file cannot be read. It may have been moved or changed: choose it again.'),
  'file.notBase64': () => t('The file is damaged: some of its bytes are not in base64. Have it sent again.'),
  'file.wrongAttachment': () =>
    t('An attachment in the file is not the one that was attached. Have the file sent again.'),

  'apitomy.incidents': () => t('The workflow turns errors into incidents.'),
  'apitomy.freshRounds': () => t('The workflow begins each round afresh.'),
  'apitomy.stepUses': (p: { step: string; uses: readonly Message[] }, say: Say) =>
    t('“{step}” uses {list}.', { step: p.step, list: p.uses.map((use) => say(use)).join(', ') }),
  'apitomy.addition': (p: { addition: keyof typeof ADDITIONS }) => ADDITIONS[p.addition],
  'apitomy.nodeType': (p: { type: string }) => t('a {type} ## a type of step', p),
  'apitomy.widget': (p: { widget: string }) => t('a {widget} field', { widget: p.widget }),
};

export type Addition = keyof typeof ADDITIONS;
