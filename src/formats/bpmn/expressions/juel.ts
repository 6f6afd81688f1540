// JUEL is the language that Anabranch's expressions come from, so only its bare names need a root.
import { syntaxOf, type Term } from '../../../expression/index.js';
import { hasMethod, isClass } from '../../../expression/library/index.js';
import { partsOf } from '../../../expression/syntax.js';
import { type Names, quoted, variable } from './text.js';

/** How Camunda 7 and XPath spell out a variable. */
const GETTER =
  /\b(?:(?:execution|task)\.getVariable|(?:bpmn2?:)?getDataObject)\(\s*(['"])([\p{L}_][\p{L}\p{N}_]*)\1\s*\)/gu;
/** The objects that Camunda 7 gives an expression. */
const ENGINE_OBJECTS = new Set(['execution', 'task', 'externalTask', 'caseExecution', 'authenticatedUserId']);

type Name = Extract<Term, { kind: 'name' }>;

/** Undefined if the term assigns, or calls anything that Anabranch does not have, such as a bean. */
function freeNames(root: Term): Name[] | undefined {
  const found: Name[] = [];
  const pending = [{ term: root, bound: [] as readonly string[] }];
  for (const { term, bound } of pending) {
    if (term.kind === 'assignment' || term.kind === 'sequence') return undefined;
    if (term.kind === 'name' && !bound.includes(term.name) && !isClass(term.name)) {
      if (ENGINE_OBJECTS.has(term.name)) return undefined;
      found.push(term);
    }
    if (term.kind === 'path') {
      const isUnknown = term.steps.some(
        (step) => step.kind === 'call' || (step.kind === 'method' && !hasMethod(step.name)),
      );
      if (isUnknown) return undefined;
    }
    const inner = term.kind === 'lambda' ? [...bound, ...term.parameters] : bound;
    for (const part of partsOf(term)) pending.push({ term: part, bound: inner });
  }
  return found;
}

/** What stands between `${` and `}`. */
export function fromJuel(source: string, names: Names): string | undefined {
  const text = source.trim().replace(GETTER, '$2');
  const term = text === '' ? undefined : syntaxOf(text);
  return (term && freeNames(term))
    ?.sort((a, b) => b.at - a.at)
    .reduce((done, { name, at }) => done.slice(0, at) + variable(name, names) + done.slice(at + name.length), text);
}

const HOLE = /[$#]\{((?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[^'"{}])*)\}/;

export const hasHoles = (source: string): boolean => /[$#]\{/.test(source);

/** Text with `${}` holes. One hole alone keeps its value's type. */
export function fromJuelTemplate(source: string, names: Names): string | undefined {
  const parts = source.split(HOLE).flatMap((part, index) => {
    if (index % 2 === 1) return [fromJuel(part, names)];
    return part === '' ? [] : [hasHoles(part) ? undefined : quoted(part)];
  });
  if (parts.includes(undefined)) return undefined;
  return parts.length === 1
    ? parts[0]
    : parts
        .map((part) =>
          part?.startsWith("'") && part.endsWith("'") && syntaxOf(part)?.kind === 'literal' ? part : `(${part})`,
        )
        .join(' += ');
}
