// Files that leave a device, and commands as they read in lists of work between devices.
import type { Message, Say } from '../message.js';
import { count, quote } from './grammar.js';
import { TIMES } from './history.js';
import { type Names, named } from './names.js';

type Count = { count: number };
type Step = { step?: string | undefined };
type Title = { title: string };

const step = (p: Step) => (p.step === undefined ? 'a step' : quote(p.step));

const ADDITIONS = {
  split: 'a written split',
  join: 'a written join',
  incidents: 'incidents',
  timer: 'a timer edge',
  timeout: 'a timeout',
  result: 'a good or bad result',
  numberOptions: 'options that are numbers',
  branchValues: 'branch values',
} as const;

export const exchange = {
  'work.task': () => 'A task',
  'work.acknowledge': () => 'Acknowledge a press that came too late',
  'work.addItem': (p: Step) => `Add an item to ${step(p)}`,
  'work.migrate': () => 'Move to another version',
  'work.press': (p: Step & { label?: string | undefined; late: boolean }) =>
    `Press ${p.label === undefined ? 'a button' : quote(p.label)} on ${step(p)}${p.late ? ', after it had closed' : ''}`,
  'work.result': (p: Step) => `Result of ${step(p)}`,
  'work.failure': (p: Step) => `Failure of ${step(p)}`,
  'work.complete': (p: Step) => `Finish ${step(p)}`,
  'work.event': (p: { type?: string | undefined }) =>
    p.type === undefined ? 'Deliver an event' : `Deliver the event ${quote(p.type)}`,
  'work.assign': (p: Step & { to: string }) => `Assign ${step(p)} to ${p.to}`,
  'work.release': (p: Step) => `Release ${step(p)}`,
  'work.reschedule': (p: Step & { kind: keyof typeof TIMES }) => `Move the ${TIMES[p.kind]} of ${step(p)}`,
  'work.expire': (p: Step) => `Close the deadline of ${step(p)}`,
  'work.retry': (p: Step) => `Retry ${step(p)}`,
  'work.fire': () => 'Fire a join with what had arrived',
  'work.resolve': (p: { resolution: string }) => `Resolve an incident (${p.resolution})`,
  'work.cancelBranch': (p: Step) => `Cancel the branch at ${step(p)}`,
  'work.cancel': () => 'Cancel the instance',

  'fileName.backup': (p: { day: string }) => `Anabranch backup ${p.day}`,
  'fileName.encrypted': (p: { time: string; mark: string }) => `Anabranch encrypted ${p.time} ${p.mark}`,
  'fileName.forApitomy': (p: Title) => `${p.title} for Apitomy`,
  'fileName.instances': (p: Count) => count(p.count, 'instance'),
  'fileName.fromCopy': (p: { what: Message; from: string; to?: string | undefined }, say: Say) =>
    p.to === undefined ? `${p.from} ${say(p.what)}` : `${p.from} to ${p.to} ${say(p.what)}`,

  'export.showsEverything': () => 'This file shows every answer so far, and who gave it, to anyone who can open it.',
  'export.encrypted': () => 'It opens only with the passphrase, which cannot be recovered. Pass that on separately.',
  'export.workflowAlone': () => 'The file holds the workflow alone, and none of its instances.',
  'export.countsOnceImported': (p: { keeper: string }) => `The answers count once ${p.keeper} has imported it.`,
  'export.moved': () => 'This device is no longer home. Import the file on the other device, and make that one home.',
  'export.withDrafts': (p: Count) => `It includes ${count(p.count, 'unfinished draft')}.`,
  'export.withoutDrafts': (p: Count) => `It leaves out ${count(p.count, 'unfinished draft')}.`,
  'export.receiverHasAttachments': (p: Count) =>
    `It leaves out ${count(p.count, 'attachment')} that the other device has.`,
  'export.homeHasAttachments': (p: Count) =>
    `It leaves out ${count(p.count, 'attachment')} that home has. For anyone else, choose “Export with all attachments”.`,
  'export.missingAttachments': (p: Names) => `It leaves out attachments that are not on this device: ${named(p)}.`,
  'export.unmarked': () =>
    'Storage is full, so no deadline will wait for answers to this file. Free some space, and export it again before you send it.',
  'export.backupLeavesOut': () => 'It leaves out profiles, preferences and the sites that actions may reach.',
  'export.backupLacksDamaged': (p: Names) =>
    `It leaves out instances that are damaged and cannot be read: ${named(p)}.`,
  'export.backupLacksAttachments': (p: Names) =>
    `It lacks attachments that are not on this device: ${named(p)}. Keep any earlier file that has them.`,
  'export.apitomyLeavesOut': () => 'It leaves out the workflow, drafts and who answered. It does not merge back.',
  'export.withoutPending': (p: Count) => `It leaves out ${count(p.count, 'answer')} that home has not confirmed.`,
  'export.withoutContents': (p: Count) => `It leaves out the content of ${count(p.count, 'attachment')}.`,

  'export.nothingChosen': () => 'Choose at least one instance to export.',
  'export.blankPassphrase': () => 'A passphrase needs more than spaces.',
  'export.keptChanging': () => 'An instance kept changing while the file was written. Try again in a moment.',
  'export.copyCannotMove': (p: Title) => `This device has a copy of ${quote(p.title)}. Only its home can move it.`,
  'export.actionInFlight': (p: Title) =>
    `An action of ${quote(p.title)} is being sent. Move it once that has finished.`,
  'export.beyondApitomy': (p: { obstacle: Message }, say: Say) =>
    `Apitomy Flow cannot run this workflow. ${say(p.obstacle)} Export a snapshot instead.`,

  // These can also fail a whole call, since a file that was checked is read again while it is imported.
  'file.noRoom': () => 'This device has no room for the file. Free some space on it, and try again.',
  'file.unreadable': () => 'The file cannot be read. It may have been moved or changed: choose it again.',
  'file.notBase64': () => 'The file is damaged: some of its bytes are not in base64. Have it sent again.',
  'file.wrongAttachment': () => 'An attachment in the file is not the one that was attached. Have the file sent again.',

  'apitomy.incidents': () => 'The workflow turns errors into incidents.',
  'apitomy.freshRounds': () => 'The workflow begins each round afresh.',
  'apitomy.stepUses': (p: { step: string; uses: readonly Message[] }, say: Say) =>
    `${quote(p.step)} uses ${p.uses.map((use) => say(use)).join(', ')}.`,
  'apitomy.addition': (p: { addition: keyof typeof ADDITIONS }) => ADDITIONS[p.addition],
  'apitomy.nodeType': (p: { type: string }) => `a ${p.type}`,
  'apitomy.widget': (p: { widget: string }) => `a ${p.widget} field`,
};

export type Addition = keyof typeof ADDITIONS;
