import { expect } from 'chai';
import { del } from 'idb-keyval';
import { html } from 'lit';
import { checkClock } from '../../../src/app/shell/clock-check.js';
import { clock } from '../../../src/app/ui/clock.js';
import { expectAccessible } from '../../support/accessible.js';
import { useEngine } from '../../support/engine.js';
import { DAY } from '../../support/time.js';
import { mount, press, sees, seesNo } from '../screen.js';
import { openApp } from '../whole-app.js';

const WARNING = 'clock may be wrong';

describe('the device’s clock', () => {
  useEngine();
  const { now } = Date;

  function shiftClock(by) {
    Date.now = () => now() + by;
    clock.value = Date.now();
  }

  beforeEach(() => del('clock'));
  afterEach(() => shiftClock(0));

  it('is doubted on a first visit before the build’s date, until it is corrected', async () => {
    await mount(html`<meta name="built" content=${now()} />`);
    shiftClock(-365 * DAY);
    const app = await openApp();
    await sees('this version of Anabranch dates from');
    await expectAccessible(app);
    shiftClock(0);
    await seesNo(WARNING);
  });

  it('is doubted when it is set well back, but not when it is adjusted or days pass', async () => {
    await checkClock();
    shiftClock(-5 * 60_000);
    expect(await checkClock()).to.equal(undefined);
    shiftClock(30 * DAY);
    expect(await checkClock()).to.equal(undefined);
    await openApp();
    shiftClock(29 * DAY);
    await sees('was already used here on');
  });

  it('is doubted when it leaps a year ahead, and no more once it is corrected', async () => {
    await checkClock();
    await openApp();
    shiftClock(365 * DAY);
    await sees('was last used here on');
    shiftClock(0);
    await seesNo(WARNING);
  });

  it('is trusted again once the person vouches for it after it was ahead', async () => {
    shiftClock(365 * DAY);
    await checkClock();
    shiftClock(0);
    await openApp();
    await press('The clock is right');
    await sees('move it on its instance’s page');
    await seesNo(WARNING);
    expect(await checkClock()).to.equal(undefined);
  });
});
