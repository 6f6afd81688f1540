import { sendKeys } from '@web/test-runner-commands';
import { expect } from 'chai';
import { html } from 'lit';
import { navigate } from '../../../src/app/router.js';
import { confirmAction } from '../../../src/app/ui/confirm.js';
import '../../../src/app/ui/json-view.js';
import '../../../src/app/ui/menu.js';
import { announce, toast, toastError } from '../../../src/app/ui/toast.js';
import { expectAccessible } from '../../support/accessible.js';
import { nextFrame, waitFor } from '../../support/wait-for.js';
import { all, control, focused, mount, press, sees, seesNo, textOf } from '../screen.js';

describe('a confirmation', () => {
  const question = { heading: 'Delete this?', body: 'It cannot be undone.', action: 'Delete', danger: true };

  it('starts on the safe button, and agrees only by the other', async () => {
    const answer = confirmAction(question);
    const agree = await control('Delete');
    await waitFor(() => textOf(focused()) === 'Cancel');
    await expectAccessible(document.querySelector('ab-confirm'));
    agree.click();
    expect(await answer).to.equal(true);
  });

  it('takes Escape for no, and hands focus back', async () => {
    const opener = await mount(html`<button>Open</button>`);
    opener.focus();
    const answer = confirmAction(question);
    await control('Delete');
    await sendKeys({ press: 'Escape' });
    expect(await answer).to.equal(false);
    expect(focused()).to.equal(opener);
  });
});

describe('a menu', () => {
  it('works by keyboard, wraps round, and returns focus to its button', async () => {
    const chosen = [];
    const items = ['Copy', 'Move', 'Delete'].map((label) => ({ label, run: () => chosen.push(label) }));
    const menu = await mount(html`<ab-menu .items=${items}></ab-menu>`);
    const opener = await control('More actions');
    opener.focus();
    const visited = [];
    for (const key of ['Enter', 'ArrowUp', 'ArrowDown', 'End', 'Home', 'ArrowDown']) {
      await sendKeys({ press: key });
      visited.push(textOf(focused()));
    }
    expect(visited).to.deep.equal(['Copy', 'Delete', 'Copy', 'Delete', 'Copy', 'Move']);
    await expectAccessible(menu);
    await sendKeys({ press: 'Enter' });
    expect(chosen).to.deep.equal(['Move']);
    expect(focused()).to.equal(opener);
    expect(all('[role=menuitem]')).to.have.length(0);
  });
});

describe('a toast', () => {
  it('shows a repeated message once, in a live region, until it is dismissed', async () => {
    toastError(new Error('The disk is full.'));
    toastError({ message: 'The disk is full.' });
    await sees('The disk is full.');
    expect(all('[role=alert]').map(textOf)).to.deep.equal(['The disk is full.']);
    await press('Dismiss');
    await seesNo('The disk is full.');
  });

  it('gives way to the next, unless it has to be read: that one goes with the screen', async () => {
    toast('The file shows every answer.', { stays: true });
    toast('First saved.');
    toast('Second saved.');
    await sees('Second saved.');
    expect(all('.toast').map((each) => textOf(each))).to.deep.equal(['Second saved.']);
    await sees('The file shows every answer.');
    navigate('#/elsewhere');
    await seesNo('The file shows every answer.');
  });

  it('that nobody asked for leaves the word on what the person just did', async () => {
    toast('Answer saved. Now send it to Sam.');
    toast('Ready to work offline.', { unasked: true });
    await sees('Ready to work offline.');
    const shown = all('.toast').map((each) => textOf(each));
    expect(shown).to.deep.equal(['Answer saved. Now send it to Sam.', 'Ready to work offline.']);
  });

  it('that only says all is well takes no tap, and goes when the person moves on', async () => {
    toast('Answer saved.');
    await sees('Answer saved.');
    expect(all('.toast button')).to.deep.equal([]);
    document.body.dispatchEvent(new PointerEvent('pointerdown', { bubbles: true }));
    await nextFrame();
    expect(all('.toast')).to.deep.equal([]);
  });

  it('runs its action and goes', async () => {
    let runs = 0;
    toast('Removed.', { action: { label: 'Undo', run: () => runs++ } });
    await press('Undo');
    await seesNo('Removed.');
    expect(runs).to.equal(1);
  });
});

describe('an announcement', () => {
  it('changes its live region even when it repeats the one before', async () => {
    const toasts = document.querySelector('ab-toasts');
    const region = toasts.shadowRoot.querySelector('.visually-hidden[aria-live]');
    announce('2 fields need attention.');
    await toasts.updateComplete;
    let changed = false;
    const observer = new MutationObserver(() => {
      changed = true;
    });
    observer.observe(region, { subtree: true, childList: true, characterData: true });
    announce('2 fields need attention.');
    await toasts.updateComplete;
    observer.disconnect();
    expect([changed, textOf(region)]).to.deep.equal([true, '2 fields need attention.']);
  });
});

describe('a JSON value', () => {
  it('reads as words, with markup and __proto__ as plain text', async () => {
    const value = JSON.parse('{ "__proto__": "<b>x</b>", "safe": false, "crew": ["a", null], "count": 0 }');
    const view = await mount(html`<ab-json .value=${value}></ab-json>`);
    await sees('__proto__ <b>x</b> safe No crew a None count 0', view);
    await expectAccessible(view);
  });

  it('draws a long list a part at a time', async () => {
    const view = await mount(html`<ab-json .value=${Array.from({ length: 70 }, (_, at) => at)}></ab-json>`);
    expect(all('li', view)).to.have.length(50);
    await press('Show more (20 values)');
    await view.updateComplete;
    expect(all('li', view)).to.have.length(70);
  });
});
