import type { Scope } from '../../expression/index.js';
import { isObject } from '../../expression/json.js';
import type { Field } from '../../workflow/fields/field.js';
import { isLarge } from '../store/chunks.js';

/** `context` or `branch`, used in any way but to name one of its keys after a dot. */
const USED_WHOLE = /\b(?:context|branch)\b(?!\.)|\b(?:context|branch)\.\w+\s*\(/;

/**
 * The scope without the large values that the fields never mention. Each item of a long list would otherwise
 * bring the whole list to the page with its form.
 */
export function formScope(fields: readonly Field[], scope: Scope): Scope {
  const text = JSON.stringify(fields);
  if (USED_WHOLE.test(text)) return scope;
  const needed = (values: Scope[string]) =>
    isObject(values)
      ? Object.fromEntries(Object.entries(values).filter(([key, value]) => text.includes(key) || !isLarge(value)))
      : {};
  return { ...scope, context: needed(scope['context']), branch: needed(scope['branch']) };
}
