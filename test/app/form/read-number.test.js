import { expect } from 'chai';
import fc from 'fast-check';
import { readNumber } from '../../../src/app/form/read-number.js';
import { checkProperty } from '../../support/property.js';

describe('reading a typed number', () => {
  it('reads what can mean only one thing alike on every device', () => {
    const cases = {
      '1,5': 1.5,
      1.5: 1.5,
      ',5': 0.5,
      '5.': 5,
      '0,125': 0.125,
      '1234,567': 1234.567,
      '12,3456': 12.3456,
      '007': 7,
      '1,234.5': 1234.5,
      '1.234,5': 1234.5,
      '1 234,5': 1234.5,
      '1’234.50': 1234.5,
      '1,234,567': 1234567,
      '1.234.567': 1234567,
      '12,34,567': 1234567,
      ' −3,25 ': -3.25,
      '+2': 2,
      '-0': 0,
      '１２．５': 12.5,
      '١٢٫٥': 12.5,
      '၁၂.၅': 12.5,
      '១២,៥': 12.5,
      '௧௨': 12,
      '𞥑𞥒': 12,
      '\u200e-۱۲': -12,
      '1,5e3': 1500,
    };
    for (const mark of ['.', ',']) {
      for (const [text, number] of Object.entries(cases))
        expect(readNumber(text, mark), text).to.deep.equal({ number });
    }
  });

  it('questions three digits after a mark that is not the device’s decimal one', () => {
    expect(readNumber('1,234', '.').readings).to.deep.equal([1234, 1.234]);
    expect(readNumber('-12.500', ',').readings).to.deep.equal([-12500, -12.5]);
    expect([readNumber('1,234', ','), readNumber('1.234', '.')]).to.deep.equal([{ number: 1.234 }, { number: 1.234 }]);
  });

  it('refuses what is no number, or more digits than it can keep', () => {
    for (const text of [
      '-',
      '.',
      '1,2,3',
      '1 5',
      '1.2.3,4',
      '1,23.4',
      '12 kg',
      '0x10',
      '1/2',
      '½',
      '10²',
      '1e999',
      '1e-999',
      '9007199254740993',
    ]) {
      expect(readNumber(text, '.'), text).to.have.keys('fault');
    }
  });

  it('never misreads a number as its region writes it', () => {
    const regions = fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'de-CH', 'en-IN', 'sv-SE', 'es-ES');
    return checkProperty(
      fc.property(fc.integer(), fc.nat(4), regions, (whole, places, region) => {
        const number = whole / 10 ** places;
        const mark = (1.5).toLocaleString(region).charAt(1);
        const reading = readNumber(number.toLocaleString(region, { maximumFractionDigits: 4 }), mark);
        expect(reading.readings ?? [reading.number]).to.include(number);
      }),
      2000,
    );
  });
});
