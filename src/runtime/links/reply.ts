// A reply: the id of the key that it is sealed to, then the sealed answer with its signature.
import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import * as v from 'valibot';
import { type Bytes, concatBytes } from '../../crypto/encoding.js';
import { keyId } from '../../crypto/key-id.js';
import { importPair } from '../../crypto/keys.js';
import { sealTo, unsealWith } from '../../crypto/seal.js';
import type { Command } from '../../engine/command.js';
import { instant, maybe, type Members, text, values } from '../../engine/schema-parts.js';
import { fact } from '../../messages/fact.js';
import type { Written } from '../../protocol/links.js';
import { FileError } from '../../snapshot/file-error.js';
import type { Pending } from '../../snapshot/record.js';
import type { IssuedLink } from '../../snapshot/schema/link.js';
import { nestsDeeper } from '../../workflow/json.js';
import { checkHeld, signCommand } from '../signing/commands.js';
import { type Bundle, malformed, PADDED, readBundle, writeBundle } from './bundle.js';
import { writeCode } from './code.js';
import type { Given, Reply, SentTask } from './contents.js';

const PURPOSE = 'link-reply';
const ID_BYTES = 16;
/** Of an answer's values, as for one that is given in the app. */
const LEVELS = 64;

const short = v.pipe(text, v.minLength(1), v.maxLength(200));
export const signedReply = v.object({
  formId: short,
  at: instant,
  name: v.pipe(text, v.minLength(1)),
  seen: short,
  output: v.pipe(
    values,
    v.check((output) => !nestsDeeper(output, LEVELS)),
  ),
  language: maybe(short),
  signature: short,
} satisfies Members<Reply>);

/** Its id begins with the link's, so that no reply can take the id of someone else's command. */
function commandOf(visit: string, key: string, { formId, at, name, seen, output, language }: Given): Command {
  const answer = { visit, seen, output, link: key, ...(language !== undefined && { language }) };
  return { type: 'answer', id: `${keyId(key)}:${formId}`, at, by: { name }, ...answer };
}

export async function signReply({ instanceId, visit, signing }: SentTask, given: Given): Promise<Reply> {
  const pair = await importPair('signing', signing);
  if (!pair) throw malformed();
  const { sig = '' } = await signCommand({ pair }, instanceId, { command: commandOf(visit, pair.publicKey, given) });
  return { ...given, signature: sig };
}

export async function writeReply({ replyTo }: SentTask, signed: Bundle<Reply>, base: string): Promise<Written> {
  const sealed = await sealTo(replyTo, PURPOSE, await writeBundle(signed, PADDED));
  return writeCode('reply', concatBytes(hexToBytes(keyId(replyTo)), sealed), base);
}

/** The id of the key that opens the reply. It is all that the reply shows to anyone else. */
export function sealedTo(bytes: Bytes): string {
  return bytesToHex(bytes.subarray(0, ID_BYTES));
}

/** The reply as a pending answer, if the link's own key signed it. Throws a `FileError`. */
export async function openReply(
  bytes: Bytes,
  instanceId: string,
  { visit, signing, sealing }: IssuedLink,
): Promise<Bundle<Omit<Pending, 'clock'>>> {
  const forged = () => new FileError('CHECKSUM', fact('link.forged'));
  const pair = await importPair('sealing', sealing);
  const plain = pair && (await unsealWith(pair, PURPOSE, bytes.subarray(ID_BYTES)));
  if (!plain) throw forged();
  const { content, attachments } = await readBundle(plain, PADDED);
  if (!v.is(signedReply, content)) throw malformed();
  const key = signing.publicKey;
  const held = { command: commandOf(visit, key, content), proof: { key, sig: content.signature } };
  await checkHeld(instanceId, [held]).catch((error: unknown) => {
    throw error instanceof FileError ? forged() : error;
  });
  return { content: held, attachments };
}
