import { expect } from 'chai';
import { deliverFiles, onIncomingFiles } from '../../../src/app/offline/incoming-files.js';
import { promptInstall, watchInstall } from '../../../src/app/offline/install.js';
import { offline } from '../../../src/app/offline/state.js';

describe('incoming files', () => {
  const file = (name) => new File(['{}'], name);

  it('wait for a receiver, and reach it once', () => {
    const received = [];
    const receive = (files) => received.push(files.map(({ name }) => name));
    deliverFiles([file('early')]);
    const stop = onIncomingFiles(receive);
    deliverFiles([]);
    deliverFiles([file('a'), file('b')]);
    stop();
    deliverFiles([file('between')]);
    expect(received).to.deep.equal([['early'], ['a', 'b']]);
    onIncomingFiles(receive)();
    expect(received.slice(2)).to.deep.equal([['between']]);
  });
});

describe('installing', () => {
  it("holds the browser's offer until the person asks, and uses it once", async () => {
    let prompts = 0;
    const offer = Object.assign(new Event('beforeinstallprompt', { cancelable: true }), { prompt: () => prompts++ });
    watchInstall();
    dispatchEvent(offer);
    expect([offline.value.install, offer.defaultPrevented, prompts]).to.deep.equal(['offered', true, 0]);
    await Promise.all([promptInstall(), promptInstall()]);
    expect([offline.value.install, prompts]).to.deep.equal(['manual', 1]);
    dispatchEvent(new Event('appinstalled'));
    expect(offline.value.install).to.equal('installed');
  });
});
