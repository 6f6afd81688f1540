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
  /** `not-allowed`: it waits until the person allows its origin. `unreachable`: it is tried again soon. */
  readonly status: 'queued' | 'running' | 'offline' | 'unreachable' | 'not-allowed';
}

export interface Outbox {
  /** The first hundred. */
  readonly items: readonly OutboxItem[];
  /** Every origin that work waits for permission to reach. */
  readonly requested: readonly string[];
  readonly allowed: readonly string[];
}

/** What a `notify` action told the person. */
export interface Notice extends TaskRef {
  readonly instanceTitle: string;
  readonly title: string;
  readonly message: string;
  readonly at: number;
}

export interface ActionsApi {
  getOutbox(instanceId?: string): Promise<Outbox>;
  /** Takes an origin or any address on it. The permission stays on this device. */
  allowOrigin(origin: string): Promise<void>;
  revokeOrigin(origin: string): Promise<void>;
  /** The latest hundred that have not been dismissed. */
  listNotices(): Promise<Notice[]>;
  dismissNotice(notice: TaskRef): Promise<void>;
}
