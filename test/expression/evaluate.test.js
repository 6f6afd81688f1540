import { expect } from 'chai';
import { evaluateExpression } from '../../src/engine/index.js';
import {
  ExpressionError,
  findSyntaxError,
  keysRead,
  rootsRead,
  testCondition,
  toText,
} from '../../src/expression/index.js';
import { word } from '../../src/messages/word.js';

const context = {
  amount: '40',
  name: 'Pump 7',
  none: null,
  items: [3, 1, 2],
  checks: [
    { id: 'gas', ok: true },
    { id: 'lock', ok: false },
  ],
  site: { city: 'Oslo', 'post code': '0150' },
  größe: 5,
};
const run = (text) => evaluateExpression(text, { context, event: { total: 2 } });

function gives(title, cases) {
  it(title, () => {
    for (const [text, value] of cases) expect(run(text), text).to.deep.equal(value);
  });
}

function refuses(title, cases) {
  it(title, () => {
    for (const [text, message] of cases) expect(() => run(text), text).to.throw(ExpressionError, message);
  });
}

describe('an expression', () => {
  gives('reads literals', [
    ['', null],
    ['2.5e1', 25],
    ['.5', 0.5],
    [String.raw`'it\'s' += "\\"`, "it's\\"],
    ['[1, null, [true]]', [1, null, [true]]],
    ['{2, 1, 2}', [2, 1]],
    ["{'a': 1, context.site.city: {}}", { a: 1, Oslo: {} }],
  ]);

  gives('reads data, with null for whatever is missing', [
    ['context.größe + event.total', 7],
    ["context.site['post code']", '0150'],
    ["context.checks['1'].id", 'lock'],
    ['context.items[9]', null],
    ['context.items.length', 3],
    ['context.gone.deeper[0].trim()', null],
  ]);

  gives('binds operators as Jakarta EL does', [
    ['1 + 2 * 3 - 4 div 2', 5],
    ['7 mod 4 - -1', 4],
    ["'n' += 1 + 2", 'n3'],
    ["'a' += 'b' == 'ab'", true],
    ['true or false and false', true],
    ['not empty context.items and 1 lt 2', true],
    ['false ? 1 : true ? 2 : 3', 2],
    ['10 - 3 - 2', 5],
  ]);

  gives('coerces numbers, booleans and null', [
    ['context.amount * 2', 80],
    ["' 40 ' > 9", true],
    ["'10' < '9'", true],
    ["context.amount == 40 && 'TRUE' == true", true],
    ['context.none + 1', 1],
    ['context.none == 0 || context.none == false', false],
    ['context.none < 1 || context.none >= 1', false],
    ["[1, {'a': 2}] == [1, {'a': 2}]", true],
    ["[empty '', empty [], empty {}, empty null, empty 0, empty ' ']", [true, true, true, true, false, false]],
  ]);

  gives('joins with + only where an operand is text that is no number', [
    ["context.amount + '2'", 42],
    ["context.name + ': ' + 1", 'Pump 7: 1'],
    ["3 + ' ' + 4", '3 4'],
    ["'#' + context.none", '#'],
  ]);

  gives('leaves the untaken side alone', [
    ['true || nowhere', true],
    ['false && nowhere', false],
    ['true ? 1 : 1 / 0', 1],
  ]);

  gives('has lambdas, and names of its own', [
    ['((a, b) -> a * b)(6, 7)', 42],
    ['add = a -> b -> a + b; add(1)(2)', 3],
    ['f = n -> n < 2 ? 1 : n * f(n - 1); f(10)', 3_628_800],
    ['(() -> null)()', null],
  ]);

  gives('has the methods of texts', [
    ['context.name.toUpperCase().substring(0, 4)', 'PUMP'],
    ["' a '.trim().concat('b').repeat(2)", 'abab'],
    ["context.name.startsWith('Pu') && context.name.equalsIgnoreCase('pump 7')", true],
    ["'a.b.c'.replace('.', '$&')", 'a$&b$&c'],
    ["'a.b.c'.lastIndexOf('.')", 3],
  ]);

  gives('has patterns that read as Java’s do', [
    [String.raw`'AB-123'.matches('[A-Z]{2}\\-\\d+')`, true],
    ["'xAB'.matches('AB|x')", false],
    ["'Yes'.matches('(?i)y(es)?')", true],
    [String.raw`'a, b,,c,,'.split(',\\s*')`, ['a', 'b', '', 'c']],
    ["'abc'.split('')", ['a', 'b', 'c']],
    [String.raw`'2027-01'.replaceAll('(\\d+)-(\\d+)', '$2/$1')`, '01/2027'],
    ["'<a><b>'.replaceFirst('<.+?>', '')", '<b>'],
  ]);

  gives('has the methods of lists, streams and maps', [
    ['context.items.stream().sorted().map(n -> n * 2).toList()', [2, 4, 6]],
    ['context.items.sorted((a, b) -> b - a).limit(2)', [3, 2]],
    ['context.checks.stream().filter(c -> !c.ok).findFirst().get().id', 'lock'],
    ['context.checks.anyMatch(c -> c.ok)', true],
    ['[].stream().allMatch(c -> c.ok).orElse(false)', false],
    ['[context.items.sum(), context.items.average().get(), context.items.max()]', [6, 2, 3]],
    ['[[1], [2, 1]].flatMap(x -> x).distinct().reduce(10, (a, b) -> a + b)', 13],
    ["context.items.contains(2) && !context.items.contains('2')", true],
    ["context.site.keySet().join('; ')", 'city; post code'],
    ["context.site.getOrDefault('street', 'none')", 'none'],
    ["context.none.orElse('none')", 'none'],
  ]);

  gives('has a fixed list of functions', [
    ['Math.round(Math.PI * 100) / 100', 3.14],
    ['Math.floorMod(-1, 3)', 2],
    ["Integer.parseInt('12') + Double.parseDouble('0.5')", 12.5],
    ["String.join('-', context.items)", '3-1-2'],
  ]);

  refuses('names the cause when it cannot be worked out', [
    ['amount > 1', 'context.amount'],
    ['context.name * 2', 'Expected a number, but found the text "Pump 7"'],
    ['1 && true', 'Expected true or false'],
    ['context.items.get(3)', 'no item 3'],
    ["'abc'.substring(1, 9)", 'no part from 1 to 9'],
    ['[].max().get()', 'orElse'],
    ['context.name.shout()', 'no shout()'],
    ['Math.random()', 'no function Math.random()'],
    ["'a'.matches('(?=a)a')", 'not supported'],
  ]);

  refuses('gives nothing that JSON cannot hold', [
    ['1 / 0', 'divides by zero'],
    ['1e308 * 10', 'too large'],
    ['Math.sqrt(-1)', 'not a number'],
    ['x -> x', 'a lambda'],
    ['[x -> x]', 'a lambda'],
  ]);

  it('says where it failed', () => {
    expect(() => run('1 + 2 / 0'))
      .to.throw()
      .with.property('position', 6);
  });

  it('forgets what it assigned', () => {
    expect(run('context = 1; context')).to.equal(1);
    expect(run('x = 1; context.größe')).to.equal(5);
    expect(() => run('x')).to.throw('unknown');
  });
});

