import { ActionError, type Job } from './action.js';

const PROBE_TIMEOUT = 5000;
const ANONYMOUS = { credentials: 'omit', referrerPolicy: 'no-referrer', cache: 'no-store' } as const;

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
export async function isReachable(origin: string): Promise<boolean> {
  const signal = AbortSignal.timeout(PROBE_TIMEOUT);
  const ask = (init: RequestInit) =>
    fetch(origin, { ...init, ...ANONYMOUS, signal }).then(
      () => true,
      () => false,
    );
  return (await ask({ method: 'OPTIONS', redirect: 'manual' })) || ask({ method: 'HEAD', mode: 'no-cors' });
}

/** `onReply` is called when a server has answered, with whatever status. */
export function sendTo(origin: string, key: string, signal: AbortSignal, onReply: () => void): Job['send'] {
  return async (url, init) => {
    if (webOrigin(url) !== origin) throw new ActionError(`Nothing was sent, as ${url} is not on the action’s origin.`);
    const headers = new Headers(init?.headers);
    headers.set('Idempotency-Key', key);
    const request = new Request(url, {
      ...init,
      headers,
      signal,
      mode: 'cors',
      ...ANONYMOUS,
      // A browser does not tell where a redirect leads until it has followed it, so none is followed.
      redirect: 'manual',
    });
    const response = await fetch(request).catch(() => {
      throw new Error(`${origin} broke off the connection, or does not accept requests from this app (CORS).`);
    });
    onReply();
    if (response.type === 'opaqueredirect') {
      throw new ActionError(`${origin} replied with a redirect, which is never followed. Use the final address.`);
    }
    return response;
  };
}
