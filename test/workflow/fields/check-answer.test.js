import { expect } from 'chai';
import { word } from '../../../src/messages/word.js';
import { attachmentsIn } from '../../../src/workflow/fields/attachment.js';
import { checkAnswer } from '../../../src/workflow/fields/check-answer.js';
import { KINDS, keyOf, kindOf, labelOf } from '../../../src/workflow/fields/field.js';
import { checkOptions } from '../../../src/workflow/fields/check-options.js';
import { onlyDeclared } from '../../../src/workflow/fields/only-declared.js';
import { Report } from '../../../src/workflow/report.js';

const scope = { context: { limit: 10, owner: 'Site lead' }, branch: { vote: 'no' } };
const file = (digit) => ({ hash: digit.repeat(64), name: 'a.png', type: 'image/png', size: 3 });
const options = [{ value: 'a' }, { value: 'b', label: 'Bee' }, { value: 'c' }];

function check(fields, given) {
  const { values, problems } = checkAnswer(fields, given, scope);
  return { values, problems: problems.map(({ field, message }) => ({ field, message: word(message) })) };
}

const faulty = (fields, values) => check(fields, values).problems.map(({ field }) => field);

describe('a field', () => {
  it('has the kind that it is declared as', () => {
    for (const [kind, declared] of Object.entries(KINDS)) expect(kindOf({ name: 'x', ...declared })).to.equal(kind);
  });

  it('follows its type where the widget belongs to another, and tolerates unknown ones', () => {
    expect(kindOf({ name: 'x', type: 'string', widget: 'photo' })).to.equal('text');
    expect(kindOf({ name: 'x', type: 'object', widget: 'textarea' })).to.equal('json');
    expect(kindOf({ name: 'x', widget: 'constructor' })).to.equal('text');
    expect(faulty([{ name: 'x', type: 'money', required: true }], { x: 5 })).to.deep.equal([]);
  });

  it('falls back on its name for a blank label or context key', () => {
    const field = { name: 'x', label: ' ', contextKey: '' };
    expect([labelOf(field), keyOf(field), keyOf({ name: 'x', contextKey: 'y' })]).to.deep.equal(['x', 'x', 'y']);
  });
});

