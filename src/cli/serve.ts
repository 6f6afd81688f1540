import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import sirv from 'sirv';
import { policyFor } from './policy.js';

/** Serves a built app on loopback. Rejects if the port is taken. */
export async function serve(folder: string, port: number): Promise<Server> {
  const sendFile = sirv(folder, {
    // Looks at the disk for each request, so that a new build is served without a restart.
    dev: true,
    etag: true,
    setHeaders(response, path) {
      // Names under assets/ hold a hash of the content.
      response.setHeader('Cache-Control', path.startsWith('/assets/') ? 'max-age=31536000, immutable' : 'no-cache');
      response.setHeader('Content-Security-Policy', policyFor(path));
      response.setHeader('X-Content-Type-Options', 'nosniff');
      response.setHeader('Referrer-Policy', 'no-referrer');
    },
  });
  const server = createServer((request, response) => {
    if (request.method !== 'GET' && request.method !== 'HEAD') {
      response.writeHead(405, { Allow: 'GET, HEAD' }).end();
      return;
    }
    // Nothing here is worth fetching in parts, and sirv throws on a range that ends before it starts.
    delete request.headers.range;
    sendFile(request, response, () => {
      response.writeHead(404, { 'Content-Type': 'text/plain' }).end('Not found\n');
    });
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return server;
}
