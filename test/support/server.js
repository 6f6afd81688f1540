import { once } from 'node:events';
import { cp } from 'node:fs/promises';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { serve } from '../../dist/lib/cli/serve.js';
import { addWorkerClock } from './clock.js';
import { temporaryFolder } from './folders.js';

export const BUILT_APP = fileURLToPath(new URL('../../dist/app', import.meta.url));

export async function stopListening(server) {
  if (!server.listening) return;
  const closed = once(server.close(), 'close');
  server.closeAllConnections();
  await closed;
}

/**
 * Runs the product's server on a free port until the test ends. It serves `folder`, the test's own copy of the build.
 * With `clock`, devices can move their time.
 */
export async function startServer(t, { clock = false } = {}) {
  const folder = temporaryFolder();
  await cp(BUILT_APP, folder, { recursive: true });
  if (clock) await addWorkerClock(folder);
  let server = await serve(folder, 0);
  const { port } = server.address();
  const devices = [];
  // A page that outlived its server would report its last requests as errors.
  t.after(async () => {
    await Promise.all(devices.map((device) => device.close()));
    await stopListening(server);
  });
  return {
    devices,
    url: `http://127.0.0.1:${port}/`,
    folder,
    clock,
    stop: () => stopListening(server),
    async start() {
      server = await serve(folder, port);
    },
  };
}

/** Runs a plain Node request handler on a free loopback port until the test ends, and returns its origin. */
export async function listen(t, handler) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  t.after(() => stopListening(server));
  return { origin: `http://127.0.0.1:${server.address().port}`, stop: () => stopListening(server) };
}
