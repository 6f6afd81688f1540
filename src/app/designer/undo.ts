import type { Workflow } from '../../workflow/format.js';
import type { Edit } from './events.js';
import { NOTHING, type Selection, within } from './selection.js';

interface Turn {
  readonly workflow: Workflow;
  readonly selection: Selection;
  /** The edit that lies between this turn and the present. */
  readonly label: string;
}

/** The definition being edited, with the way back and forth. Turns share all that an edit left alone. */
export interface Timeline {
  readonly workflow: Workflow;
  readonly selection: Selection;
  readonly past: readonly Turn[];
  readonly future: readonly Turn[];
  readonly mergeKey?: string | undefined;
}

const MOST_TURNS = 500;

export function begin(workflow: Workflow): Timeline {
  return { workflow, selection: NOTHING, past: [], future: [] };
}

export function record(timeline: Timeline, { workflow, label, mergeKey, selection }: Edit): Timeline {
  if (workflow === timeline.workflow) return timeline;
  const merges = mergeKey !== undefined && mergeKey === timeline.mergeKey;
  const turn = { workflow: timeline.workflow, selection: timeline.selection, label };
  return {
    workflow,
    selection: within(workflow, selection ?? timeline.selection),
    past: merges ? timeline.past : [...timeline.past, turn].slice(-MOST_TURNS),
    future: [],
    mergeKey,
  };
}

export function select(timeline: Timeline, selection: Selection): Timeline {
  return { ...timeline, selection: within(timeline.workflow, selection), mergeKey: undefined };
}

export function undo(timeline: Timeline): Timeline {
  const { workflow, selection, past, future } = timeline;
  const turn = past.at(-1);
  if (!turn) return timeline;
  const undone = { workflow, selection, label: turn.label };
  return { workflow: turn.workflow, selection: turn.selection, past: past.slice(0, -1), future: [...future, undone] };
}

export function redo(timeline: Timeline): Timeline {
  const mirror = (from: Timeline) => ({ ...from, past: from.future, future: from.past });
  return timeline.future.length === 0 ? timeline : mirror(undo(mirror(timeline)));
}
