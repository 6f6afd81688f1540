// The values of an instance, each with the step that gave it. The context cannot tell this: it keeps one value under
// each key, whichever question that answered.
import { type HistoryEntry, isVisit, type Note, type ValueChange, type Visit } from '../../engine/history.js';
import { toContextKeys } from '../../engine/steps/values.js';
import { getOwn, type Json, type JsonObject } from '../../expression/json.js';
import type { Work } from '../../protocol/work.js';
import { keyOf } from '../../workflow/fields/field.js';
import { sameJson } from '../../workflow/json.js';
import type { ShownField } from '../../workflow/labels.js';
import type { Chronicle } from './history.js';
import { CAST_NOT_COUNTED, standingOf } from './uncounted.js';
import type { InstanceView } from './view.js';

/** What one step gave in one round. */
export interface StepValues {
  /** Absent for values that no step is known to have given. */
  readonly nodeId: string | undefined;
  readonly round: number | undefined;
  readonly fields: readonly ShownField[];
  /** Keyed by context key. */
  readonly values: JsonObject;
  /** Why they do not count, if they do not. */
  readonly uncounted?: string | undefined;
}

/** The fields of all that a node writes, its join's too. */
function fieldsAt({ labels }: InstanceView, nodeId: string): readonly ShownField[] {
  return [...labels.joinOutputsOf(nodeId), ...labels.outputsOf(nodeId)];
}

export function valuesOfVisit({ view, rounds, uncounted }: Chronicle, visit: Visit): StepValues | undefined {
  const { nodeId, seq, input, output, join } = visit;
  const given = view.nodes.get(nodeId)?.type === 'start' ? toContextKeys(view.fieldsOf(nodeId), input ?? {}) : output;
  if (!given && !join?.output) return undefined;
  return {
    nodeId,
    round: rounds.get(seq),
    fields: fieldsAt(view, nodeId),
    values: { ...join?.output, ...given },
    uncounted: uncounted.cameLate(visit) ? CAST_NOT_COUNTED : undefined,
  };
}

export function valuesOfWork(view: InstanceView, work: Work, round?: number): StepValues {
  const { nodeId, values = {} } = work;
  const fields = view.fieldsOf(nodeId ?? '');
  return { nodeId, round, fields, values: toContextKeys(fields, values), uncounted: standingOf(view, work) };
}

/** The question that a changed value answers. */
function fieldOfChange(view: InstanceView, note: Note, { key, nodeId }: ValueChange): ShownField {
  const declared = nodeId === undefined ? undefined : fieldsAt(view, nodeId).find((field) => keyOf(field) === key);
  return declared ?? view.labels.valueAfter(note.about ?? '', key);
}

/** A note's changes, by the step whose answers they are. */
export function changesIn(view: InstanceView, note: Note): (StepValues & { readonly replaced: JsonObject })[] {
  return [...Map.groupBy(note.changes ?? [], ({ nodeId }) => nodeId)].map(([nodeId, changes]) => ({
    nodeId,
    round: undefined,
    fields: changes.map((change) => fieldOfChange(view, note, change)),
    values: Object.fromEntries(changes.map(({ key, to = null }) => [key, to])),
    replaced: Object.fromEntries(changes.map(({ key, from = null }) => [key, from])),
  }));
}

/** A visit's output, with the changes that operators have made to it since. */
export function correctedOutput(history: readonly HistoryEntry[], { seq, nodeId, output = {} }: Visit): JsonObject {
  const changes = history.slice(seq).flatMap((entry) => (entry.note === 'resolved' && entry.changes) || []);
  const own = changes.filter((change) => change.nodeId === nodeId);
  return { ...output, ...Object.fromEntries(own.map(({ key, to = null }) => [key, to])) };
}

/** Whether the step gave this value under this key. */
export const holds = ({ values }: StepValues, key: string, value: Json | undefined) =>
  Object.hasOwn(values, key) && sameJson(getOwn(values, key) ?? null, value ?? null);

/** The steps' latest values, in the order in which the steps first gave any. */
class Latest {
  readonly steps = new Map<string | undefined, StepValues>();
  readonly #finishedOn = new Map<string | undefined, string>();

  constructor(private readonly view: InstanceView) {}

  give(step: StepValues, { completedOn = '' }: Visit): void {
    this.steps.set(step.nodeId, step);
    this.#finishedOn.set(step.nodeId, completedOn);
  }

  change({ key, from, to, nodeId }: ValueChange, { on, note }: Note): void {
    // Visits are in the order of their opening, so this one may have been answered only after the clearing.
    if (note === 'cleared' && (this.#finishedOn.get(nodeId) ?? '') > on) return;
    const step = nodeId === undefined ? this.#holderOf(key, from) : (this.steps.get(nodeId) ?? this.#blank(nodeId));
    if (!step) return;
    const others = Object.entries(step.values).filter(([other]) => other !== key);
    const values = Object.fromEntries(to === undefined ? others : [...others, [key, to]]);
    this.steps.set(step.nodeId, { ...step, values });
  }

  #holderOf(key: string, value: Json | undefined): StepValues | undefined {
    return [...this.steps.values()].findLast((step) => holds(step, key, value));
  }

  #blank(nodeId: string): StepValues {
    return { nodeId, round: undefined, fields: fieldsAt(this.view, nodeId), values: {} };
  }
}

/**
 * What each step gave last, as operators have corrected it, without what a later round has cleared. Answers that were
 * not counted follow, and then whatever else the context holds.
 */
export function latestValues(chronicle: Chronicle): StepValues[] {
  const { view, history, uncounted, rounds } = chronicle;
  const latest = new Latest(view);
  const apart: StepValues[] = [];
  for (const entry of history) {
    if (isVisit(entry)) {
      const step = valuesOfVisit(chronicle, entry);
      if (step?.uncounted) apart.push(step);
      else if (step) latest.give(step, entry);
      apart.push(...uncounted.at(entry).map((work) => valuesOfWork(view, work, rounds.get(entry.seq))));
    } else if (entry.did !== 'skip') {
      // What a skip gave is its visit's output.
      for (const change of entry.changes ?? []) latest.change(change, entry);
    }
  }
  const steps = [...latest.steps.values(), ...apart, ...uncounted.elsewhere.map((work) => valuesOfWork(view, work))];
  return [...steps, restOfContext(view, steps)].filter(({ values }) => Object.keys(values).length > 0);
}

/** Such a value has a question only if one step alone asks for its key. */
function restOfContext(view: InstanceView, steps: readonly StepValues[]): StepValues {
  const given = Map.groupBy(
    steps.flatMap(({ values }) => Object.entries(values)),
    ([key]) => key,
  );
  const rest = Object.entries(view.detail.state.context).filter(
    ([key, value]) => value !== null && !given.get(key)?.some(([, other]) => sameJson(other, value)),
  );
  const asked = Map.groupBy(rest.length > 0 ? [...view.nodes.keys()].flatMap((id) => view.fieldsOf(id)) : [], keyOf);
  const fields = rest.flatMap(([key]) => (asked.get(key)?.length === 1 && asked.get(key)) || []);
  return { nodeId: undefined, round: undefined, fields, values: Object.fromEntries(rest) };
}
