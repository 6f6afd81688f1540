import { sendKeys, sendMouse } from '@web/test-runner-commands';
import { expect } from 'chai';
import { html } from 'lit';
import { confirmAction } from '../../../src/app/ui/confirm.js';
import '../../../src/app/ui/menu.js';
import { all, control, mount } from '../screen.js';
import { centreOf, doubleTap, holdTime, tap } from '../taps.js';

describe('a double tap', () => {
  const time = holdTime();
  let pressed;
  const note = ({ target }) => pressed.push(target.textContent);
  const column = (...buttons) => mount(html`<div style="display: grid; width: 10rem" @click=${note}>${buttons}</div>`);

  beforeEach(() => {
    pressed = [];
  });

  it('presses a control once, and a later tap presses it again', async () => {
    await column(html`<button>Send</button>`);
    await doubleTap(await control('Send'));
    expect(pressed).to.deep.equal(['Send']);
    time.pass();
    await tap(await control('Send'));
    expect(pressed).to.deep.equal(['Send', 'Send']);
  });

  it('leaves alone what has moved under the finger', async () => {
    await column(html`<button @click=${({ target }) => target.remove()}>First</button>`, html`<button>Second</button>`);
    await doubleTap(await control('First'));
    expect(pressed).to.deep.equal(['First']);
  });

  it('does not answer the dialog that its first tap opened', async () => {
    const question = { heading: 'Delete the permit?', body: 'It cannot be undone.', action: 'Delete' };
    const rehearsal = confirmAction(question);
    const [x, y] = centreOf(await control('Delete'));
    (await control('Cancel')).click();
    await rehearsal;

    let answer = Promise.resolve();
    const place = `position: fixed; left: ${x - 30}px; top: ${y - 15}px; width: 60px; height: 30px`;
    await doubleTap(
      await mount(html`<button style=${place} @click=${() => (answer = confirmAction(question))}>Ask</button>`),
    );
    (await control('Cancel')).click();
    expect(await answer).to.equal(false);
  });

  it('is not taken for quick taps on two controls side by side', async () => {
    await column(html`<button>First</button>`, html`<button>Second</button>`);
    for (const name of ['First', 'Second', 'First']) await tap(await control(name));
    expect(pressed).to.deep.equal(['First', 'Second', 'First']);
  });

  it('counts twice on a control that is made for it, even one that moves away', async () => {
    const addRow = ({ target }) =>
      target.before(Object.assign(document.createElement('button'), { textContent: 'Remove' }));
    await column(html`<button data-repeats>Undo</button>`, html`<button data-repeats @click=${addRow}>Add</button>`);
    await doubleTap(await control('Undo'));
    await doubleTap(await control('Add'));
    expect(pressed).to.deep.equal(['Undo', 'Undo', 'Add', 'Add']);
  });

  it('leaves a menu open, which a tap outside it then closes', async () => {
    await mount(html`<ab-menu .items=${[{ label: 'Copy', run() {} }]}></ab-menu>`);
    await doubleTap(await control('More actions'));
    expect(all('[role=menuitem]')).to.have.length(1);
    await sendMouse({ type: 'click', position: [400, 400] });
    expect(all('[role=menuitem]')).to.have.length(0);
  });

  it('has its like in a held Enter key, which presses once too', async () => {
    await column(html`<button>Send</button>`);
    (await control('Send')).focus();
    for (const keys of [{ down: 'Enter' }, { down: 'Enter' }, { up: 'Enter' }]) await sendKeys(keys);
    expect(pressed).to.deep.equal(['Send']);
  });
});
