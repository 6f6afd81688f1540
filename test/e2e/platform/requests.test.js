// The `http` action against real sockets: closed, silent, and behind TLS.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { expect } from 'chai';
import { serve } from '../../../dist/lib/cli/serve.js';
import { CHROMIUM_FLAGS } from '../../support/browsers.js';
import { openDevice } from '../../support/device.js';
import { action, edge } from '../../support/nodes.js';
import { BUILT_APP, startServer, stopListening } from '../../support/server.js';
import { until } from '../../support/until.js';
import { Tab } from '../crash/tab.js';
import { makeCertificate } from './certificate.js';

const [REQUEST_TIMEOUT, PROBE_TIMEOUT, RETRY_PAUSE] = [30_000, 5000, 30_000];
const CORS = { 'Access-Control-Allow-Origin': '*', 'Access-Control-Allow-Headers': '*' };

async function listenOn(t, server, protocol, port = 0) {
  await once(server.listen(port, '127.0.0.1'), 'listening');
  t.after(() => stopListening(server));
  return `${protocol}://127.0.0.1:${server.address().port}`;
}

/** A server that issues permits. While `answering` is pending, it accepts requests and says nothing. */
async function openRegistry(t, certificate) {
  const registry = { paths: [], posts: [], answering: Promise.resolve() };
  async function handle(request, response) {
    registry.paths.push(request.url);
    if (request.method === 'POST') registry.posts.push([request.headers['idempotency-key'], await text(request)]);
    await registry.answering;
    response.writeHead(200, { ...CORS, 'Content-Type': 'application/json' }).end('{"number": 17}');
  }
  registry.server = certificate ? createTlsServer(certificate, handle) : createServer(handle);
  registry.origin = await listenOn(t, registry.server, certificate ? 'https' : 'http');
  return registry;
}

/** Starts an instance that posts to each registry at once. One failed attempt would be an incident. */
async function startPosting(device, registries) {
  const tab = await Tab.on(device.page);
  const steps = Object.entries(registries).map(([id, { origin }]) =>
    action(id, 'http', {
      inputs: { url: `'${origin}/permits'`, body: "{'site': 'Quay'}" },
      outputs: [{ name: 'number', type: 'number', contextKey: id }],
      retry: { maxAttempts: 1 },
    }),
  );
  const { value: workflow } = await tab.call('publishWorkflow', {
    id: 'permit',
    name: 'Permit',
    nodes: [
      { id: 'start', type: 'start', split: 'all' },
      ...steps,
      { id: 'both', type: 'gateway', join: { kind: 'wait_all' } },
      { id: 'end', type: 'end' },
    ],
    edges: [...steps.flatMap(({ id }) => [edge('start', id), edge(id, 'both')]), edge('both', 'end')],
  });
  for (const { origin } of Object.values(registries)) {
    device.allow(origin);
    await tab.call('allowOrigin', origin);
  }
  await tab.call('start', { id: 'permit', workflowHash: workflow.hash, inputs: {} });
  return tab;
}

const stateOf = async (tab) => (await tab.call('getInstance', 'permit')).value.state;

const saysUnreachable = (device, { origin }) => device.page.getByText(`${origin} cannot be reached`).waitFor();

test('a queued request outlasts a closed port and a silent server, and then goes out once by itself', async (t) => {
  const [closed, silent] = [await openRegistry(t), await openRegistry(t)];
  await stopListening(closed.server);
  let answerAgain;
  silent.answering = new Promise((resolve) => (answerAgain = resolve));
  const device = await openDevice(t, await startServer(t, { clock: true }));
  await device.goOffline();
  const { value: queued } = await (await startPosting(device, { closed, silent })).call('getOutbox');
  expect(queued.items.map(({ status }) => status)).to.deep.equal(['offline', 'offline']);
  await device.close();

  await device.goOnline();
  await device.open('#/instances/permit');
  const tab = await Tab.on(device.page);
  await saysUnreachable(device, closed);
  await until(() => silent.paths.includes('/permits'), 'the request');
  await device.advanceClock(REQUEST_TIMEOUT);
  await until(() => silent.paths.includes('/'), 'the question whether anything answers');
  await device.advanceClock(PROBE_TIMEOUT);
  await saysUnreachable(device, silent);
  await saysUnreachable(device, closed);

  await listenOn(t, closed.server, 'http', Number(new URL(closed.origin).port));
  answerAgain();
  await device.advanceClock(RETRY_PAUSE);
  await until(async () => (await stateOf(tab)).status === 'completed', 'both results');
  expect((await stateOf(tab)).context).to.include({ closed: 17, silent: 17 });
  const keyOf = (step) => queued.items.find(({ stepName }) => stepName === step).visit;
  expect(closed.posts).to.deep.equal([[keyOf('closed'), '{"site":"Quay"}']]);
  expect(silent.posts).to.deep.equal([[keyOf('silent'), '{"site":"Quay"}']]);
  expect((await tab.call('getOutbox')).value.items).to.deep.equal([]);
});

test('the app that came over HTTPS calls an HTTPS server, and sends nothing to one whose certificate is unknown', async (t) => {
  const certificate = makeCertificate();
  const [trusted, unknown] = [await openRegistry(t, certificate), await openRegistry(t, makeCertificate())];
  const app = await serve(BUILT_APP, 0);
  await stopListening(app);
  const front = createTlsServer(certificate, (request, response) => app.emit('request', request, response));
  const devices = [];
  t.after(() => devices[0]?.close());
  const url = `${await listenOn(t, front, 'https')}/`;
  const device = await openDevice(t, { url, devices }, { args: [...CHROMIUM_FLAGS, certificate.chromiumFlag] });
  await device.savedForOffline();

  const tab = await startPosting(device, { trusted, unknown });
  await device.page.goto(`${url}#/instances/permit`);
  await saysUnreachable(device, unknown);
  await until(async () => (await stateOf(tab)).context.trusted === 17, 'the result');
  expect(trusted.posts.map(([, body]) => body)).to.deep.equal(['{"site":"Quay"}']);
  expect([unknown.paths, (await stateOf(tab)).incidents]).to.deep.equal([[], []]);
});
