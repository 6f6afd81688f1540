import { expect } from 'chai';
import { wordProblem } from '../../../src/messages/word-problem.js';
import { checkFieldRules } from '../../../src/workflow/fields/check-field.js';
import { fieldList } from '../../../src/workflow/fields/declaration.js';
import { KINDS } from '../../../src/workflow/fields/field.js';
import { Report } from '../../../src/workflow/report.js';

function found(check) {
  const problems = [];
  check(new Report(problems, {}, () => ({ step: 'Ask' })));
  return problems;
}

const shapeProblems = (field) => found((report) => fieldList('BAD').checkParts([field], 'outputs', report));
const ruleProblems = (field) => found((report) => checkFieldRules(field, report));
const codes = (findings) => findings.map(({ code }) => code);
const group = (...fields) => ({ name: 'rows', ...KINDS.repeat, fields });

describe('checking a field’s declaration', () => {
  it('accepts null for any added member', () => {
    const field = { name: 'x', showIf: null, min: null, maxItems: null, fields: null, multiple: null };
    expect([...shapeProblems(field), ...ruleProblems(field)]).to.deep.equal([]);
  });

  it('names a member of the wrong type, inside a group too', () => {
    expect(wordProblem(shapeProblems({ name: 'x', maxLength: -1 })[0].message)).to.equal(
      '“Ask”: Field "x": "maxLength" must be a whole number, 0 or more.',
    );
    for (const field of [{ name: 'x', showIf: true }, group({}), group({ name: 'y', options: ['a'] })]) {
      expect(codes(shapeProblems(field))).to.deep.equal(['INVALID_FIELD_MEMBER']);
    }
  });

  it('refuses groups that nest without end', () => {
    let field = { name: 'x' };
    for (let depth = 0; depth < 10_000; depth++) field = group(field);
    expect(codes(shapeProblems(field))).to.deep.equal(['INVALID_FIELD_GROUP']);
  });

  function reports(what, field, code) {
    it(`reports ${what}`, () => expect(codes(ruleProblems(field))).to.deep.equal([code]));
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
