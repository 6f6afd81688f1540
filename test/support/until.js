import { setImmediate } from 'node:timers/promises';
import { polling } from './poll.js';

/** `waitFor` for journeys: asks the browser again until `look` returns something truthy. Prefer a locator's wait. */
export const until = polling(setImmediate, 60_000);
