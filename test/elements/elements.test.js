// This folder's pages have no stock app: they stand for someone else's.
import { expect } from 'chai';
import { html } from 'lit';
import { createRuntime } from '../../src/runtime/runtime.js';
import { type } from '../app/form/fill-in.js';
import { BALLOTS, STOPPABLE } from '../app/instance/scopes.js';
import { all, control, fill, focused, mount, press, sees, seesNo, textOf } from '../app/screen.js';
import { expectAccessible } from '../support/accessible.js';
import { edge } from '../support/nodes.js';
import { waitFor } from '../support/wait-for.js';

const ANA = { name: 'Ana', groups: ['store'] };
const NOTE = { name: 'note', label: 'Note', type: 'string', required: true };

const pageState = () => [
  document.documentElement.outerHTML,
  document.adoptedStyleSheets.length,
  location.href,
  history.length,
  history.state,
  Object.keys(localStorage),
];

/** The listeners that are added to the window and the document during `work`, and are still there after it. */
async function listenersLeftBy(work) {
  let added = [];
  for (const target of [window, document]) {
    target.addEventListener = (type, listener, options) => {
      added.push({ type, listener, signal: options?.signal });
      EventTarget.prototype.addEventListener.call(target, type, listener, options);
    };
    target.removeEventListener = (type, listener, options) => {
      added = added.filter((other) => other.type !== type || other.listener !== listener);
      EventTarget.prototype.removeEventListener.call(target, type, listener, options);
    };
  }
  await work().finally(() => {
    for (const target of [window, document])
      for (const name of ['addEventListener', 'removeEventListener']) delete target[name];
  });
  return added.filter(({ signal }) => !signal?.aborted).map(({ type }) => type);
}

