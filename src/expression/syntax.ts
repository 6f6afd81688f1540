// Runs of operators and of `.member` steps are flat lists, so a long run needs no deep recursion.

export type Operator = '||' | '&&' | '==' | '!=' | '<' | '>' | '<=' | '>=' | '+=' | '+' | '-' | '*' | '/' | '%';
export type Prefix = '-' | '!' | 'empty';

export interface Operation {
  readonly operator: Operator;
  readonly operand: Term;
  readonly at: number;
}

export type Step =
  | { readonly kind: 'member'; readonly key: Term; readonly at: number }
  | { readonly kind: 'method'; readonly name: string; readonly inputs: readonly Term[]; readonly at: number }
  | { readonly kind: 'call'; readonly inputs: readonly Term[]; readonly at: number };

export type Term =
  | { readonly kind: 'literal'; readonly value: null | boolean | number | string }
  | { readonly kind: 'name'; readonly name: string; readonly at: number }
  | { readonly kind: 'list' | 'set'; readonly items: readonly Term[] }
  | { readonly kind: 'map'; readonly entries: readonly (readonly [Term, Term])[] }
  | { readonly kind: 'path'; readonly base: Term; readonly steps: readonly Step[] }
  | { readonly kind: 'prefix'; readonly operator: Prefix; readonly operand: Term; readonly at: number }
  | { readonly kind: 'operations'; readonly first: Term; readonly rest: readonly Operation[] }
  | { readonly kind: 'choice'; readonly test: Term; readonly yes: Term; readonly no: Term; readonly at: number }
  | { readonly kind: 'lambda'; readonly parameters: readonly string[]; readonly body: Term }
  | { readonly kind: 'assignment'; readonly name: string; readonly value: Term }
  | { readonly kind: 'sequence'; readonly terms: readonly Term[] };

export interface Expression {
  readonly term: Term;
  /** Each `root.key` that the text spells out. */
  readonly reads: readonly { readonly root: string; readonly key: string }[];
  /** The names that the text uses without giving them a value itself. */
  readonly names: readonly string[];
}

/** The terms directly inside a term, in the order of the text. */
export function partsOf(term: Term): readonly Term[] {
  switch (term.kind) {
    case 'literal':
    case 'name':
      return [];
    case 'list':
    case 'set':
      return term.items;
    case 'map':
      return term.entries.flat();
    case 'path':
      return [term.base, ...term.steps.flatMap((step) => (step.kind === 'member' ? step.key : step.inputs))];
    case 'prefix':
      return [term.operand];
    case 'operations':
      return [term.first, ...term.rest.map(({ operand }) => operand)];
    case 'choice':
      return [term.test, term.yes, term.no];
    case 'lambda':
      return [term.body];
    case 'assignment':
      return [term.value];
    case 'sequence':
      return term.terms;
  }
}
