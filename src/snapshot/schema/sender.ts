import * as v from 'valibot';
import type { Sender } from '../record.js';
import { instant, type Members, maybe, text } from './basics.js';

export const sender = v.object({
  device: text,
  name: maybe(text),
  at: instant,
  holds: v.array(v.pipe(text, v.regex(/^[0-9a-f]{16}$/))),
} satisfies Members<Sender>);
