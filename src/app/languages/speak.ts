import { setLanguage } from '../../messages/language.js';
import { t } from '../../messages/t.js';
import { Signal } from '../ui/signal.js';
import { AREAS, pickLanguage, pickLocale } from './languages.js';

/** The tag of the language that the screens are in. Every element renders again when it changes. */
export const spoken = new Signal('en');

/** Fetches a language's catalogue, and no other's. English is in the code. */
export async function preload(tag: string): Promise<Map<string, string>> {
  if (tag === 'en') return new Map();
  const load = (area: string) => import(`./${tag}/${area}.json`) as Promise<{ default: Record<string, string> }>;
  const files = await Promise.all(AREAS.map(load)).catch(() => {
    throw new Error(t('This language is not yet stored on this device. Connect to the network and reload the page.'));
  });
  return new Map(files.flatMap((file) => Object.entries(file.default)));
}

let latestWish: string | undefined;

/** Loads a language, by default the browser's, and puts the screens into it. If it fails, they stay as they are. */
export async function speak(chosen: string | undefined): Promise<void> {
  const { tag, direction } = pickLanguage(chosen, navigator.languages);
  latestWish = tag;
  const translations = await preload(tag);
  if (latestWish !== tag) return;
  setLanguage({ tag, chosen, direction, locale: pickLocale(tag, navigator.languages), translations, isShown: true });
  spoken.value = tag;
}
