import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type Server, type ServerResponse } from 'node:http';
import sirv from 'sirv';
import { policyFor } from './policy.js';

function setHeaders(response: ServerResponse, path: string): void {
  // Names under assets/ hold a hash of the content.
  response.setHeader('Cache-Control', path.startsWith('/assets/') ? 'max-age=31536000, immutable' : 'no-cache');
  response.setHeader('Content-Security-Policy', policyFor(path));
  response.setHeader('X-Content-Type-Options', 'nosniff');
  response.setHeader('Referrer-Policy', 'no-referrer');
}

const ACTIONS_PATH = '/actions.js';

/** Reads the file for each request, so that an edit is served without a restart. */
async function sendActions(file: string, response: ServerResponse): Promise<void> {
  setHeaders(response, ACTIONS_PATH);
  try {
    const source = await readFile(file);
    response.writeHead(200, { 'Content-Type': 'text/javascript' }).end(source);
  } catch {
    // A 404 would tell devices to drop the module that they have.
    response.writeHead(503, { 'Content-Type': 'text/plain' }).end('The file of action types cannot be read\n');
  }
}

export interface ServeOptions {
  /** The path of a module to serve in place of the app's own `actions.js`. */
  readonly actions?: string | undefined;
}

/** Serves a built app on loopback. Rejects if the port is taken. */
export async function serve(folder: string, port: number, { actions }: ServeOptions = {}): Promise<Server> {
  const sendFile = sirv(folder, {
    // Looks at the disk for each request, so that a new build is served without a restart.
    dev: true,
    etag: true,
    setHeaders,
  });
  const server = createServer((request, response) => {
    if (request.method !== 'GET' && request.method !== 'HEAD') {
      response.writeHead(405, { Allow: 'GET, HEAD' }).end();
      return;
    }
    if (actions !== undefined && request.url?.split('?')[0] === ACTIONS_PATH) {
      void sendActions(actions, response);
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
