// Common FEEL, as Camunda 8 and its forms have it. What has no equivalent gives undefined.
import { parser } from 'lezer-feel';
import { syntaxOf } from '../../../expression/index.js';
import { BPMN_LIMITS } from '../read/limits.js';
import { FEEL_FUNCTIONS } from './feel-functions.js';
import { member, type Names, quoted, variable } from './text.js';

const strictParser = parser.configure({ strict: true });

interface Node {
  readonly kind: string;
  readonly text: string;
  readonly parts: readonly Node[];
}

type SyntaxNode = ReturnType<typeof parser.parse>['topNode'];

class Untranslatable extends Error {}

function fail(): never {
  throw new Untranslatable();
}

function nodeOf(syntax: SyntaxNode, source: string, depth: number): Node {
  if (depth > BPMN_LIMITS.expressionDepth) fail();
  const parts: Node[] = [];
  for (let part = syntax.firstChild; part; part = part.nextSibling) {
    if (!part.name.endsWith('Comment')) parts.push(nodeOf(part, source, depth + 1));
  }
  return { kind: syntax.name, text: source.slice(syntax.from, syntax.to), parts };
}

const partAt = (node: Node, index: number) => node.parts.at(index) ?? fail();
const wordsOf = ({ text }: Node) => text.replace(/\s+/g, ' ');
const withoutBrackets = ({ parts }: Node) => parts.slice(1, -1);

function textOf({ text }: Node): string {
  const escapes: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t', '"': '"', "'": "'", '\\': '\\' };
  return text
    .slice(1, -1)
    .replace(/\\(u[\da-fA-F]{4}|.)/g, (whole, code: string) =>
      code.length > 1 ? String.fromCharCode(Number.parseInt(code.slice(1), 16)) : (escapes[code] ?? whole),
    );
}

/** A part that binds less tightly than a member or a method gets brackets. */
function operand(node: Node, names: Names): string {
  const text = write(node, names);
  const kind = syntaxOf(text)?.kind;
  return node.kind !== 'ParenthesizedExpression' && (kind === 'operations' || kind === 'choice' || kind === 'prefix')
    ? `(${text})`
    : text;
}

/** A side of `and` or `or`, where a comparison needs no brackets. */
function clause(node: Node, names: Names, kind: string): string {
  const isTighter = node.kind === kind || (node.kind === 'Comparison' && partAt(node, 1).kind === 'CompareOp');
  return isTighter ? write(node, names) : operand(node, names);
}

const compare = (left: string, { text }: Node, right: string) => `${left} ${text === '=' ? '==' : text} ${right}`;

function unaryTest(value: string, test: Node, names: Names): string {
  const inner = partAt(test, 0);
  if (inner.kind === 'List') return `${write(inner, names)}.contains(${value})`;
  if (inner.kind !== 'SimplePositiveUnaryTest') {
    const other = operand(inner, names);
    // Only a list has `containsAll`, so a text is an error and is not searched.
    return inner.kind.endsWith('Literal') || inner.kind === 'null'
      ? `${value} == ${other}`
      : `${other}.containsAll([${value}])`;
  }
  const first = partAt(inner, 0);
  if (first.kind !== 'Interval') return compare(value, first, operand(partAt(inner, 1), names));
  const [from, to] = [operand(partAt(first, 1), names), operand(partAt(first, 3), names)];
  const [above, below] = [partAt(first, 0).text === '[' ? '>=' : '>', partAt(first, 4).text === ']' ? '<=' : '<'];
  return `${value} ${above} ${from} && ${value} ${below} ${to}`;
}

function comparison(node: Node, names: Names): string {
  const [value, operator] = [operand(partAt(node, 0), names), partAt(node, 1)];
  const at = (index: number) => operand(partAt(node, index), names);
  if (operator.kind === 'CompareOp') return compare(value, operator, at(2));
  if (operator.kind === 'between') return `${value} >= ${at(2)} && ${value} <= ${at(4)}`;
  const tests = node.parts.slice(2).flatMap((part) => (part.kind === 'PositiveUnaryTests' ? part.parts : [part]));
  return tests
    .filter(({ kind }) => kind === 'PositiveUnaryTest')
    .map((test) => unaryTest(value, test, names))
    .join(' || ');
}

