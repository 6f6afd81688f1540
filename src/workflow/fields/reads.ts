// What a field's expressions read of their own form.
import { rootsRead, syntaxOf } from '../../expression/index.js';
import { partsOf, type Term } from '../../expression/syntax.js';
import { oncePer } from '../once.js';
import { type Field, rewriteRules } from './declaration.js';

export interface FormReads {
  /** The names read as `form.name`, `item.name` and `parent.name`. */
  readonly form: ReadonlySet<string>;
  readonly item: ReadonlySet<string>;
  readonly parent: ReadonlySet<string>;
  /** Every member that is spelt out, such as `cost` in `form.rows.map(row -> row.cost)`. */
  readonly members: ReadonlySet<string>;
  /** It uses one of those roots in some other way, and so may read any field. */
  readonly isOpen: boolean;
}

const FORM_ROOTS = ['form', 'item', 'parent'] as const;

const textIn = (term: Term) => (term.kind === 'literal' && typeof term.value === 'string' ? term.value : undefined);

export function formReads(expressions: readonly string[]): FormReads {
  const reads = {
    form: new Set<string>(),
    item: new Set<string>(),
    parent: new Set<string>(),
    members: new Set<string>(),
    isOpen: false,
  };

  function visit(term: Term, bound: readonly string[]): void {
    const rootIn = (part: Term) =>
      FORM_ROOTS.find((root) => part.kind === 'name' && part.name === root && !bound.includes(root));
    const text = textIn(term);
    if (text !== undefined) reads.members.add(text);
    if (rootIn(term)) reads.isOpen = true;
    const [root, first] = term.kind === 'path' ? [rootIn(term.base), term.steps[0]] : [];
    const name = first?.kind === 'member' ? textIn(first.key) : undefined;
    const isSpeltOut = root !== undefined && name !== undefined;
    if (isSpeltOut) reads[root].add(name);
    const inside = term.kind === 'lambda' ? [...bound, ...term.parameters] : bound;
    for (const part of partsOf(term).slice(isSpeltOut ? 2 : 0)) visit(part, inside);
  }

  for (const term of expressions.map(syntaxOf)) if (term) visit(term, []);
  return reads;
}

/** The field's own expressions, and those of the fields inside it. */
export function expressionsIn(field: Field): string[] {
  const own: string[] = [];
  rewriteRules(field, (_, text) => {
    own.push(text);
    return text;
  });
  return [...own, ...(field.fields ?? []).flatMap(expressionsIn)];
}

export const readsToday = oncePer((fields: readonly Field[]) =>
  fields.flatMap(expressionsIn).some((text) => rootsRead(text).includes('today')),
);

/** Under this key an answer says what day it was where it was given. It is never saved in the context. */
export const ANSWER_DAY = '$today';
