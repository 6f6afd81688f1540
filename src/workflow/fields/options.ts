import type { Json } from '../../expression/json.js';
import { composed } from '../../expression/unicode.js';
import { type Field, type OptionValue, optionsOf } from './declaration.js';

/** Equal for two values that name one option, however their accents are encoded. */
export function optionKey(value: Json): Json {
  return typeof value === 'string' ? composed(value) : value;
}

/** The option that a value names. */
export function findOption(
  field: Field,
  value: Json,
): { readonly label: string; readonly value: OptionValue } | undefined {
  const key = optionKey(value);
  return optionsOf(field).find((option) => optionKey(option.value) === key);
}
