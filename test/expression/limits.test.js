import { expect } from 'chai';
import fc from 'fast-check';
import { evaluateExpression } from '../../src/engine/index.js';
import { EXPRESSION_LIMITS, ExpressionError, fillTemplate, findSyntaxError } from '../../src/expression/index.js';
import { FUNCTIONS } from '../../src/expression/library/functions.js';
import { LIST_METHODS } from '../../src/expression/library/lists.js';
import { ANY_METHODS, MAP_METHODS, MAYBE_METHODS } from '../../src/expression/library/others.js';
import { TEXT_METHODS } from '../../src/expression/library/texts.js';
import { checkProperty } from '../support/property.js';

const refused = (text, message, scope) =>
  expect(() => evaluateExpression(text, scope)).to.throw(ExpressionError, message);

describe('an expression’s reach', () => {
  it('ends at own data', () => {
    const scope = { context: { list: [], text: 'a' } };
    for (const path of ['constructor', '__proto__', 'list.constructor', 'list.map', 'text.constructor']) {
      expect(evaluateExpression(`context.${path}`, scope), path).to.equal(null);
    }
    for (const text of ['globalThis', 'constructor', 'Math.constructor', "'a'.constructor('1')", 'context.valueOf()']) {
      refused(text, undefined, scope);
    }
    refused('context.run', 'not JSON', { context: { run: () => 1 } });
  });

  it('takes __proto__ as a key like any other', () => {
    const built = evaluateExpression("{'__proto__': {'admin': true}}");
    expect(JSON.stringify(built)).to.equal('{"__proto__":{"admin":true}}');
    expect(evaluateExpression('[context.admin, context.__proto__.admin]', { context: built })).to.deep.equal([
      null,
      true,
    ]);
  });
});

describe('an expression’s budget', () => {
  it('refuses one that is too long or too deep', () => {
    refused('1+'.repeat(EXPRESSION_LIMITS.length), 'longer than');
    for (const opener of ['(', '[', '-', 'x->', 'a?b:', 'a=']) refused(`${opener.repeat(2000)}1`, 'nested more than');
  });

  it('takes long flat runs and nesting up to the limit', () => {
    expect(evaluateExpression(`0${'+1'.repeat(9000)}`)).to.equal(9000);
    expect(evaluateExpression(`null${'.a'.repeat(9000)}`)).to.equal(null);
    const { nesting } = EXPRESSION_LIMITS;
    expect(evaluateExpression(`${'(1+'.repeat(nesting)}0${')'.repeat(nesting)}`)).to.equal(nesting);
  });

  it('stops endless and explosive work', () => {
    refused('f = x -> f(x); f(1)', 'too deep');
    refused('f = x -> [x].sorted().map(f); f(1)', 'too deep');
    refused('f = n -> n == 0 ? 1 : f(n - 1) + f(n - 1); f(40)', 'steps');
    refused(`a = 'x';${'a = a += a;'.repeat(40)} 1`, 'larger than');
    refused("'x'.repeat(5000).split('').map(x -> 1e300 % 0.7)", 'steps');
    refused("'x'.repeat(1e12)", 'larger than');
    for (const use of ['a', "'' += a", '{a, a}', 'a == b']) {
      refused(`a = [1]; b = [1];${'a = [a, a]; b = [b, b];'.repeat(60)} ${use}`, /larger than|steps/);
    }
    refused(`a = 1;${'a = [a];'.repeat(1000)} a`, 'nested more than');
  });

  it('runs patterns that would hang a backtracking matcher', () => {
    const scope = { context: { text: `${'a'.repeat(5000)}!` } };
    for (const pattern of ['(a+)+', '(a|a)*', '(a*)*b', '.*.*.*.*b']) {
      expect(evaluateExpression(`context.text.matches('${pattern}')`, scope), pattern).to.equal(false);
    }
    refused("'a'.matches('((a{999}){999}){999}')", 'steps');
  });

  it('has room for real data', () => {
    const rows = Array.from({ length: 20_000 }, (_, n) => ({ n, ok: n % 2 === 0 }));
    expect(evaluateExpression('context.rows.filter(r -> r.ok).map(r -> r.n).sum()', { context: { rows } })).to.equal(
      99_990_000,
    );
    const text = 'x'.repeat(EXPRESSION_LIMITS.size * 2);
    expect(evaluateExpression('context.text', { context: { text } }) === text).to.equal(true);
  });
});

