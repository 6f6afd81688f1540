import { object, optional } from '../schema/shape.js';
import { oneOf } from '../schema/values.js';
import { COMMON_MEMBERS, nodeType } from './descriptor.js';

const PRESETS = {
  parallel: { split: 'all', join: 'wait_all' },
  inclusive: { split: 'all', join: 'matching' },
  exclusive: { split: 'first', join: 'immediate' },
} as const;

export const gateway = nodeType({
  config: object({
    ...COMMON_MEMBERS,
    /** Presets split and join: all + wait_all, all + matching, first + immediate. */
    kind: optional('INVALID_GATEWAY_KIND', oneOf('parallel', 'inclusive', 'exclusive')),
  }),
  waits: false,
  isAutomatic: true,
  preset: ({ kind }) => (kind ? PRESETS[kind] : undefined),
});
