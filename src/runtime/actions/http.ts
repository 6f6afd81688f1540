import { toText } from '../../expression/index.js';
import { isObject, type JsonObject } from '../../expression/json.js';
import { parseDuration } from '../../workflow/duration.js';
import { type Action, ActionError, TIMEOUT } from './action.js';
import { readOutputs } from './http-reply.js';
import { webOrigin } from './send.js';

/** Refusals of a request that may be taken later: a timeout, too early, too many. */
const PASSING = new Set([408, 425, 429]);

function timeoutOf({ timeout }: JsonObject): number | undefined {
  const duration = typeof timeout === 'string' ? parseDuration(timeout) : undefined;
  return duration !== undefined && duration > 0 && duration <= TIMEOUT.longest ? duration : undefined;
}

function requestOf(inputs: JsonObject): RequestInit {
  const { method, headers, body, timeout } = inputs;
  if (timeout != null && timeoutOf(inputs) === undefined) {
    throw new ActionError('The input “timeout” must be a duration of at most five minutes, such as PT30S.');
  }
  if (headers != null && !isObject(headers))
    throw new ActionError('The input “headers” must be an object of names and values.');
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

/** Milliseconds, from a number of seconds or from a date. A date is read by the server's own clock where it is known. */
function retryAfterOf({ headers }: Response): number | undefined {
  const value = headers.get('Retry-After')?.trim() ?? '';
  const now = Date.parse(headers.get('Date') ?? '') || Date.now();
  const wait = /^\d+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - now;
  return Number.isFinite(wait) ? Math.max(0, wait) : undefined;
}

function refusal(origin: string, response: Response): ActionError {
  const { status } = response;
  const retryAfter = retryAfterOf(response);
  const mayPass = status >= 500 || PASSING.has(status) || retryAfter !== undefined;
  return new ActionError(`${origin} replied with status ${status}.`, mayPass ? { retryAfter } : { permanent: true });
}

export const http: Action = {
  originOf: ({ url }) => webOrigin(url),
  timeoutOf,
  async run({ inputs, fields, send }) {
    const { url } = inputs;
    const origin = webOrigin(url);
    if (typeof url !== 'string' || !origin) {
      throw new ActionError('The input “url” must be a whole address that begins with https:// or http://.');
    }
    const response = await send(url, requestOf(inputs));
    if (response.ok) return { output: await readOutputs(response, fields) };
    await response.body?.cancel();
    throw refusal(origin, response);
  },
};
