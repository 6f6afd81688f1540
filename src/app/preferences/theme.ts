import { preferences } from './preferences.js';

/** Paints the page in the chosen theme, and leaves the note that `public/theme.js` reads at the next start. */
export function applyTheme(): void {
  const { theme } = preferences.value;
  document.documentElement.dataset.theme = theme;
  // The installed app's title bar: each tag holds one theme's colour.
  for (const meta of document.querySelectorAll<HTMLMetaElement>('meta[name="theme-color"]')) {
    const own = meta.dataset.theme;
    meta.media = theme === 'system' ? `(prefers-color-scheme: ${own})` : theme === own ? 'all' : 'not all'; // Not translated
  }
  localStorage.setItem('anabranch-theme', theme);
}
