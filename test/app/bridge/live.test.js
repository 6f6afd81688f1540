import { expect } from 'chai';
import { Live } from '../../../src/app/bridge/live.js';
import { AppElement } from '../../../src/app/ui/element.js';
import { useEngine } from '../../support/engine.js';
import { nextFrame, waitFor } from '../../support/wait-for.js';
import { sequence, task } from '../../worker/workflows.js';

customElements.define('live-host', class extends AppElement {});

describe('a live query', () => {
  const device = useEngine();
  let host;

  beforeEach(() => {
    host = document.body.appendChild(document.createElement('live-host'));
  });
  afterEach(() => host.remove());

  /** A query whose answers the test gives by hand. */
  async function manual(args) {
    const loads = [];
    const live = new Live(host, {
      topics: [],
      args,
      load: () => new Promise((resolve, reject) => loads.push({ resolve, reject })),
    });
    await host.updateComplete;
    return { live, loads };
  }

  it('follows commits made in another tab', async () => {
    const live = new Live(host, { topics: ['workflows'], load: () => device.engine.listWorkflows() });
    await waitFor(() => !live.loading);
    expect(live.value).to.deep.equal([]);
    await device.openTab().publishWorkflow(sequence('one', [task('a')]));
    await waitFor(() => live.value.length === 1);
  });

  it('drops the late answer to earlier arguments', async () => {
    let search = 'old';
    const { live, loads } = await manual(() => ({ search }));
    search = 'new';
    host.requestUpdate();
    await host.updateComplete;
    loads[1].resolve('new');
    await nextFrame();
    loads[0].resolve('old');
    await nextFrame();
    expect([live.value, live.loading, loads.length]).to.deep.equal(['new', false, 2]);
  });

  it('covers any number of changes during a load with one more', async () => {
    const { live, loads } = await manual();
    for (let i = 0; i < 5; i++) void live.refresh();
    loads[0].resolve(1);
    await nextFrame();
    loads[1].resolve(2);
    await nextFrame();
    expect([live.value, loads.length]).to.deep.equal([2, 2]);
  });

  it('keeps its value when a reload fails', async () => {
    const { live, loads } = await manual();
    loads[0].resolve('kept');
    await nextFrame();
    void live.refresh();
    loads[1].reject(new Error('Gone'));
    await nextFrame();
    expect([live.value, live.error.message]).to.deep.equal(['kept', 'Gone']);
  });
});
