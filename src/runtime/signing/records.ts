// A whole instance, signed on its way out and checked on its way in.
import { sign, verify } from '../../crypto/sign.js';
import { fact } from '../../messages/fact.js';
import { FileError } from '../../snapshot/file-error.js';
import { homeSince } from '../../snapshot/log.js';
import type { Parcel } from '../../snapshot/pack.js';
import { awaitsSignature, headStatement, withOwnKey } from '../../snapshot/proof.js';
import type { HeadProof, InstanceRecord } from '../../snapshot/record.js';
import { checkHeld, type Signer, signHeld } from './commands.js';

const PURPOSE = 'head';

/** The record as it leaves the device. A copy passes on the signature that home gave its head. */
export async function signRecord(signer: Signer, record: InstanceRecord): Promise<InstanceRecord> {
  const { custody, state } = record;
  const [log, pending] = await Promise.all([
    signHeld(signer, state.id, record.log),
    signHeld(signer, state.id, record.pending),
  ]);
  const headProof = await signHead(signer, record);
  return { ...record, log, pending, custody: { ...custody, ...(headProof && { headProof }) } };
}

/** Home's signature over the head, the state and the history. It signs none of the log's entries. */
export async function signHead({ pair }: Signer, record: InstanceRecord): Promise<HeadProof | undefined> {
  const { custody, log } = record;
  // A device that gave up home wrote the last entry, and still answers for the head.
  if (custody.role !== 'home' && !awaitsSignature(log.at(-1) ?? {})) return custody.headProof;
  const key = pair.publicKey;
  return { key, sig: await sign(pair, PURPOSE, headStatement({ ...record, log: withOwnKey(log, key) }, key)) };
}

export function signParcels<T extends Parcel>(signer: Signer, parcels: readonly T[]): Promise<T[]> {
  return Promise.all(parcels.map(async (parcel) => ({ ...parcel, record: await signRecord(signer, parcel.record) })));
}

/** Throws a `FileError` unless the record is as its signers left it. One from before signatures passes. */
export async function checkRecord(record: InstanceRecord): Promise<void> {
  await checkHeld(record.state.id, [...record.log, ...record.pending]);
  await checkHead(record);
}

/** Throws a `FileError` unless the log, the state and the history are as the log's latest home signed them. */
export async function checkHead(record: InstanceRecord): Promise<void> {
  const { custody, log } = record;
  const { key = '', sig = '' } = custody.headProof ?? {};
  if (!custody.headProof && !log.some(({ proof }) => proof)) return;
  const isHomesKey = key === (homeSince(log)?.proof?.key ?? key);
  if (!isHomesKey || !(await verify(key, PURPOSE, headStatement(record, key), sig))) {
    throw new FileError('SIGNATURE', fact('signature.head'));
  }
}
