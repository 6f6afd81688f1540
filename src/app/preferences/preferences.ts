import { get, update } from 'idb-keyval';
import { pickLanguage } from '../languages/languages.js';
import type { People } from '../people.js';
import { Signal } from '../ui/signal.js';

export type Theme = 'system' | 'light' | 'dark';

export interface Preferences extends People {
  readonly theme: Theme;
  /** A language tag. With none, the language follows the browser. */
  readonly language?: string | undefined;
  readonly notifications: boolean;
  /** When each hint was last dismissed. */
  readonly dismissed: Readonly<Partial<Record<'name' | 'install', number>>>;
}

const KEY = 'preferences';

export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

function firstRun(): Preferences {
  const id = randomId();
  // Names tell voters apart, so two devices must not start with the same one.
  // No catalogue has loaded yet, so the word comes from the list of languages.
  const name = `${pickLanguage(undefined, navigator.languages).guest} ${id.slice(0, 6).toUpperCase()}`;
  const guest = { id, name, groups: [], unnamed: true };
  return { theme: 'system', profiles: [guest], profileId: id, notifications: false, dismissed: {} };
}

/** The shell shows no screen before `loadPreferences` has filled this in. */
export const preferences = new Signal(firstRun());

const otherTabs = new BroadcastChannel('anabranch-preferences');
otherTabs.addEventListener('message', () => void loadPreferences());

export async function loadPreferences(): Promise<void> {
  const stored = await get<Preferences>(KEY);
  if (stored) preferences.value = stored;
  else await changePreferences(() => ({}));
}

/** Reads and writes in one transaction, so that no tab undoes another's change. */
export async function changePreferences(change: (current: Preferences) => Partial<Preferences>): Promise<void> {
  let next = preferences.value;
  await update<Preferences>(KEY, (stored = next) => {
    next = { ...stored, ...change(stored) };
    return next;
  });
  preferences.value = next;
  otherTabs.postMessage(null);
}
