import { describe, it } from 'node:test';
import { expect } from 'chai';
import { evaluateExpression } from '../../../dist/lib/engine/index.js';
import { translate } from '../../../dist/lib/formats/bpmn/read/values.js';

const context = {
  n: 5,
  ok: true,
  no: false,
  code: '12',
  tags: ['a', 'b'],
  rows: [{ v: 1 }, { v: 4 }],
  day: '2027-03-01',
  context: 9,
  empty: 1,
  who: { name: 'Ann' },
};

const VALUES = [
  ['${n > 3 and not no}', true],
  ['#{who.name == "Ann" || missing}', true],
  ["${tags.stream().filter(t -> t == 'a').count() + context}", 10],
  ["Dear ${who.name}, it's ${n + 1}", "Dear Ann, it's 6"],
  ["${code == '}'}", false],
  ['return n === 5;', true],
  ['n = 5', true],
  ['=ok and (n < 2 or n >= 5)', true],
  ['=not(no)', true],
  ['=not(missing)', false],
  ['=not(n > 7) and not(ok = false)', true],
  ['=n between 5 and 6', true],
  ['=n in (5..9]', false],
  ['=n in (<2, 5)', true],
  ['="b" in tags', true],
  ['=code in ["12", "13"] and no', false],
  ['=no and code in ["13"] or "a" in tags and n in [1..9] and n in > 4 and ok', true],
  ['=code + "3"', '123'],
  ['=2 ** 3 - (n - 1) * -2', 16],
  ['=if n > 9 then "big" else "small"', 'small'],
  ['=tags[1] + "-" + tags[-1]', 'a-b'],
  ['=rows[item.v > 1].v', [4]],
  ['=sum(for row in rows return row.v * n)', 25],
  ['=some row in rows satisfies row.v = 4', true],
  ['=every row in rows satisfies some t in tags satisfies row.v > string length(t)', false],
  ['=list contains(tags, "a") and count(tags) = 2', true],
  ['=date(day) < date("2027-10-01")', true],
  ['=is defined(missing) or missing != null', false],
  ['=matches(who.name, "n+$") and starts with(upper case(who.name), "AN")', true],
  ['={total: n, "by whom": who.name}', { total: 5, 'by whom': 'Ann' }],
  ['=modulo(-n, 3) + empty + max(rows[item.v < 9].v)', 6],
  ['="a \\"b\\" \'c\'"', `a "b" 'c'`],
];

describe('a condition or a value from BPMN', () => {
  for (const [text, value] of VALUES) {
    it(`${JSON.stringify(text)} gives ${JSON.stringify(value)}`, () => {
      expect(evaluateExpression(translate(text, new Map()), { context })).to.deep.equal(value);
    });
  }

  for (const text of [
    '${bean.check(n)}',
    '${now()}',
    '${execution.processInstanceId}',
    '${n = 4}',
    '${n',
    '=now() > day',
    '=date(day) + duration("P1D")',
    '=rows[v > 1]',
    '={a: 1, b: a}',
    '=n >',
    `=${'('.repeat(2000)}1${')'.repeat(2000)}`,
  ]) {
    it(`${text.slice(0, 40)} is not guessed at`, () => expect(translate(text, new Map())).to.equal(undefined));
  }
});
