// Files as a person with an editor, and a key of their own, can make them: every checksum fits.
import { createPair } from '../../src/crypto/keys.js';
import { signHeld } from '../../src/runtime/signing/commands.js';
import { read, writeSnapshot } from './snapshot-text.js';

export const stranger = { pair: await createPair('signing') };

/** A snapshot's text, with the members of its record that `change` gives. */
export async function forge(text, change) {
  const [{ graph, earlier, record }] = read(text).parcels;
  return writeSnapshot([{ graph, earlier, record: { ...record, ...(await change(record)) }, drafts: [] }], [], 0);
}

/** Pending commands, rightly signed by the stranger's key. */
export function signedByStranger({ state }, pending) {
  return signHeld(
    stranger,
    state.id,
    pending.map((item, at) => ({ ...item, proof: { seq: at + 1 } })),
  );
}

export const withoutProof = ({ proof: _proof, ...held }) => held;
