import { isObject, type JsonObject } from '../expression/json.js';
import { toText } from '../expression/values.js';
import { fact } from '../messages/fact.js';
import { parseDuration } from '../workflow/duration.js';
import { type Action, ActionError, type Job, TIMEOUT } from './action.js';
import { bodyWithBytes } from './http-body.js';
import { readExcerpt, readOutputs } from './http-reply.js';
import { webOrigin } from './send.js';

/** Refusals of a request that may be taken later: a timeout, too early, too many. */
const PASSING = new Set([408, 425, 429]);

function timeoutOf({ timeout, sendAs }: JsonObject): number | undefined {
  // Photos take long on a weak connection.
  if (timeout == null) return sendAs == null ? TIMEOUT.usual : TIMEOUT.longest;
  const duration = typeof timeout === 'string' ? parseDuration(timeout) : undefined;
  return duration !== undefined && duration > 0 && duration <= TIMEOUT.longest ? duration : undefined;
}

async function requestOf(job: Job): Promise<RequestInit> {
  const { method, headers, body, sendAs } = job.inputs;
  if (timeoutOf(job.inputs) === undefined) throw new ActionError(fact('http.timeout'));
  if (headers != null && !isObject(headers)) throw new ActionError(fact('http.headers'));
  const given = Object.entries(headers ?? {}).map(([name, value]): [string, string] => [name, toText(value)]);
  const others = given.filter(([name]) => name.toLowerCase() !== 'content-type');
  const { content, type } =
    sendAs != null
      ? await bodyWithBytes(job)
      : body == null || typeof body === 'string'
        ? { content: body ?? null, type: undefined }
        : { content: JSON.stringify(body), type: 'application/json' };
  // The workflow's own type comes first, except that a multipart body's must name its boundary.
  const keepsOwnType = type === undefined || (others.length < given.length && sendAs !== 'multipart');
  return {
    method: toText(method ?? (content === null ? 'GET' : 'POST')).toUpperCase(),
    headers: keepsOwnType ? given : [...others, ['Content-Type', type]],
    body: content,
  };
}

/** Milliseconds, from a number of seconds or from a date. A date is read by the server's own clock where it is known. */
function retryAfterOf({ headers }: Response): number | undefined {
  const value = headers.get('Retry-After')?.trim() ?? '';
  const now = Date.parse(headers.get('Date') ?? '') || Date.now();
  const wait = /^\d+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - now;
  return Number.isFinite(wait) ? Math.max(0, wait) : undefined;
}

async function refusal(origin: string, response: Response): Promise<ActionError> {
  const { status } = response;
  const retryAfter = retryAfterOf(response);
  const mayPass = status >= 500 || PASSING.has(status) || retryAfter !== undefined;
  const text = await readExcerpt(response);
  return new ActionError(fact('http.status', { origin, status, text }), mayPass ? { retryAfter } : { permanent: true });
}

export const http: Action = {
  originOf: ({ url }) => webOrigin(url),
  timeoutOf,
  async run(job) {
    const { url } = job.inputs;
    const origin = webOrigin(url);
    if (typeof url !== 'string' || !origin) throw new ActionError(fact('http.url'));
    const response = await job.send(url, await requestOf(job));
    if (response.ok) return { output: await readOutputs(response, job.fields) };
    throw await refusal(origin, response);
  },
};
