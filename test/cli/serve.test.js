import { once } from 'node:events';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { expect } from 'chai';
import { serve } from '../../dist/lib/cli/serve.js';
import { anabranch, startCommand } from '../support/command.js';
import { temporaryFolder } from '../support/folders.js';
import { BUILT_APP, stopListening } from '../support/server.js';

const asset = (pattern) => `assets/${readdirSync(`${BUILT_APP}/assets`).find((name) => pattern.test(name))}`;

/** `fetch` would tidy the path before sending it. */
async function statusOf({ hostname, port }, path, headers) {
  const [response] = await once(get({ hostname, port, path, headers }), 'response');
  return response.resume().statusCode;
}

describe('anabranch', () => {
  it('serves each kind of file with its type, and lets only hashed files be cached', async (t) => {
    const url = await startCommand(t);
    for (const [path, type, caching] of [
      ['', 'text/html;charset=utf-8', 'no-cache'],
      ['service-worker.js', 'text/javascript', 'no-cache'],
      ['manifest.webmanifest', 'application/manifest+json', 'no-cache'],
      ['icons/icon.svg', 'image/svg+xml', 'no-cache'],
      ['icons/icon-192.png', 'image/png', 'no-cache'],
      [asset(/\.js$/), 'text/javascript', 'max-age=31536000, immutable'],
      [asset(/\.css$/), 'text/css', 'max-age=31536000, immutable'],
    ]) {
      const { status, headers } = await fetch(url + path, { method: 'HEAD' });
      expect([status, headers.get('content-type'), headers.get('cache-control')], path).to.deep.equal([
        200,
        type,
        caching,
      ]);
    }
  });

  it('lets the engine worker connect to other origins, and nothing else', async (t) => {
    const url = await startCommand(t);
    const policyOf = async (path) =>
      (await fetch(url + path, { method: 'HEAD' })).headers.get('content-security-policy');
    expect(await policyOf(''))
      .to.include("script-src 'self';")
      .and.include("connect-src 'self';");
    expect(await policyOf('service-worker.js')).to.include("connect-src 'self';");
    expect(await policyOf(asset(/^engine-worker/))).to.equal(
      "default-src 'none'; script-src 'self'; connect-src http: https:",
    );
  });

  it('serves nothing from outside the app, and outlives malformed requests', async (t) => {
    const url = await startCommand(t);
    for (const path of [
      '/../lib/cli/main.js',
      '/%2e%2e/lib/cli/main.js',
      '/..%2flib/cli/main.js',
      '/..\\lib\\cli\\main.js',
      '/%00',
      '/%',
      '/assets/',
    ]) {
      expect(await statusOf(url, path), path).to.equal(404);
    }
    expect(await statusOf(url, '/', { range: 'bytes=9-1' })).to.equal(200);
    expect((await fetch(url, { method: 'POST' })).status).to.equal(405);
  });

  it('serves the module that --actions names as it is now, and keeps devices from dropping one that is unreadable', async (t) => {
    const file = join(temporaryFolder(), 'yard.mjs');
    writeFileSync(file, 'export default { first() {} };');
    const address = new URL('actions.js', await startCommand(t, undefined, ['--actions', file]));
    const first = await fetch(address);
    expect([first.headers.get('content-type'), await first.text()]).to.eql([
      'text/javascript',
      'export default { first() {} };',
    ]);
    writeFileSync(file, 'export default { second() {} };');
    expect(await (await fetch(address)).text()).to.include('second');
    rmSync(file);
    expect((await fetch(address)).status).to.equal(503);
  });

  it('does not start with --actions that it cannot read', () => {
    const { status, stderr } = anabranch(['--actions', 'nowhere.js']);
    expect(status).to.equal(2);
    expect(stderr).to.include('"nowhere.js", cannot be read: no such file');
  });

  it('listens on loopback only', async (t) => {
    const server = await serve(BUILT_APP, 0);
    t.after(() => stopListening(server));
    expect(server.address().address).to.equal('127.0.0.1');
  });

  it('fails when its port is taken, and picks no other', async (t) => {
    const { port } = await startCommand(t);
    const { status, stderr } = anabranch([], { env: { PORT: port } });
    expect(status).to.equal(1);
    expect(stderr).to.include(`Port ${port} is in use`);
  });

  it('refuses a PORT that is no port', () => {
    for (const PORT of ['0', '65536', 'http', '80.5']) {
      const { status, stderr } = anabranch([], { env: { PORT } });
      expect(status).to.equal(2);
      expect(stderr).to.include(`PORT is "${PORT}"`);
    }
  });

  it('prints its help and its version', () => {
    expect(anabranch(['--help']))
      .to.include({ status: 0 })
      .and.have.property('stdout')
      .that.includes('validate FILE...');
    expect(anabranch(['--version']).stdout).to.match(/^\d+\.\d+\.\d+\n$/);
  });

  it('names an unknown command or option, and exits with 2', () => {
    for (const word of ['valdiate', '--quick']) {
      expect(anabranch([word]))
        .to.include({ status: 2 })
        .and.have.property('stderr')
        .that.includes(word);
    }
  });
});
