import { expect } from 'chai';
import { checkFieldRules, checkFieldShape } from '../../../src/workflow/fields/check-field.js';
import { KINDS } from '../../../src/workflow/fields/field.js';

const codes = (findings) => findings.map(({ code }) => code);
const group = (...fields) => ({ name: 'rows', ...KINDS.repeat, fields });

describe('checking a field’s declaration', () => {
  it('accepts null for any added member', () => {
    const field = { name: 'x', showIf: null, min: null, maxItems: null, fields: null, multiple: null };
    expect([...checkFieldShape(field), ...checkFieldRules(field)]).to.deep.equal([]);
  });

  it('names a member of the wrong type, inside a group too', () => {
    expect(checkFieldShape({ name: 'x', maxLength: -1 })[0].message).to.equal(
      'Field "x": "maxLength" must be a whole number, 0 or more.',
    );
    for (const field of [{ name: 'x', showIf: true }, group({}), group({ name: 'y', options: ['a'] })]) {
      expect(codes(checkFieldShape(field))).to.deep.equal(['INVALID_FIELD_MEMBER']);
    }
  });

  it('refuses groups that nest without end', () => {
    let field = { name: 'x' };
    for (let depth = 0; depth < 10_000; depth++) field = group(field);
    expect(codes(checkFieldShape(field))).to.deep.equal(['INVALID_FIELD_GROUP']);
  });

  function reports(what, field, code) {
    it(`reports ${what}`, () => expect(codes(checkFieldRules(field))).to.deep.equal([code]));
  }
  reports('a syntax error', group({ name: 'x', requiredIf: 'form.a ==' }), 'INVALID_FIELD_EXPRESSION');
  reports('crossed bounds', { name: 'x', type: 'number', min: 2, max: 1 }, 'INVALID_FIELD_LIMIT');
  reports('a bound that is no date', { name: 'x', widget: 'date', max: 'tomorrow' }, 'INVALID_FIELD_LIMIT');
  reports('a bound on text', { name: 'x', max: 5 }, 'INVALID_FIELD_LIMIT');
  reports('a multiple choice of nothing', { name: 'x', ...KINDS.choices }, 'FIELD_MISSING_OPTIONS');
  reports('a group of nothing', group(), 'INVALID_FIELD_GROUP');
  reports('a name used twice in a group', group({ name: 'x' }, { name: 'x' }), 'INVALID_FIELD_GROUP');
  reports('a default out of bounds', { name: 'x', type: 'number', max: 1, defaultValue: 2 }, 'FIELD_DEFAULT_UNUSED');
});
