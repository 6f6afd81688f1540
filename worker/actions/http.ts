import { toText } from '../../src/expression/index.js';
import { getOwn, isObject, type Json, type JsonObject } from '../../src/expression/json.js';
import { parseDuration } from '../../src/workflow/duration.js';
import { nestsDeeper } from '../../src/workflow/json.js';
import { LIMITS } from '../../src/workflow/limits.js';
import { type Action, TIMEOUT } from './action.js';
import { webOrigin } from './send.js';

const LARGEST_REPLY = 1_000_000;

function timeoutOf({ timeout }: JsonObject): number | undefined {
  const duration = typeof timeout === 'string' ? parseDuration(timeout) : undefined;
  return duration !== undefined && duration > 0 && duration <= TIMEOUT.longest ? duration : undefined;
}

function requestOf(inputs: JsonObject): RequestInit {
  const { method, headers, body, timeout } = inputs;
  if (timeout != null && timeoutOf(inputs) === undefined) {
    throw new Error('The input “timeout” must be a duration of at most five minutes, such as PT30S.');
  }
  if (headers != null && !isObject(headers))
    throw new Error('The input “headers” must be an object of names and values.');
  const sent = new Headers(
    Object.entries(headers ?? {}).map(([name, value]): [string, string] => [name, toText(value)]),
  );
  const isJson = body != null && typeof body !== 'string';
  if (isJson && !sent.has('Content-Type')) sent.set('Content-Type', 'application/json');
  return {
    method: toText(method ?? (body == null ? 'GET' : 'POST')).toUpperCase(),
    headers: sent,
    body: isJson ? JSON.stringify(body) : (body ?? null),
  };
}

async function readBody(response: Response): Promise<Json> {
  let size = 0;
  const meter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > LARGEST_REPLY) controller.terminate();
      else controller.enqueue(chunk);
    },
  });
  const text = await new Response(response.body?.pipeThrough(meter)).text();
  if (size > LARGEST_REPLY) throw new Error('The reply is larger than 1 MB. Ask the server for less.');
  if (!/[/+]json\b/i.test(response.headers.get('Content-Type') ?? '')) return text;
  const body = parseReply(text);
  if (nestsDeeper(body, LIMITS.nesting)) throw new Error(`The reply nests more than ${LIMITS.nesting} levels deep.`);
  return body;
}

function parseReply(text: string): Json {
  try {
    return text === '' ? null : (JSON.parse(text) as Json);
  } catch {
    throw new Error('The reply says that it is JSON, but is not.');
  }
}

export const http: Action = {
  originOf: ({ url }) => webOrigin(url),
  timeoutOf,
  async run({ inputs, outputs, send }) {
    const { url } = inputs;
    const origin = webOrigin(url);
    if (typeof url !== 'string' || !origin) {
      throw new Error('The input “url” must be a whole address that begins with https:// or http://.');
    }
    const response = await send(url, requestOf(inputs));
    const { ok, status } = response;
    const wantsBody = ok && outputs.some((name) => name !== 'status');
    if (!wantsBody) await response.body?.cancel();
    if (!ok) throw new Error(`${origin} replied with status ${status}.`);
    const body = wantsBody ? await readBody(response) : null;
    // Only declared outputs are kept, so that a server cannot write other keys of the context.
    const offered: JsonObject = { ...(isObject(body) && body), status, body };
    const kept = outputs.filter((name) => getOwn(offered, name) !== undefined);
    return { output: Object.fromEntries(kept.map((name) => [name, offered[name] ?? null])) };
  },
};
