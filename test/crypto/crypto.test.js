import { expect } from 'chai';
import { parseBase64Url, toBase64Url, utf8 } from '../../src/crypto/encoding.js';
import { keyId, keyLabel } from '../../src/crypto/key-id.js';
import { createExportedPair, createPair, importPair } from '../../src/crypto/keys.js';
import { createSecret, deriveSecret, seal, sealTo, unseal, unsealWith } from '../../src/crypto/seal.js';
import { sign, verify } from '../../src/crypto/sign.js';

const flipped = (bytes, at) => bytes.with(at, bytes[at] ^ 1);

describe('signing', () => {
  it('verifies the same value under the same purpose and key, and nothing else', async () => {
    const [pair, other] = [await createPair('signing'), await createPair('signing')];
    const signature = await sign(pair, 'vote', { a: 1, b: [2] });
    expect(await verify(pair.publicKey, 'vote', { b: [2], a: 1 }, signature)).to.equal(true);
    expect(await verify(pair.publicKey, 'vote', { a: 1, b: [3] }, signature)).to.equal(false);
    expect(await verify(pair.publicKey, 'roster', { a: 1, b: [2] }, signature)).to.equal(false);
    expect(await verify(other.publicKey, 'vote', { a: 1, b: [2] }, signature)).to.equal(false);
    expect(await verify('no key', 'vote', { a: 1, b: [2] }, signature)).to.equal(false);
    expect(await verify(pair.publicKey, 'vote', { a: 1, b: [2] }, '?')).to.equal(false);
  });

  it('refuses the mirror image of a signature, which anyone can make', async () => {
    const order = 0xffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551n;
    const pair = await createPair('signing');
    for (let value = 0; value < 16; value++) {
      const bytes = parseBase64Url(await sign(pair, 'vote', value));
      expect(await verify(pair.publicKey, 'vote', value, toBase64Url(bytes))).to.equal(true);
      const mirror = order - bytes.subarray(32).reduce((sum, byte) => sum * 256n + BigInt(byte), 0n);
      for (let at = 0; at < 32; at++) bytes[63 - at] = Number((mirror >> BigInt(8 * at)) & 255n);
      expect(await verify(pair.publicKey, 'vote', value, toBase64Url(bytes))).to.equal(false);
    }
  });
});

describe('keys', () => {
  it('cannot be exported, unless they were made to travel', async () => {
    expect((await createPair('signing')).privateKey.extractable).to.equal(false);
    const exported = await createExportedPair('signing');
    const pair = await importPair('signing', exported);
    expect(pair.privateKey.extractable).to.equal(false);
    expect(await verify(exported.publicKey, 'vote', 1, await sign(pair, 'vote', 1))).to.equal(true);
    expect(await importPair('signing', { ...exported, secret: 'short' })).to.equal(undefined);
  });

  it('have one spelling, and a label that begins their id', async () => {
    const { publicKey } = await createPair('signing');
    expect(keyLabel(publicKey).split(' ').join('')).to.equal(keyId(publicKey).slice(0, 20));
    expect(['AA', 'AB', 'AA==', 'A A', '+A'].map((text) => parseBase64Url(text)?.length)).to.eql([1, ...Array(4)]);
  });
});

describe('sealing', () => {
  const plain = utf8('Yes');
  const kinds = {
    'under a secret': async () => {
      const secret = createSecret();
      return [(...rest) => seal(secret, ...rest), (...rest) => unseal(secret, ...rest)];
    },
    'to a public key': async () => {
      const pair = await createPair('sealing');
      return [(...rest) => sealTo(pair.publicKey, ...rest), (...rest) => unsealWith(pair, ...rest)];
    },
  };

  for (const [name, make] of Object.entries(kinds)) {
    it(`${name} opens only unchanged, with the same key, purpose and subject`, async () => {
      const [[close, open], [, openAsOther]] = [await make(), await make()];
      const sealed = await close('reply', plain, { id: 1 });
      expect(await open('reply', sealed, { id: 1 })).to.eql(plain);
      expect(await close('reply', plain, { id: 1 })).not.to.eql(sealed);
      const wrong = await Promise.all([
        openAsOther('reply', sealed, { id: 1 }),
        open('other', sealed, { id: 1 }),
        open('reply', sealed, { id: 2 }),
        ...[...sealed.keys()].map((at) => open('reply', flipped(sealed, at), { id: 1 })),
        ...[...sealed.keys()].map((at) => open('reply', sealed.slice(0, at), { id: 1 })),
      ]);
      expect(wrong.filter(Boolean)).to.eql([]);
    });
  }

  it('derives the same secret for the same purpose alone', async () => {
    const secret = createSecret();
    expect(await deriveSecret(secret, 'a')).to.eql(await deriveSecret(secret, 'a'));
    expect(await deriveSecret(secret, 'a')).not.to.eql(await deriveSecret(secret, 'b'));
  });
});
