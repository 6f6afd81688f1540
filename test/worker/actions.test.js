import { executeServerCommand } from '@web/test-runner-commands';
import { expect } from 'chai';
import { word } from '../../src/messages/word.js';
import { failureOf } from '../support/engine.js';
import { waitFor } from '../support/wait-for.js';
import { action, HOUR, reachesStatus, sequence, useAuditedEngine } from './workflows.js';

const serve = (...replies) => executeServerCommand('http-target-start', replies);
const requestsTo = (origin) => executeServerCommand('http-target-requests', origin);

describe('the notify action', () => {
  const device = useAuditedEngine();

  it('tells every tab, and keeps the notice until it is dismissed', async () => {
    const heard = new Promise((resolve) => device.bridge.subscribe(({ notices }) => notices[0] && resolve(notices[0])));
    const tell = action('tell', 'notify', { inputs: { message: "'Permit for ' += context.site" } });
    await reachesStatus(device, await device.start(sequence('one', [tell]), { site: 'Pier 4' }), 'completed');
    const notice = await heard;
    expect(notice).to.include({ title: 'tell', message: 'Permit for Pier 4' });
    expect(await device.engine.listNotices()).to.deep.equal([notice]);
    await device.engine.dismissNotice(notice);
    expect(await device.engine.listNotices()).to.deep.equal([]);
  });
});

