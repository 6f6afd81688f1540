// All that a runtime takes from the world besides its store. A test or a simulation can give it each of these.
import type { ActionTypes } from '../actions/action-types.js';

export interface Network {
  readonly fetch: (input: string | URL | Request, init?: RequestInit) => Promise<Response>;
  /** While this is false, actions that send data wait, and use up no attempts. */
  isOnline(): boolean;
  /** Calls the listener whenever the network is back. Returns the way to stop. */
  onOnline?(listener: () => void): () => void;
}

/** Calls `ring` once, after so many milliseconds. Returns the way to cancel that. */
export type SetAlarm = (ring: () => void, delay: number) => () => void;

export interface EnvironmentOptions {
  /** Epoch milliseconds. `Date.now` unless given. */
  readonly now?: (() => number) | undefined;
  /** An IANA name such as `Europe/Oslo`, in which workflows read dates. The system's unless given. */
  readonly timeZone?: string | (() => string) | undefined;
  /** It must never give the same text twice, on any device. `crypto.randomUUID` unless given. */
  readonly newId?: (() => string) | undefined;
  /** `setTimeout` unless given. */
  readonly setAlarm?: SetAlarm | undefined;
  /** Unless given, it is always online and uses the global `fetch`. */
  readonly network?: Partial<Network> | undefined;
}

export interface Environment {
  readonly now: () => number;
  readonly timeZone: () => string;
  readonly newId: () => string;
  readonly setAlarm: SetAlarm;
  readonly network: Network;
  readonly actions: ActionTypes;
}

export function environmentOf(options: EnvironmentOptions, actions: ActionTypes): Environment {
  const { now = () => Date.now(), timeZone = systemTimeZone(), newId = () => crypto.randomUUID() } = options;
  const { setAlarm = setTimeoutAlarm, network = {} } = options;
  const { fetch: send = (input, init) => fetch(input, init) } = network;
  return {
    now,
    timeZone: typeof timeZone === 'string' ? () => timeZone : timeZone,
    newId,
    setAlarm,
    network: {
      // A browser's `fetch` refuses to be called as another object's method.
      fetch: (input, init) => send(input, init),
      isOnline: () => network.isOnline?.() ?? true,
      onOnline: (listener) => network.onOnline?.(listener) ?? (() => undefined),
    },
    actions,
  };
}

const setTimeoutAlarm: SetAlarm = (ring, delay) => {
  const timeout = setTimeout(ring, delay);
  return () => clearTimeout(timeout);
};

/** Asking for the zone's name is slow, so that is done again only when its offset has changed. */
function systemTimeZone(): () => string {
  let known: { readonly offset: number; readonly name: string } | undefined;
  return () => {
    const offset = new Date().getTimezoneOffset();
    if (known?.offset !== offset) known = { offset, name: new Intl.DateTimeFormat().resolvedOptions().timeZone };
    return known.name;
  };
}
