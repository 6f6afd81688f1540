/** Not translated: each has its name, and its word for a guest, in itself. All but English have a folder of `AREAS` here. */
export const LANGUAGES = [
  { tag: 'en', name: 'English', guest: 'Guest', direction: 'ltr' },
  { tag: 'de', name: 'Deutsch', guest: 'Gast', direction: 'ltr' },
  { tag: 'es', name: 'Español', guest: 'Invitado', direction: 'ltr' },
  { tag: 'ar', name: 'العربية', guest: 'ضيف', direction: 'rtl' },
] as const;

export const AREAS = ['screens', 'facts', 'designer'] as const;

type Offered = (typeof LANGUAGES)[number];

const offered = (locale: string | undefined) => LANGUAGES.find(({ tag }) => tag === locale?.split('-')[0]);

/** The chosen language, or else the first of the browser's that the app speaks. */
export function pickLanguage(chosen: string | undefined, browser: readonly string[]): Offered {
  return [chosen, ...browser].map(offered).find(Boolean) ?? LANGUAGES[0];
}

/** A browser can report a system's locale that Intl refuses, such as "en-US@posix" or "C". */
function usable(locale: string): string[] {
  try {
    return Intl.getCanonicalLocales(locale.replace(/@.*/, ''));
  } catch {
    return [];
  }
}

/** Numbers and dates follow the browser's region. Their words are never in another of the app's languages. */
export function pickLocale(tag: string, reported: readonly string[]): string {
  const browser = reported.flatMap(usable);
  const [first = tag] = browser;
  if (tag === 'en' && !offered(first)) return first;
  const region = /-([A-Z]{2}|\d{3})\b/.exec(first)?.[0] ?? '';
  return browser.find((locale) => offered(locale)?.tag === tag && locale.endsWith(region)) ?? tag + region;
}
