// The messages between the page and the service worker.

/** `SKIP_WAITING` is workbox-window's name. `TAKE_SHARED_FILES` is answered with a `File[]` on the message's port. */
export interface ServiceRequest {
  readonly type: 'SKIP_WAITING' | 'TAKE_SHARED_FILES';
}

/** The query of the address that the app opens at after a share that held no file. */
export const NOTHING_SHARED = '?shared=nothing';

/** Kept with a notification, and sent to a tab when the person clicks it. */
export interface OpenRequest {
  readonly type: 'OPEN';
  /** The screen to show, as `location.hash`. */
  readonly hash: string;
}
