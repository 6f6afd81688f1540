import type { Workflow } from '../../workflow/format.js';
import type { Edit } from './events.js';
import { NOTHING, type Selection, within } from './selection.js';

interface UndoEntry {
  readonly workflow: Workflow;
  readonly selection: Selection;
  /** The edit that lies between this entry and the present. */
  readonly label: string;
}

/** The definition being edited, with the way back and forth. Entries share all that an edit left alone. */
export interface Timeline {
  readonly workflow: Workflow;
  readonly selection: Selection;
  readonly past: readonly UndoEntry[];
  readonly future: readonly UndoEntry[];
  readonly mergeKey?: string | undefined;
}

const MOST_UNDOS = 500;

export function begin(workflow: Workflow): Timeline {
  return { workflow, selection: NOTHING, past: [], future: [] };
}

export function record(timeline: Timeline, { workflow, label, mergeKey, selection }: Edit): Timeline {
  if (workflow === timeline.workflow) return timeline;
  const merges = mergeKey !== undefined && mergeKey === timeline.mergeKey;
  const entry = { workflow: timeline.workflow, selection: timeline.selection, label };
  return {
    workflow,
    selection: within(workflow, selection ?? timeline.selection),
    past: merges ? timeline.past : [...timeline.past, entry].slice(-MOST_UNDOS),
    future: [],
    mergeKey,
  };
}

export function select(timeline: Timeline, selection: Selection): Timeline {
  return { ...timeline, selection: within(timeline.workflow, selection), mergeKey: undefined };
}

export function undo(timeline: Timeline): Timeline {
  const { workflow, selection, past, future } = timeline;
  const entry = past.at(-1);
  if (!entry) return timeline;
  const undone = { workflow, selection, label: entry.label };
  return { workflow: entry.workflow, selection: entry.selection, past: past.slice(0, -1), future: [...future, undone] };
}

export function redo(timeline: Timeline): Timeline {
  const mirror = (from: Timeline) => ({ ...from, past: from.future, future: from.past });
  return timeline.future.length === 0 ? timeline : mirror(undo(mirror(timeline)));
}
