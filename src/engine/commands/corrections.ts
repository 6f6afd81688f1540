// The values that an operator sets: held to the fields that they belong to, and recorded with what they replace.
import { getOwn, type JsonObject } from '../../expression/json.js';
import { fact } from '../../messages/fact.js';
import { checkAnswer } from '../../workflow/fields/check-answer.js';
import { scored } from '../../workflow/fields/checklist.js';
import { type Field, keyOf, kindOf } from '../../workflow/fields/field.js';
import { mayBeHidden } from '../../workflow/fields/sections.js';
import type { GraphNode } from '../../workflow/graph/graph.js';
import { sameJson } from '../../workflow/json.js';
import { declaredFields } from '../../workflow/reading.js';
import { scopeAt } from '../flow/passes.js';
import type { ValueChange } from '../history.js';
import { declaredWriters } from '../rounds/writes.js';
import { compact } from '../run/records.js';
import type { Run } from '../run/run.js';
import { writesAt } from '../scopes/own-values.js';
import type { Place } from '../state.js';
import { withoutConditions } from '../steps/outputs.js';
import { withToday } from './answer-day.js';
import { recalculated } from './recalculate.js';
import { refuseProblems, stepAndAuthor } from './shared.js';

/** The step whose answer a key holds: this one if it declares the key, else the last or only one to write it. */
function ownerOf(run: Run, node: GraphNode, place: Place, key: string): GraphNode | undefined {
  const declaring = (declaredWriters(run.graph).get(key) ?? []).filter(({ prefix }) => prefix === node.prefix);
  if (declaring.includes(node)) return node;
  const write = writesAt(run, place)?.get(key);
  return write ? run.live.nodeOf(write) : declaring.length === 1 ? declaring[0] : undefined;
}

/**
 * Refuses a value that its own question would not take, and adds what is calculated from the others. `values`, the
 * `stored` ones that they correct and the problems are by context key.
 */
export function checkCorrections(
  run: Run,
  node: GraphNode,
  place: Place,
  stored: JsonObject,
  values: JsonObject,
): JsonObject {
  const fields = Object.keys(values).flatMap((key): Field[] => {
    const owner = ownerOf(run, node, place, key);
    const field = owner && owner.fields.find((declared) => keyOf(declared) === key);
    // An action's output of no stated type may be anything.
    if (!field || (owner.def.type === 'action' && !field.type)) return [];
    return [
      {
        ...withoutConditions(field),
        name: key,
        required: field.required && !mayBeHidden(field, owner.fields),
      },
    ];
  });
  refuseProblems({ of: 'change' }, fields, checkAnswer(fields, values, scopeAt(run, place)).problems);
  // As in an answer, a checklist's score and failures follow from its results, whatever was given for them.
  const checklists = fields.filter((field) => kindOf(field) === 'checklist');
  const corrected = {
    ...values,
    ...Object.fromEntries(checklists.map((field) => [field.name, scored(field, getOwn(values, field.name) ?? null)])),
  };
  const owners = new Set(Object.keys(values).flatMap((key) => ownerOf(run, node, place, key) ?? []));
  const following = [...owners].flatMap(({ def }) => {
    const form = declaredFields(def);
    return Object.entries(recalculated(form, stored, corrected, withToday(run, form, scopeAt(run, place), {})));
  });
  return { ...corrected, ...Object.fromEntries(following) };
}

export function changesTo(
  run: Run,
  node: GraphNode,
  place: Place,
  before: JsonObject,
  values: JsonObject,
): ValueChange[] {
  return Object.entries(values).flatMap(([key, to]) => {
    const from = getOwn(before, key) ?? undefined;
    return sameJson(from ?? null, to)
      ? []
      : compact<ValueChange>({ key, from, to, nodeId: ownerOf(run, node, place, key)?.id });
  });
}

export function noteResolved(
  run: Run,
  node: GraphNode,
  did: 'retry' | 'skip' | 'correct',
  visit: number | undefined,
  changes: readonly ValueChange[],
): void {
  const message = fact('note.resolved', { ...stepAndAuthor(run, node), did, keys: changes.map(({ key }) => key) });
  run.note('resolved', node, message, {
    by: run.stamp.by?.name,
    did,
    visit,
    changes: changes.length > 0 ? changes : undefined,
  });
}
