// Tells text that a person reads from the other strings in the source. It goes by their look and their place.

/** Stands for a `${}` in a template's text. */
export const HOLE = '\u0001';

/** Calls whose strings are for programs. A function of the app's own may have a method's name, so the two are kept apart. */
const FUNCTIONS_FOR_PROGRAMS =
  /^(matchMedia|query(All)?|(add|remove)EventListener|RegExp|TypeError|unsafeCSS|assertNever)$/;
const METHODS_FOR_PROGRAMS =
  /^(querySelector(All)?|closest|matches|(add|remove)EventListener|(starts|ends)With|includes|has|split|setProperty)$/;
const READ_ATTRIBUTES = /^(aria-(label|description|roledescription|valuetext)|title|placeholder|alt|label|heading)$/;
const NAMES = /\b(Anabranch|Apitomy( Flow)?|JSON|CSV|PDF|BPMN|XLSForm|SVG|PNG|Ctrl|Shift|Alt|Esc|https?:\S*)\b|&\w+;/g;

export const calleeName = ({ callee }) => callee?.name ?? callee?.property?.name;

export const hasWords = (text) => /[A-Za-z]{2}/.test(text.replace(NAMES, ''));

/** A capitalised word, or a word beside a space. Ids, class names, selectors, styles and paths have neither. */
export function isProse(text) {
  if (
    /^[#.:[(]\S*[-=:[]|\{ [a-z-]+: |\b(button|select), (input|select|summary|textarea)\b|var\(--|(px|rem)\b|^[\w-]+\([^)]*\)|context\.|=>|->|==/.test(
      text,
    )
  )
    return false;
  const words = text.replace(NAMES, HOLE);
  return /^[“(]?[A-Z][a-z]+(?![\w-]*[A-Z])\b|(^|[ “(])[A-Za-z][a-z’]+[,.:]? | [A-Za-z][a-z’]+([.,:?…)”]|$)/.test(words);
}

export const isReadAttribute = (name, value) =>
  READ_ATTRIBUTES.test(name) ? hasWords(value) : /^[A-Z][a-z]/.test(value) && !/^(value|aria-keyshortcuts)$/.test(name);

/** Whether the string at the end of `path`, a list of nodes from the root down, stands where only code can. */
export function isForProgram(path) {
  const [node, parent] = path.toReversed();
  if (/^(Import|Export(All|Named)|TS(?!As|Satisfies))/.test(parent.type)) return true;
  if (parent.key === node || parent.property === node || (parent.type === 'SwitchCase' && parent.test === node)) {
    return true;
  }
  if (parent.type === 'BinaryExpression') return parent.operator !== '+';
  if (parent.arguments === undefined) return false;
  const forPrograms = parent.callee.type === 'Identifier' ? FUNCTIONS_FOR_PROGRAMS : METHODS_FOR_PROGRAMS;
  return forPrograms.test(calleeName(parent) ?? '');
}

/** Whether the string at the end of `path` is the other choice beside a message, as in `isOn ? t('On') : 'off'`. */
export function standsForMessage(path) {
  const { type, consequent, alternate, left, right } = path.at(-2);
  const choices = type === 'LogicalExpression' ? [left, right] : [consequent, alternate];
  return choices.some((choice) => choice?.callee?.name === 't');
}

/** Splits a template's markup into `{ kind, start, text }`: each run of text, and each attribute with its `name`. */
export function* piecesOf(markup) {
  for (const { 0: text, index } of markup.matchAll(/<!--.*?-->|<style.*?<\/style>|<(?:"[^"]*"|[^>"])*>|[^<]+/gs)) {
    if (!text.startsWith('<')) yield { kind: 'text', start: index, text };
    else if (!/^<(!|style)/.test(text)) {
      for (const found of text.matchAll(/([\w.?@-]+)=("[^"]*"|[^\s>]+)/g)) {
        const [whole, name, value] = found;
        yield { kind: 'attribute', name, start: index + found.index + whole.length - value.length, text: value };
      }
    }
  }
}
