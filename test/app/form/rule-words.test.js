import { expect } from 'chai';
import { KINDS } from '../../../src/workflow/fields/field.js';
import { press, sees, textOf } from '../screen.js';
import { field } from './fill-in.js';
import { open } from './open-form.js';

const date = (name, label, validIf) => ({ name, label, ...KINDS.date, validIf });
const number = (name, label, validIf) => ({ name, label, ...KINDS.number, validIf });

describe('a broken rule with no message of the author’s', () => {
  it('is said by the labels of the form’s fields', async () => {
    const fields = [
      date('from', 'From'),
      date('to', 'To', 'form.to >= form.from'),
      number('n', 'Seats', 'form.n > 1 && form.n != 4'),
      number('granted', 'Granted', 'form.granted <= context.asked'),
      { name: 'rows', ...KINDS.repeat, fields: [number('n', 'Taken', 'item.n <= form.n')] },
    ];
    await open(fields, { values: { from: '2027-02-02', to: '2027-02-01', n: 4, granted: 1, rows: [{ n: 5 }] } });
    await press('Complete');
    await sees('To must be on or after From.');
    await sees('Seats must be above 1 and Seats must not be 4.');
    await sees('Granted must be at most the answer given earlier.');
    await sees('Taken must be at most Seats.');
  });

  it('is a plain sentence where it computes', async () => {
    await open([number('n', 'Seats', 'form.n % 2 == 0')], { values: { n: 3 } });
    await press('Complete');
    await sees('This answer is not accepted.');
    expect(textOf(await field('Seats'))).to.not.include('form.n');
  });
});
