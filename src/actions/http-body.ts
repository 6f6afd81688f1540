// A request's body with attachments' bytes in it. The same inputs always give the same bytes.
import { toText } from '../expression/values.js';
import { getOwn, isList, isObject, type Json } from '../expression/json.js';
import { fact } from '../messages/fact.js';
import { type Attachment, isAttachment } from '../workflow/fields/attachment.js';
import { ActionError, type Job } from './action.js';
import { toBase64 } from '../crypto/encoding.js';
import { sha256 } from '../crypto/sha256.js';

/** Bytes of attachments and text in one request, before any encoding. */
const LARGEST_BODY = 100_000_000;
const MEDIA_TYPE = /^[\w.+-]+\/[\w.+-]+( *;[ -~]*)?$/;

interface Layout {
  readonly type: string;
  /** Text, and the attachments whose bytes go between it. */
  readonly pieces: Iterable<string | Attachment>;
  readonly encode?: (bytes: Uint8Array) => string;
}

/** `marker` is a text that occurs nowhere in the body. */
type LayOut = (body: Json, marker: string) => Layout;

/** The type is the sender's claim, and goes into a header. */
const typeOf = ({ type }: Attachment) => (MEDIA_TYPE.test(type) ? type : 'application/octet-stream');

const asFile: LayOut = (body) => {
  // A field that takes several files gives a list.
  const file = isList(body) && body.length === 1 ? body[0] : body;
  if (!isAttachment(file)) throw new ActionError(fact('http.noFile'));
  return { type: typeOf(file), pieces: [file] };
};

/** A list repeats its name, and what is nested is named as in `rooms[0][photo]`. */
function* formFields(name: string, value: Json): Generator<[name: string, value: string | Attachment]> {
  if (isAttachment(value)) {
    yield [name, value];
  } else if (isList(value)) {
    for (const [at, item] of value.entries()) {
      const nests = typeof item === 'object' && !isAttachment(item);
      yield* formFields(nests ? `${name}[${at}]` : name, item);
    }
  } else if (isObject(value)) {
    for (const [key, member] of Object.entries(value)) yield* formFields(`${name}[${key}]`, member);
  } else if (value !== null) {
    yield [name, toText(value)];
  }
}

/** Escapes as browsers do, and also the backslash, with which many servers let a name escape its closing quote. */
const quoted = (name: string) => `"${name.replace(/["\\\r\n]/g, encodeURIComponent)}"`;

/** `FormData` would choose a new boundary for each attempt. */
const asMultipart: LayOut = (body, boundary) => {
  if (!isObject(body) || isAttachment(body)) throw new ActionError(fact('http.noForm'));
  const members = Object.entries(body);
  function* pieces() {
    for (const member of members) {
      for (const [name, value] of formFields(...member)) {
        const file =
          typeof value === 'string'
            ? ''
            : `; filename=${quoted(value.name || 'file')}\r\nContent-Type: ${typeOf(value)}`;
        yield* [`--${boundary}\r\nContent-Disposition: form-data; name=${quoted(name)}${file}\r\n\r\n`, value, '\r\n'];
      }
    }
    yield `--${boundary}--\r\n`;
  }
  return { type: `multipart/form-data; boundary=${boundary}`, pieces: pieces() };
};

function asJson(standIn: (attachment: Attachment, data: string) => Json): LayOut {
  return (body, marker) => {
    const files: Attachment[] = [];
    const text = JSON.stringify(body, (_, value: Json) => {
      if (!isAttachment(value)) return value;
      files.push(value);
      return standIn(value, marker);
    });
    const pieces = text.split(marker).flatMap((between, at) => [between, files[at] ?? '']);
    return { type: 'application/json', pieces, encode: toBase64 };
  };
}

const LAYOUTS: Readonly<Record<string, LayOut>> = {
  file: asFile,
  multipart: asMultipart,
  base64: asJson((attachment, data) => ({ ...attachment, data })),
  'base64-text': asJson((_, data) => data),
};

function withinLimit(pieces: Layout['pieces']): (string | Attachment)[] {
  const taken = [];
  let size = 0;
  for (const piece of pieces) {
    size += typeof piece === 'string' ? piece.length : piece.size;
    if (size > LARGEST_BODY) throw new ActionError(fact('http.tooLarge', { limit: LARGEST_BODY }));
    taken.push(piece);
  }
  return taken;
}

export async function bodyWithBytes({ inputs, readAttachment }: Job): Promise<{ content: Blob; type: string }> {
  const { sendAs, body = null } = inputs;
  const layOut = typeof sendAs === 'string' ? getOwn(LAYOUTS, sendAs) : undefined;
  if (!layOut) throw new ActionError(fact('http.sendAs', { ways: Object.keys(LAYOUTS) }));
  // Neither a text nor an attachment can contain a hash that was made from it.
  const marker = await sha256(new TextEncoder().encode(JSON.stringify(body)));
  const { type, pieces, encode } = layOut(body, marker);
  const parts: BlobPart[] = [];
  for (const piece of withinLimit(pieces)) {
    if (typeof piece === 'string') {
      parts.push(piece);
    } else {
      const bytes = await readAttachment(piece);
      parts.push(new Blob([encode ? encode(bytes) : bytes]));
    }
  }
  return { content: new Blob(parts), type };
}
