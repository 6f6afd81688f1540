import type { Navigation } from '../context.js';
import { type Address, pathOf, type Query, readPath, screenOf } from '../paths.js';
import { LeaveGuards } from '../ui/leave-guard.js';
import { Signal } from '../ui/signal.js';
import { destinationOf } from './destinations.js';
import type { Destination } from './public.js';

/** The say that the surrounding page has. */
export interface Surroundings {
  /** False if the page leads there itself. */
  readonly mayShow: (to: Destination) => boolean;
  readonly hrefOf: (to: Destination) => string | undefined;
}

/** The navigation of one embedded element. It keeps its address in memory, and leaves the browser's alone. */
export class LocalRouter implements Navigation {
  readonly address: Signal<Address>;
  /** Counts the screens shown, since the first screen is opened afresh after its task is answered. */
  readonly screen = new Signal('0');
  readonly guards = new LeaveGuards();
  readonly #surroundings: Surroundings;
  /** The element's own screen, with the query that it last had. */
  #first: Address;

  constructor(first: string, surroundings: Surroundings) {
    this.#first = readPath(first);
    this.#surroundings = surroundings;
    this.address = new Signal(this.#first);
  }

  readonly navigate: Navigation['navigate'] = (to, { replace = false } = {}) => {
    const address = readPath(to);
    if (!replace && screenOf(address) === screenOf(this.address.value)) return this.#setAddress(address);
    const go = () => (replace ? this.#goOnTo(address) : this.#visit(address));
    if (this.guards.hasUnsavedWork()) void this.guards.mayLeave().then((allowed) => allowed && go());
    else go();
  };

  readonly navigateLater = (): Navigation['navigate'] => {
    const from = this.screen.value;
    return (to, options) => {
      if (this.screen.value === from) this.navigate(to, options);
    };
  };

  readonly setQuery = (changes: Query): void => {
    const { segments, query } = this.address.value;
    this.navigate(pathOf(segments, { ...query, ...changes }));
  };

  readonly href = (to: string): string => {
    const destination = destinationOf(readPath(to));
    return (destination && this.#surroundings.hrefOf(destination)) ?? location.href;
  };

  readonly backTo = (above: string): string | undefined => {
    if (this.#isFirst(this.address.value)) return undefined;
    const isReport = destinationOf(this.address.value)?.screen === 'report';
    return isReport ? above : pathOf(this.#first.segments, this.#first.query);
  };

  /** Its members alone, to spread into a context. */
  get navigation(): Navigation {
    const { screen, guards, navigate, navigateLater, setQuery, href, backTo } = this;
    return { screen, guards, navigate, navigateLater, setQuery, href, backTo };
  }

  #isFirst(address: Address): boolean {
    return screenOf(address) === screenOf(this.#first);
  }

  #mayShow(address: Address): boolean {
    const destination = destinationOf(address);
    return destination !== undefined && this.#surroundings.mayShow(destination);
  }

  #visit(address: Address): void {
    if (this.#mayShow(address)) this.#open(address);
  }

  /** The open screen's work is done, so it cannot stay. Only an inbox goes on to other work. */
  #goOnTo(address: Address): void {
    const isInbox = destinationOf(this.#first)?.screen === 'inbox';
    this.#open(isInbox && this.#mayShow(address) ? address : this.#first);
  }

  #open(address: Address): void {
    this.#setAddress(address);
    this.screen.value = String(Number(this.screen.value) + 1);
  }

  #setAddress(address: Address): void {
    if (this.#isFirst(address)) this.#first = address;
    this.address.value = address;
  }
}
