// The roster is a chain of signed entries. Each names the hashes of the entries that its author knew as the latest.
import * as v from 'valibot';
import { count, instant, text, texts } from '../../engine/schema-parts.js';

/** The recovery key stands in the roster as an admin's device with this id, which cannot be removed. */
export const RECOVERY = 'recovery';

export const LONGEST_NAME = 200;

const name = v.pipe(
  text,
  v.maxLength(LONGEST_NAME),
  v.check((value) => value.trim() !== ''),
);

const hex = (length: number) => v.pipe(text, v.regex(new RegExp(`^[0-9a-f]{${length}}$`)));
const verifier = v.object({ salt: hex(32), hash: hex(40) });
const publicKey = v.pipe(text, v.length(87));

const identity = v.object({ id: name, signing: publicKey, sealing: publicKey, account: verifier });

/** A device's id, its public keys and its account's verifier. */
export type Identity = v.InferOutput<typeof identity>;

/** What a device posts to redeem an invitation, signed with the invitation's key. It holds no name. */
export const requestSchema = v.object({ invitation: text, device: identity, signature: text });

export type JoinRequest = v.InferOutput<typeof requestSchema>;

const person = v.object({ id: name, name, groups: v.array(name), role: v.picklist(['admin', 'operator', 'member']) });

const invitation = v.object({
  id: hex(32),
  key: publicKey,
  account: verifier,
  people: texts,
  label: name,
  office: v.boolean(),
  expiresAt: instant,
});

export type InvitationTerms = v.InferOutput<typeof invitation>;

/** A list or a schedule. */
const subject = { kind: text, id: text };

export const changeSchema = v.variant('type', [
  v.object({ type: v.literal('found'), name, recovery: identity }),
  v.object({ type: v.literal('person'), person }),
  v.object({ type: v.literal('device'), id: text, label: name, people: texts }),
  // `after` has the last sequence number that the admin had seen from each device that goes.
  v.object({
    type: v.literal('remove'),
    person: v.optional(text),
    devices: v.array(v.object({ id: text, after: count })),
  }),
  v.object({ type: v.literal('invite'), invitation }),
  v.object({ type: v.literal('revoke'), id: text }),
  v.object({ type: v.literal('admit'), request: requestSchema }),
  v.object({ type: v.literal('recover'), device: identity, person, label: name }),
  v.object({ type: v.literal('office'), device: v.nullable(text) }),
  v.object({ type: v.literal('share'), workflow: text, hash: v.nullable(hex(64)) }),
  v.object({
    type: v.literal('edition'),
    ...subject,
    hash: hex(64),
    workflow: v.optional(text),
    needs: v.optional(v.array(v.object(subject))),
  }),
  v.object({ type: v.literal('new-key') }),
]);

export type Change = v.InferOutput<typeof changeSchema>;

const entry = v.object({
  parents: texts,
  /** The id of the device that signs it. */
  by: text,
  at: instant,
  change: changeSchema,
  /** The id of a team key that it brings in. */
  newKey: v.optional(text),
  /** The team keys that its document wraps, and the devices for which it does. */
  grant: v.optional(v.object({ keys: texts, to: texts })),
});

export type Entry = v.InferOutput<typeof entry>;

export const signedEntrySchema = v.object({ entry, signature: text });

export type SignedEntry = v.InferOutput<typeof signedEntrySchema>;
