// The values of an instance, each with the step that gave it. The context cannot tell this: it keeps one value under
// each key, whichever question that answered.
import type { Note, ValueChange, Visit } from '../../engine/history.js';
import { toContextKeys } from '../../engine/steps/values.js';
import { getOwn, type Json, type JsonObject } from '../../expression/json.js';
import { RECORD_WORDS } from '../../messages/en/record.js';
import type { Work } from '../../protocol/work.js';
import { keyOf } from '../../workflow/fields/field.js';
import { sameJson } from '../../workflow/json.js';
import type { ShownField } from '../../workflow/labels.js';
import type { Chronicle } from './history.js';
import { castNotCounted, standingOf } from './uncounted.js';
import type { InstanceView } from './view.js';
import { fieldsOfWork } from './work-fields.js';

/** What one step gave in one round. */
export interface StepValues {
  /** Absent for values that no step is known to have given. */
  readonly nodeId: string | undefined;
  /** The step's name, in the version that asked. */
  readonly step: string | undefined;
  /** For what a button asked: its edge. */
  readonly edgeId?: string | undefined;
  readonly round: number | undefined;
  readonly fields: readonly ShownField[];
  /** Keyed by context key. */
  readonly values: JsonObject;
  /** Why they do not count, if they do not. */
  readonly uncounted?: string | undefined;
}

/** The fields of all that a node writes, its join's too. */
export function fieldsAt({ labels }: InstanceView, nodeId: string): readonly ShownField[] {
  return [...labels.joinOutputsOf(nodeId), ...labels.outputsOf(nodeId)];
}

const stepName = (view: InstanceView, nodeId: string | undefined) =>
  nodeId === undefined ? undefined : view.fullNameOf(nodeId);

export function valuesOfVisit(chronicle: Chronicle, visit: Visit): StepValues | undefined {
  const { rounds, uncounted } = chronicle;
  const view = chronicle.view.under(visit);
  const { nodeId, seq, input, join, items, tally } = visit;
  const output = tally?.output ?? visit.output;
  const { labels } = view;
  const given = view.nodes.get(nodeId)?.type === 'start' ? toContextKeys(view.fieldsOf(nodeId), input ?? {}) : output;
  if (!given && !join?.output) return undefined;
  return {
    nodeId,
    step: stepName(view, nodeId),
    round: rounds.get(seq),
    fields:
      items === undefined
        ? fieldsAt(view, nodeId)
        : [...labels.joinOutputsOf(nodeId), ...labels.tallyOutputsOf(nodeId)],
    values: { ...join?.output, ...given },
    uncounted: uncounted.cameLate(visit) ? castNotCounted() : undefined,
  };
}

export function valuesOfWork(view: InstanceView, work: Work, round?: number): StepValues {
  const { nodeId, values = {} } = work;
  const fields = fieldsOfWork(view.detail, work);
  const step = stepName(view.having(nodeId), nodeId);
  return { nodeId, step, round, fields, values: toContextKeys(fields, values), uncounted: standingOf(view, work) };
}

/** The answers that came with a press, or the item that an operator added. */
export function valuesOfNote(present: InstanceView, entry: Note): StepValues | undefined {
  const { note, about: nodeId, edgeId, output = {}, item = null } = entry;
  const view = present.under(entry).having(edgeId);
  const step = stepName(view, nodeId);
  if (note === 'item-added') {
    const known = view.labels.itemOf(nodeId ?? '');
    const field = { ...known, name: 'item', contextKey: undefined, label: known?.label ?? RECORD_WORDS.itemColumn };
    return { nodeId, step, round: undefined, fields: [field], values: { item } };
  }
  if (note !== 'pressed' && note !== 'late-press') return undefined;
  const fields = view.buttonFieldsOf(edgeId);
  return {
    nodeId,
    step: RECORD_WORDS.press(step ?? '', view.edges.get(edgeId ?? '')?.on?.button ?? ''),
    edgeId,
    round: undefined,
    fields,
    values: toContextKeys(fields, output),
    uncounted: note === 'late-press' ? RECORD_WORDS.late : undefined,
  };
}

/** The question that a changed value answers. */
function fieldOfChange(view: InstanceView, note: Note, { key, nodeId }: ValueChange): ShownField {
  const declared = nodeId === undefined ? undefined : fieldsAt(view, nodeId).find((field) => keyOf(field) === key);
  return declared ?? view.labels.valueAfter(note.about ?? '', key);
}

/** A note's changes, by the step whose answers they are. */
export function changesIn(present: InstanceView, note: Note): (StepValues & { readonly replaced: JsonObject })[] {
  const view = present.under(note);
  return [...Map.groupBy(note.changes ?? [], ({ nodeId }) => nodeId)].map(([nodeId, changes]) => ({
    nodeId,
    step: stepName(view, nodeId),
    round: undefined,
    fields: changes.map((change) => fieldOfChange(view, note, change)),
    values: Object.fromEntries(changes.map(({ key, to = null }) => [key, to])),
    replaced: Object.fromEntries(changes.map(({ key, from = null }) => [key, from])),
  }));
}

/** Whether the step gave this value under this key. */
export const holds = ({ values }: StepValues, key: string, value: Json | undefined) =>
  Object.hasOwn(values, key) && sameJson(getOwn(values, key) ?? null, value ?? null);
