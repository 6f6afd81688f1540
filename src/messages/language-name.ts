import { formatter, language } from './language.js';

/** "Spanish" for `es`, in the page's language. A tag that Intl does not know stands for itself. */
export function languageName(tag: string): string {
  const names = formatter('languages', () => new Intl.DisplayNames(language.tag, { type: 'language' }));
  try {
    return names.of(tag) ?? tag;
  } catch {
    return tag;
  }
}
