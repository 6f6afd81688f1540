import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/**
 * A server on loopback for the http action to call. It answers with `replies` in turn and then repeats the last.
 * A reply is `{ status, headers, body, size }`, or `{ hang: true }`. `requests` lists what it was sent.
 */
export async function startHttpTarget(replies = [{}]) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    response.setHeader('Access-Control-Allow-Origin', '*');
    if (method === 'OPTIONS') {
      response.writeHead(204, { 'Access-Control-Allow-Headers': '*', 'Access-Control-Allow-Methods': '*' }).end();
      return;
    }
    const count = requests.push({ method, url, headers, body: await text(request) });
    const { hang, status = 200, body = {}, size, ...reply } = replies[Math.min(count, replies.length) - 1];
    if (hang) return;
    response.writeHead(status, { 'Content-Type': 'application/json', ...reply.headers });
    response.end(JSON.stringify(size ? 'x'.repeat(size) : body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    requests,
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/** Lets tests in the browser start such servers and ask what they got. */
export function httpTargetPlugin() {
  const targets = new Map();
  return {
    name: 'http-target',
    async executeCommand({ command, payload }) {
      if (command === 'http-target-requests') return targets.get(payload).requests;
      if (command !== 'http-target-start') return undefined;
      const target = await startHttpTarget(payload);
      targets.set(target.origin, target);
      return target.origin;
    },
    serverStop() {
      for (const target of targets.values()) target.stop();
    },
  };
}
