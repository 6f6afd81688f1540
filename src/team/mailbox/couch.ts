// Requests to CouchDB, and what their failures mean.
import { isReachable } from '../../actions/send.js';
import { type Bytes, concatBytes, toBase64, utf8 } from '../../crypto/encoding.js';
import { fact } from '../../messages/fact.js';
import type { Network } from '../../runtime/environment.js';
import { notAllowed, Trouble } from '../trouble.js';

export interface Login {
  readonly name: string;
  readonly password: string;
}

/** A database's address, as a server's root and a name. */
export interface Address {
  readonly server: string;
  readonly database: string;
}

export interface Request {
  readonly json?: unknown;
  readonly bytes?: Bytes;
  /** Statuses that are an answer, besides those of success. */
  readonly allow?: readonly number[];
  /** How many milliseconds more than usual it may take. */
  readonly longer?: number;
  readonly until?: AbortSignal | undefined;
}

export interface Answer {
  readonly status: number;
  readonly bytes: Bytes;
}

const PATIENCE = 20_000;
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;
const OUT_OF_SPACE = /enospc|insufficient_storage|edquot/i;

/** A password travels with every request, so plain HTTP is only for this computer. */
export function parseAddress(url: string): Address {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  const [, folder, database] = /^(.*)\/([a-z][a-z0-9_-]{0,63})\/?$/.exec(parsed?.pathname ?? '') ?? [];
  if (!parsed || !database || !/^https?:$/.test(parsed.protocol)) throw notAllowed(fact('team.badAddress'));
  if (parsed.protocol === 'http:' && !LOOPBACK.test(parsed.hostname)) throw notAllowed(fact('team.needsHttps'));
  return { server: `${parsed.origin}${folder}`, database };
}

export const urlOf = ({ server, database }: Address): string => `${server}/${database}`;

export function jsonOf({ bytes }: Answer): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw new Trouble('server-error', fact('team.notCouch'));
  }
}

/** One account's way to one server. Every failure is a `Trouble`. */
export class Couch {
  readonly address: Address;
  readonly #authorization: string;
  readonly #network: Network;
  readonly #requests = new Set<AbortController>();
  #isClosed = false;

  constructor(address: Address, { name, password }: Login, network: Network) {
    this.address = address;
    this.#authorization = `Basic ${toBase64(utf8(`${name}:${password}`))}`;
    this.#network = network;
  }

  /** `path` is under the server's root. */
  async send(method: string, path: string, request: Request = {}): Promise<Answer> {
    const answer = await this.#fetch(method, path, request);
    const { status } = answer;
    if (status < 300 || request.allow?.includes(status)) return answer;
    const text = new TextDecoder().decode(answer.bytes.subarray(0, 200)).trim();
    if (status === 401) throw new Trouble('no-account');
    if (status === 403 && (await this.roles()).includes(`${this.address.database}.removed`))
      throw new Trouble('removed');
    if (status === 404) throw new Trouble('no-database');
    throw troubleIn(`${status} ${text}`);
  }

  async json(method: string, path: string, request?: Request): Promise<unknown> {
    return jsonOf(await this.send(method, path, request));
  }

  /** The roles that the server gives this account. */
  async roles(): Promise<readonly unknown[]> {
    const answer = await this.#fetch('GET', '_session', {});
    if (answer.status === 401 || answer.status === 403) throw new Trouble('no-account');
    const roles = (jsonOf(answer) as { userCtx?: { roles?: unknown } } | null)?.userCtx?.roles;
    if (!Array.isArray(roles)) throw troubleIn(String(answer.status));
    return roles as unknown[];
  }

  /** Ends the requests that are under way, and refuses any more. */
  close(): void {
    this.#isClosed = true;
    for (const request of this.#requests) request.abort();
  }

  async #fetch(method: string, path: string, { json, bytes, longer = 0, until }: Request): Promise<Answer> {
    const { fetch } = this.#network;
    if (this.#isClosed || !this.#network.isOnline()) throw new Trouble('offline');
    const body = bytes ?? (json === undefined ? null : JSON.stringify(json));
    const request = new AbortController();
    const { signal } = request;
    // A millisecond for each ten bytes lets a large body through a slow network.
    let timeout = setTimeout(() => request.abort(), PATIENCE + longer + (body?.length ?? 0) / 10);
    this.#requests.add(request);
    until?.addEventListener('abort', () => request.abort());
    const headers = {
      authorization: this.#authorization,
      accept: 'application/json',
      ...(body !== null && { 'content-type': bytes ? 'application/octet-stream' : 'application/json' }),
    };
    try {
      const init = {
        method,
        headers,
        body,
        signal,
        credentials: 'omit',
        redirect: 'error',
        cache: 'no-store',
      } as const;
      const response = await fetch(`${this.address.server}/${path}`, init);
      // An answer may be large and the network slow, so from here on only silence is timed.
      const bytes = await readBody(response, signal, () => {
        clearTimeout(timeout);
        timeout = setTimeout(() => request.abort(), PATIENCE + longer);
      });
      return { status: response.status, bytes };
    } catch {
      if (!this.#network.isOnline()) throw new Trouble('offline');
      throw new Trouble(!signal.aborted && (await this.#isBarredByCors(signal)) ? 'cors' : 'unreachable');
    } finally {
      clearTimeout(timeout);
      this.#requests.delete(request);
    }
  }

  /** A browser does not say why a request failed. It was CORS if the server answers, but only where no answer is read. */
  async #isBarredByCors(signal: AbortSignal): Promise<boolean> {
    const { fetch } = this.#network;
    const { server } = this.address;
    if (!('origin' in globalThis) || !(await isReachable(fetch, server, signal))) return false;
    return fetch(`${server}/`, { signal, credentials: 'omit' }).then(
      () => false,
      () => !signal.aborted,
    );
  }
}

async function readBody(response: Response, signal: AbortSignal, onProgress: () => void): Promise<Bytes> {
  const reader = (response.body as ReadableStream<Bytes> | null)?.getReader();
  // Node's `fetch` can lose its signal to the garbage collector once the headers have come.
  signal.addEventListener('abort', () => void reader?.cancel().catch(() => undefined));
  signal.throwIfAborted();
  const chunks: Bytes[] = [];
  for (let next = await reader?.read(); next && !next.done; next = await reader?.read()) {
    chunks.push(next.value);
    onProgress();
  }
  signal.throwIfAborted();
  return concatBytes(...chunks);
}

/** What an error that the server reported comes to. */
export function troubleIn(report: string): Trouble {
  if (report.startsWith('507') || OUT_OF_SPACE.test(report)) return new Trouble('server-full');
  return /^50[234]/.test(report) ? new Trouble('unreachable') : new Trouble('server-error', report);
}