function isText(node: Node): boolean {
  if (node.kind === 'FunctionInvocation') return /^(?:string|upper case|lower case|substring)\s*\(/.test(node.text);
  return (
    node.kind === 'StringLiteral' ||
    (/^(?:Arithmetic|Parenthesized)Expression$/.test(node.kind) && node.parts.some(isText))
  );
}

function arithmetic(node: Node, names: Names): string {
  if (node.parts.some(({ kind }) => kind === 'DateTimeLiteral')) fail();
  if (node.parts.length === 2) return `-${operand(partAt(node, 1), names)}`;
  const [left, right] = [operand(partAt(node, 0), names), operand(partAt(node, 2), names)];
  const operator = partAt(node, 1).text;
  if (operator === '**') return `Math.pow(${left}, ${right})`;
  return `${left} ${operator === '+' && isText(node) ? '+=' : operator} ${right}`;
}

/** `for`, `some` and `every`, over one list. */
function iteration(node: Node, method: string, names: Names): string {
  const [over, ...more] = partAt(node, 1).parts;
  if (!over || more.length > 0 || partAt(over, 2).parts.length > 1) fail();
  const item = `x${names.size}`;
  const body = write(
    partAt(node, 3),
    new Map([...names, [wordsOf(partAt(over, 0)), item], [item, variable(item, names)]]),
  );
  return `${operand(partAt(partAt(over, 2), 0), names)}.${method}(${item} -> ${body})`;
}

function filter(node: Node, names: Names): string {
  const [list, test] = [operand(partAt(node, 0), names), partAt(node, 2)];
  const place = test.kind === 'NumericLiteral' ? Number(test.text) : undefined;
  if (place !== undefined) return place > 0 ? `${list}[${place - 1}]` : `${list}[${list}.size() - ${-place}]`;
  // Without `item`, a name could be a member of the item or a variable, and the test could be a place.
  if (!/\bitem\b/.test(test.text)) fail();
  const item = `x${names.size}`;
  return `${list}.filter(${item} -> ${write(test, new Map([...names, ['item', item], [item, variable(item, names)]]))})`;
}

function argumentsOf(node: Node, names: Names): string[] {
  const list = node.parts.find(({ kind }) => kind === 'PositionalParameters') ?? fail();
  return list.parts.map((part) => operand(part, names));
}

/** Dates and durations are text in Anabranch, and compare as they do in FEEL. */
function dateOrDuration(node: Node, names: Names): string {
  const first = partAt(node, 0);
  if (first.kind === 'AtLiteral') return quoted(textOf(partAt(first, 0)));
  const [only, ...more] = argumentsOf(node, names);
  return only === undefined || more.length > 0 ? fail() : only;
}

function path(node: Node, names: Names): string {
  const owner = partAt(node, 0);
  // FEEL takes a member of a date, and of each item of a list.
  if (owner.kind === 'DateTimeLiteral') fail();
  const key = wordsOf(partAt(node, -1));
  const isList =
    owner.kind === 'List' || (owner.kind === 'FilterExpression' && partAt(owner, 2).kind !== 'NumericLiteral');
  return isList ? `${operand(owner, names)}.map(x -> ${member('x', key)})` : member(operand(owner, names), key);
}

function context(node: Node, names: Names): string {
  const keys = new Set<string>();
  const entries = withoutBrackets(node).map((entry) => {
    const key = partAt(partAt(entry, 0), 0);
    const value = partAt(entry, 1);
    // An entry can read the entries before it.
    if (value.text.split(/[^\p{L}\p{N}_]+/u).some((word) => keys.has(word))) fail();
    const name = key.kind === 'StringLiteral' ? textOf(key) : wordsOf(key);
    keys.add(name);
    return `${quoted(name)}: ${write(value, names)}`;
  });
  return `{${entries.join(', ')}}`;
}

const WRITERS: Readonly<Record<string, (node: Node, names: Names) => string>> = {
  Expression: (node, names) => write(partAt(node, 0), names),
  ParenthesizedExpression: (node, names) => `(${write(partAt(node, 1), names)})`,
  null: () => 'null',
  BooleanLiteral: ({ text }) => text,
  NumericLiteral: ({ text }) => text,
  StringLiteral: (node) => quoted(textOf(node)),
  DateTimeLiteral: dateOrDuration,
  VariableName: (node, names) => variable(wordsOf(node), names),
  List: (node, names) =>
    `[${withoutBrackets(node)
      .map((item) => write(item, names))
      .join(', ')}]`,
  Context: context,
  PathExpression: path,
  FilterExpression: filter,
  Comparison: comparison,
  ArithmeticExpression: arithmetic,
  Conjunction: (node, names) => [0, 2].map((at) => clause(partAt(node, at), names, node.kind)).join(' && '),
  Disjunction: (node, names) => [0, 2].map((at) => clause(partAt(node, at), names, node.kind)).join(' || '),
  IfExpression(node, names) {
    const [test, yes, no] = [1, 3, 5].map((at) => operand(partAt(node, at), names));
    return `${test} ? ${yes} : ${no}`;
  },
  ForExpression: (node, names) => iteration(node, 'map', names),
  QuantifiedExpression: (node, names) =>
    `${iteration(node, partAt(node, 0).kind === 'some' ? 'anyMatch' : 'allMatch', names)}.get()`,
  FunctionInvocation(node, names) {
    const inputs = argumentsOf(node, names);
    const translate = FEEL_FUNCTIONS.get(`${wordsOf(partAt(node, 0))}/${inputs.length}`) ?? fail();
    return translate(...inputs);
  },
};

function write(node: Node, names: Names): string {
  const text = (Object.hasOwn(WRITERS, node.kind) ? WRITERS[node.kind]?.(node, names) : undefined) ?? fail();
  // Some forms repeat a part, so nested ones could double at each level.
  return text.length > 2 * BPMN_LIMITS.expression ? fail() : text;
}

/** Each costs another parse. */
const MOST_TESTS = 20;

const isLogic = (node: SyntaxNode | null) => node?.name === 'Conjunction' || node?.name === 'Disjunction';

/** The parser reads `a in b and c` as `a in (b and c)`. Brackets around the test have it read as FEEL means it. */
function parse(source: string, bracketed = 0): Node {
  if (bracketed > MOST_TESTS) fail();
  const tree = strictParser.parse(source);
  const cursor = tree.cursor();
  while (cursor.next()) {
    const { parent, firstChild } = cursor.node;
    let first = firstChild?.name === 'SimplePositiveUnaryTest' ? firstChild.lastChild : firstChild;
    if (cursor.name !== 'PositiveUnaryTest' || parent?.name !== 'Comparison' || !isLogic(first)) continue;
    while (isLogic(first)) first = first?.firstChild ?? null;
    const end = first?.to ?? fail();
    return parse(
      `${source.slice(0, parent.from)}(${source.slice(parent.from, end)})${source.slice(end)}`,
      bracketed + 1,
    );
  }
  return nodeOf(tree.topNode, source, 0);
}

export function fromFeel(source: string, names: Names): string | undefined {
  try {
    const text = write(parse(source), names);
    return syntaxOf(text) && text;
  } catch (error) {
    if (error instanceof Untranslatable || error instanceof SyntaxError) return undefined;
    throw error;
  }
}
