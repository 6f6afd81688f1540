// The format of a link as docs/links.md gives it, written apart from the product: to look inside links, and to forge them.
import { createHash } from 'node:crypto';
import { deflateRawSync, inflateRawSync } from 'node:zlib';

export const BASE = 'https://board.example.org/app/';

export function bytesOf(url) {
  return Buffer.from(/\/ab1.{14}([\w-]+)z$/.exec(url)[1], 'base64url');
}

export function withBytes(url, bytes) {
  const data = Buffer.from(bytes).toString('base64url');
  const checksum = createHash('sha256').update(data).digest('hex').slice(0, 8);
  return url.replace(/\/ab1[\w-]+$/, `/ab1${data.length.toString(36).padStart(6, '0')}${checksum}${data}z`);
}

export function taskIn(url) {
  const bytes = bytesOf(url);
  return JSON.parse(inflateRawSync(bytes.subarray(4, 4 + bytes.readUInt32BE(0))));
}

export function withJson(url, json) {
  const deflated = deflateRawSync(json);
  const length = Buffer.alloc(4);
  length.writeUInt32BE(deflated.length);
  return withBytes(url, Buffer.concat([length, deflated]));
}

export const withTask = (url, task) => withJson(url, JSON.stringify(task));

/** As a mail program quotes it. */
export const quoted = (text, width = 70, prefix = '> > ') =>
  text
    .match(new RegExp(`.{1,${width}}`, 'g'))
    .map((line) => prefix + line)
    .join('\r\n');
