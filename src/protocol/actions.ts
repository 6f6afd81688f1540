import type { Message } from '../messages/message.js';
import type { Translated, Wanted } from '../workflow/texts/languages.js';
import type { TaskRef } from './tasks.js';

/** Outward work that this device has yet to finish. */
export interface OutboxItem extends TaskRef {
  readonly instanceTitle: string;
  readonly stepName: string;
  readonly actionType: string;
  readonly attempt: number;
  readonly queuedAt: number;
  /** Where it sends data, such as `https://example.org`. */
  readonly origin: string | undefined;
  /**
   * `not-allowed`: it waits until the person allows its origin. `unreachable`: it is tried again soon.
   * `missing-type`: this device lacks its action type, so it waits for that or for a result given by hand.
   */
  readonly status: 'queued' | 'running' | 'offline' | 'unreachable' | 'not-allowed' | 'missing-type';
}

export interface Outbox {
  /** The first hundred. */
  readonly items: readonly OutboxItem[];
  /** Every origin that work waits for permission to reach. */
  readonly requested: readonly string[];
  readonly allowed: readonly string[];
  /** The action types that work waits for and this device lacks, if there are any. */
  readonly missingTypes?: readonly string[];
  /** Why the host's `actions.js` could not be loaded, if it could not. */
  readonly moduleFault?: Message;
}

/** One of the host's own action types. */
export interface ActionTypeSummary {
  readonly type: string;
  readonly label: string;
  readonly description: string | undefined;
  /** The names of the inputs to offer. */
  readonly inputs: readonly string[];
}

/** What a `notify` action told the person. */
export interface Notice extends TaskRef {
  readonly instanceTitle: string;
  readonly title: string;
  readonly message: string;
  readonly at: number;
  /** Only in a stored row, and in a `Change`. A call gives one language. */
  readonly translated?: Translated<Pick<Notice, 'instanceTitle' | 'title' | 'message'>> | undefined;
}

export interface ActionsApi {
  getOutbox(instanceId?: string): Promise<Outbox>;
  listActionTypes(): Promise<ActionTypeSummary[]>;
  /** Takes an origin or any address on it. The permission stays on this device. */
  allowOrigin(origin: string): Promise<void>;
  revokeOrigin(origin: string): Promise<void>;
  /** The latest hundred that have not been dismissed. */
  listNotices(languages?: Wanted): Promise<Notice[]>;
  dismissNotice(notice: TaskRef): Promise<void>;
}
