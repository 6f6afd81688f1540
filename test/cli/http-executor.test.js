// The built library in Node, where `fetch` has no CORS and shows redirects.
import { createHash } from 'node:crypto';
import { describe, it } from 'node:test';
import { ActionError, httpExecutor, toExecutor } from 'anabranch-flow/actions';
import { WorkflowEngine } from 'anabranch-flow/engine';
import { expect } from 'chai';
import { startHttpTarget } from '../support/http-target.js';
import { action, edge } from '../support/nodes.js';

const BYTES = Buffer.from([0, 255, 13, 10, 45, 45, 128]);
const PHOTO = { hash: createHash('sha256').update(BYTES).digest('hex'), name: 'a.png', type: 'image/png', size: 7 };

async function serve(t, ...replies) {
  const target = await startHttpTarget(replies);
  t.after(() => target.stop());
  return target;
}

function run(executor, config) {
  const nodes = [{ id: 'start', type: 'start' }, action('send', 'http', config), { id: 'end', type: 'end' }];
  const workflow = { id: 'post', name: 'Post', nodes, edges: [edge('start', 'send'), edge('send', 'end')] };
  return new WorkflowEngine({ executors: { http: executor } }).startWorkflow(workflow, {});
}

function post({ origin }, inputs, { config, ...options } = {}) {
  const executor = httpExecutor({ allowedOrigins: [origin], ...options });
  return run(executor, { inputs: { url: `'${origin}/permits'`, ...inputs }, ...config });
}

describe('the http executor', () => {
  it('sends what a browser would, retries under one key, and keeps the declared outputs', async (t) => {
    const target = await serve(t, { status: 503, cors: false }, { body: { number: 7, other: 1 } });
    const config = { outputs: [{ name: 'number', type: 'number' }], retry: { maxAttempts: 2 } };
    const headers = { Cookie: 'a=b', 'X-Crew': 'north' };
    const instance = await post(target, { body: { photo: PHOTO }, headers }, { config });
    expect(instance.context).to.eql({ number: 7 });
    const [first, second] = target.requests;
    expect(first).to.eql(second);
    expect(JSON.parse(first.body)).to.eql({ photo: PHOTO });
    expect(first.headers)
      .to.include({ 'x-crew': 'north' })
      .and.include.keys('idempotency-key')
      .and.not.have.property('cookie');
  });

  it('sends nothing to an origin that is not allowed', async (t) => {
    const target = await serve(t, {});
    const { failureReason } = await post(target, {}, { allowedOrigins: [] });
    expect(failureReason).to.include(`${target.origin} is not among the “allowedOrigins”`);
    expect(target.requests).to.eql([]);
  });

  it('refuses an allow-list that is no list of addresses', () => {
    for (const allowedOrigins of ['https://example.org', ['example.org'], ['https://*.example.org']]) {
      expect(() => httpExecutor({ allowedOrigins })).to.throw(TypeError, 'whole addresses');
    }
  });

  it('follows no redirect, and does not repeat the request', async (t) => {
    const elsewhere = await serve(t, {});
    const target = await serve(t, { status: 307, headers: { Location: elsewhere.origin, 'Retry-After': '0' } });
    const { failureReason } = await post(target, {}, { config: { retry: { maxAttempts: 3 } } });
    expect(failureReason).to.include('a redirect, which is never followed');
    expect([target.requests.length, elsewhere.requests.length]).to.eql([1, 0]);
  });

  it('does not blame CORS for a server that is gone, and gives up on one that hangs', async (t) => {
    const target = await serve(t, { hang: true });
    expect((await post(target, { timeout: "'PT0.1S'" })).failureReason).to.include('no reply within 0.1 seconds');
    target.stop();
    expect((await post(target, {})).failureReason)
      .to.include('cannot be reached')
      .and.not.include('CORS');
  });

  it('sends the bytes that the program supplies for the instance', async (t) => {
    const target = await serve(t, {});
    const asked = [];
    const readAttachment = (...request) => asked.push(request) && BYTES;
    const { id } = await post(target, { sendAs: "'file'", body: PHOTO }, { readAttachment });
    expect(asked).to.eql([[PHOTO, id]]);
    expect(target.requests[0].base64).to.equal(BYTES.toString('base64'));
  });

  it('sends nothing when bytes are missing, are not the ones attached, or are past the limit', async (t) => {
    const target = await serve(t, {});
    const reasonFor = async (body, readAttachment) =>
      (await post(target, { sendAs: "'base64'", body }, { readAttachment })).failureReason;
    expect(await reasonFor(PHOTO)).to.include('The bytes of “a.png” are not here');
    expect(await reasonFor(PHOTO, () => Buffer.alloc(7))).to.include('not those that were attached');
    const large = { ...PHOTO, size: 40_000_000 };
    expect(await reasonFor([large, large, large], expect.fail)).to.include('more than 100 MB');
    expect(target.requests).to.eql([]);
  });
});

describe('a host’s own action as an executor', () => {
  it('sends under the same rules', async (t) => {
    const { origin, requests } = await serve(t, { body: 'R-1' });
    const reserve = {
      originOf: () => origin,
      run: async ({ send }) => ({ output: { number: await (await send(`${origin}/cranes`)).json() } }),
    };
    expect((await run(toExecutor(reserve))).status).to.equal('failed');
    expect((await run(toExecutor(reserve, { allowedOrigins: [origin] }))).context).to.eql({ number: 'R-1' });
    expect(requests).to.have.length(1);
  });

  it('is not tried again after an ActionError', async () => {
    let runs = 0;
    const refuse = () => Promise.reject(new ActionError(`Refused ${++runs} time.`));
    const { failureReason } = await run(toExecutor(refuse), { retry: { maxAttempts: 3 } });
    expect(failureReason).to.include('Refused 1 time.');
  });
});
