// Writing Anabranch's expressions.
import { member, quoted } from '../../expression-text.js';

/** The expressions that stand for names which are not in the context. */
export type Names = ReadonlyMap<string, string>;

export { member, quoted };

export function variable(name: string, names: Names): string {
  return names.get(name) ?? member('context', name);
}
