// Addresses live in the hash, so the app works from any static host and under any sub-path.
import { pathOf, type Query, readPath, screenOf } from './paths.js';
import { LeaveGuards } from './ui/leave-guard.js';
import { Signal } from './ui/signal.js';

export { paths, type Query } from './paths.js';

export const guards = new LeaveGuards();

export const address = new Signal(readPath(location.hash));

/** Changes when another screen is shown, but not when the open one changes its query. */
export const screen = new Signal(screenOf(address.value));

/** Numbers the browser's history entries, so that a refused move can be taken back, in whichever direction it went. */
function positionOfEntry(ifNew: number): number {
  const { position = ifNew } = (history.state ?? {}) as { position?: number };
  history.replaceState({ position }, '');
  return position;
}

let shownPosition = positionOfEntry(history.length);
let browserPosition = shownPosition;
let shownHash = location.hash;
/** A move was refused, and the browser is on its way back to the screen that stayed. */
let takingBack = false;

function show(): void {
  shownPosition = browserPosition;
  shownHash = location.hash;
  address.value = readPath(location.hash);
  if (screenOf(address.value) !== screen.value) screen.value = screenOf(address.value);
}

const wouldLoseWork = (to: string) => screenOf(readPath(to)) !== screen.value && guards.hasUnsavedWork();

/** The browser has already moved, by a link or by Back. */
async function followBrowser(): Promise<void> {
  const position = (browserPosition = positionOfEntry(browserPosition + 1));
  const isTakenBack = takingBack && position === shownPosition;
  takingBack = false;
  if (isTakenBack) return;
  const allowed = !wouldLoseWork(location.hash) || (await guards.mayLeave());
  if (position !== browserPosition) return;
  if (allowed) return show();
  if (takingBack || position === shownPosition) return;
  takingBack = true;
  history.go(shownPosition - position);
}

addEventListener('hashchange', () => void followBrowser());
// A link to the address that is shown makes no new entry, but wipes this one's number.
addEventListener('popstate', () => location.hash === shownHash && positionOfEntry(shownPosition));

/** With `replace`, the back button skips the screen that is being left. Unsaved work is saved or asked about first. */
export function navigate(to: string, { replace = false } = {}): void {
  const go = () => {
    if (replace) history.replaceState(history.state, '', to);
    else history.pushState({ position: ++browserPosition }, '', to);
    show();
  };
  if (wouldLoseWork(to)) void guards.mayLeave().then((allowed) => allowed && go());
  else go();
}

/** A `navigate` for when some work is done. Whoever has gone on to another screen meanwhile stays there. */
export function navigateLater(): typeof navigate {
  const from = location.hash;
  return (to, options) => {
    if (location.hash === from) navigate(to, options);
  };
}

/** Changes the open screen's query, with no new history entry and no move of focus. */
export function setQuery(changes: Query): void {
  // The browser has followed a link and has yet to say so. The screen that is being left must not undo that.
  if (location.hash !== shownHash) return;
  const { segments, query } = address.value;
  navigate(pathOf(segments, { ...query, ...changes }), { replace: true });
}
