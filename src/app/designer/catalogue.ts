import { t } from '../../messages/t.js';
import type { Workflow } from '../../workflow/format.js';
import { isWaitingStep } from '../../workflow/reading.js';
import { NODE_DRAWINGS } from '../diagram/kinds.js';
import { linksOf } from '../diagram/links.js';
import { PATHS } from '../ui/icons.js';
import { addAt, type Place } from './edits/add.js';
import { callName } from './edits/calls.js';
import { newTask } from './edits/create.js';
import { type Added, alone, type Fragment } from './edits/fragment.js';
import { groupOf, whyNotGroup } from './edits/groups.js';
import { withInterruption } from './edits/interruptions.js';
import { newPattern, type PatternKind, withDeadline, withReminder } from './edits/patterns.js';
import type { Edit } from './events.js';
import { DIAMOND, FORK, paletteSteps } from './kinds/node-types.js';
import { groupEdit } from './selection-edits.js';
import { selectEdge, selectNodes } from './selection.js';

export interface CatalogueEntry {
  readonly name: string;
  readonly about: string;
  /** An icon's path. */
  readonly sign: string;
}

/** Something that can be added: one step, or a pattern of several. */
export interface CatalogueItem extends CatalogueEntry {
  readonly make: (workflow: Workflow) => Fragment;
}

const pattern = (kind: PatternKind, name: string, sign: string, about: string): CatalogueItem => ({
  name,
  sign,
  about,
  make: (workflow) => newPattern(kind, workflow),
});

const allSteps = () =>
  paletteSteps().map(({ node, ...entry }) => ({ ...entry, type: node.type, make: () => alone(node) }));
const stepsAfterStart = () => allSteps().filter(({ type }) => type !== 'start');

/** This pattern asks its questions first, in a dialog of its own. */
export const APPROVALS: CatalogueEntry = {
  get name() {
    return t('Approvals');
  },
  sign: PATHS.done,
  get about() {
    return t('People or groups approve, and a refusal goes back or ends it.');
  },
};

export const patterns = () => [
  pattern('allInParallel', t('All in parallel'), PATHS.workflows, t('Tasks run side by side, and all must be done.')),
  pattern('thoseThatApply', t('Those that apply'), FORK, t('Only the checks that are needed run, side by side.')),
  pattern('eitherOr', t('Either/or'), DIAMOND, t('An answer picks one of two paths.')),
  pattern('someOfSeveral', t('N of M'), PATHS.group, t('Ask three people, and go on once two have answered.')),
  pattern('vote', t('Vote'), PATHS.check, t('Three people vote, and two in favour carry it.')),
  pattern(
    'voteOfAList',
    t('Vote of a list'),
    PATHS.group,
    t('Everyone on a list votes by a date, and every ballot is counted.'),
  ),
  pattern(
    'oneForEach',
    t('One for each …'),
    PATHS.copy,
    t('Each entry of a list gets a task, with its own person and date.'),
  ),
  pattern('deadline', t('Deadline'), PATHS.calendar, t('A task is escalated if it is not done in time.')),
  pattern('reminder', t('Reminder'), PATHS.bell, t('A task stays open, with a reminder each day.')),
  pattern('reworkLoop', t('Rework loop'), PATHS.retry, t('Work goes back until a check accepts it.')),
];

/** These are in the catalogue, and leave the palette to the steps that every workflow has. */
export const CONTAINERS: readonly CatalogueItem[] = [
  {
    get name() {
      return t('A group of steps');
    },
    sign: NODE_DRAWINGS.subflow.sign,
    get about() {
      return t('Several steps in one box, to repeat for a list or to interrupt as one.');
    },
    make: () => alone(groupOf('group', t('Group'), [newTask()])),
  },
  {
    get name() {
      return t('Use another workflow');
    },
    sign: PATHS.workflows,
    get about() {
      return t('Runs a published workflow as one step.');
    },
    make: () => alone({ id: 'use', type: 'subflow', name: callName(), config: {} }),
  },
];

/** A start is on offer only while there is none. */
export function stepsFor(workflow: Workflow): readonly CatalogueItem[] {
  return workflow.nodes.some(({ type }) => type === 'start') ? stepsAfterStart() : allSteps();
}

/** The way out is selected afterwards, so that the next thing added follows this one. */
export function adding(workflow: Workflow, item: CatalogueItem, place: Place): Edit {
  const added = addAt(workflow, place, item.make(workflow));
  return {
    workflow: added.workflow,
    label: t('Add {name}', { name: item.name }),
    selection: selectNodes(added.fragment.exit),
  };
}

/** What a waiting step can be given. The new path is selected afterwards, since it holds the time to set. */
export function extrasFor(workflow: Workflow, nodeId: string): (CatalogueEntry & { readonly edit: () => Edit })[] {
  const linked = linksOf(workflow).nodes.get(nodeId);
  if (!linked) return [];
  const inGroup = {
    name: t('Put it in a group'),
    sign: NODE_DRAWINGS.subflow.sign,
    about: t('More steps can then join it there.'),
    edit: () => groupEdit(workflow, [nodeId]),
  };
  if (!isWaitingStep(linked.node)) return [];
  const extra = (name: string, sign: string, about: string, add: (workflow: Workflow, nodeId: string) => Added) => {
    const edit = () => {
      const added = add(workflow, nodeId);
      const path = added.workflow.edges.find(({ target }) => target === added.fragment.entry);
      return { workflow: added.workflow, label: name, selection: path && selectEdge(path.id) };
    };
    return { name, sign, about, edit };
  };
  const reminder = extra(
    t('Give it a reminder'),
    PATHS.bell,
    t('It stays open, and a notice goes out from time to time.'),
    withReminder,
  );
  const deadline = extra(
    t('Give it a deadline'),
    PATHS.calendar,
    t('If it is not done in time, another task takes its place.'),
    withDeadline,
  );
  const button = extra(
    t('Give it a stop button'),
    PATHS.cancelled,
    t('It can be interrupted by a person, on any device.'),
    (level, id) => withInterruption(level, id, 'button'),
  );
  return [
    reminder,
    ...(linked.outgoing.some(({ isTimeout }) => isTimeout) ? [] : [deadline]),
    button,
    ...(whyNotGroup(workflow, [nodeId]) ? [] : [inGroup]),
  ];
}
