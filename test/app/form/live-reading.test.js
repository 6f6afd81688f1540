import { expect } from 'chai';
import fc from 'fast-check';
import { LiveReading } from '../../../src/app/form/live-reading.js';
import { checkProperty } from '../../support/property.js';

/** Each field reads only earlier ones, except for `validIf`, which changes no value. */
function fieldAt([shape, a, b], at) {
  const [x, y] = [a, b].map((pick) => (at === 0 ? '1' : `form.f${pick % at}`));
  const members = [
    {},
    { showIf: `${x} > 1`, required: true },
    { calculate: `${x} + ${y}` },
    { calculate: `${x} * 2`, showIf: `${y} != 2`, max: 4 },
    { requiredIf: `${x} == 1`, validIf: `form.f${at} != form.f${b}` },
    { type: 'string', widget: 'section', showIf: `${x} != 0` },
    { requiredIf: `form['f' += ${a}] == 3` },
  ][shape];
  return { name: `f${at}`, type: 'number', ...members };
}

const outcome = (reading) =>
  reading.fields.map((field) => {
    const { shown, problems } = reading.of(field);
    return [[...shown].map(([path, { required, value }]) => [path, required, value]), [...problems.values()]];
  });

describe('reading a form as it is typed', () => {
  it('comes to the same after each edit as reading all of it afresh', () => {
    const forms = fc.array(fc.tuple(fc.nat(6), fc.nat(11), fc.nat(11)), { minLength: 6, maxLength: 12 });
    const edits = fc.array(fc.tuple(fc.nat(11), fc.constantFrom('', '0', '1', '2', '3', 'x')), { minLength: 8 });
    return checkProperty(
      fc.property(forms, edits, (shapes, typing) => {
        const [fields, typed] = [shapes.map(fieldAt), {}];
        const live = new LiveReading(fields, typed, {});
        for (const [pick, text] of typing) {
          const field = fields[pick % fields.length];
          typed[field.name] = text;
          live.update(field);
          expect(outcome(live)).to.deep.equal(outcome(new LiveReading(fields, typed, {})));
        }
      }),
      200,
    );
  });
});
