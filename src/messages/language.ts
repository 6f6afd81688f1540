// The language that this thread speaks. Only a page sets it, so the worker, the library and the command stay English.

export interface Language {
  readonly tag: string;
  /** The tag that was picked in Settings, if the app does not follow the browser. */
  readonly chosen?: string | undefined;
  readonly direction: 'ltr' | 'rtl';
  /** Whose way of writing numbers and dates to use, such as `es-MX`. */
  readonly locale: string;
  /** By their English. */
  readonly translations: ReadonlyMap<string, string>;
  /** Text for a person to read, and not for a program, gets marks that keep each value's own direction. */
  readonly isShown: boolean;
}

const ENGLISH: Language = { tag: 'en', direction: 'ltr', locale: 'en', translations: new Map(), isShown: false };

export let language = ENGLISH;

const formatters = new Map<string, unknown>();

export function setLanguage(next = ENGLISH): void {
  language = next;
  formatters.clear();
}

/** Making one of Intl's formatters costs more than drawing a row, so each is kept until the language changes. */
export function formatter<T>(key: string, make: (locale: string) => T): T {
  if (!formatters.has(key)) formatters.set(key, make(language.locale));
  return formatters.get(key) as T;
}

/** The locale for what Intl puts into words. A French browser gets French numbers, but English words around them. */
export const wordsLocale = (): string => (language.locale.startsWith(language.tag) ? language.locale : language.tag);

export const formatNumber = (value: number): string =>
  formatter('number', (locale) => new Intl.NumberFormat(locale)).format(value);

/** "Chair, Treasurer and Secretary". With `none`, commas alone. */
export function formatList(items: readonly string[], joiner: 'and' | 'or' | 'none' = 'and'): string {
  if (joiner === 'none') return items.map(isolate).join(language.tag === 'ar' ? '، ' : ', ');
  const type = joiner === 'and' ? 'conjunction' : 'disjunction';
  const make = () => new Intl.ListFormat(language.tag === 'en' ? 'en-GB' : wordsLocale(), { type });
  return formatter(type, make).format(items.map(isolate));
}

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
const LEFT_TO_RIGHT = /[^\P{L}\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]|\d[-:/ ]\d/u;

export const hasRightToLeft = (text: string): boolean => RIGHT_TO_LEFT.test(text);

/** Keeps a text that runs the other way from being mixed up with the sentence around it. */
export function isolate(text: string): string {
  if (!language.isShown) return text;
  const own = text.replace(/\u2068[^\u2068\u2069]*\u2069/g, '');
  return (language.direction === 'rtl' ? LEFT_TO_RIGHT : RIGHT_TO_LEFT).test(own) ? `\u2068${text}\u2069` : text;
}

/** Without the marks of `isolate`, for a text that is not drawn: an accessible name, a file's name, a stored value. */
export const unmarked = (text: string): string => text.replace(/[\u2068\u2069]/g, '');
