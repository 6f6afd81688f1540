import { language } from '../../messages/language.js';
import { pickLanguage } from '../languages/languages.js';
import { speak } from '../languages/speak.js';
import { preferences } from './preferences.js';

/** Puts the page into the chosen language, or else the browser's. */
export async function applyLanguage(): Promise<void> {
  const chosen = preferences.value.language;
  if (language.isShown && chosen === language.chosen && pickLanguage(chosen, navigator.languages).tag === language.tag)
    return;
  await speak(chosen);
  const { tag, direction } = language;
  Object.assign(document.documentElement, { lang: tag, dir: direction });
  const manifest = tag === 'en' ? 'manifest.webmanifest' : `manifest.${tag}.webmanifest`;
  document.querySelector('link[rel="manifest"]')?.setAttribute('href', manifest);
}
