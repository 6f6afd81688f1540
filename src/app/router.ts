// Addresses live in the hash, so the app works from any static host and under any sub-path.
import { hasUnsavedWork, mayLeave } from './ui/leave-guard.js';
import { Signal } from './ui/signal.js';

/** What a screen keeps in its address. Empty values are left out. */
export type Query = Readonly<Record<string, string | undefined>>;

interface Address {
  /** The decoded parts of the path. */
  readonly segments: readonly string[];
  readonly query: Query;
}

function link(segments: readonly string[], query: Query = {}): string {
  const search = new URLSearchParams();
  for (const [key, value] of Object.entries(query)) if (value) search.set(key, value);
  return `#/${segments.map(encodeURIComponent).join('/')}${search.size > 0 ? `?${search.toString()}` : ''}`;
}

/** The address of every screen, for `href` and `navigate`. */
export const paths = {
  inbox: (query?: Query) => link(['inbox'], query),
  task: (instanceId: string, visit: string, query?: Query) => link(['tasks', instanceId, visit], query),
  instances: (query?: Query) => link(['instances'], query),
  instance: (instanceId: string, query?: Query) => link(['instances', instanceId], query),
  report: (instanceId: string) => link(['instances', instanceId, 'report']),
  workflows: () => link(['workflows']),
  workflow: (workflowId: string, query?: Query) => link(['workflows', workflowId], query),
  start: (workflowId: string) => link(['workflows', workflowId, 'start']),
  /** Without an id, a new workflow. */
  designer: (workflowId?: string) => link(workflowId === undefined ? ['designer'] : ['designer', workflowId]),
  settings: (query?: Query) => link(['settings'], query),
};

function decode(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    // A mistyped address names nothing, which the screen will say.
    return segment;
  }
}

function read(hash = location.hash): Address {
  const [path = '', ...search] = hash.slice(1).split('?');
  const segments = path.split('/').filter(Boolean).map(decode);
  return {
    segments: segments.length > 0 ? segments : ['inbox'],
    query: Object.fromEntries(new URLSearchParams(search.join('?'))),
  };
}

export const address = new Signal(read());

const screenOf = ({ segments }: Address) => JSON.stringify(segments);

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
  address.value = read();
  if (screenOf(address.value) !== screen.value) screen.value = screenOf(address.value);
}

const wouldLoseWork = (to: string) => screenOf(read(to)) !== screen.value && hasUnsavedWork();

/** The browser has already moved, by a link or by Back. */
async function followBrowser(): Promise<void> {
  const position = (browserPosition = positionOfEntry(browserPosition + 1));
  const isTakenBack = takingBack && position === shownPosition;
  takingBack = false;
  if (isTakenBack) return;
  const allowed = !wouldLoseWork(location.hash) || (await mayLeave());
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
  if (wouldLoseWork(to)) void mayLeave().then((allowed) => allowed && go());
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
  const { segments, query } = address.value;
  navigate(link(segments, { ...query, ...changes }), { replace: true });
}
