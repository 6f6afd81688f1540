// The pieces of English that the catalogue's sentences share.

export const quote = (name: string): string => `“${name}”`;

/** "1 answer", "1,200 answers". */
export function count(number: number, one: string, other = `${one}s`): string {
  return `${number.toLocaleString('en')} ${plural(number, one, other)}`;
}

export function plural(number: number, one: string, other: string): string {
  return new Intl.PluralRules('en').select(number) === 'one' ? one : other;
}

export function list(items: readonly string[], type: 'conjunction' | 'disjunction' = 'conjunction'): string {
  return new Intl.ListFormat('en-GB', { type }).format(items);
}

/** Ends a text from elsewhere with a full stop, so that another sentence can follow. */
export const sentence = (text: string): string => text.replace(/\.?$/, '.');
