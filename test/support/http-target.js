import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';

/**
 * A server on loopback for the http action to call. It answers with `replies` in turn and then repeats the last.
 * A reply is `{ status, headers, body, size }`, with `raw` in place of `body` for Latin-1 bytes, or `{ hang: true }`.
 * With `cors: false` it does not accept requests from the app. `requests` lists what it was sent.
 */
export async function startHttpTarget(replies = [{}], port = 0) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    if (replies[0].cors !== false) response.setHeader('Access-Control-Allow-Origin', '*');
    response.setHeader('Access-Control-Expose-Headers', '*');
    if (method === 'OPTIONS') {
      response.writeHead(204, { 'Access-Control-Allow-Headers': '*', 'Access-Control-Allow-Methods': '*' }).end();
      return;
    }
    const bytes = await buffer(request);
    const count = requests.push({ method, url, headers, body: bytes.toString(), base64: bytes.toString('base64') });
    const { hang, status = 200, body = {}, size, raw, ...reply } = replies[Math.min(count, replies.length) - 1];
    if (hang) return;
    response.writeHead(status, { 'Content-Type': 'application/json', ...reply.headers });
    response.end(raw ? Buffer.from(raw, 'latin1') : JSON.stringify(size ? 'x'.repeat(size) : body));
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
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
      if (command === 'http-target-stop') return targets.get(payload).stop() ?? true;
      const isRestart = command === 'http-target-restart';
      if (command !== 'http-target-start' && !isRestart) return undefined;
      const target = await (isRestart
        ? startHttpTarget([{}], Number(new URL(payload).port))
        : startHttpTarget(payload));
      targets.set(target.origin, target);
      return target.origin;
    },
    serverStop() {
      for (const target of targets.values()) target.stop();
    },
  };
}
