export { DAY, HOUR } from '../support/time.js';

export const MONDAY = Date.parse('2027-03-01T09:00:00Z');