describe('checking an answer', () => {
  const cases = [
    [
      'text',
      { minLength: 2, maxLength: 3 },
      ['ab', '😀😀😀', '🇲🇲🇰🇭👨‍👩‍👧', 'e\u0301e\u0301e\u0301'],
      ['a', '🇲🇲', 'abcd', 12, ['ab']],
    ],
    ['number', { min: 0, max: 5 }, [0, 4.5, 5], [-1, 5.1, '3', Number.NaN, true]],
    ['number', { integer: true }, [-2], [2.5]],
    ['yes-no', {}, [true, false], ['true', 0]],
    ['date', { max: '2028-02-29' }, ['2028-02-29'], ['2028-03-01', '2027-02-29', '05/01/2027', '2027-01-05T10:00']],
    [
      'datetime',
      { min: '2027-01-05T10:00Z' },
      ['2027-01-05T10:00', '2027-01-05T03:00-08:00', '2027-01-05T10:00:00.000Z'],
      ['2027-01-05T11:00+14:00', '2027-01-05T24:00', '2027-01-06'],
    ],
    ['date', {}, ['1027-01-05'], ['0027-01-05', '0207-01-05']],
    ['date', { min: '0001-01-01' }, ['0027-01-05'], []],
    ['choice', { type: 'number', options: [{ value: 0 }, { value: 2.5 }] }, [0, 2.5], [1, '0']],
    ['choice', { options }, ['b'], ['Bee', ['a'], 1]],
    ['choices', { options, maxItems: 2 }, [['b', 'a']], ['a', ['a', 'a'], ['z'], ['a', 'b', 'c'], []]],
    ['photo', {}, [file('a')], ['a.png', { ...file('a'), hash: 'a' }, [file('a')]]],
    ['file', { multiple: true, minItems: 2 }, [[file('a'), file('b')]], [file('a'), [file('a')], [1, 2]]],
    ['signature', {}, [file('a')], ['Site lead', {}]],
    [
      'location',
      {},
      [{ latitude: 0, longitude: -180 }],
      [
        { latitude: 91, longitude: 0 },
        { latitude: '1', longitude: 1 },
      ],
    ],
    ['json', {}, [{}, [], [1, { a: null }]], ['{}', 1]],
    ['repeat', { fields: [{ name: 'a' }], maxItems: 1 }, [[{}]], [{}, [1], [{}, {}], []]],
  ];
  cases.forEach((row) => holds(...row));

  function holds(kind, rules, good, bad) {
    it(`holds a required ${kind} to ${Object.keys(rules).join(', ') || 'its type'}`, () => {
      const fields = [{ name: 'x', required: true, ...KINDS[kind], ...rules }];
      for (const x of good) expect(check(fields, { x })).to.deep.equal({ values: { x }, problems: [] });
      for (const x of [...bad, null, ' \n']) expect(faulty(fields, { x }), JSON.stringify(x)).to.deep.equal(['x']);
      expect(faulty(fields, {})).to.deep.equal(['x']);
    });
  }

  it('names every faulty field, in the order of the form', () => {
    const fields = [
      { name: 'a', required: true },
      { name: 'rows', ...KINDS.repeat, minItems: 3, fields: [{ name: 'n', type: 'number' }] },
      { name: 'z', type: 'boolean' },
    ];
    expect(faulty(fields, { z: 1, rows: [{ n: 1 }, { n: 'x' }] })).to.deep.equal(['a', 'rows', 'rows[1].n', 'z']);
  });

  it('gives an absent value its default, and leaves a cleared one blank', () => {
    const fields = [
      { name: 'a', type: 'number', defaultValue: 0 },
      { name: 'b', defaultFrom: 'context.owner', defaultValue: 'nobody' },
      { name: 'c', defaultFrom: 'context.absent', defaultValue: 'nobody' },
    ];
    expect(check(fields, {}).values).to.deep.equal({ a: 0, b: 'Site lead', c: 'nobody' });
    expect(check(fields, { a: null, b: '', c: 'x' }).values).to.deep.equal({ a: null, b: '', c: 'x' });
  });

  it('does not apply a default that breaks the field’s rules', () => {
    expect(check([{ name: 'a', defaultValue: { nested: 1 } }], {})).to.deep.equal({ values: {}, problems: [] });
  });

  it('passes undeclared keys through and changes no argument', () => {
    const given = Object.freeze(JSON.parse('{"extra":[1],"__proto__":"kept"}'));
    const { values, problems } = check([{ name: 'constructor', required: true }, { name: '__proto__' }], given);
    expect(JSON.stringify(values)).to.equal('{"extra":[1],"__proto__":"kept"}');
    expect(problems.map(({ field }) => field)).to.deep.equal(['constructor']);
  });

  it('drops a hidden field, and those that hang on it, whichever comes first', () => {
    const fields = [
      { name: 'safe', type: 'boolean' },
      { name: 'why', required: true, showIf: 'form.safe == false' },
      { name: 'detail', required: true, showIf: "form.why == 'other'" },
    ];
    for (const order of [fields, fields.toReversed()]) {
      expect(check(order, { safe: true, why: 'other', detail: 'x' })).to.deep.equal({
        values: { safe: true },
        problems: [],
      });
      expect(faulty(order, { safe: false, why: 'other' })).to.deep.equal(['detail']);
    }
  });

  it('keeps a field that is shown only because a later one is hidden', () => {
    const fields = [
      { name: 'a', showIf: 'empty form.b' },
      { name: 'b', showIf: 'false' },
    ];
    expect(check(fields, { a: 'kept', b: 'stale' }).values).to.deep.equal({ a: 'kept' });
  });

  it('keeps the answer of a field whose condition fails', () => {
    expect(check([{ name: 'a', showIf: 'unknown.root' }], { a: 'kept' }).values).to.deep.equal({ a: 'kept' });
  });

  it('lets conditions read the context, the branch, the form and the entry', () => {
    const fields = [
      { name: 'reason', requiredIf: "branch.vote == 'no'" },
      { name: 'load', type: 'number', validIf: 'form.load <= context.limit', invalidMessage: 'Too heavy.' },
      {
        name: 'rows',
        ...KINDS.repeat,
        fields: [
          { name: 'n', type: 'number' },
          { name: 'note', requiredIf: 'item.n > form.load' },
        ],
      },
    ];
    expect(check(fields, { load: 11, rows: [{ n: 11 }, { n: 12 }] }).problems).to.deep.equal([
      { field: 'reason', message: 'An answer is required.' },
      { field: 'load', message: 'Too heavy.' },
      { field: 'rows[1].note', message: 'An answer is required.' },
    ]);
  });
});

