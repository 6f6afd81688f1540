import { expect } from 'chai';
import fc from 'fast-check';
import { ExpressionError, evaluateExpression } from '../../src/engine/index.js';
import { checkProperty } from '../support/property.js';

const context = {
  third: 100 / 3,
  marks: [4, null, 2, '', ' '],
  oxygen: [20.9, 16, null],
  note: ' ',
  none: null,
  composed: 'caf\u00e9',
  apart: 'cafe\u0301',
  prices: { 'cafe\u0301': 3 },
};

function gives(title, cases) {
  it(title, () => {
    for (const [text, value] of cases) expect(evaluateExpression(text, { context }), text).to.deep.equal(value);
  });
}

describe('arithmetic', () => {
  gives('is decimal', [
    ['128.11 + 256.22 + 115.67 > 500', false],
    ['[128.11, 256.22, 115.67].sum()', 500],
    ['[0.1, 0.2].average()', 0.15],
    ["[0.3 - 0.1, 1.1 * 3, 0.3 / 0.1, 0.3 % 0.1, '0.1' + '0.2']", [0.2, 3.3, 3, 0, 0.3]],
    ['12345678901234.56 + 0.01', 12_345_678_901_234.57],
    ['9007199254740990 + 1', 9_007_199_254_740_991],
    ['1e-200 / 4e100', 2.5e-301],
    ['[Math.floorDiv(0.3, 0.1), Math.floorMod(-0.3, 0.2), Math.floor(4.35 * 100)]', [3, 0.1, 435]],
    ['[Math.pow(1.1, 2), Math.pow(10, -5), Math.pow(1.05, 6)]', [1.21, 0.000_01, 1.340_095_640_625]],
  ]);

  gives('keeps a fraction that has no last digit', [
    ['[1 / 3 * 3, 1 / 3 + 1 / 3 + 1 / 3, 1 - 1 / 3 * 3, Math.abs(-1 / 3) * 3]', [1, 1, 0, 1]],
    ['100 / 3 - 33 == 1 / 3', true],
    ['[10, 20, 70].map(n -> n / 7).sum() * 7', 100],
    ['[1, 1, 2].average() * 3', 4],
  ]);

  gives('shows no noise from a number that was cut short', [
    ['context.third * 3', 100],
    ['[Math.sqrt(2) * Math.sqrt(2), Math.sin(Math.toRadians(30))]', [2, 0.5]],
  ]);

  gives('rounds halves away from zero', [
    ['[Math.round(2.675 * 100) / 100, Math.round(1.005 * 100) / 100, Math.round(2.675, 2)]', [2.68, 1.01, 2.68]],
    ['[Math.round(-2.5), Math.round(-0.4), Math.round(1250, -2)]', [-3, 0, 1300]],
  ]);

  gives('writes numbers as people do', [
    ["'Approve ' += (128.11 + 256.22 + 115.67)", 'Approve 500'],
    ["[1e-7, 1e21, 100 / 3].join(' ')", '0.0000001 1000000000000000000000 33.3333333333333'],
  ]);

  it('agrees with whole cents, and undoes a division', () => {
    const cents = fc.integer({ min: -1e11, max: 1e11 });
    const property = fc.property(cents, cents, fc.integer({ min: 1, max: 999 }), (a, b, n) => {
      const scope = { a: a / 100, b: b / 100, n };
      const results = evaluateExpression('[a + b, a - b, a * n, a / n * n]', scope);
      expect(results).to.deep.equal([a + b, a - b, a * n, a].map((each) => each / 100));
    });
    return checkProperty(property, 2000);
  });
});

describe('dates and times', () => {
  const [early, late, alsoLate] = [
    "'2027-01-05T09:30+01:00'",
    "'2027-01-05T09:00+00:00'",
    "'2027-01-05T10:00:00+01:00'",
  ];

  gives('order and equal by instant', [
    [
      `[${early} < ${late}, ${late} == ${alsoLate}, ${late} < ${alsoLate}, ${early}.compareTo(${late})]`,
      [true, true, false, -1],
    ],
    [`[${late}, ${early}].min() == ${early} && [${late}, ${early}].sorted()[0] == ${early}`, true],
    [`[${late}].contains(${alsoLate}) && [${late}, ${alsoLate}].distinct().size() == 1`, true],
  ]);

  gives('count as their own day beside a plain date', [
    [
      "t = '2027-01-05T23:30-08:00'; d = '2027-01-05'; [t == d, t <= d, t > d, t < '2027-01-06']",
      [true, true, false, true],
    ],
    [`[${late}, '2027-01-05', ${early}].sorted().map(t -> t.substring(10))`, ['', 'T09:30+01:00', 'T09:00+00:00']],
  ]);

  it('give no order to a day that the calendar does not have', () => {
    expect(() => evaluateExpression("'2027-02-' += 30 < '2027-03-01'")).to.throw(ExpressionError, 'no day 2027-02-30');
  });
});

describe('a list with blanks', () => {
  gives('leaves them out of every summary', [
    ['m = context.marks; [m.average(), m.sum(), m.min(), m.max(), m.count(), m.sorted()]', [3, 6, 2, 4, 2, [2, 4]]],
    ["[context.marks.join(', '), String.join('+', context.marks)]", ['4, 2', '4+2']],
    ['context.marks.reduce((a, b) -> a * b)', 8],
    ["['9', '', '10'].max()", '10'],
    ['context.oxygen.min() < 19.5', true],
    ["[Math.min(20.9, null, ''), Math.max(-1, null), Math.min(null, null)]", [20.9, -1, null]],
    ["[[null, ''].average(), [null].max(), [null, 3].findFirst()]", [null, null, 3]],
  ]);

  gives('still has them as items', [
    ['context.marks.size()', 5],
    ['context.marks.filter(m -> empty m).count()', 2],
  ]);
});

describe('a text', () => {
  gives('is the same in either encoding of an accent', [
    [
      'a = context.apart; c = context.composed; [a == c, a.equals(c), [a].contains(c), a <= c && a >= c]',
      [true, true, true, true],
    ],
    [
      "[context.apart.endsWith('\u00e9'), context.composed.contains('e\u0301'), context.apart.matches('caf.')]",
      [true, true, true],
    ],
    ['[{context.apart, context.composed}.size(), context.prices[context.composed]]', [1, 3]],
  ]);

  gives('is counted and cut in the characters that a reader sees', [
    [
      "t = '🇲🇲 க்🇰🇭!'; [t.length(), t.length, t.indexOf('!'), t.indexOf('🇰🇭', 2), t.substring(3, 4)]",
      [5, 5, 4, 3, '🇰🇭'],
    ],
    ["('a' += '🇲🇲'.repeat(500)).length()", 501],
  ]);

  gives('is a number in any script’s digits', [["['၁၂' * 1, '១២' * 1, '௧௨.௫' * 2, '𝟙𝟚' * 1]", [12, 12, 25, 12]]]);

  gives('has Java’s properties, as a list has', [
    ["[context.note.blank, context.note.empty, context.apart.blank, ''['empty']]", [true, false, false, true]],
    ['[context.none.blank, context.none.isBlank(), context.none.isEmpty()]', [true, true, true]],
    ['[[].empty, context.marks.first, [1, 2].last, [].max().present, {"empty": 1}.empty]', [true, 4, 2, false, 1]],
  ]);
});
