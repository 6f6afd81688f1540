// Key pairs on the curve P-256. A pair either signs (ECDSA) or opens what was sealed to it (ECDH), never both.
import { parseBase64Url, toBase64Url } from './encoding.js';

/** An uncompressed point in base64url, 87 characters long. It is the one form that every browser imports. */
export type PublicKey = string;

export type KeyUse = 'signing' | 'sealing';

/** IndexedDB can store it as it is, even if it cannot be exported. */
export interface KeyPair {
  readonly publicKey: PublicKey;
  readonly privateKey: CryptoKey;
}

/** A pair as text, for a link or a key file. Whoever has `secret`, which is 43 characters long, has the key. */
export interface ExportedPair {
  readonly publicKey: PublicKey;
  readonly secret: string;
}

const USES = {
  signing: { algorithm: { name: 'ECDSA', namedCurve: 'P-256' }, own: ['sign'], others: ['verify'] },
  sealing: { algorithm: { name: 'ECDH', namedCurve: 'P-256' }, own: ['deriveBits'], others: [] },
} as const;

export const POINT_BYTES = 65;
const UNCOMPRESSED = 4;

async function generate(use: KeyUse, exportable: boolean): Promise<KeyPair> {
  const { algorithm, own, others } = USES[use];
  const { publicKey, privateKey } = await crypto.subtle.generateKey(algorithm, exportable, [...own, ...others]);
  return { publicKey: toBase64Url(new Uint8Array(await crypto.subtle.exportKey('raw', publicKey))), privateKey };
}

/** A pair whose private key no script can read. */
export function createPair(use: KeyUse): Promise<KeyPair> {
  return generate(use, false);
}

/** A pair that has to travel, or to be kept in a file. */
export async function createExportedPair(use: KeyUse): Promise<ExportedPair> {
  const { publicKey, privateKey } = await generate(use, true);
  const { d = '' } = await crypto.subtle.exportKey('jwk', privateKey);
  return { publicKey, secret: d };
}

function pointOf(key: PublicKey) {
  const point = parseBase64Url(key);
  return point?.length === POINT_BYTES && point[0] === UNCOMPRESSED ? point : undefined;
}

/** Nothing, if the text is not a pair. The result cannot be exported again. */
export async function importPair(use: KeyUse, { publicKey, secret }: ExportedPair): Promise<KeyPair | undefined> {
  const point = pointOf(publicKey);
  if (!point) return undefined;
  const [x, y] = [toBase64Url(point.subarray(1, 33)), toBase64Url(point.subarray(33))];
  const { algorithm, own } = USES[use];
  return crypto.subtle.importKey('jwk', { kty: 'EC', crv: 'P-256', x, y, d: secret }, algorithm, false, [...own]).then(
    (privateKey) => ({ publicKey, privateKey }),
    () => undefined,
  );
}

/** Nothing, if the text is not a point on the curve. */
export async function importPublicKey(use: KeyUse, key: PublicKey): Promise<CryptoKey | undefined> {
  const point = pointOf(key);
  const { algorithm, others } = USES[use];
  return point && crypto.subtle.importKey('raw', point, algorithm, true, [...others]).catch(() => undefined);
}
