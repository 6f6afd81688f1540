// Reads a server's reply into a step's outputs.
import { getOwn, isObject, type Json, type JsonObject } from '../expression/json.js';
import { fact } from '../messages/fact.js';
import type { Field } from '../workflow/fields/field.js';
import { nestsDeeper } from '../workflow/json.js';
import { LIMITS } from '../workflow/limits.js';
import { ActionError } from './action.js';

const LARGEST_REPLY = 1_000_000;
const TEXT_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"?|-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?/g;

/** Characters of a refusal's text that are kept, and the milliseconds to wait for them. */
const EXCERPT = { length: 300, patience: 2000 };

function charsetOf({ headers }: Response): string {
  return /;\s*charset="?([^\s";]+)/i.exec(headers.get('Content-Type') ?? '')?.[1] ?? 'UTF-8';
}

/** How a refusal's text begins, on one line: the server's own reason, as a rule. A web page or a picture gives none. */
export async function readExcerpt(response: Response): Promise<string | undefined> {
  const type = response.headers.get('Content-Type') ?? 'text/plain';
  if (!/^text\/plain|[/+]json\b|^(text|application)\/(problem\+)?xml/i.test(type)) {
    await response.body?.cancel();
    return undefined;
  }
  let text = '';
  try {
    const decoder = new TextDecoder(charsetOf(response));
    const collector = new WritableStream<Uint8Array>({
      write(chunk, controller) {
        text += decoder.decode(chunk, { stream: true });
        if (text.length > 10 * EXCERPT.length) controller.error();
      },
    });
    await response.body?.pipeTo(collector, { signal: AbortSignal.timeout(EXCERPT.patience) });
  } catch {
    // The status is the failure. Whatever came of the text only adds to it.
  }
  const line = text.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ').trim();
  if (line.length > EXCERPT.length) return `${line.slice(0, EXCERPT.length).replace(/\p{Cs}$/u, '')}…`;
  return line === '' || line === '{}' ? undefined : line;
}

async function readText(response: Response): Promise<string> {
  let size = 0;
  const meter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > LARGEST_REPLY) controller.terminate();
      else controller.enqueue(chunk);
    },
  });
  const bytes = await new Response(response.body?.pipeThrough(meter)).arrayBuffer();
  if (size > LARGEST_REPLY) throw new ActionError(fact('http.replyTooLarge', { limit: LARGEST_REPLY }));
  const charset = charsetOf(response);
  try {
    return new TextDecoder(charset, { fatal: true }).decode(bytes);
  } catch {
    throw new ActionError(fact('http.charset', { charset }));
  }
}

/** A number too large to be held exactly, such as a 64-bit id, is kept as text. */
function parseJson(text: string): Json {
  const exact = text.replace(TEXT_OR_NUMBER, (token) =>
    Math.abs(Number(token)) > Number.MAX_SAFE_INTEGER ? `"${token}"` : token,
  );
  try {
    return text === '' ? null : (JSON.parse(exact) as Json);
  } catch {
    throw new ActionError(fact('http.notJson'));
  }
}

async function readBody(response: Response): Promise<Json> {
  const text = await readText(response);
  if (!/[/+]json\b/i.test(response.headers.get('Content-Type') ?? '')) return text;
  const body = parseJson(text);
  if (nestsDeeper(body, LIMITS.nesting)) throw new ActionError(fact('http.replyTooDeep', { limit: LIMITS.nesting }));
  return body;
}

/** Only declared outputs are kept, so that a server cannot write other keys of the context. */
export async function readOutputs(response: Response, fields: readonly Field[]): Promise<JsonObject> {
  const { status } = response;
  const wanted = fields.filter(({ name }) => name !== 'httpStatus');
  if (wanted.length === 0) await response.body?.cancel();
  // A step that asks only for a status has one, whatever the body is like.
  const needsBody = wanted.some(({ name }) => name !== 'status');
  const body =
    wanted.length === 0 ? null : await (needsBody ? readBody(response) : readBody(response).catch(() => null));

  function valueOf({ name, type }: Field): Json | undefined {
    if (name === 'httpStatus') return status;
    if (name === 'httpBody') return body;
    const own = isObject(body) ? getOwn(body, name) : undefined;
    // The reply's own member comes first, unless the output's type shows that the protocol's is meant.
    if (name === 'status') return own === undefined || (type === 'number' && typeof own !== 'number') ? status : own;
    if (name === 'body') return own === undefined || (type === 'object' && typeof own !== 'object') ? body : own;
    return own;
  }
  const entries = fields.map((field) => [field.name, valueOf(field)] as const);
  return Object.fromEntries(entries.filter((entry): entry is [string, Json] => entry[1] !== undefined));
}
