import type { Workflow } from '../../workflow/format.js';
import { type GroupPath, groupPathOf, levelAt, levelWith } from '../diagram/levels.js';
import type { Edit } from './events.js';
import { NOTHING, type Selection, selectNodes, within } from './selection.js';

interface UndoEntry {
  readonly workflow: Workflow;
  readonly path: GroupPath;
  readonly selection: Selection;
  /** The edit that lies between this entry and the present. */
  readonly label: string;
}

/** The definition being edited, with the way back and forth. Entries share all that an edit left alone. */
export interface Timeline {
  readonly workflow: Workflow;
  /** The groups that are open. The selection lies in the last. */
  readonly path: GroupPath;
  readonly selection: Selection;
  readonly past: readonly UndoEntry[];
  readonly future: readonly UndoEntry[];
  readonly mergeKey?: string | undefined;
}

const MOST_UNDOS = 500;

export function begin(workflow: Workflow): Timeline {
  return { workflow, path: [], selection: NOTHING, past: [], future: [] };
}

/** Opens the level that has the selection. With nothing to find, as much of the path stays open as is still there. */
function showing(workflow: Workflow, path: GroupPath, selection: Selection): Pick<Timeline, 'path' | 'selection'> {
  const [[nodeId], [edgeId]] = [selection.nodeIds, selection.edgeIds];
  const level = levelWith(workflow, { nodeId, edgeId }) ?? levelAt(workflow, path);
  return { path: groupPathOf(level), selection: within(level, selection) };
}

/** A group that is folded stays selected. */
export function openTo(timeline: Timeline, path: GroupPath): Timeline {
  const folded = timeline.path[path.length];
  return select({ ...timeline, path }, folded === undefined ? NOTHING : selectNodes(folded));
}

export function record(timeline: Timeline, { workflow, label, mergeKey, selection }: Edit): Timeline {
  if (workflow === timeline.workflow) return timeline;
  const merges = mergeKey !== undefined && mergeKey === timeline.mergeKey;
  const entry = { workflow: timeline.workflow, path: timeline.path, selection: timeline.selection, label };
  return {
    workflow,
    ...showing(workflow, timeline.path, selection ?? timeline.selection),
    past: merges ? timeline.past : [...timeline.past, entry].slice(-MOST_UNDOS),
    future: [],
    mergeKey,
  };
}

export function select(timeline: Timeline, selection: Selection): Timeline {
  return { ...timeline, ...showing(timeline.workflow, timeline.path, selection), mergeKey: undefined };
}

export function undo(timeline: Timeline): Timeline {
  const { workflow, path, selection, past, future } = timeline;
  const entry = past.at(-1);
  if (!entry) return timeline;
  const undone = { workflow, path, selection, label: entry.label };
  return {
    workflow: entry.workflow,
    path: entry.path,
    selection: entry.selection,
    past: past.slice(0, -1),
    future: [...future, undone],
  };
}

export function redo(timeline: Timeline): Timeline {
  const mirror = (from: Timeline) => ({ ...from, past: from.future, future: from.past });
  return timeline.future.length === 0 ? timeline : mirror(undo(mirror(timeline)));
}
