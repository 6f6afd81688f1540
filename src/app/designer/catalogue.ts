import type { Workflow } from '../../workflow/format.js';
import { isWaitingStep } from '../../workflow/reading.js';
import { NODE_DRAWINGS } from '../diagram/kinds.js';
import { linksOf } from '../diagram/links.js';
import { PATHS } from '../ui/icons.js';
import { addAt, type Place } from './edits/add.js';
import { CALL_NAME } from './edits/calls.js';
import { NEW_TASK } from './edits/create.js';
import { type Added, alone, type Fragment } from './edits/fragment.js';
import { groupOf, whyNotGroup } from './edits/groups.js';
import { withInterruption } from './edits/interruptions.js';
import { newPattern, type PatternKind, withDeadline, withReminder } from './edits/patterns.js';
import type { Edit } from './events.js';
import { DIAMOND, FORK, PALETTE_STEPS } from './kinds/node-types.js';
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

const ALL_STEPS = PALETTE_STEPS.map(({ node, ...entry }) => ({ ...entry, type: node.type, make: () => alone(node) }));
const STEPS_AFTER_START = ALL_STEPS.filter(({ type }) => type !== 'start');

/** This pattern asks its questions first, in a dialog of its own. */
export const APPROVALS: CatalogueEntry = {
  name: 'Approvals',
  sign: PATHS.done,
  about: 'People or groups approve, and a refusal goes back or ends it.',
};

export const PATTERNS = [
  pattern('allInParallel', 'All in parallel', PATHS.workflows, 'Tasks run side by side, and all must be done.'),
  pattern('thoseThatApply', 'Those that apply', FORK, 'Only the checks that are needed run, side by side.'),
  pattern('eitherOr', 'Either/or', DIAMOND, 'An answer picks one of two paths.'),
  pattern('someOfSeveral', 'N of M', PATHS.group, 'Ask three people, and go on once two have answered.'),
  pattern('vote', 'Vote', PATHS.check, 'Three people vote, and two in favour carry it.'),
  pattern(
    'voteOfAList',
    'Vote of a list',
    PATHS.group,
    'Everyone on a list votes by a date, and every ballot is counted.',
  ),
  pattern(
    'oneForEach',
    'One for each …',
    PATHS.copy,
    'Each entry of a list gets a task, with its own person and date.',
  ),
  pattern('deadline', 'Deadline', PATHS.calendar, 'A task is escalated if it is not done in time.'),
  pattern('reminder', 'Reminder', PATHS.bell, 'A task stays open, with a reminder each day.'),
  pattern('reworkLoop', 'Rework loop', PATHS.retry, 'Work goes back until a check accepts it.'),
];

/** These are in the catalogue, and leave the palette to the steps that every workflow has. */
export const CONTAINERS: readonly CatalogueItem[] = [
  {
    name: 'A group of steps',
    sign: NODE_DRAWINGS.subflow.sign,
    about: 'Several steps in one box, to repeat for a list or to interrupt as one.',
    make: () => alone(groupOf('group', 'Group', [NEW_TASK])),
  },
  {
    name: 'Use another workflow',
    sign: PATHS.workflows,
    about: 'Runs a published workflow as one step.',
    make: () => alone({ id: 'use', type: 'subflow', name: CALL_NAME, config: {} }),
  },
];

/** A start is on offer only while there is none. */
export function stepsFor(workflow: Workflow): readonly CatalogueItem[] {
  return workflow.nodes.some(({ type }) => type === 'start') ? STEPS_AFTER_START : ALL_STEPS;
}

/** The way out is selected afterwards, so that the next thing added follows this one. */
export function adding(workflow: Workflow, item: CatalogueItem, place: Place): Edit {
  const added = addAt(workflow, place, item.make(workflow));
  return { workflow: added.workflow, label: `Add ${item.name}`, selection: selectNodes(added.fragment.exit) };
}

/** What a waiting step can be given. The new path is selected afterwards, since it holds the time to set. */
export function extrasFor(workflow: Workflow, nodeId: string): (CatalogueEntry & { readonly edit: () => Edit })[] {
  const linked = linksOf(workflow).nodes.get(nodeId);
  if (!linked) return [];
  const inGroup = {
    name: 'Put it in a group',
    sign: NODE_DRAWINGS.subflow.sign,
    about: 'More steps can then join it there.',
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
    'Give it a reminder',
    PATHS.bell,
    'It stays open, and a notice goes out from time to time.',
    withReminder,
  );
  const deadline = extra(
    'Give it a deadline',
    PATHS.calendar,
    'If it is not done in time, another task takes its place.',
    withDeadline,
  );
  const button = extra(
    'Give it a stop button',
    PATHS.cancelled,
    'It can be interrupted by a person, on any device.',
    (level, id) => withInterruption(level, id, 'button'),
  );
  return [
    reminder,
    ...(linked.outgoing.some(({ isTimeout }) => isTimeout) ? [] : [deadline]),
    button,
    ...(whyNotGroup(workflow, [nodeId]) ? [] : [inGroup]),
  ];
}
