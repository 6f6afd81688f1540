import { formatList } from '../language.js';
import { t } from '../t.js';
import { quote } from './grammar.js';

export type Names = { names: readonly string[] };

const MOST_NAMED = 5;

/** “A”, “B” and “C”, with a count in place of a long tail. */
export function named({ names }: Names): string {
  const all = [...new Set(names)];
  const rest =
    all.length > MOST_NAMED
      ? [t('{count, plural, one {# other} other {# others}}', { count: all.length - MOST_NAMED })]
      : [];
  return formatList([...all.slice(0, MOST_NAMED).map(quote), ...rest]);
}
