import type { Job } from './action.js';

/** The origin of a whole http or https address. */
export function webOrigin(address: unknown): string | undefined {
  if (typeof address !== 'string' || !URL.canParse(address)) return undefined;
  const { protocol, origin } = new URL(address);
  return protocol === 'https:' || protocol === 'http:' ? origin : undefined;
}

export function sendTo(origin: string, key: string, signal: AbortSignal): Job['send'] {
  return async (url, init) => {
    if (webOrigin(url) !== origin) throw new Error(`Nothing was sent, as ${url} is not on the action’s origin.`);
    const headers = new Headers(init?.headers);
    headers.set('Idempotency-Key', key);
    const request = new Request(url, {
      ...init,
      headers,
      signal,
      mode: 'cors',
      credentials: 'omit',
      referrerPolicy: 'no-referrer',
      cache: 'no-store',
      // A browser does not tell where a redirect leads until it has followed it, so none is followed.
      redirect: 'manual',
    });
    const response = await fetch(request).catch(() => {
      throw new Error(`${origin} could not be reached, or does not accept requests from this app (CORS).`);
    });
    if (response.type === 'opaqueredirect') {
      throw new Error(`${origin} replied with a redirect, which is never followed. Use the final address.`);
    }
    return response;
  };
}
