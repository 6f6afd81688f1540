import { language } from '../../../messages/language.js';
import { languageName } from '../../../messages/language-name.js';

const LETTERS = 'abcdefghijklmnopqrstuvwxyz'.split('');

let twoLetterTags: readonly string[] | undefined;

/** Every language with a two-letter tag that the browser can name, and `others`, by name. A file can have any tag. */
export function languageChoices(others: readonly string[] = []): (readonly [tag: string, name: string])[] {
  twoLetterTags ??= LETTERS.flatMap((first) => LETTERS.map((second) => first + second)).filter(
    (tag) => languageName(tag) !== tag && Intl.getCanonicalLocales(tag)[0] === tag,
  );
  return [...new Set([...twoLetterTags, ...others])]
    .map((tag) => [tag, languageName(tag)] as const)
    .toSorted(([, a], [, b]) => a.localeCompare(b, language.tag));
}