describe('the http action', () => {
  const device = useAuditedEngine();

  function post(origin, { inputs, ...config } = {}) {
    const all = { url: `'${origin}/permits'`, body: { site: 'Pier 4' }, ...inputs };
    return device.start(sequence('post', [action('send', 'http', { inputs: all, ...config })]));
  }

  async function postAllowed(origin, config) {
    await device.engine.allowOrigin(origin);
    return post(origin, config);
  }

  const queued = async () => (await device.engine.getOutbox()).items[0];
  const failureReason = async (id) => word((await reachesStatus(device, id, 'failed')).state.failureReason);
  const arrives = (origin, count) => waitFor(async () => (await requestsTo(origin)).length === count);

  it('sends nothing until its origin is allowed, then once, under the visit’s id', async () => {
    const origin = await serve({ status: 201, body: { number: 7, site: 'Elsewhere' } });
    await device.engine.allowOrigin(await serve({}));
    const id = await post(origin, {
      outputs: [
        { name: 'status', type: 'number' },
        { name: 'number', type: 'number' },
      ],
    });
    await device.engine.wake();
    const item = await queued();
    expect(item).to.include({ status: 'not-allowed', origin });
    expect((await device.engine.getOutbox()).requested).to.deep.equal([origin]);
    expect(await requestsTo(origin)).to.deep.equal([]);

    document.cookie = 'session=secret';
    await device.engine.allowOrigin(`${origin}/any/page`);
    expect((await reachesStatus(device, id, 'completed')).state.context).to.deep.equal({ status: 201, number: 7 });
    document.cookie = 'session=; max-age=0';
    const [request, ...others] = await requestsTo(origin);
    expect(others).to.deep.equal([]);
    expect(request).to.include({ method: 'POST', url: '/permits', body: '{"site":"Pier 4"}' });
    expect(request.headers).to.include({ 'idempotency-key': item.visit, 'content-type': 'application/json' });
    expect(request.headers).not.to.have.any.keys('cookie', 'referer');
  });

  it('waits while offline without using an attempt', async () => {
    const origin = await serve({});
    await device.setOffline(true);
    const id = await postAllowed(origin, { retry: { maxAttempts: 1 } });
    await device.advance(HOUR);
    expect(await queued()).to.include({ status: 'offline', attempt: 1 });
    await device.setOffline(false);
    await reachesStatus(device, id, 'completed');
    expect(await requestsTo(origin)).to.have.length(1);
  });

  it('waits again once its origin is revoked', async () => {
    const origin = await serve({});
    await device.engine.allowOrigin(origin);
    await device.engine.revokeOrigin(origin);
    await post(origin);
    expect((await queued()).status).to.equal('not-allowed');
  });

  it('retries by policy, with one key', async () => {
    const origin = await serve({ status: 503 }, {});
    const id = await postAllowed(origin, { retry: { maxAttempts: 2, delay: 'PT1H' } });
    await waitFor(async () => (await device.engine.getInstance(id)).deadlines[0]?.kind === 'retry');
    await device.advance(HOUR);
    await reachesStatus(device, id, 'completed');
    const [first, second] = (await requestsTo(origin)).map(({ headers }) => headers['idempotency-key']);
    expect(second).to.equal(first);
  });

  const contextAfter = async (reply, ...outputs) =>
    (await reachesStatus(device, await postAllowed(await serve(reply), { outputs }), 'completed')).state.context;
  const notesOf = async (id) => (await device.engine.listHistory(id)).items.flatMap(({ note }) => note ?? []);

  it('keeps every digit of a large id, and refuses to call it a number', async () => {
    const reply = { raw: '{"id": 9007199254740993, "note": "is \\"9007199254740993\\"", "price": 12.5}' };
    expect(await contextAfter(reply, { name: 'id' }, { name: 'note' }, { name: 'price' })).to.deep.equal({
      id: '9007199254740993',
      note: 'is "9007199254740993"',
      price: 12.5,
    });
    const id = await postAllowed(await serve(reply), { outputs: [{ name: 'id', type: 'number' }] });
    expect(await failureReason(id))
      .to.include('"9007199254740993"')
      .and.include('more digits');
  });

  it('gives the reply’s own status and body before the protocol’s', async () => {
    const reply = { status: 201, body: { status: 'rejected', body: 'Too long' } };
    const names = ['status', 'body', 'httpStatus', 'httpBody'].map((name) => ({ name }));
    expect(await contextAfter(reply, ...names)).to.deep.equal({ ...reply.body, httpStatus: 201, httpBody: reply.body });
    expect(await contextAfter(reply, { name: 'status', type: 'number' })).to.deep.equal({ status: 201 });
  });

  it('reads a reply in the charset that it declares', async () => {
    const headers = { 'Content-Type': 'application/json; charset=ISO-8859-1' };
    expect(await contextAfter({ headers, raw: '{"site":"Köln"}' }, { name: 'site' })).to.deep.equal({ site: 'Köln' });
  });

  it('does not repeat a request that was refused as wrong', async () => {
    const origin = await serve({ status: 400 }, {});
    expect(await failureReason(await postAllowed(origin, { retry: { maxAttempts: 3 } }))).to.include('400');
    expect(await requestsTo(origin)).to.have.length(1);
  });

  it('quotes the start of a refusal’s text, and nothing of a web page', async () => {
    const reasonFor = async (reply) => failureReason(await postAllowed(await serve({ status: 400, ...reply })));
    expect(await reasonFor({ body: { error: 'hours too high' } })).to.include('saying “{"error":"hours too high"}”');
    expect(await reasonFor({ size: 2_000_000 })).to.match(/saying “"x{299}…”/);
    expect(await reasonFor({ raw: '<html>', headers: { 'Content-Type': 'text/html' } })).to.include('status 400.');
  });

  it('waits as long as the server asks, and notes the failed attempt', async () => {
    const origin = await serve({ status: 429, headers: { 'Retry-After': '7200' } }, {});
    const id = await postAllowed(origin, { retry: { maxAttempts: 2, delay: 'PT5S' } });
    const retry = await waitFor(async () => (await device.engine.getInstance(id)).deadlines[0]);
    expect(retry.due).to.equal(device.now() + 2 * HOUR);
    expect(await notesOf(id)).to.deep.equal(['attempt-failed']);
  });

  it('uses no attempt while the network leads nowhere', async () => {
    const origin = await serve({});
    await executeServerCommand('http-target-stop', origin);
    const id = await postAllowed(origin, { retry: { maxAttempts: 1 } });
    await waitFor(async () => (await queued()).status === 'unreachable');
    await executeServerCommand('http-target-restart', origin);
    await device.advance(HOUR);
    await reachesStatus(device, id, 'completed');
  });

  it('tells a server that refuses the app from one that cannot be reached', async () => {
    expect(await failureReason(await postAllowed(await serve({ cors: false })))).to.include('CORS');
  });

  it('sends a corrected request under a new key, and an unchanged one under the old', async () => {
    const origin = await serve({ status: 400 }, { status: 400 }, {});
    await device.engine.allowOrigin(origin);
    const inputs = { url: `'${origin}'`, body: 'context.site' };
    const send = action('send', 'http', { inputs }, { onError: 'incident' });
    const id = await device.start(sequence('post', [send]), { site: 'Peir' });
    for (const values of [{}, { site: 'Pier' }]) {
      const incident = await waitFor(async () => (await device.engine.getInstance(id)).state.incidents[0]);
      await device.operate(id, { type: 'resolve', incident: incident.id, resolution: 'retry', values });
    }
    await reachesStatus(device, id, 'completed');
    const [first, repeated, corrected] = (await requestsTo(origin)).map(({ headers }) => headers['idempotency-key']);
    expect(repeated).to.equal(first);
    expect(corrected).not.to.equal(first);
  });

  it('says that a request had gone when it is cancelled in flight, and not when it never left', async () => {
    const origin = await serve({ hang: true });
    const unsent = await post(origin);
    await device.operate(unsent, { type: 'cancel' });
    const sent = await postAllowed(origin);
    await arrives(origin, 1);
    await device.operate(sent, { type: 'cancel' });
    expect([await notesOf(unsent), await notesOf(sent)]).to.deep.equal([['cancelled'], ['request-gone', 'cancelled']]);
  });

  it('gives up on a server that does not reply', async () => {
    const id = await postAllowed(await serve({ hang: true }), { inputs: { timeout: "'PT0.1S'" } });
    expect(await failureReason(id)).to.include('no reply within 0.1 seconds');
  });

  it('follows no redirect', async () => {
    const elsewhere = await serve({});
    const id = await postAllowed(await serve({ status: 307, headers: { Location: elsewhere } }));
    expect(await failureReason(id)).to.include('redirect');
    expect(await requestsTo(elsewhere)).to.deep.equal([]);
  });

  it('refuses a reply that is too large', async () => {
    const id = await postAllowed(await serve({ size: 1_100_000 }), { outputs: [{ name: 'body' }] });
    expect(await failureReason(id)).to.include('larger than 1 MB');
  });

  it('refuses a reply that nests too deeply to store', async () => {
    const raw = '['.repeat(100_000) + ']'.repeat(100_000);
    const id = await postAllowed(await serve({ raw }), { outputs: [{ name: 'body' }] });
    expect(await failureReason(id)).to.include('nests more than');
  });

  it('takes a timeout of five minutes, and none that is longer', async () => {
    const origin = await serve({});
    await reachesStatus(device, await postAllowed(origin, { inputs: { timeout: "'PT5M'" } }), 'completed');
    const id = await post(origin, { inputs: { timeout: "'PT5M1S'" } });
    expect(await failureReason(id)).to.include('at most five minutes');
  });

  it('refuses what is no web address, in a step and in the settings', async () => {
    expect(await failureReason(await post('', { inputs: { url: "'permits/new'" } }))).to.include('whole address');
    expect((await failureOf(device.engine.allowOrigin('permits'))).message).to.include('whole address');
  });

  it('is run by one of two open tabs', async () => {
    const origin = await serve({});
    await device.openTab().wake();
    await reachesStatus(device, await postAllowed(origin), 'completed');
    expect(await requestsTo(origin)).to.have.length(1);
  });

  it('is sent again under the same key when its worker dies in flight', async () => {
    const origin = await serve({ hang: true }, {});
    const id = await postAllowed(origin);
    await arrives(origin, 1);
    device.restart();
    await reachesStatus(device, id, 'completed');
    expect(new Set((await requestsTo(origin)).map(({ headers }) => headers['idempotency-key'])).size).to.equal(1);
  });

  it('passes to another tab when its lease runs out', async () => {
    const origin = await serve({ hang: true }, {});
    const id = await postAllowed(origin);
    await arrives(origin, 1);
    device.skip(HOUR);
    await device.openTab().wake();
    await reachesStatus(device, id, 'completed');
  });

  it('leaves the outbox when its instance is cancelled', async () => {
    await device.operate(await post(await serve({})), { type: 'cancel' });
    expect(await device.engine.getOutbox()).to.deep.equal({ items: [], requested: [], allowed: [] });
  });
});
