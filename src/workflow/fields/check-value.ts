// The rules that one value must meet, whatever the rest of the form says.
import { isList, type Json } from '../../expression/json.js';
import type { Fact } from '../../messages/message.js';
import { hasText } from '../optional.js';
import type { Field } from './declaration.js';
import { FIELD_KINDS, type FieldKind } from './kinds.js';

/** False and 0 are answers. Blank text is none, nor is an empty list in a field that takes items. */
export function isAnswer(kind: FieldKind, value: Json | undefined): value is NonNullable<Json> {
  if (typeof value === 'string') return hasText(value);
  if (isList(value)) return value.length > 0 || !FIELD_KINDS[kind].hasItems;
  return value !== null && value !== undefined;
}

/** What is wrong with an answer, if anything is. A group's entries are not looked into. */
export function faultOf(field: Field, kind: FieldKind, value: NonNullable<Json>): Fact | undefined {
  return FIELD_KINDS[kind].faultOf(field, value);
}
