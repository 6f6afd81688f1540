// What the screens say when running instances move to another version of their workflow.
import { formatList } from '../language.js';
import { t } from '../t.js';

type Version = number | null | undefined;

const OPEN = {
  task: (count: number) => t('{count, plural, one {# open task} other {# open tasks}}', { count }),
  step: (count: number) => t('{count, plural, one {# step} other {# steps}} under way', { count }),
  join: (count: number) => t('{count, plural, one {# count} other {# counts}} in progress', { count }),
  arrival: (count: number) => t('{count, plural, one {# result} other {# results}} already in', { count }),
  timer: (count: number) => t('{count, plural, one {# running timer} other {# running timers}}', { count }),
};

type Open = { kind: keyof typeof OPEN; total: number };

export const MOVE_WORDS = {
  get offer() {
    return t('Move to the current version');
  },
  get outdated() {
    return t('This workflow has changed since. The instance stays on its version until you move it.');
  },
  heading: (workflow: string, version: Version) =>
    typeof version === 'number'
      ? t('Move to version {version} of “{workflow}”', { version, workflow })
      : t('Move to the current version of “{workflow}”', { workflow }),
  get loading() {
    return t('Move to the current version');
  },
  get gone() {
    return t('The workflow is no longer on this device. Import its file first.');
  },
  checking: (done: number, total: number) =>
    t('Checked {done, number} of {total, plural, one {# instance} other {# instances}}', { done, total }),
  moving: (done: number, total: number) =>
    t('Moved {done, number} of {total, plural, one {# instance} other {# instances}}', { done, total }),
  get none() {
    return t('Nothing is running on an earlier version.');
  },

  canMove: (instances: number) =>
    t('{instances, plural, one {# instance} other {# instances}} can move', { instances }),
  get carriesOver() {
    return t('What carries over');
  },
  carried: ({ name, toName, open }: { name: string; toName: string; open: readonly Open[] }) =>
    name === toName
      ? `“${name}”: ${formatList(open.map(({ kind, total }) => OPEN[kind](total)))}.`
      : t('“{name}” goes on as “{toName}”: {list}.', {
          name,
          toName,
          list: formatList(open.map(({ kind, total }) => OPEN[kind](total))),
        }),
  drafts: (drafts: number) => t('{drafts, plural, one {# half-filled form} other {# half-filled forms}}.', { drafts }),
  get always() {
    return t('All answers so far. The history stays as it was written.');
  },
  outstanding: (tasks: number) =>
    t(
      '{tasks, plural, one {# task is} other {# tasks are}} out on other devices. An answer given there counts if its task still reads the same. Otherwise it is set aside, and kept.',
      { tasks },
    ),

  cannotMove: (instances: number) =>
    t('{instances, plural, one {# instance} other {# instances}} cannot move', { instances }),
  staysBehind: (instances: number) =>
    t('{instances, plural, one {It runs on as it is.} other {They run on as they are.}}', { instances }),
  get replaced() {
    return t('Steps that were replaced');
  },
  get replacedHelp() {
    return t('Choose the step that takes over the open work.');
  },
  goesOnAs: (step: string, version: Version) =>
    typeof version === 'number'
      ? t('“{step}” of version {version} goes on as', { step, version })
      : t('“{step}” goes on as', { step }),
  get noStep() {
    return t('Choose a step');
  },

  get cancel() {
    return t('Cancel');
  },
  action: (instances: number) =>
    instances > 1 ? t('Move {instances, plural, one {# instance} other {# instances}}', { instances }) : t('Move'),
  done: (instances: number, version: Version) =>
    typeof version === 'number'
      ? t('{instances, plural, one {# instance is} other {# instances are}} now on version {version}.', {
          instances,
          version,
        })
      : t('{instances, plural, one {# instance is} other {# instances are}} now on the current version.', {
          instances,
        }),
  failed: (title: string, why: string) => t('“{title}” did not move. {why}', { title, why }),
};
