import { keyOf } from '../../workflow/fields/field.js';
import { declaredFields, hasText } from '../../workflow/reading.js';
import type { Links } from './links.js';
import { oncePer } from '../../workflow/once.js';

const YES_OR_NO = /^context\.([\p{L}\d_]+)(?:\s*==\s*(true|false))?$/u;

/** The label of each context key that a person is asked for. */
const questionsOf = oncePer((links: Links) => {
  const fields = [...links.nodes.values()].flatMap(({ node }) => (node.type === 'action' ? [] : declaredFields(node)));
  return new Map(fields.flatMap((field) => (hasText(field.label) ? [[keyOf(field), field.label]] : [])));
});

/** A test of one yes/no answer reads as its question. Any other condition is shown as it is written. */
export function conditionWords(links: Links, condition: string): string {
  const [, key, value] = YES_OR_NO.exec(condition.trim()) ?? [];
  const question = key === undefined ? undefined : questionsOf(links).get(key);
  if (question === undefined) return condition.replaceAll(/\bcontext\./g, '');
  return `“${question}” is ${value === 'false' ? 'no' : 'yes'}`;
}
