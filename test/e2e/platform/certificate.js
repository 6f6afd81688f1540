// A self-signed X.509 certificate for 127.0.0.1, made afresh so that no key is kept and no other program is needed.
import { createHash, generateKeyPairSync, sign, X509Certificate } from 'node:crypto';
import { DAY } from '../../support/time.js';

/** One value in DER, of up to 65,535 bytes. */
function der(tag, ...contents) {
  const body = Buffer.concat(contents.map((content) => Buffer.from(content)));
  const { length } = body;
  const size = length < 0x80 ? [length] : length < 0x100 ? [0x81, length] : [0x82, length >> 8, length & 0xff];
  return Buffer.concat([Buffer.from([tag, ...size]), body]);
}

const sequence = (...items) => der(0x30, ...items);
const integer = (value) => der(0x02, [value]);
const objectId = (hex) => der(0x06, Buffer.from(hex, 'hex'));
const time = (at) => der(0x18, new Date(at).toISOString().replaceAll(/[-T:]|\.\d+/g, ''));

const VERSION_3 = der(0xa0, integer(2));
const ECDSA_WITH_SHA_256 = sequence(objectId('2a8648ce3d040302'));
const NAME = sequence(der(0x31, sequence(objectId('550403'), der(0x0c, 'Anabranch test'))));
/** The extension for a subject's other names, with one IP address. */
const FOR_LOOPBACK = der(0xa3, sequence(sequence(objectId('551d11'), der(0x04, sequence(der(0x87, [127, 0, 0, 1]))))));

/** `key` and `cert` are for `node:https`. With `chromiumFlag`, Chromium accepts this certificate and no other unknown one. */
export function makeCertificate() {
  const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const keyInfo = publicKey.export({ type: 'spki', format: 'der' });
  const validity = sequence(time(Date.now() - DAY), time(Date.now() + DAY));
  const signed = sequence(VERSION_3, integer(1), ECDSA_WITH_SHA_256, NAME, validity, NAME, keyInfo, FOR_LOOPBACK);
  const whole = sequence(signed, ECDSA_WITH_SHA_256, der(0x03, [0], sign('sha256', signed, privateKey)));
  return {
    key: privateKey.export({ type: 'pkcs8', format: 'pem' }),
    cert: new X509Certificate(whole).toString(),
    chromiumFlag: `--ignore-certificate-errors-spki-list=${createHash('sha256').update(keyInfo).digest('base64')}`,
  };
}
