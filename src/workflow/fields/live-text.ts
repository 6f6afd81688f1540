// A label, a help text or a rule's message can show the form's answers in `${…}` holes.
import { fillTemplate, type Scope } from '../../expression/index.js';
import { readTemplate } from '../../expression/template.js';
import type { Optional } from '../optional.js';

const READS_FORM = /\$\{[^$}]*\b(?:(?:form|item|parent)[.[]|(?:position|today)\b)/;

/** Only a text with a hole that reads the form is filled in. Any other, such as "Price in ${currency}", is plain. */
export function isLive(text: Optional<string>): text is string {
  return typeof text === 'string' && READS_FORM.test(text);
}

export function filledIn(text: string, roots: Scope): string {
  return (isLive(text) ? fillTemplate(text, roots)?.text : undefined) ?? text;
}

/** The text away from its form, as in a column's heading. */
export function withoutHoles(text: string): string {
  const parts = isLive(text) ? readTemplate(text) : undefined;
  return parts?.map((part) => ('text' in part ? part.text : '…')).join('') ?? text;
}

interface Worded {
  readonly label?: Optional<string>;
  readonly description?: Optional<string>;
}

export function withTextsFilledIn<T extends Worded>(field: T, roots: Scope): T {
  const { label, description } = field;
  if (![label, description].some(isLive)) return field;
  return { ...field, label: label && filledIn(label, roots), description: description && filledIn(description, roots) };
}
