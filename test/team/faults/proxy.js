// Stands between devices and CouchDB, on loopback, and does to single requests what a bad network or server might.
import { once } from 'node:events';
import { Agent, createServer, request as httpRequest } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';

const isPost = ({ url }) => url.endsWith('/_bulk_docs');
const isUpload = ({ method, url }) => method === 'PUT' && url.endsWith('/bytes');
const isWrite = (request) => isPost(request) || isUpload(request);
const isPrompt = ({ url }) => !url.includes('longpoll');

const jsonIn = ({ body }) => JSON.parse(body);
const withJson = (message, json) => ({ ...message, body: Buffer.from(JSON.stringify(json)) });
const hasNews = ({ url }, { status, body }) => url.includes('/_changes') && status === 200 && body.includes('"doc"');

/** Says that it is written, to a write that has not been passed on. */
const pretence = (status) => ({ status, headers: { 'content-type': 'application/json' }, body: Buffer.from('[]') });

function flipped(bytes, random) {
  const copy = Buffer.from(bytes);
  copy[random.below(copy.length)] ^= 1 << random.below(7);
  return copy;
}

/** Changes one letter in one of a document's texts. */
function altered(doc, random) {
  const name = random.pick(Object.keys(doc).filter((each) => typeof doc[each] === 'string' && each !== '_rev'));
  const at = random.below(doc[name].length);
  return { ...doc, [name]: `${doc[name].slice(0, at)}${doc[name][at] === 'a' ? 'b' : 'a'}${doc[name].slice(at + 1)}` };
}

const onFeed = (change) => ({
  after: hasNews,
  strike: (response, random) => withJson(response, change(jsonIn(response), random)),
});
const onRows = (change) => onFeed((page, random) => ({ ...page, results: change(page.results, random) }));

/**
 * A fault strikes the next request that `before` accepts, or the next response that `after` does. It gives the response
 * for the device, or nothing to cut the connection.
 */
export const NETWORK_FAULTS = {
  'drop a request': { before: isPrompt, strike: () => undefined },
  'drop the response to a write': { after: isWrite, strike: () => undefined },
  'drop a write, and confirm it': { before: isWrite, strike: () => pretence(201) },
  'drop a change from the feed': onRows((rows, random) => rows.toSpliced(random.below(rows.length), 1)),
  'fail with a status': { before: isPrompt, strike: (_, random) => pretence(random.pick([500, 502, 503, 507])) },
  'delay a write': {
    before: isWrite,
    strike: (request, random, { send }) => setTimeout(random.below(300)).then(() => send(request)),
  },
  'delay the feed': { after: hasNews, strike: (response, random) => setTimeout(random.below(300), response) },
  'repeat a write, now and later': {
    before: isWrite,
    strike: (request, _, { send, hold }) => send(hold(request)).then(() => send(request)),
  },
  'repeat changes in the feed': onRows((rows) => [...rows, ...rows]),
  'repeat the whole feed': onFeed((page) => ({ ...page, last_seq: '0' })),
  'reorder a write behind later ones': {
    before: isWrite,
    strike: (request, _, { hold }) => hold(request) && pretence(202),
  },
  'reorder the feed': onRows((rows, random) => random.shuffle(rows)),
  'alter a document on its way in': {
    before: isPost,
    strike: (request, random, { send }) =>
      send(withJson(request, { docs: jsonIn(request).docs.map((doc) => altered(doc, random)) })),
  },
  'alter an attachment on its way in': {
    before: isUpload,
    strike: (request, random, { send }) => send({ ...request, body: flipped(request.body, random) }),
  },
  'alter documents in the feed': onRows((rows, random) =>
    rows.map((row) => ({ ...row, doc: altered(row.doc, random) })),
  ),
  'alter the place in the feed': onFeed((page, random) => ({
    ...page,
    ...altered({ last_seq: page.last_seq }, random),
  })),
  'alter a bit of a response': {
    after: (_, { body }) => body.length > 0,
    strike: (response, random) => ({ ...response, body: flipped(response.body, random) }),
  },
  'cut a response short': {
    after: isPrompt,
    strike: (response, random) => ({
      ...response,
      body: response.body.subarray(0, random.below(response.body.length)),
    }),
  },
};

/** Calls `act` while a device's write is with the server. */
export const duringWrite = (act) => ({
  before: isWrite,
  strike: async (request, _, { send }) => (await Promise.all([send(request), act()]))[0],
});

/** The server's admin is spared, so that a test can set the server up through the same address. */
export async function startProxy(couch, random) {
  const agent = new Agent({ keepAlive: true });
  const admin = `Basic ${btoa(`${couch.admin.name}:${couch.admin.password}`)}`;
  const { hostname, port } = new URL(couch.url);
  const armed = [];
  const held = [];

  /** Nothing, if the server does not answer. */
  async function send({ method, url: path, headers, body, signal }) {
    const sized = { ...headers, 'content-length': body.length };
    const outgoing = httpRequest({ hostname, port, path, method, agent, signal, headers: sized });
    try {
      const [incoming] = await once(outgoing.on('error', () => {}).end(body), 'response');
      return { status: incoming.statusCode, headers: incoming.headers, body: await buffer(incoming) };
    } catch {
      return undefined;
    }
  }

  const hold = (request) => held.push(request) && request;

  async function pass(request) {
    const isSpared = request.headers.authorization === admin || request.method === 'OPTIONS';
    const take = (suits) => {
      const at = isSpared ? -1 : armed.findIndex(({ fault }) => suits(fault));
      const [found] = at < 0 ? [] : armed.splice(at, 1);
      found?.onStrike();
      return found?.fault;
    };
    const early = take(({ before }) => before?.(request));
    if (early) return early.strike(request, random, { send, hold });
    const response = await send(request);
    const late = response && take(({ after }) => after?.(request, response));
    return late ? late.strike(response, random) : response;
  }

  const server = createServer(async (incoming, outgoing) => {
    const { method, url, headers } = incoming;
    // A write goes on though its device has gone, as it would on a real network.
    const gone = new AbortController();
    if (!isPrompt(incoming)) outgoing.on('close', () => outgoing.writableEnded || gone.abort());
    const body = await buffer(incoming).catch(() => undefined);
    const response = body && (await pass({ method, url, headers, body, signal: gone.signal }));
    if (!response) return void outgoing.destroy();
    const { 'transfer-encoding': _, 'content-length': __, ...kept } = response.headers;
    const cors =
      headers.origin && response.headers.server === undefined ? { 'access-control-allow-origin': headers.origin } : {};
    outgoing.writeHead(response.status, { ...kept, ...cors }).end(response.body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    /** Resolves when the fault strikes. */
    arm: (fault) => new Promise((onStrike) => armed.push({ fault, onStrike })),
    disarm: () => void armed.splice(0),
    /** Passes on the writes that were held back, the latest first. */
    async release() {
      for (const request of held.splice(0).toReversed()) await send(request);
    },
    stop() {
      server.close();
      server.closeAllConnections();
      agent.destroy();
    },
  };
}
