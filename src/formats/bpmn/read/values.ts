// A file's conditions and values, in whichever language they are written.
import { fact } from '../../../messages/fact.js';
import { isExpression } from '../../../workflow/reading.js';
import { clip } from '../../../workflow/report.js';
import { fromFeel } from '../expressions/feel.js';
import { fromJuel, fromJuelTemplate, hasHoles } from '../expressions/juel.js';
import { type Names, quoted } from '../expressions/text.js';
import { bodyOf, type Element } from '../model.js';
import { BPMN_LIMITS } from './limits.js';
import type { Scope } from './translation.js';

/** Camunda 8 marks an expression with `=`, and Camunda 7 with `${}`. */
export const isMarked = (text: string): boolean => text.startsWith('=') || hasHoles(text);

/** Unmarked text is tried in both languages, which agree wherever both can read it. */
export function translate(text: string, names: Names, language = ''): string | undefined {
  if (text.length > BPMN_LIMITS.expression) return undefined;
  if (text.startsWith('=')) return fromFeel(text.slice(1), names);
  if (hasHoles(text)) return fromJuelTemplate(text, names);
  if (/feel/i.test(language)) return fromFeel(text, names);
  const simple = text.replace(/^return\s+|;$/g, '').replace(/ ([=!]=)= /g, ' $1 ');
  return (
    fromJuel(simple, names) ?? (/script|groovy|python|ruby|java/i.test(language) ? undefined : fromFeel(text, names))
  );
}

/** Gives undefined, and an error note at `owner`, if the text has no equivalent. */
export function formula(scope: Scope, owner: Element, text: string, language?: string): string | undefined {
  const expression = translate(text, scope.names, language);
  if (expression === undefined) scope.translation.error(owner, fact('bpmn.expression', { text: clip(text) }));
  return expression;
}

/** An attribute's text stands for itself unless it is marked. */
export function valueOf(scope: Scope, owner: Element, text: string): string | undefined {
  return isMarked(text) ? formula(scope, owner, text) : quoted(text);
}

/** For a member that takes plain text or an expression, and tells them apart by their looks. */
export function textOrExpression(scope: Scope, owner: Element, text: string): string | undefined {
  if (!isMarked(text)) return isExpression(text) ? quoted(text) : text;
  const expression = formula(scope, owner, text);
  return expression === undefined || isExpression(expression) ? expression : `'' += (${expression})`;
}

/** Whether a sketch's condition is words for a reader, such as "yes" or "over 500 €", and no formula. */
export function isProse({ translation, names }: Scope, condition: Element | undefined): boolean {
  const text = bodyOf(condition);
  if (text === undefined || !translation.isSketch || isMarked(text)) return false;
  return !/[=<>(]|^(?:true|false)$/.test(text) || translate(text, names, condition?.language) === undefined;
}

/** Undefined if there is no formula. One that has no equivalent gets an error note, and never holds. */
export function conditionOf(scope: Scope, owner: Element, condition: Element | undefined): string | undefined {
  const text = bodyOf(condition);
  if (text === undefined || isProse(scope, condition)) return undefined;
  return formula(scope, owner, text, condition?.language) ?? 'false';
}
