import { describe, it } from 'node:test';
import { expect } from 'chai';
import fc from 'fast-check';
import { checkProperty } from '../../support/property.js';
import { choices, imported } from './forms.js';

const QUESTIONS = [
  'integer n',
  'integer blank',
  'text t',
  'text none',
  'date d',
  'time clock',
  'geopoint at',
  'select_one digits one',
  'select_multiple digits many',
  'select_multiple digits nothing',
  'begin repeat rows',
  'integer x',
  'text word',
  'end repeat',
];
const ANSWERS = {
  n: 7,
  blank: null,
  t: 'a b-c',
  none: null,
  d: '2027-01-31',
  clock: '06:00',
  at: { latitude: 1.5, longitude: 2 },
  one: '2',
  many: ['1', '3'],
  nothing: null,
  rows: [
    { x: 1, word: 'p' },
    { x: null, word: null },
    { x: 5, word: 'q' },
  ],
};

const VALUES = {
  '${n} + ${blank}': null,
  '${blank} < 1': false,
  '${blank} <= ${blank}': false,
  '${blank} != 0': true,
  "${blank} = ''": true,
  '${blank} + 1 > 0': false,
  'not(${blank} * 2 = 0)': true,
  'coalesce(${blank}, 0) + 1': 1,
  "if(${n} > 9, 1, '')": null,
  '${n} div 0': null,
  '-${n} mod 4': -3,
  '10 - (4 - 1) - 2 * 3': 1,
  'round(-2.5)': -2,
  'round(2.675, 2)': 2.68,
  'int(-7 div 2)': -3,
  'sqrt(-1) > 0 or pow(2, 3) = 8': true,
  '${one} + ${one}': 4,
  '${one} = 2': true,
  "'10' > '9'": true,
  '${t} > 1': false,
  '${t} = 1': false,
  '${none} = ${t}': false,
  "concat(${n}, ${blank}, ${one}, '\\')": '72\\',
  'string-length(${none})': 0,
  'substr(${t}, 2, 99)': 'b-c',
  'substr(${t}, -3, -1)': 'b-',
  "substring-after(${t}, ' ')": 'b-c',
  "substring-before(${t}, 'z')": null,
  "translate(${t}, 'ab-', 'AB')": 'A Bc',
  "normalize-space(' a   b ')": 'a b',
  "regex(${t}, '[a-z]')": false,
  "regex(${none}, '\\d*')": true,
  "selected(${many}, '3') and not(selected(${nothing}, '3'))": true,
  'selected(${many}, 2)': false,
  "selected(${nothing}, '1')": false,
  'count-selected(${many}) + count-selected(${nothing}) + count-selected(${one})': 3,
  'selected-at(${many}, 1)': '3',
  "${many} = '1 3'": true,
  'selected-at(${at}, 0)': 1.5,
  "jr:choice-name(${one}, '${one}')": 'Two',
  "instance('digits')/root/item[name = ${one}]/label": 'Two',
  'today() - ${d}': 38,
  'date(${d} + 30)': '2027-03-02',
  "${d} > today() - 40 and ${d} < date('2027-02-01')": true,
  'max(${d}, today())': '2027-03-10',
  "format-date(${d}, '%e/%n/%y')": '31/1/27',
  'decimal-time(${clock})': 0.25,
  'sum(${x})': 6,
  'max(${x}, 3)': 5,
  'count(${rows})': 3,
  'count-non-empty(${x})': 2,
  "join(', ', ${word})": 'p, q',
  "sum(${rows}[word = 'q']/x)": 5,
  'count(${rows}[${x} > 0])': 2,
  'count(${x}[. > 1])': 1,
  'indexed-repeat(${word}, ${rows}, ${n} - 4)': 'q',
  'indexed-repeat(${word}, ${rows}, ${blank})': null,
  '/data/rows[position() = 3]/x + ../n': 12,
};

describe('XPath', () => {
  it('gives what it gives in ODK', async () => {
    const calculations = Object.keys(VALUES).map((calculation, at) => [`calculate c${at}`, { calculation }]);
    const digits = [...choices('digits', '1', '3'), { list_name: 'digits', name: 2, label: 'Two' }];
    const { answer, errors } = await imported([...QUESTIONS, ...calculations], { choices: digits });
    expect(errors).to.eql([]);
    const { values } = answer(ANSWERS);
    expect(Object.fromEntries(Object.keys(VALUES).map((text, at) => [text, values[`c${at}`]]))).to.eql(VALUES);
  });

  it('reads the entries around its own, their numbers, and later calculations', async () => {
    const { answer, errors } = await imported([
      'begin repeat farms',
      'integer a',
      'begin repeat plots',
      'integer b',
      'begin repeat trees',
      [
        'calculate code',
        { calculation: "concat(position(../../..), position(../..), position(..), ':', ${twice} + ${b})" },
      ],
      'end repeat',
      ['calculate before', { calculation: '../../plots[position() = position(current()/..) - 1]/b' }],
      'end repeat',
      ['calculate twice', { calculation: '${a} * 2' }],
      ['calculate own', { calculation: 'sum(${b})' }],
      'end repeat',
      ['calculate all', { calculation: 'sum(${b})' }],
    ]);
    expect(errors).to.eql([]);
    const farms = [
      { a: 1, plots: [{ b: 10 }] },
      {
        a: 2,
        plots: [
          { b: 20, trees: [{}] },
          { b: 30, trees: [{}, {}] },
        ],
      },
    ];
    const { values } = answer({ farms });
    const { plots, own } = values.farms[1];
    expect(plots.flatMap(({ trees }) => trees.map(({ code }) => code))).to.eql(['211:24', '221:34', '222:34']);
    expect([plots.map(({ before }) => before), own, values.all]).to.eql([[null, 20], 50, 60]);
  });

  it('treats a blank as JavaScript treats NaN, in any arithmetic and logic', async () => {
    const OPERATIONS = {
      '+': (a, b) => a + b,
      '-': (a, b) => a - b,
      '*': (a, b) => a * b,
      mod: (a, b) => a % b,
      '<': (a, b) => a < b,
      '>=': (a, b) => a >= b,
      and: (a, b) => Boolean(a) && Boolean(b),
      or: (a, b) => Boolean(a) || Boolean(b),
    };
    const leaf = fc.oneof(
      fc.constantFrom('a', 'b', 't').map((name) => [`\${${name}}`, (values) => Number(values[name] ?? Number.NaN)]),
      fc.integer({ min: -2, max: 2 }).map((number) => [String(number), () => number]),
    );
    const { term } = fc.letrec((tie) => ({
      term: fc.oneof({ maxDepth: 3 }, leaf, tie('operation'), tie('operation')),
      operation: fc
        .tuple(tie('term'), fc.constantFrom(...Object.keys(OPERATIONS)), tie('term'))
        .map(([[left, a], sign, [right, b]]) => [
          `number(number(${left}) ${sign} number(${right}))`,
          (values) => Number(OPERATIONS[sign](a(values), b(values))),
        ]),
    }));
    const number = fc.constantFrom(null, 0, 3, -1);
    const values = fc.record({ a: number, b: number, t: fc.constantFrom(null, 'x', '2') });
    await checkProperty(
      fc.asyncProperty(term, fc.array(values, { minLength: 8 }), async ([text, expected], all) => {
        const form = await imported(['integer a', 'decimal b', 'text t', ['decimal c', { calculation: text }]]);
        expect(form.errors).to.eql([]);
        for (const each of all) expect(form.answer(each).values.c ?? Number.NaN).to.eql(expected(each) + 0);
      }),
      60,
    );
  });
});
