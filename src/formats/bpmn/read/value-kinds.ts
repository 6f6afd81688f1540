// BPMN does not declare its variables, so a field's kind is told from how its value is used.
import { syntaxOf, type Term } from '../../../expression/index.js';
import type { ExpressionSite } from '../../../workflow/expressions.js';
import type { Field } from '../../../workflow/fields/field.js';
import { partsOf } from '../../../expression/syntax.js';

type Kind = 'boolean' | 'number' | 'string' | 'date' | 'lines' | 'object';

const FIELDS: Readonly<Record<Kind, Partial<Field>>> = {
  boolean: { type: 'boolean' },
  number: { type: 'number' },
  string: { type: 'string' },
  date: { type: 'string', widget: 'date' },
  lines: { type: 'object', widget: 'lines' },
  object: { type: 'object' },
};
const LIST_METHODS = /^(?:size|stream|filter|map|sum|average|anyMatch|allMatch|get|min|max|join)$/;

export interface Uses {
  /** The first use that tells one. */
  kind?: Kind | undefined;
  /** The texts that it is compared with. */
  readonly texts: Set<string>;
}

/** The key in `context.key…`, and the step that follows it. */
function readIn(term: Term | undefined) {
  if (term?.kind !== 'path' || term.base.kind !== 'name' || term.base.name !== 'context') return undefined;
  const [first, next] = term.steps;
  return first?.kind === 'member' && first.key.kind === 'literal' ? { key: String(first.key.value), next } : undefined;
}

function kindBeside(operator: string, other: Term): Kind | undefined {
  if (operator === '&&' || operator === '||') return 'boolean';
  if (operator === '+=') return undefined;
  const value = other.kind === 'literal' ? other.value : null;
  if (typeof value === 'string') return /^\d{4}-\d\d-\d\d$/.test(value) ? 'date' : 'string';
  if (value !== null) return typeof value === 'number' ? 'number' : 'boolean';
  return operator === '==' || operator === '!=' ? undefined : 'number';
}

export function usesIn(sites: readonly ExpressionSite[]): ReadonlyMap<string, Uses> {
  const uses = new Map<string, Uses>();
  const note = (key: string, kind: Kind | undefined, other?: Term) => {
    const use: Uses = uses.get(key) ?? { texts: new Set() };
    uses.set(key, use);
    use.kind ??= kind;
    if (other?.kind === 'literal' && typeof other.value === 'string' && other.value !== '') use.texts.add(other.value);
  };
  const noteWhole = (term: Term | undefined, kind: Kind | undefined, other?: Term) => {
    const read = readIn(term);
    if (read && !read.next) note(read.key, kind, other);
  };
  const hasItemMembers = sites.some(({ text }) => /\beach\.\w+[.[]/.test(text));
  for (const { text, gives, place, node } of sites) {
    const terms = [syntaxOf(text) ?? []].flat();
    if (place === 'forEach') noteWhole(terms[0], hasItemMembers || node?.type === 'action' ? 'object' : 'lines');
    else
      noteWhole(
        terms[0],
        gives === 'truth' ? 'boolean' : gives === 'number' ? 'number' : gives === 'person' ? 'string' : undefined,
      );
    for (const term of terms) {
      for (const part of partsOf(term)) terms.push(part);
      const read = readIn(term);
      if (read?.next)
        note(read.key, read.next.kind !== 'method' || LIST_METHODS.test(read.next.name) ? 'object' : undefined);
      if (term.kind === 'prefix' && term.operator !== 'empty')
        noteWhole(term.operand, term.operator === '!' ? 'boolean' : 'number');
      if (term.kind === 'choice') noteWhole(term.test, 'boolean');
      if (term.kind !== 'operations') continue;
      for (const { operator, operand } of term.rest) {
        noteWhole(term.first, kindBeside(operator, operand), operand);
        noteWhole(operand, kindBeside(operator, term.first), term.first);
      }
    }
  }
  return uses;
}

/** A type that Anabranch does not know is asked for as text, and takes any value from a program. */
export function kindOfField(uses: Uses | undefined, otherwise: Partial<Field> = { type: 'any' }): Partial<Field> {
  return uses?.kind ? FIELDS[uses.kind] : otherwise;
}
