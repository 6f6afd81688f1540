// What each step gave last, in the instance as a whole and in each of its items.
import { type HistoryEntry, isVisit, type Note, type ValueChange, type Visit } from '../../engine/history.js';
import { presentNodeId } from '../../engine/move/versions.js';
import type { Json } from '../../expression/json.js';
import { keyOf } from '../../workflow/fields/field.js';
import { sameJson } from '../../workflow/json.js';
import { fieldsAt, holds, type StepValues, valuesOfNote, valuesOfVisit, valuesOfWork } from './answers-given.js';
import type { Chronicle } from './history.js';
import { itemPathWords } from './item-words.js';
import type { InstanceView } from './view.js';

/** The steps' latest values, in the order in which the steps first gave any. */
class Latest {
  readonly steps = new Map<string | undefined, StepValues>();
  readonly #finishedOn = new Map<string | undefined, string>();

  constructor(private readonly view: InstanceView) {}

  give(step: StepValues, visit: Visit): void {
    const nodeId = presentNodeId(this.view.detail.state, visit);
    this.steps.set(nodeId, step);
    this.#finishedOn.set(nodeId, visit.completedOn ?? '');
  }

  press(answers: StepValues): void {
    this.steps.set(JSON.stringify([answers.edgeId]), answers);
  }

  change({ key, from, to, nodeId }: ValueChange, { on, note }: Note): void {
    // Visits are in the order of their opening, so this one may have been answered only after the clearing.
    if (note === 'cleared' && (this.#finishedOn.get(nodeId) ?? '') > on) return;
    const holder = nodeId ?? this.#holderOf(key, from);
    if (holder === undefined) return;
    const step = this.steps.get(holder) ?? this.#blank(holder);
    const others = Object.entries(step.values).filter(([other]) => other !== key);
    const values = Object.fromEntries(to === undefined ? others : [...others, [key, to]]);
    this.steps.set(holder, { ...step, values });
  }

  #holderOf(key: string, value: Json | undefined): string | undefined {
    return [...this.steps].findLast(([, step]) => holds(step, key, value))?.[0];
  }

  #blank(nodeId: string): StepValues {
    return {
      nodeId,
      step: this.view.fullNameOf(nodeId),
      round: undefined,
      fields: fieldsAt(this.view, nodeId),
      values: {},
    };
  }
}

/** What each step of these entries gave last, and then the answers that were not counted. */
function latestIn(chronicle: Chronicle, entries: readonly HistoryEntry[]): StepValues[] {
  const { view, uncounted, rounds } = chronicle;
  const latest = new Latest(view);
  const apart: StepValues[] = [];
  for (const entry of entries) {
    if (isVisit(entry)) {
      const step = valuesOfVisit(chronicle, entry);
      if (step?.uncounted) apart.push(step);
      else if (step) latest.give(step, entry);
      apart.push(...uncounted.at(entry).map((work) => valuesOfWork(view.under(entry), work, rounds.get(entry.seq))));
    } else if (entry.note === 'pressed' || entry.note === 'late-press') {
      const answers = valuesOfNote(view, entry);
      if (answers?.uncounted) apart.push(answers);
      else if (answers) latest.press(answers);
    } else if (entry.did !== 'skip') {
      // What a skip gave is its visit's output.
      for (const change of entry.changes ?? []) latest.change(change, entry);
    }
  }
  return [...latest.steps.values(), ...apart];
}

const isFilled = ({ values }: StepValues) => Object.keys(values).length > 0;

/**
 * What each step gave last, as operators have corrected it, without what a later round has cleared. Answers that were
 * not counted follow, and then whatever else the context holds. What an item wrote stays with it, and is not here.
 */
export function latestValues(chronicle: Chronicle): StepValues[] {
  const { view, history, nesting, uncounted } = chronicle;
  const outside = history.filter((entry) => nesting.itemsAround(entry).length === 0);
  const steps = [...latestIn(chronicle, outside), ...uncounted.elsewhere.map((work) => valuesOfWork(view, work))];
  return [...steps, restOfContext(view, steps)].filter(isFilled);
}

export interface ItemValues extends StepValues {
  /** "Item 3: Loose rail". */
  readonly item: string;
}

/** The same for each item of each for-each step's latest visit. */
export function latestOfItems(chronicle: Chronicle): ItemValues[] {
  const { view, history, nesting } = chronicle;
  const wholes = history.filter(isVisit).filter(({ items }) => items !== undefined);
  const placeOf = (whole: Visit) =>
    `${nesting.itemsAround(whole).at(-1)?.seq} ${presentNodeId(view.detail.state, whole)}`;
  const current = new Set<number | undefined>(new Map(wholes.map((whole) => [placeOf(whole), whole.seq])).values());
  return [...Map.groupBy(history, (entry) => nesting.itemsAround(entry).at(-1))].flatMap(([visit, entries]) => {
    const around = visit ? nesting.itemsAround(visit) : [];
    if (!visit || !around.every(({ within }) => current.has(within))) return [];
    const item = itemPathWords(view, around);
    return latestIn(chronicle, entries)
      .filter(isFilled)
      .map((step) => ({ ...step, item }));
  });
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
  return { nodeId: undefined, step: undefined, round: undefined, fields, values: Object.fromEntries(rest) };
}