describe('any text', () => {
  const names = (...tables) => fc.constantFrom(...tables.flatMap(Object.keys).map((key) => key.split('/')[0]));
  const leaf = fc.constantFrom(
    ...`0 -1 2.5 1e308 null true '' 'a' '7' '(a*' '$1' [] {} context context.a context.b x`.split(' '),
  );
  const operator = fc.constantFrom(...'+ - * / % += == != < >= && || ;'.split(' '));
  const { term } = fc.letrec((tie) => {
    const inputs = fc.array(tie('term'), { maxLength: 2 }).map((terms) => terms.join(','));
    const joined = (...parts) =>
      fc
        .tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part)))
        .map((all) => all.join(''));
    const method = names(LIST_METHODS, TEXT_METHODS, MAP_METHODS, MAYBE_METHODS, ANY_METHODS);
    return {
      term: fc.oneof(
        { maxDepth: 3 },
        leaf,
        joined('(', tie('term'), operator, tie('term'), ')'),
        joined('(', tie('term'), ').', method, '(', inputs, ')'),
        joined(fc.constantFrom("'a b'", '[2,1,null]', 'context.a'), '.', method, '(', inputs, ')'),
        joined(names(FUNCTIONS), '(', inputs, ')'),
        joined('[', inputs, ']'),
        joined('{', tie('term'), ':', tie('term'), '}'),
        joined(tie('term'), '[', tie('term'), ']'),
        joined(fc.constantFrom('(x -> ', '((x, y) -> ', '(x = ', '(-', '(!', '(empty '), tie('term'), ')'),
      ),
    };
  });
  const soup = fc
    .array(fc.oneof(leaf, operator, fc.constantFrom(...'()[]{}.,:?=\\\'" '.split(''), '->', '${')))
    .map((parts) => parts.join(''));
  const data = fc.jsonValue().map((value) => JSON.parse(JSON.stringify(value)));

  it('gives JSON or an ExpressionError, and changes no data', () => {
    const property = fc.property(
      fc.oneof(term, term, soup, fc.string({ unit: 'binary' })),
      data,
      data,
      (text, a, b) => {
        const scope = { context: { a, b } };
        const before = JSON.stringify(scope);
        try {
          const value = evaluateExpression(text, scope);
          expect(JSON.parse(JSON.stringify(value))).to.deep.equal(value);
          expect(findSyntaxError(text)).to.equal(undefined);
        } catch (error) {
          if (!(error instanceof ExpressionError)) throw error;
          expect(error.position).to.be.within(0, text.length);
        }
        expect(fillTemplate(`a\${${text}}`, scope)?.text ?? '').to.be.a('string');
        expect(JSON.stringify(scope)).to.equal(before);
      },
    );
    return checkProperty(property, 3000);
  });

  it('matches a pattern just when the platform’s own matcher does', () => {
    const { pattern } = fc.letrec((tie) => ({
      pattern: fc.oneof(
        { maxDepth: 4 },
        fc.constantFrom('a', 'b', '.', '[ab]', '[^a]', '\\d', ''),
        fc.tuple(tie('pattern'), fc.constantFrom('', '|'), tie('pattern')).map((parts) => parts.join('')),
        fc
          .tuple(tie('pattern'), fc.constantFrom('', '*', '+', '?', '*?', '{2}', '{1,2}', '{2,}'))
          .map(([inner, times]) => `(${inner})${times}`),
      ),
    }));
    const property = fc.property(
      pattern,
      fc.string({ unit: fc.constantFrom('a', 'b', '1'), maxLength: 5 }),
      (source, text) => {
        const matches = evaluateExpression('context.text.matches(context.source)', { context: { text, source } });
        expect(matches).to.equal(new RegExp(`^(?:${source})$`).test(text));
      },
    );
    return checkProperty(property, 1000);
  });
});
