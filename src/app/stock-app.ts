// The stock app as a host of the screens: its engine is the worker, its routes are the hash, its people the profiles.
import { ContextProvider } from '@lit/context';
import { bridge } from './bridge/engine.js';
import { appContext, type AppContext } from './context.js';
import { createAppContext } from './create-context.js';
import { applyUpdate } from './offline/index.js';
import type { Profile } from './people.js';
import { preferences } from './preferences/preferences.js';
import { saveProfile, switchProfile } from './preferences/profiles.js';
import { guards, navigate, navigateLater, screen, setQuery } from './router.js';
import { ignoreDoubleTaps } from './ui/double-tap.js';

/** Opens the profile form over the current screen; without a profile, for a new one. */
export function editProfile(profile?: Profile): void {
  import('./preferences/profile-dialog.js').then(
    ({ openProfileDialog }) => openProfileDialog(profile),
    stockApp.toastError,
  );
}

export const stockApp: AppContext = createAppContext({
  engine: bridge.api,
  subscribe: (listener) => bridge.subscribe(listener),
  people: preferences,
  screen,
  guards,
  navigate,
  navigateLater,
  setQuery,
  href: (to) => to,
  backTo: (above) => above,
  stock: {
    switchProfile,
    editProfile,
    nameGuest: (guest, name) => saveProfile({ ...guest, name, unnamed: false }),
    reload: () => void guards.askThen(applyUpdate),
  },
});

/** Gives the stock app's context to every element in the document. Call it once. */
export function hostInDocument(): void {
  new ContextProvider(document.body, { context: appContext }).setValue(stockApp);
  document.body.append(stockApp.overlay);
  ignoreDoubleTaps(document.body);
  document.body.addEventListener('ab-heading', ({ detail }) => {
    document.title = `${detail.textContent} · Anabranch`;
  });
}
