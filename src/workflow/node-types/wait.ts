import { parseDuration } from '../duration.js';
import { clip } from '../report.js';
import { object, optional } from '../schema/shape.js';
import { duration } from '../schema/values.js';
import { nodeType, WAITING_MEMBERS } from './descriptor.js';

export const wait = nodeType({
  config: object({
    ...WAITING_MEMBERS,
    /** How long the step waits. */
    duration: optional('INVALID_WAIT_DURATION', duration),
  }),
  waits: true,
  isAutomatic: false,

  check({ duration: text }, report) {
    if (text == null) report.warning('MISSING_WAIT_DURATION', 'wait.noDuration');
    else if (parseDuration(text) === undefined) {
      report.error('INVALID_WAIT_DURATION', 'wait.unreadable', { text: clip(text) });
    }
  },
});
