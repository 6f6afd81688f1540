// Every text that a person reads is written in English where it is used, and passed through `t`.
// The English is also the key of its translations. See docs/languages.md.
import { formatNumber, formatter, isolate, language } from './language.js';
import { type Pattern, parsePattern } from './pattern.js';

type Values = Readonly<Record<string, unknown>>;

const patterns = new Map<string, Pattern>();

/** What follows ` ## ` is a note for translators. It also tells apart two meanings of one English word. */
const withoutNote = (message: string): string => message.split(' ## ', 1)[0] ?? '';

/** A year, a line or a version: the region's digits, with no grouping. */
function digits(value: number): string {
  if (!language.isShown) return String(value);
  const options = { useGrouping: false, maximumFractionDigits: 20 };
  return formatter('digits', (locale) => new Intl.NumberFormat(locale, options)).format(value);
}

function fill(pattern: Pattern, values: Values, tag: string): unknown[] {
  return pattern.flatMap((part) => {
    if (typeof part === 'string') return part;
    const value = values[part.name];
    switch (part.kind) {
      case 'value':
        return [typeof value === 'string' ? isolate(value) : typeof value === 'number' ? digits(value) : value];
      case 'number':
        return formatNumber(Number(value));
      case 'tag':
        return [(value as (content: unknown) => unknown)(fill(part.content, values, tag))];
      case 'select':
        return fill(part.cases.get(String(value)) ?? part.cases.get('other') ?? [], values, tag);
      case 'plural': {
        const form = formatter(`plural ${tag}`, () => new Intl.PluralRules(tag)).select(Number(value));
        const chosen = part.cases.get(`=${String(value)}`) ?? part.cases.get(form) ?? part.cases.get('other');
        return fill(chosen ?? [], values, tag);
      }
    }
  });
}

/**
 * A message with elements in it, as the parts for a template to draw. A value may be a template, and a tag's value
 * wraps its content: rich('See <a>Settings</a>.', { a: (text) => html`<a href=…>${text}</a>` }).
 */
export function rich(
  message: string,
  values: Readonly<Record<string, ((content: unknown) => unknown) | {} | null | undefined>>,
): unknown[] {
  const translation = language.translations.get(message);
  const text = translation ?? withoutNote(message);
  const pattern = patterns.get(text) ?? parsePattern(text);
  patterns.set(text, pattern);
  return fill(pattern, values, translation === undefined ? 'en' : language.tag);
}

/**
 * A message in the page's language: t('{count, plural, one {# task} other {# tasks}} for {name}', { count, name }).
 * Give it a literal, and call it when the text is needed, since the language can change after a module has loaded.
 */
export function t(
  message: string,
  values?: Readonly<Record<string, string | number | boolean | null | undefined>>,
): string {
  return values ? rich(message, values).join('') : (language.translations.get(message) ?? withoutNote(message));
}

/** A table of messages that have no values. Each is translated when it is read, so the table can be a constant. */
/* @__NO_SIDE_EFFECTS__ */
export function texts<Key extends string>(table: Record<Key, string>): Readonly<Record<Key, string>> {
  const translated = { ...table };
  for (const [key, message] of Object.entries<string>(table)) {
    Object.defineProperty(translated, key, { get: () => t(message) });
  }
  return translated;
}
