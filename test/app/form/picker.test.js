import { sendKeys } from '@web/test-runner-commands';
import { expect } from 'chai';
import { picker, REGISTER, TOWER } from '../../lists/fixtures.js';
import { expectAccessible } from '../../support/accessible.js';
import { useEngine } from '../../support/engine.js';
import { waitFor } from '../../support/wait-for.js';
import { all, press, sees, textOf } from '../screen.js';
import { input, type } from './fill-in.js';
import { answerOf, open } from './open-form.js';

const scaffold = (members) => picker('scaffold', 'scaffolds', { label: 'Scaffold', ...members });
const offers = (count) => waitFor(() => all('[role=option]').length === count, `${count} rows`);

describe('a picker', () => {
  const device = useEngine();
  beforeEach(() => device.engine.importList(REGISTER, { id: 'scaffolds', name: 'Scaffolds' }));

  it('offers the rows that go with an earlier answer, and objects once that is changed', async () => {
    const form = await open([{ name: 'site', label: 'Site' }, scaffold({ rowIf: 'row.site == form.site' })]);
    (await input('Scaffold')).click();
    await sees('Nothing in the list goes with the earlier answers.');
    await type('Site', 'Harbour');
    (await input('Scaffold')).focus();
    await type('Scaffold', 'sc');
    await offers(2);
    await expectAccessible(form);
    await sendKeys({ press: 'ArrowDown' });
    await sendKeys({ press: 'Enter' });
    expect((await answerOf(form)).scaffold).to.deep.equal(TOWER);
    await type('Site', 'Mill');
    await press('Complete');
    await sees('“North tower” does not go with the earlier answers.');
  });

  it('takes a whole code as a handheld scanner types it, and sends no search as an answer', async () => {
    const form = await open([scaffold()]);
    await type('Scaffold', 'tow');
    await press('Complete');
    await sees('Pick one from the list.');
    await type('Scaffold', '');
    (await input('Scaffold')).focus();
    await sendKeys({ type: 'sc-1' });
    await sendKeys({ press: 'Enter' });
    expect(await answerOf(form)).to.deep.equal({ scaffold: TOWER });
  });

  it('takes several rows, each once, and gives one back', async () => {
    const form = await open([scaffold({ multiple: true })]);
    for (const search of ['tower', 'lodz', 'tower', 'bay']) {
      await type('Scaffold', search);
      await waitFor(
        () =>
          all('[role=option]').length === 1 &&
          textOf(all('[role=option]')[0]).match(new RegExp(search.replace('lodz', 'Łódź'))),
        search,
      );
      all('[role=option]')[0].click();
      await offers(0);
    }
    await press('Remove Loading bay');
    expect((await answerOf(form)).scaffold.map(({ key }) => key)).to.deep.equal(['SC-10', 'SC-1']);
  });

  it('says so if its list is not on the device', async () => {
    await open([scaffold({ list: 'gone' })]);
    (await input('Scaffold')).click();
    await sees('The list to pick from is not on this device.');
  });

  describe('with a camera that sees a code', () => {
    const { BarcodeDetector } = globalThis;
    let stream;
    beforeEach(() => {
      const canvas = document.createElement('canvas');
      const pen = canvas.getContext('2d');
      globalThis.BarcodeDetector = class {
        detect = async () => [{ rawValue: 'SC-1' }];
      };
      navigator.mediaDevices.getUserMedia = async () => {
        stream = canvas.captureStream();
        pen.fillRect(0, 0, 9, 9);
        return stream;
      };
    });
    afterEach(() => {
      delete navigator.mediaDevices.getUserMedia;
      if (BarcodeDetector) Object.assign(globalThis, { BarcodeDetector });
      else delete globalThis.BarcodeDetector;
    });

    it('picks its row, and turns the camera off', async () => {
      const form = await open([scaffold()]);
      await press('Scan');
      const field = await input('Scaffold');
      await waitFor(() => field.value === 'North tower', 'the row');
      expect([await answerOf(form), stream.active]).to.deep.equal([{ scaffold: TOWER }, false]);
    });
  });
});
