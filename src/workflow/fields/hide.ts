// Decides which fields of a form are hidden, at every depth at once, since a condition anywhere may read any of them.
import { type Scope, testCondition } from '../../expression/index.js';
import { getOwn, type Json, setOwn } from '../../expression/json.js';
import type { Field } from './field.js';

/** One field at one place: in the form itself, or in one entry of a repeating group. */
export interface Question {
  readonly field: Field;
  readonly path: string;
  /** The values of the form, or of the entry. The `roots` of every question read these same objects. */
  readonly holder: Record<string, Json>;
  readonly roots: Scope;
  /** It is shown while all of these hold. */
  readonly conditions: readonly string[];
  /** The questions of a group's entries, or of a checklist's failures. */
  readonly inner: readonly Question[];
}

export function holds(condition: string, roots: Scope, onFailure: boolean): boolean {
  try {
    return testCondition(condition, roots);
  } catch {
    return onFailure;
  }
}

function conditionalIn(questions: readonly Question[]): Question[] {
  return questions.flatMap((each) => [...(each.conditions.length > 0 ? [each] : []), ...conditionalIn(each.inner)]);
}

/**
 * Takes the values of hidden questions out of their holders, and gives those questions. Hiding one can show or hide
 * an earlier one, so the conditions are tested until no result changes. Conditions and calculations read each other, so
 * `recalculate` is called at the start and after every change.
 */
export function hide(
  questions: readonly Question[],
  recalculate: (hidden: ReadonlyMap<Question, unknown>) => void,
): ReadonlyMap<Question, unknown> {
  const open = new Set(conditionalIn(questions));
  const hidden = new Map<Question, Json | undefined>();
  const states = new Set<string>();

  function setShown(question: Question, shown: boolean): boolean {
    if (shown !== hidden.has(question)) return false;
    const { holder, field } = question;
    const kept = hidden.get(question);
    if (!hidden.delete(question)) {
      hidden.set(question, getOwn(holder, field.name));
      delete holder[field.name];
    } else if (kept !== undefined) setOwn(holder, field.name, kept);
    return true;
  }

  const isShown = ({ conditions, roots }: Question) => conditions.every((each) => holds(each, roots, true));
  recalculate(hidden);
  for (let passesLeft = 2 * open.size + 2; open.size > 0 && passesLeft > 0; passesLeft--) {
    // A condition that fails shows its field, so that no answer is dropped by a fault.
    const changed = [...open].filter((each) => setShown(each, isShown(each)));
    if (changed.length === 0) break;
    const state = Array.from(open, (each) => Number(hidden.has(each))).join('');
    // Conditions that contradict each other would go round for ever. Their fields stay shown, for the same reason.
    if (states.has(state)) {
      for (const each of changed) if (open.delete(each)) setShown(each, true);
    }
    states.add(state);
    recalculate(hidden);
  }
  return hidden;
}
