// Writing Anabranch's expressions.
import type { Term } from '../../../expression/index.js';
import { member, quoted } from '../../expression-text.js';

/** The expressions that stand for names which are not in the context. */
export type Names = ReadonlyMap<string, string>;

export { member, quoted };

export function variable(name: string, names: Names): string {
  return names.get(name) ?? member('context', name);
}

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
      return [term.base, ...term.steps.flatMap((step) => (step.kind === 'member' ? [step.key] : step.inputs))];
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
