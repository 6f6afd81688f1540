// What the forms of an instance found: their scores and checklists. Reports and summaries both read them from here.
import { getOwn, type JsonObject } from '../expression/json.js';
import { type ChecklistAnswer, isChecklistAnswer } from '../workflow/fields/checklist.js';
import { type Field, keyOf, kindOf } from '../workflow/fields/field.js';
import type { WorkflowNode } from '../workflow/format.js';
import { oncePer } from '../workflow/once.js';
import { declaredFields } from '../workflow/reading.js';
import { correctedOutput } from './corrected-output.js';
import { type HistoryEntry, isVisit, type Visit } from './history.js';
import { toContextKeys } from './steps/values.js';

/** One answer to a form that has a checklist or a score. */
export interface Finding {
  readonly visit: Visit;
  readonly fields: readonly Field[];
  /** By context key, as operators have corrected them. */
  readonly values: JsonObject;
  /** The form's own score or, if it has none, that of all its checklists together. */
  readonly score: number | null;
  readonly unit: string;
  readonly checklists: readonly { readonly field: Field; readonly answer: ChecklistAnswer }[];
  /** The step had been answered before, for the same item if it has items: this is a later round. */
  readonly isRepeat: boolean;
}

export const isScoreField = (field: Field): boolean =>
  field.name === 'score' && Boolean(field.calculate) && kindOf(field) === 'number';

const isChecklist = (field: Field) => kindOf(field) === 'checklist';

export const isScored = oncePer((node: WorkflowNode): boolean =>
  declaredFields(node).some((field) => isChecklist(field) || isScoreField(field)),
);

function scoreOf(fields: readonly Field[], values: JsonObject): Pick<Finding, 'score' | 'unit' | 'checklists'> {
  const checklists = fields.filter(isChecklist).flatMap((field) => {
    const answer = getOwn(values, keyOf(field));
    return isChecklistAnswer(answer) ? { field, answer } : [];
  });
  const own = fields.find(isScoreField);
  if (own) {
    const score = getOwn(values, keyOf(own));
    return { checklists, score: typeof score === 'number' ? score : null, unit: own.unit ?? '' };
  }
  const passed = checklists.reduce((sum, { answer }) => sum + answer.passed, 0);
  const counted = checklists.reduce((sum, { answer }) => sum + answer.failed, passed);
  return { checklists, score: counted === 0 ? null : Math.round((1000 * passed) / counted) / 10, unit: '%' };
}

/** The same for the visits of one step in every round, and different for each of its items. */
function placeOf(history: readonly HistoryEntry[], visit: Visit): string {
  const around = history[visit.within ?? -1];
  return (
    JSON.stringify([visit.nodeId, visit.item?.index]) + (around && isVisit(around) ? placeOf(history, around) : '')
  );
}

/** In the order of the history. `nodeOf` gives a visit's node, in the version that asked. */
export function findingsIn(
  history: readonly HistoryEntry[],
  nodeOf: (visit: Visit) => WorkflowNode | undefined,
): Finding[] {
  const notes = history.filter((entry) => !isVisit(entry) && entry.changes);
  const asked = history.filter(isVisit).flatMap((visit) => {
    const node = nodeOf(visit);
    return node && isScored(node) && visit.items === undefined ? { visit, node } : [];
  });
  const byPlace = new Map<string, typeof asked>();
  for (const each of asked) {
    const place = placeOf(history, each.visit);
    const rounds = byPlace.get(place) ?? [];
    rounds.push(each);
    byPlace.set(place, rounds);
  }
  const findings = [...byPlace.values()].flatMap((rounds) =>
    rounds
      .flatMap(({ visit, node }, at) => {
        const fields = declaredFields(node);
        const output = node.type === 'start' ? toContextKeys(fields, visit.input ?? {}) : visit.output;
        if (!output) return [];
        // What is corrected once the step has opened again is the next round's answer.
        const until = rounds[at + 1]?.visit.seq ?? Infinity;
        const values = correctedOutput(
          notes.filter(({ seq }) => seq < until),
          { ...visit, output },
        );
        const scored = scoreOf(fields, values);
        return scored.score === null && scored.checklists.length === 0 ? [] : { visit, fields, values, ...scored };
      })
      .map((finding, at) => ({ ...finding, isRepeat: at > 0 })),
  );
  return findings.sort((a, b) => a.visit.seq - b.visit.seq);
}