describe('a condition', () => {
  it('passes when blank or true, and never when merely truthy', () => {
    const passes = [null, undefined, ' ', 'true', '1', "'true'", 'null'].map((text) => testCondition(text, {}));
    expect(passes).to.deep.equal([true, true, true, true, false, false, false]);
  });
});

describe('a syntax error', () => {
  const cases = [
    ['context.a ==', 12, 'Expected a value at the end'],
    ["context.vote = 'yes'", 13, 'Compare with "=="'],
    ['context.a === 1', 10, 'three signs'],
    ['context.a == ‘yes’', 13, 'straight quotes'],
    ['${context.a}', 0, 'without "${"'],
    ['Check the pump', 6, 'Expected an operator'],
    ["'open", 0, 'no closing'],
    ['true ? 1 : 2e', 11, 'not a usable number'],
    ['[1, 2', 5, 'Expected "]"'],
    ['a # b', 2, '"#" has no meaning'],
  ];
  for (const [text, position, message] of cases) {
    it(`is found in ${text}`, () => {
      expect(findSyntaxError(text).position).to.equal(position);
      expect(word(findSyntaxError(text).message)).to.include(message);
    });
  }
});

describe('what an expression reads', () => {
  it('lists the keys that it spells out, once each', () => {
    const text = "context.a.b + context['c d'] + context.get('e') + context.a + context[branch.f] + 'context.g'";
    expect(keysRead(text, 'context')).to.deep.equal(['a', 'c d', 'e']);
    expect(keysRead('[1].map(context -> context.a)', 'context')).to.deep.equal([]);
    expect(keysRead('context.a +', 'context')).to.deep.equal([]);
  });

  it('lists the roots that it needs', () => {
    expect(rootsRead('n = Math.abs(context.a); [n].map(x -> x == yes)')).to.deep.equal(['context', 'yes']);
  });
});

describe('a value as text', () => {
  it('is empty for null and readable for lists and maps', () => {
    expect([null, 1.5, ['a', null], { k: [1] }].map(toText)).to.deep.equal(['', '1.5', '[a, null]', '{k=[1]}']);
  });
});
