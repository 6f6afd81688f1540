// What the screens say when running instances move to another version of their workflow.
import { count, list, plural, quote } from './grammar.js';

type Version = number | null | undefined;

const versionName = (version: Version) => (typeof version === 'number' ? `version ${version}` : 'the current version');

const OPEN = {
  task: ['open task', 'open tasks'],
  step: ['step under way', 'steps under way'],
  join: ['count in progress', 'counts in progress'],
  arrival: ['result already in', 'results already in'],
  timer: ['running timer', 'running timers'],
} as const;

type Open = { kind: keyof typeof OPEN; total: number };

export const MOVE_WORDS = {
  offer: 'Move to the current version',
  outdated: 'This workflow has changed since. The instance stays on its version until you move it.',
  heading: (workflow: string, version: Version) => `Move to ${versionName(version)} of ${quote(workflow)}`,
  loading: 'Move to the current version',
  gone: 'The workflow is no longer on this device. Import its file first.',
  checking: (done: number, total: number) => `Checked ${done.toLocaleString('en')} of ${count(total, 'instance')}`,
  moving: (done: number, total: number) => `Moved ${done.toLocaleString('en')} of ${count(total, 'instance')}`,
  none: 'Nothing is running on an earlier version.',

  canMove: (instances: number) => `${count(instances, 'instance')} can move`,
  carriesOver: 'What carries over',
  carried: ({ name, toName, open }: { name: string; toName: string; open: readonly Open[] }) =>
    `${quote(name)}${name === toName ? '' : ` goes on as ${quote(toName)}`}: ${list(open.map(({ kind, total }) => count(total, OPEN[kind][0], OPEN[kind][1])))}.`,
  drafts: (drafts: number) => `${count(drafts, 'half-filled form')}.`,
  always: 'All answers so far. The history stays as it was written.',
  outstanding: (tasks: number) =>
    `${count(tasks, 'task is', 'tasks are')} out on other devices. An answer given there counts if its task still reads the same. Otherwise it is set aside, and kept.`,

  cannotMove: (instances: number) => `${count(instances, 'instance')} cannot move`,
  staysBehind: (instances: number) => plural(instances, 'It runs on as it is.', 'They run on as they are.'),
  replaced: 'Steps that were replaced',
  replacedHelp: 'Choose the step that takes over the open work.',
  goesOnAs: (step: string, version: Version) =>
    `${quote(step)}${typeof version === 'number' ? ` of version ${version}` : ''} goes on as`,
  noStep: 'Choose a step',

  cancel: 'Cancel',
  action: (instances: number) => (instances > 1 ? `Move ${count(instances, 'instance')}` : 'Move'),
  done: (instances: number, version: Version) =>
    `${count(instances, 'instance is', 'instances are')} now on ${versionName(version)}.`,
  failed: (title: string, why: string) => `${quote(title)} did not move. ${why}`,
};
