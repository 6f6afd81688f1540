// The messages between the page and the service worker about the host's `actions.js`.

/** Asks the service worker to fetch the module again. */
export const CHECK_ACTIONS = 'CHECK_ACTIONS';

/** Tells every tab that the device now holds another module than the one that the tab started with. */
export const ACTIONS_CHANGED = 'ACTIONS_CHANGED';