describe('a hidden value', () => {
  const lines = {
    name: 'lines',
    ...KINDS.repeat,
    fields: [
      { name: 'damaged', type: 'boolean' },
      { name: 'cost', type: 'number', showIf: 'item.damaged' },
      {
        name: 'parts',
        ...KINDS.repeat,
        fields: [{ name: 'price', type: 'number', defaultValue: 7, showIf: 'form.priced' }],
      },
    ],
  };
  const total = 'form.lines.map(l -> l.cost).sum()';

  it('counts in no condition from inside a group, wherever the condition stands', () => {
    const fields = [
      lines,
      { name: 'quote', required: true, showIf: `${total} > 100` },
      { name: 'payer', required: true, showIf: `${total} <= 100` },
      { name: 'reason', requiredIf: `${total} > 100` },
      { name: 'budget', type: 'number', validIf: `form.budget >= ${total}` },
    ];
    const values = {
      lines: [
        { damaged: false, cost: 500 },
        { damaged: true, cost: 20 },
      ],
      budget: 20,
    };
    for (const order of [fields, fields.toReversed()]) expect(faulty(order, values)).to.deep.equal(['payer']);
  });

  it('does not count two groups down, nor by way of its default', () => {
    const fields = [
      { name: 'why', required: true, showIf: 'form.lines[0].parts.map(p -> p.price).sum() > 0' },
      lines,
      { name: 'priced', type: 'boolean', showIf: 'form.detailed' },
    ];
    const values = { lines: [{ parts: [{ price: 5 }, {}] }], priced: true };
    expect(check(fields, values)).to.deep.equal({ values: { lines: [{ parts: [{}, {}] }] }, problems: [] });
    expect(faulty(fields, { ...values, detailed: true })).to.deep.equal(['why']);
  });

  it('takes with it a long chain of fields that runs against the order of the form', () => {
    const fields = Array.from({ length: 40 }, (_, n) => ({ name: `f${n}`, showIf: `not empty form.f${n + 1}` }));
    expect(check(fields, Object.fromEntries(fields.map(({ name }) => [name, 'x']))).values).to.deep.equal({});
  });

  it('is kept where conditions contradict each other', () => {
    const fields = [
      { name: 'a', showIf: 'empty form.a' },
      { name: 'b', showIf: 'empty form.a' },
    ];
    expect(check(fields, { a: 'kept' }).values).to.deep.equal({ a: 'kept' });
  });
});

describe('a date', () => {
  it('is questioned, not dropped, if a default works out to 30 February', () => {
    const { problems } = check([{ name: 'x', ...KINDS.date, defaultFrom: "'2027-02-' += 30" }], {});
    expect(problems).to.deep.equal([{ field: 'x', message: 'The calendar has no day 2027-02-30.' }]);
  });

  it('is refused by name if the calendar does not have it', () => {
    const { problems } = check([{ name: 'x', ...KINDS.datetime }], { x: '2027-02-30T10:00Z' });
    expect(problems).to.deep.equal([{ field: 'x', message: 'The calendar has no day 2027-02-30.' }]);
  });
});

describe('a choice', () => {
  function codes(field) {
    const problems = [];
    checkOptions({ name: 'x', ...field }, new Report(problems));
    return problems.map(({ code }) => code);
  }

  it('takes an accent in either encoding, and stores the option’s own', () => {
    const cafe = [{ value: 'caf\u00e9' }];
    const fields = [
      { name: 'one', options: cafe },
      { name: 'many', ...KINDS.choices, options: cafe },
    ];
    expect(check(fields, { one: 'cafe\u0301', many: ['cafe\u0301'] })).to.deep.equal({
      values: { one: 'caf\u00e9', many: ['caf\u00e9'] },
      problems: [],
    });
  });

  it('cannot be saved with two options of one value, in a group either', () => {
    const twice = { name: 'inner', options: [{ value: '\u00e9' }, { value: 'e\u0301' }] };
    expect(codes(twice)).to.deep.equal(['DUPLICATE_OPTION_VALUE']);
    expect(codes({ ...KINDS.repeat, fields: [twice] })).to.deep.equal(['DUPLICATE_OPTION_VALUE']);
    expect(codes({ options })).to.deep.equal([]);
  });

  it('cannot be saved with an option of another type than its own', () => {
    expect(codes({ options: [{ value: 1 }] })).to.deep.equal(['INVALID_OPTION_VALUE']);
    expect(codes({ type: 'number', options: [{ value: 1 }, { value: '2' }] })).to.deep.equal(['INVALID_OPTION_VALUE']);
    expect(codes({ ...KINDS.choices, options: [{ value: 0 }, { value: 1 }] })).to.deep.equal([]);
  });
});

describe('keeping to declared fields', () => {
  it('drops other keys at every depth, and leaves a JSON value whole', () => {
    const inner = [
      { name: 'at', ...KINDS.location },
      { name: 'data', ...KINDS.json },
    ];
    const place = { latitude: 1, longitude: 2 };
    const values = { safe: true, rows: [{ safe: true, at: { ...place, safe: true }, data: { any: 1 } }] };
    expect(onlyDeclared([{ name: 'rows', ...KINDS.repeat, fields: inner }], values)).to.deep.equal({
      rows: [{ at: place, data: { any: 1 } }],
    });
  });
});

describe('finding attachments', () => {
  it('looks at any depth, lists each once, and passes over look-alikes', () => {
    const value = { a: file('a'), rows: [{ b: [file('b'), file('a')] }], other: { ...file('c'), url: 'x' } };
    expect(attachmentsIn(value)).to.deep.equal([file('a'), file('b')]);
  });
});
