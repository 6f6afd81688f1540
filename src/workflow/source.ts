// Small pieces of expressions, written and read back.
import { syntaxOf, type Term } from '../expression/index.js';
import { readTemplate } from '../expression/template.js';

export type Literal = string | number | boolean;

export function writeLiteral(value: Literal): string {
  return typeof value === 'string' ? `'${value.replaceAll(/['\\]/g, String.raw`\$&`)}'` : String(value);
}

export function readLiteral(term: Term): Literal | undefined {
  if (term.kind === 'literal') return term.value ?? undefined;
  const negated = term.kind === 'prefix' && term.operator === '-' ? readLiteral(term.operand) : undefined;
  return typeof negated === 'number' ? -negated : undefined;
}

export function writePath(root: string, ...keys: readonly string[]): string {
  const steps = keys.map((key) =>
    /^[\p{ID_Start}_]\p{ID_Continue}*$/u.test(key) ? `.${key}` : `[${writeLiteral(key)}]`,
  );
  return root + steps.join('');
}

/** The root and the keys of a term such as `context.site.name`; nothing for any other kind of term. */
export function partsOfPath(term: Term | undefined): [root: string, ...keys: string[]] | undefined {
  if (term?.kind !== 'path' || term.base.kind !== 'name') return undefined;
  const keys = term.steps.map((step) => (step.kind === 'member' ? readLiteral(step.key) : undefined));
  return keys.every((key) => typeof key === 'string') ? [term.base.name, ...keys] : undefined;
}

/** Such a term in the spelling of `writePath`. */
export function readPath(term: Term | undefined): string | undefined {
  const parts = partsOfPath(term);
  return parts && writePath(...parts);
}

/** `'Check ' += context.site` as people would write it: `Check ${context.site}`. */
export function toTemplate(expression: string): string | undefined {
  if (expression.trim() === '') return '';
  const term = syntaxOf(expression);
  const isJoined = term?.kind === 'operations' && term.rest.every(({ operator }) => operator === '+=');
  if (!term || (!isJoined && term.kind !== 'literal')) return undefined;
  let template = '';
  for (const part of term.kind === 'operations' ? [term.first, ...term.rest.map(({ operand }) => operand)] : [term]) {
    const [text, path] = [readLiteral(part), readPath(part)];
    if (typeof text === 'string') template += text.replaceAll('${', () => '\\${');
    // A backslash would escape the hole that follows it.
    else if (path && !template.endsWith('\\')) template += `\${${path}}`;
    else return undefined;
  }
  return template;
}

/** The reverse of `toTemplate`. Nothing if a hole is unclosed, or holds more than a path. */
export function fromTemplate(template: string): string | undefined {
  const parts = readTemplate(template)
    ?.filter((part) => !('text' in part) || part.text !== '')
    .map((part) => ('text' in part ? writeLiteral(part.text) : readPath(syntaxOf(part.hole))));
  if (!parts?.every((part) => part !== undefined)) return undefined;
  const isBarePath = parts.length === 1 && !parts[0]?.startsWith("'");
  return (isBarePath ? ["''", ...parts] : parts).join(' += ');
}
