// The private keys of a link. They stay on the device that issued it, and leave it only in a move or a backup.
import * as v from 'valibot';
import { instant, maybe, text } from '../../engine/schema-parts.js';

const pair = v.object({ publicKey: text, secret: text });

export const issuedLink = v.object({
  visit: text,
  /** The link holds this pair, so that its reply can be signed. */
  signing: pair,
  /** The link holds the public key, and the secret opens its replies. */
  sealing: pair,
  /** When what the link says last changed, and a hash of that. */
  written: maybe(v.object({ at: instant, hash: text })),
  /** When it was last handed over, and its task's fingerprint and deadline then. */
  sent: maybe(v.object({ way: v.picklist(['share', 'copy', 'code', 'download']), at: instant, terms: text })),
});

export type IssuedLink = v.InferOutput<typeof issuedLink>;
