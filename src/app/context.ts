import { createContext } from '@lit/context';
import type { CSSResult, ReactiveControllerHost } from 'lit';
import type { Actor } from '../engine/command.js';
import type { Api } from '../protocol/api.js';
import type { Change } from '../protocol/change.js';
import type { AttachmentSource } from './form/attachments.js';
import type { Query } from './paths.js';
import type { People, Profile } from './people.js';
import type { Alert, ToastOptions } from './ui/feedback.js';
import type { LeaveGuards } from './ui/leave-guard.js';
import type { Signal } from './ui/signal.js';

/** How screens lead to each other. Every `to` is one of `paths`. */
export interface Navigation {
  /** Changes when another screen is shown, but not when the open one changes its query. */
  readonly screen: Signal<string>;
  readonly guards: LeaveGuards;
  /** With `replace`, Back skips the screen that is being left. Unsaved work is saved or asked about first. */
  readonly navigate: (to: string, options?: { replace?: boolean }) => void;
  /** A `navigate` for when some work is done. Whoever has gone on to another screen meanwhile stays there. */
  readonly navigateLater: () => Navigation['navigate'];
  /** Changes the open screen's query, with no new history entry and no move of focus. */
  readonly setQuery: (changes: Query) => void;
  /** The address that a link to the screen shows, and opens in a new tab. */
  readonly href: (to: string) => string;
  /** Where the open screen's Back link leads, given the screen above it. It has none if this gives nothing. */
  readonly backTo: (above: string) => string | undefined;
}

/** What only the stock app does, because the page, its storage and its profiles are its own. */
export interface StockFeatures {
  readonly switchProfile: (id: string) => Promise<void>;
  /** Opens the profile form over the current screen; without a profile, for a new one. */
  readonly editProfile: (profile?: Profile) => void;
  /** Gives a guest's profile its name. */
  readonly nameGuest: (guest: Profile, name: string) => Promise<void>;
  /** Reloads the page, once unsaved work is saved or given up. */
  readonly reload: () => void;
}

/** How screens fit into an element of someone else's page, whose window and root font size say nothing about them. */
export interface Fitting {
  readonly restyle: (styles: CSSResult) => CSSResult;
  readonly isWide: (screen: HTMLElement) => boolean;
}

/** All that a screen knows of the page around it. The stock app provides one, and so does each embedded element. */
export interface AppContext extends Navigation {
  /** Calls reject with an `EngineError`. */
  readonly engine: Api;
  /** Hears of every commit, in this tab or another. Returns the way to stop. */
  readonly subscribe: (listener: (change: Change) => void) => () => void;
  /** The attachments that the engine has stored. */
  readonly attachments: AttachmentSource;

  readonly people: Pick<Signal<People>, 'subscribe'> & { readonly value: People };
  /** The person at work. */
  readonly profile: Profile;
  /** The same person, as the `by` of a command. */
  readonly actor: Actor;

  /** Holds dialogs and whatever else lies over the screen. Its children get this context. */
  readonly overlay: HTMLElement;
  /** Words that stay until they are dismissed or the person goes to another screen. */
  readonly alerts: Signal<readonly Alert[]>;
  /** The elements that can show the alerts, oldest first. The newest does: an open dialog's, or the page's. */
  readonly alertPlaces: Signal<readonly Element[]>;
  readonly toast: (message: string, options?: ToastOptions) => void;
  readonly toastError: (error: unknown) => void;
  /** Tells a screen reader of a change that others can see. */
  readonly announce: (message: string) => void;

  /** Absent inside someone else's page, which also has no screens for workflows and settings. */
  readonly stock?: StockFeatures;
  /** Present only inside someone else's page. */
  readonly fitting?: Fitting;
}

/** An element as its controllers see it. */
export interface ControllerHost extends ReactiveControllerHost {
  readonly app: AppContext;
}

export const appContext = createContext<AppContext>(Symbol('anabranch'));
