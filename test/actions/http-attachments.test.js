import { executeServerCommand } from '@web/test-runner-commands';
import { expect } from 'chai';
import { word } from '../../src/messages/word.js';
import { useEngine, useOtherDevice } from '../support/engine.js';
import { exported, formOf, receive, withoutBytes } from '../worker/exchange/files.js';
import { action, PHOTO, reachesStatus, sequence, task } from '../worker/workflows.js';

const BYTES = Uint8Array.from({ length: 256 }, (_, at) => at);
const BASE64 = btoa(String.fromCharCode(...BYTES));

const serve = (...replies) => executeServerCommand('http-target-start', replies);
const requestsTo = (origin) => executeServerCommand('http-target-requests', origin);

describe('attachments in an http request', () => {
  const device = useEngine();
  const other = useOtherDevice();
  const failureOn = async (home, id) => word((await reachesStatus(home, id, 'failed')).state.failureReason);

  const sending = (origin, inputs, config) =>
    action('send', 'http', { inputs: { url: `'${origin}'`, ...inputs }, ...config });

  async function photograph(steps, claims) {
    const id = await device.start(sequence('report', [task('look', PHOTO), ...steps]));
    const hash = await device.engine.putAttachment(await formOf(device, id, 'look'), new Blob([BYTES]));
    const photo = { hash, name: 'Köln.png', type: 'image/png', size: BYTES.length, ...claims };
    await device.answer(id, 'look', { photo });
    return { id, photo };
  }

  /** The server refuses the first attempt, and the second must be the same in every byte. */
  async function sent(inputs, claims) {
    const origin = await serve({ status: 503 }, {});
    await device.engine.allowOrigin(origin);
    const { id, photo } = await photograph([sending(origin, inputs, { retry: { maxAttempts: 2 } })], claims);
    await reachesStatus(device, id, 'completed');
    const [first, second] = await requestsTo(origin);
    expect(second).to.eql(first);
    return { ...first, photo };
  }

  it('go as references unless the step asks for bytes', async () => {
    const { body, photo } = await sent({ body: "{'photo': context.photo}" });
    expect(JSON.parse(body)).to.eql({ photo });
  });

  it('go as the whole body, under their own type', async () => {
    const { base64, headers } = await sent({ sendAs: "'file'", body: 'context.photo' });
    expect([base64, headers['content-type']]).to.eql([BASE64, 'image/png']);
  });

  it('go inside JSON as base64, beside their reference or alone', async () => {
    const body = "{'site': 'Köln', 'photos': [context.photo, context.photo]}";
    const beside = await sent({ sendAs: "'base64'", body });
    const withData = { ...beside.photo, data: BASE64 };
    expect(JSON.parse(beside.body)).to.eql({ site: 'Köln', photos: [withData, withData] });
    const alone = await sent({ sendAs: "'base64-text'", body });
    expect(JSON.parse(alone.body)).to.eql({ site: 'Köln', photos: [BASE64, BASE64] });
  });

  it('go in a multipart form, where a file’s name and type cannot add headers', async () => {
    const body = "{'hours': 2, 'none': null, 'tags': ['a', 'b'], 'rooms': [{'photo': context.photo}]}";
    const claims = { name: 'Köln "1"\r\nX: y.png', type: 'image/png\r\nX: y' };
    const inputs = { sendAs: "'multipart'", body, headers: { 'content-type': 'multipart/form-data' } };
    const request = await sent(inputs, claims);
    expect(request.body).not.to.include('\r\nX: y');
    const bytes = Uint8Array.from(atob(request.base64), (character) => character.charCodeAt(0));
    const form = await new Response(bytes, { headers: { 'Content-Type': request.headers['content-type'] } }).formData();
    expect([...form].slice(0, 3).flat()).to.eql(['hours', '2', 'tags', 'a', 'tags', 'b']);
    const file = form.get('rooms[0][photo]');
    expect(file.name).to.match(/^Köln /);
    expect(new Uint8Array(await file.arrayBuffer())).to.eql(BYTES);
  });

  it('say what is wrong with the step’s inputs', async () => {
    const origin = await serve({});
    await device.engine.allowOrigin(origin);
    for (const [inputs, words] of [
      [{ sendAs: "'zip'", body: 'context.photo' }, '“file”, “multipart”, “base64” or “base64-text”'],
      [{ sendAs: "'file'", body: '[context.photo, context.photo]' }, 'exactly one attachment'],
      [{ sendAs: "'multipart'", body: 'context.photo' }, 'an object of names and values'],
      [{ sendAs: "'file'", body: 'context.photo', method: "'GET'" }, 'no valid request'],
    ]) {
      expect(await failureOn(device, (await photograph([sending(origin, inputs)])).id)).to.include(words);
    }
    expect(await requestsTo(origin)).to.eql([]);
  });

  it('are not taken from another instance, whether a workflow or a server names them', async () => {
    const { photo } = await photograph([]);
    const [naming, origin] = [await serve({ body: { photo } }), await serve({})];
    for (const allowed of [naming, origin]) await device.engine.allowOrigin(allowed);
    const ask = action('ask', 'http', { inputs: { url: `'${naming}'` }, outputs: [{ name: 'photo', type: 'object' }] });
    for (const first of [ask, action('spell', 'set', { inputs: { photo } })]) {
      const id = await device.start(
        sequence('take', [first, sending(origin, { sendAs: "'file'", body: 'context.photo' })]),
      );
      expect(await failureOn(device, id)).to.include('“Köln.png” was not attached to this instance');
    }
    expect(await requestsTo(origin)).to.eql([]);
  });

  it('are sent by a new home, which says so if their bytes did not come along', async () => {
    const origin = await serve({});
    await other.engine.allowOrigin(origin);
    const steps = [sending(origin, { sendAs: "'file'", body: 'context.photo' })];
    const bare = await photograph(steps);
    const file = await withoutBytes(await exported(device, bare.id, { move: true }));
    await receive(other, file, { take: ['become-home'], lacksBytes: true });
    expect(await failureOn(other, bare.id)).to.include('The bytes of “Köln.png” are not here');

    const whole = await photograph(steps);
    await receive(other, await exported(device, whole.id, { move: true }), { take: ['become-home'], lacksBytes: true });
    await reachesStatus(other, whole.id, 'completed');
    expect((await requestsTo(origin)).map(({ base64 }) => base64)).to.eql([BASE64]);
  });
});
