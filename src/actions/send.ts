// The rules that every request of an action follows, the same in a browser and in Node.
import { fact } from '../messages/fact.js';
import { causeOf } from '../messages/message.js';
import { ActionError } from './action.js';

export type Fetch = (request: Request) => Promise<Response>;

const PROBE_TIMEOUT = 5000;
const ANONYMOUS = { credentials: 'omit', referrerPolicy: 'no-referrer', cache: 'no-store' } as const;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
/** A browser drops these from a request, and Node would send them. */
const FORBIDDEN_HEADER =
  /^(accept-(charset|encoding)|access-control-request-.*|connection|content-length|cookie2?|date|dnt|expect|host|keep-alive|origin|proxy-.*|referer|sec-.*|set-cookie|te|trailer|transfer-encoding|upgrade|via)$/;

/** The origin of a whole http or https address. */
export function webOrigin(address: unknown): string | undefined {
  if (typeof address !== 'string' || !URL.canParse(address)) return undefined;
  const { protocol, origin } = new URL(address);
  return protocol === 'https:' || protocol === 'http:' ? origin : undefined;
}

/**
 * Whether anything answers at the origin. A browser reports a dead network and a refusal by CORS alike, and
 * counts any network as online, so this asks again with requests that carry nothing.
 */
export async function isReachable(fetch: Fetch, origin: string, stop: AbortSignal): Promise<boolean> {
  const signal = AbortSignal.any([stop, AbortSignal.timeout(PROBE_TIMEOUT)]);
  const ask = (init: RequestInit) =>
    fetch(new Request(origin, { ...init, ...ANONYMOUS, signal })).then(
      () => true,
      () => false,
    );
  if (await ask({ method: 'OPTIONS', redirect: 'manual' })) return true;
  return hasCors() && ask({ method: 'HEAD', mode: 'no-cors' });
}

/** Pages and workers have an origin of their own. Node has none, and so no CORS. */
function hasCors(): boolean {
  return 'origin' in globalThis;
}

/** Sends the requests of one attempt. */
export class Sender {
  /** A request was tried, and no server has answered any, with whatever status. */
  get isUnanswered(): boolean {
    return this.#tried.length > 0 && !this.#hasReply;
  }

  /** Node forgets to abort a request once nothing refers to it. */
  readonly #tried: Request[] = [];
  #hasReply = false;

  constructor(
    private readonly fetch: Fetch,
    private readonly origin: string | undefined,
    private readonly key: string,
    private readonly signal: AbortSignal,
  ) {}

  async send(url: string, init?: RequestInit): Promise<Response> {
    const { origin, fetch } = this;
    if (origin === undefined || webOrigin(String(url)) !== origin) {
      throw new ActionError(fact('action.otherOrigin', { url: String(url), origin }));
    }
    const request = this.#requestFor(url, init);
    this.#tried.push(request);
    const response = await fetch(request).catch(() => {
      throw new ActionError(fact(hasCors() ? 'action.brokenOrRefused' : 'action.noConnection', { origin }), {});
    });
    this.#hasReply = true;
    if (response.type !== 'opaqueredirect' && !REDIRECTS.has(response.status)) return response;
    await response.body?.cancel();
    throw new ActionError(fact('action.redirect', { origin }));
  }

  #requestFor(url: string, init: RequestInit | undefined): Request {
    try {
      const headers = new Headers([...new Headers(init?.headers)].filter(([name]) => !FORBIDDEN_HEADER.test(name)));
      headers.set('Idempotency-Key', this.key);
      const signal = init?.signal ? AbortSignal.any([this.signal, init.signal]) : this.signal;
      // A browser does not tell where a redirect leads until it has followed it, so none is followed.
      return new Request(url, { ...init, headers, signal, mode: 'cors', ...ANONYMOUS, redirect: 'manual' });
    } catch (cause) {
      throw new ActionError(fact('action.malformedRequest', { cause: causeOf(cause) }));
    }
  }
}
