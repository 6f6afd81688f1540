import { expect } from 'chai';
import { all, control } from '../screen.js';
import { doubleTap, holdTime } from '../taps.js';
import { open } from './open-form.js';

describe('a double tap on a group’s Add button', () => {
  holdTime();

  it('adds one entry', async () => {
    const fields = [{ name: 'what', label: 'What' }];
    const form = await open([{ name: 'defects', type: 'object', widget: 'repeat', itemLabel: 'Defect', fields }]);
    await doubleTap(await control('Add Defect'));
    await form.updateComplete;
    expect(all('.entry')).to.have.length(1);
  });
});
