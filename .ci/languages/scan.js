import { parseSync } from 'vite';
import {
  calleeName,
  HOLE,
  hasWords,
  isForProgram,
  isProse,
  isReadAttribute,
  piecesOf,
  standsForMessage,
} from './prose.js';

/** On a line or the line before, this says that its strings are for programs. Before a declaration, it covers it all. */
const EXEMPT = /\/[/*]+ Not translated\b/;

const ONE_SIDED = /(margin|padding|border)-(left|right)\b|(text-align|float): (left|right)/;

const staticText = (node) =>
  node.type === 'TemplateLiteral' ? node.quasis.map(({ value }) => value.cooked).join(HOLE) : node.value;
const isString = (node) => node.type === 'TemplateLiteral' || typeof node.value === 'string';
const isDeferred = ({ type, static: isStatic }) =>
  /Function/.test(type) || (type === 'PropertyDefinition' && !isStatic);

const childrenOf = (node) =>
  Object.values(node)
    .flat()
    .filter((child) => typeof child?.start === 'number');

function isExempt(source, node) {
  const lineEnd = source.indexOf('\n', node.start);
  const lineStart = source.lastIndexOf('\n', node.start);
  const before = source.slice(source.lastIndexOf('\n', lineStart - 1) + 1, lineStart);
  const isAbove = /^\s*\/[/*]/.test(before) && EXEMPT.test(before);
  return node.type !== 'Program' && (isAbove || EXEMPT.test(source.slice(node.start, lineEnd)));
}

/**
 * Finds a source file's `messages`, each `{ text, line, values }`, and its `faults`, each `{ line, fault }`.
 * `values` has the names that the call gives, where they can be seen.
 */
export function scan(file, source) {
  const messages = [];
  const faults = [];
  const lineOf = ({ start }) => source.slice(0, start).split('\n').length;
  const complain = (node, fault) => faults.push({ line: lineOf(node), fault });
  const stray = (node, text) =>
    complain(node, `Text outside the catalogue: ${text.replaceAll(HOLE, '{…}').trim().slice(0, 70)}`);

  function take(node, values) {
    if (isString(node) && !node.expressions?.length)
      messages.push({ text: staticText(node), line: lineOf(node), values });
    else complain(node, 'A message must be one literal.');
  }

  function readMarkup(node, path) {
    const markup = staticText(node.quasi);
    for (const { kind, name, start, text } of piecesOf(markup)) {
      const isRead = kind === 'text' ? hasWords(text) : isReadAttribute(name, text.replace(/^"|"$/g, ''));
      if (isRead) stray(node, text);
      if (kind === 'attribute' && /^(class|style|d|transform|viewBox|aria-(describedby|keyshortcuts))$/.test(name))
        continue;
      const first = markup.slice(0, start).split(HOLE).length - 1;
      const holes = node.quasi.expressions.slice(first, first + text.split(HOLE).length - 1);
      for (const hole of holes) visit([...path, hole]);
    }
  }

  function visit(path) {
    const node = path.at(-1);
    const called = node.type === 'CallExpression' && node.callee.type === 'Identifier' ? calleeName(node) : undefined;
    if (called === 'texts' && node.arguments[0]?.properties) {
      for (const { value } of node.arguments[0].properties) if (value) take(value, []);
    } else if (called === 't' || called === 'rich') {
      const [message, values = { properties: [] }] = node.arguments;
      const names = values.properties?.map(({ key }) => key?.name);
      take(message, names?.includes(undefined) ? undefined : names);
      if (!path.some(isDeferred)) complain(node, 'This is translated once, as the module loads. Put it in a function.');
      if (values.type) visit([...path, values]);
    } else if (node.type === 'TaggedTemplateExpression') {
      if (/^(html|svg)$/.test(node.tag.name)) readMarkup(node, path);
      const [sided] = (node.tag.name === 'css' && ONE_SIDED.exec(staticText(node.quasi))) || [];
      if (sided)
        complain(node, `"${sided}" does not turn round in Arabic. Use the logical form, with inline-start or end.`);
    } else if (!isExempt(source, node)) {
      const isText = node.type.endsWith('Literal') && isString(node) && !isForProgram(path);
      const text = isText ? staticText(node) : '';
      if (isProse(text) || (hasWords(text) && standsForMessage(path))) stray(node, text);
      for (const child of childrenOf(node)) visit([...path, child]);
    }
  }

  visit([parseSync(file, source).program]);
  return { messages, faults };
}