describe('the elements in someone else’s page', () => {
  const runtimes = [];
  afterEach(() => Promise.all(runtimes.splice(0).map((runtime) => runtime.close())));

  /** A runtime with one instance, which waits at one task. */
  async function running(title) {
    const engine = createRuntime();
    runtimes.push(engine);
    const nodes = [
      { id: 'start', type: 'start', name: 'Start', config: { inputs: [] } },
      { id: 'task', type: 'human-task', name: title, config: { description: 'Do it.', outputs: [NOTE] } },
      { id: 'end', type: 'end', name: 'End' },
    ];
    await engine.publishWorkflow({
      id: 'job',
      name: 'Job',
      nodes,
      edges: [edge('start', 'task'), edge('task', 'end')],
    });
    await engine.start({ workflowId: 'job' });
    const [{ instanceId, visit }] = (await engine.listTasks()).items;
    return { engine, instanceId, visit, title: (await engine.getInstance(instanceId)).title };
  }

  function heard(element, type) {
    const details = [];
    element.addEventListener(type, ({ detail }) => details.push(detail));
    return details;
  }

  async function answer(note, root) {
    await fill('Note', note, root);
    await press('Complete', root);
  }

  before(async () => {
    const before = pageState();
    expect(
      await listenersLeftBy(() => import('../../src/app/embed/index.js')),
      'listeners from importing',
    ).to.deep.equal([]);
    expect(pageState(), 'the page after importing').to.deep.equal(before);
  });

  it('reach no file that belongs to the stock app', async () => {
    const loaded = new Set(['/src/app/embed/index.ts']);
    for (const path of loaded) {
      for (const [, source] of (await (await fetch(path)).text()).matchAll(
        /(?:from |import |import\()"(\.[^"]+\.ts)"/g,
      )) {
        const { pathname } = new URL(source, new URL(path, location.href));
        if (pathname.startsWith('/src/app/')) loaded.add(pathname);
      }
    }
    expect([...loaded]).to.include('/src/app/transfer/send-dialog.ts');
    expect(
      [...loaded].filter((path) => /app\/(stock-app|router|bridge\/engine\.|preferences|offline|shell)/.test(path)),
    ).to.deep.equal([]);
  });

  it('take a task from the inbox to its answer, and leave the page as it was', async () => {
    const { engine, instanceId, visit } = await running('Sweep');
    const before = pageState();
    const left = await listenersLeftBy(async () => {
      const inbox = await mount(html`<anabranch-inbox .engine=${engine} .person=${ANA}></anabranch-inbox>`);
      const answers = heard(inbox.parentNode, 'anabranch-answer');
      await press('Sweep');
      await waitFor(() => focused().localName === 'h1' && focused().textContent === 'Sweep');
      await answer('Swept');
      await sees('No open tasks');
      await sees('Answer saved.', inbox);
      expect(answers).to.deep.equal([{ instanceId, visit, output: { note: 'Swept' }, pending: false }]);
      await press('Done');
      await sees('By Ana');
      await expectAccessible(inbox);
      inbox.parentNode.remove();
    });
    expect(left).to.deep.equal([]);
    expect(pageState()).to.deep.equal(before);
  });

  it('keep two engines and two people apart', async () => {
    const [first, second] = [await running('Sweep'), await running('Paint')];
    const one = await mount(html`<anabranch-inbox .engine=${first.engine} .person=${ANA}></anabranch-inbox>`);
    const other = await mount(
      html`<anabranch-inbox .engine=${second.engine} .person=${{ name: 'Ben' }}></anabranch-inbox>`,
    );
    await press('Claim', other);
    await sees('Assigned to Ben', other);
    await press('Sweep', one);
    await answer('Swept', one);
    await sees('Answer saved.', one);
    expect(textOf(other)).to.include('Paint').and.not.include('Answer saved.');
    one.engine = second.engine;
    await sees('Assigned to Ben', one);
    one.person = { name: 'Ben' };
    await control('Release', one);
  });

  it('leave a link to the page’s own router when it asks', async () => {
    const { engine, instanceId, visit } = await running('Sweep');
    const hrefOf = ({ screen }) => `/our/${screen}`;
    const inbox = await mount(html`<anabranch-inbox .engine=${engine} .person=${ANA} .hrefOf=${hrefOf}
      @anabranch-navigate=${(event) => event.preventDefault()}></anabranch-inbox>`);
    const [asked, clicks] = [heard(inbox, 'anabranch-navigate'), heard(inbox, 'click')];
    expect((await control('Sweep')).pathname).to.equal('/our/task');
    await press('Sweep');
    await inbox.updateComplete;
    expect([asked, clicks]).to.deep.equal([[{ screen: 'task', instanceId, visit }], []]);
    expect(all('ab-inbox-page')).to.have.length(1);
  });

  it('show one task, which stays once it is answered', async () => {
    const { engine, instanceId, visit, title } = await running('Sweep');
    await mount(
      html`<anabranch-task .engine=${engine} .person=${ANA} instance-id=${instanceId} visit=${visit}></anabranch-task>`,
    );
    await fill('Note', 'Swept');
    expect(textOf()).not.to.include('Back');
    await press(title);
    await sees('Timeline');
    await press('Back');
    await waitFor(async () => (await control('Note')).value === 'Swept');
    await press('Complete');
    await sees('This task was answered by Ana');
  });

  it('show one instance, and ask an operator’s questions inside themselves', async () => {
    const { engine, instanceId } = await running('Sweep');
    const element = await mount(
      html`<anabranch-instance .engine=${engine} .person=${ANA} .instanceId=${instanceId}></anabranch-instance>`,
    );
    const closings = heard(element, 'close');
    await press('More actions');
    await press('Cancel the instance');
    await press('Cancel the instance', await waitFor(() => all('dialog', element)[0]));
    await sees('is cancelled.', element);
    expect([(await engine.getInstance(instanceId)).status, closings]).to.deep.equal(['cancelled', []]);
  });

  it('work with an engine in a worker', async () => {
    const { connectWorker } = await import('../../src/app/embed/index.js');
    const name = `test-${crypto.randomUUID()}`;
    const options = { type: 'module', name: JSON.stringify({ name, offset: 0 }) };
    const engine = connectWorker(() => new Worker('/test/support/engine-worker.js', options));
    const inbox = await mount(html`<anabranch-inbox .engine=${engine} .person=${ANA}></anabranch-inbox>`);
    await sees('No open tasks');
    const { hash } = await engine.api.publishWorkflow(
      (await (await running('Sweep')).engine.getWorkflow('job')).workflow,
    );
    await engine.api.start({ id: crypto.randomUUID(), workflowHash: hash, inputs: {} });
    await control('Sweep');
    inbox.remove();
    engine.close();
    indexedDB.deleteDatabase(name);
  });

  it('check a form with no engine', async () => {
    const form = await mount(html`<anabranch-form .fields=${[NOTE]}></anabranch-form>`);
    const [changes, submitted] = [heard(form, 'anabranch-change'), heard(form, 'anabranch-submit')];
    await form.submit();
    await sees('1 field needs attention.', form);
    await fill('Note', 'Swept');
    await press('Submit');
    await waitFor(() => submitted.length > 0);
    expect([changes.at(-1), submitted]).to.deep.equal([{ note: 'Swept' }, [{ note: 'Swept' }]]);
  });

  const later = async (work) => {
    work();
    await new Promise(requestAnimationFrame);
  };

  /** Types the texts one after the other, and expects the same field to have them, and the focus, after each `render`. */
  async function typeThrough(texts, render) {
    const field = await control('Note');
    field.focus();
    for (const text of texts) {
      await fill('Note', text);
      await later(render);
      expect([focused() === field, field.value]).to.deep.equal([true, text]);
    }
  }

  for (const [how, pick] of Object.entries({
    'as it is': (drafts) => drafts.at(-1),
    'as a proxy': (drafts) => new Proxy(drafts.at(-1), {}),
    'as a late copy': (drafts) => ({ ...(drafts.at(-4) ?? drafts[0]) }),
  })) {
    it(`go on with a form whose draft comes back ${how}, with equal fields and context`, async () => {
      const form = await mount(html`<anabranch-form .fields=${[NOTE]}></anabranch-form>`);
      const drafts = heard(form, 'anabranch-change');
      await typeThrough(['S', 'Sw', 'S', 'So', 'Sol'], () =>
        Object.assign(form, { values: pick(drafts), fields: [{ ...NOTE }], context: { site: 'A' } }),
      );
      await later(() => (form.values = {}));
      expect((await control('Note')).value).to.equal('');
      await later(() => (form.values = drafts.at(-1)));
      expect((await control('Note')).value).to.equal('Sol');
    });
  }

  it('go back to a form’s draft of a while ago', async () => {
    const form = await mount(html`<anabranch-form .fields=${[NOTE]}></anabranch-form>`);
    const drafts = heard(form, 'anabranch-change');
    await typeThrough(['Kept', 'Regretted'], () => undefined);
    const inAMinute = performance.now() + 60_000;
    performance.now = () => inAMinute;
    await later(() => (form.values = drafts[0])).finally(() => delete performance.now);
    expect((await control('Note')).value).to.equal('Kept');
  });

  it('go on with a task whose person and links are set again on every render', async () => {
    const { engine, instanceId, visit } = await running('Sweep');
    const task = await mount(
      html`<anabranch-task .engine=${engine} .person=${ANA} instance-id=${instanceId} visit=${visit}></anabranch-task>`,
    );
    await typeThrough(['S', 'Sw'], () => Object.assign(task, { person: structuredClone(ANA) }));
    await typeThrough(['Swe', 'Swept'], () => Object.assign(task, { person: { ...ANA }, hrefOf: () => '/ours' }));
    await press('Complete');
    await sees('This task was answered by Ana');
  });

  for (const layout of ['block', 'flex', 'grid']) {
    it(`lay themselves out by the width that a ${layout} parent leaves them`, async () => {
      const { engine } = await running('Sweep');
      const page = await mount(html`<div style="display: ${layout}; width: 314px">
        <anabranch-inbox .engine=${engine} .person=${ANA}></anabranch-inbox></div>`);
      const box = async (name) => (await control(name)).getBoundingClientRect();
      expect((await box('Search tasks')).bottom).to.be.at.most((await box('Sort by')).top);
      expect((await box('Sort by')).right).to.be.below(page.getBoundingClientRect().right);
      expect([page.firstElementChild.offsetWidth, all('.tabs')[0].scrollWidth]).to.deep.equal([314, 282]);
      page.style.width = '760px';
      expect((await box('Search tasks')).top).to.be.closeTo((await box('Sort by')).top, 2);
      expect(page.firstElementChild.offsetWidth).to.equal(760);
    });
  }

  it('take their size from the documented property, and not from the page’s root', async () => {
    const { engine, instanceId } = await running('Sweep');
    const page = await mount(html`<div><anabranch-form .fields=${[NOTE]}></anabranch-form>
      <anabranch-instance .engine=${engine} .person=${ANA} .instanceId=${instanceId}></anabranch-instance></div>`);
    await sees('Timeline');
    const field = await control('Note');
    const sizes = () =>
      all('h1, h2, p, input, button', page).map((part) => [getComputedStyle(part).fontSize, part.offsetHeight]);
    const usual = sizes();
    document.documentElement.style.fontSize = '62.5%';
    const underSmallRoot = sizes();
    document.documentElement.removeAttribute('style');
    expect(underSmallRoot).to.deep.equal(usual);
    page.style.setProperty('--anabranch-size', '20px');
    expect([getComputedStyle(field).fontSize, field.offsetHeight]).to.deep.equal(['20px', 55]);
  });

  it('take their colours from the documented properties and the inherited scheme alone', async () => {
    const page = await mount(html`<div style="color-scheme: dark; --accent: red; --anabranch-on-accent: rgb(1, 2, 3)">
      <anabranch-form .fields=${[NOTE]}></anabranch-form></div>`);
    const { color, backgroundColor } = getComputedStyle(await control('Submit', page));
    expect([color, backgroundColor]).to.deep.equal(['rgb(1, 2, 3)', 'rgb(98, 208, 200)']);
  });

  it('say what is wrong with an engine or a person', async () => {
    const inbox = await mount(html`<anabranch-inbox .engine=${{}} .person=${'Ana'}></anabranch-inbox>`);
    await sees('Its engine must be a runtime');
    inbox.engine = (await running('Sweep')).engine;
    await sees('Its person must be an object');
    for (const [member, value] of Object.entries({ id: 7, groups: 'store', formerNames: [7] })) {
      inbox.person = { name: 'Ana', [member]: value };
      await sees(`Its person’s ${member} must be`);
    }
    inbox.person = ANA;
    await seesNo('cannot be shown');
    await control('Sweep');
  });

  it('stop work from a task, and list the items of a step', async () => {
    const engine = createRuntime();
    runtimes.push(engine);
    await engine.publishWorkflow(STOPPABLE);
    const { instanceId } = await engine.start({ workflowId: 'sketch' });
    const [{ visit }] = (await engine.listTasks()).items;
    const task = await mount(
      html`<anabranch-task .engine=${engine} .person=${ANA} .instanceId=${instanceId} .visit=${visit}></anabranch-task>`,
    );
    await press('Stop work');
    await type('Why?', 'Gas');
    await press('Stop work', all('dialog[open]')[0]);
    await sees('“Stop work” was pressed by Ana', task);

    await engine.publishWorkflow(BALLOTS);
    const vote = await engine.start({ workflowId: 'sketch', inputs: { members: ['Ann', 'Ben'] } });
    await mount(
      html`<anabranch-instance .engine=${engine} .person=${ANA} .instanceId=${vote.instanceId}></anabranch-instance>`,
    );
    await sees('0 of 2 done');
    await control('Ballot of Ben');
  });
});
