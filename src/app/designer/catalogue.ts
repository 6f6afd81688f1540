import type { Workflow } from '../../workflow/format.js';
import { isWaitingStep } from '../../workflow/reading.js';
import { linksOf } from '../diagram/links.js';
import { PATHS } from '../ui/icons.js';
import { addAt, type Place } from './edits/add.js';
import { type Added, alone, type Fragment } from './edits/fragment.js';
import { newPattern, type PatternKind, withDeadline, withReminder } from './edits/patterns.js';
import type { Edit } from './events.js';
import { DIAMOND, FORK, PALETTE_STEPS } from './kinds/node-types.js';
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
  pattern('deadline', 'Deadline', PATHS.calendar, 'A task is escalated if it is not done in time.'),
  pattern('reminder', 'Reminder', PATHS.bell, 'A task stays open, with a reminder each day.'),
  pattern('reworkLoop', 'Rework loop', PATHS.retry, 'Work goes back until a check accepts it.'),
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
  if (!linked || !isWaitingStep(linked.node)) return [];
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
  return linked.outgoing.some(({ isTimeout }) => isTimeout) ? [reminder] : [reminder, deadline];
}
