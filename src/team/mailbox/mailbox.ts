// The team's database, as a place to leave documents and to find them. Nothing that it returns is trusted.
import * as v from 'valibot';
import type { Bytes } from '../../crypto/encoding.js';
import { fact } from '../../messages/fact.js';
import { Trouble } from '../trouble.js';
import { type Couch, type Request, troubleIn } from './couch.js';

/** An id is a kind, a tag and a nonce, with colons between them. */
export interface Document {
  readonly _id: string;
  readonly [member: string]: unknown;
}

export interface Changes {
  readonly documents: readonly Document[];
  /** Where the next call goes on. */
  readonly since: string;
  readonly hasMore: boolean;
}

const START = '0';
const PAGE = 200;
const LONG_POLL = 25_000;
const QUERIES_AT_ONCE = 50;

const row = v.object({ id: v.optional(v.string()), doc: v.optional(v.unknown()) });
const rows = v.object({ rows: v.array(row) });
const changes = v.object({ results: v.array(row), last_seq: v.string() });
const badRequest = v.object({ error: v.literal('bad_request') });
const results = v.object({ results: v.array(rows) });
const written = v.array(v.object({ error: v.optional(v.string()), reason: v.optional(v.unknown()) }));
const document = v.looseObject({ _id: v.string() });

function documentsIn(found: readonly v.InferOutput<typeof row>[]): Document[] {
  return found.flatMap(({ doc }) => (v.is(document, doc) ? [doc] : []));
}

const rangeOf = (prefix: string) => ({ startkey: prefix, endkey: `${prefix}~` });

export class Mailbox {
  constructor(readonly couch: Couch) {}

  /** A document that is there already counts as written, since a request may have been repeated. */
  async post(documents: readonly Document[]): Promise<void> {
    if (documents.length === 0) return;
    const outcomes = await this.#ask(written, 'POST', '_bulk_docs', { json: { docs: documents } });
    const failed = outcomes.find(({ error }) => error !== undefined && error !== 'conflict');
    if (failed) throw troubleIn(`${failed.error} ${JSON.stringify(failed.reason)}`);
  }

  /** With `until`, the server holds the request until it has something, 25 seconds pass, or the signal aborts. */
  async changes(since: string, until?: AbortSignal): Promise<Changes> {
    const feed = until ? `&feed=longpoll&timeout=${LONG_POLL}` : '';
    const path = `_changes?include_docs=true&limit=${PAGE}&since=${encodeURIComponent(since)}${feed}`;
    const request = { longer: LONG_POLL, until, allow: since === START ? [] : [400] };
    const page = await this.#ask(v.union([changes, badRequest]), 'GET', path, request);
    // The place was spoilt on its way here, and the server would refuse it for ever.
    if ('error' in page) return this.changes(START);
    return { documents: documentsIn(page.results), since: page.last_seq, hasMore: page.results.length >= PAGE };
  }

  /** The ids that begin with any of these prefixes. */
  async ids(prefixes: readonly string[]): Promise<string[]> {
    return (await this.#query(prefixes.map(rangeOf))).flatMap(({ id }) => id ?? []);
  }

  async under(prefixes: readonly string[]): Promise<Document[]> {
    return documentsIn(await this.#query(prefixes.map((prefix) => ({ ...rangeOf(prefix), include_docs: true }))));
  }

  /** The few whose ids sort last, the very last first. */
  async last(prefix: string, limit: number): Promise<Document[]> {
    const query = { startkey: `${prefix}~`, endkey: prefix, descending: true, include_docs: true, limit };
    return documentsIn(await this.#query([query]));
  }

  async get(ids: readonly string[]): Promise<Document[]> {
    return ids.length === 0 ? [] : documentsIn(await this.#query([{ keys: ids, include_docs: true }]));
  }

  /** Bytes go as an attachment of an empty document, since a document itself may hold only 8 MB. */
  async putBytes(id: string, bytes: Bytes): Promise<void> {
    await this.couch.send('PUT', this.#bytesPath(id), { bytes, allow: [409] });
  }

  async getBytes(id: string): Promise<Bytes | undefined> {
    const { status, bytes } = await this.couch.send('GET', this.#bytesPath(id), { allow: [404] });
    return status === 404 ? undefined : bytes;
  }

  #bytesPath(id: string): string {
    return `${this.couch.address.database}/${encodeURIComponent(id)}/bytes`;
  }

  async #query(queries: readonly object[]): Promise<v.InferOutput<typeof row>[]> {
    const found: v.InferOutput<typeof rows>[] = [];
    for (let at = 0; at < queries.length; at += QUERIES_AT_ONCE) {
      const json = { queries: queries.slice(at, at + QUERIES_AT_ONCE) };
      found.push(...(await this.#ask(results, 'POST', '_all_docs/queries', { json })).results);
    }
    return found.flatMap((each) => each.rows);
  }

  async #ask<T>(schema: v.GenericSchema<unknown, T>, method: string, path: string, request: Request): Promise<T> {
    const answer = await this.couch.json(method, `${this.couch.address.database}/${path}`, request);
    const { success, output } = v.safeParse(schema, answer);
    if (!success) throw new Trouble('server-error', fact('team.notCouch'));
    return output;
  }
}
