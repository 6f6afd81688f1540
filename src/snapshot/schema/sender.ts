import * as v from 'valibot';
import { instant, maybe, type Members, text } from '../../engine/schema-parts.js';
import type { Sender } from '../record.js';

export const sender = v.object({
  device: text,
  name: maybe(text),
  at: instant,
  holds: v.array(v.pipe(text, v.regex(/^[0-9a-f]{16}$/))),
} satisfies Members<Sender>);
