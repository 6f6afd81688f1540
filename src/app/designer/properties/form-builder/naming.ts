// The name of a field and the value of an option, as made from their labels.
import { t } from '../../../../messages/t.js';
import type { Field, FieldOption } from '../../../../workflow/fields/declaration.js';
import { FIELD_KINDS } from '../../../../workflow/fields/kinds.js';
import { namer } from '../../edits/create.js';

/** "Site address" becomes `siteAddress`. */
export function nameFor(label: string, taken: readonly string[]): string {
  const words = label.toLowerCase().match(/\p{ID_Continue}+/gu) ?? [];
  const joined = words
    .slice(0, 5)
    .map((word, index) => (index === 0 ? word : word.charAt(0).toUpperCase() + word.slice(1)))
    .join('');
  return namer(taken, '')(/^\p{ID_Start}/u.test(joined) ? joined : `field${joined}`);
}

export function valueFor(label: string, taken: readonly string[]): string {
  return namer(taken, ' ')(label.trim() || t('Option'));
}

/** An option or an item that the builder made, and that nobody has named yet. */
export function isUnnamed({ label }: FieldOption): boolean {
  const number = Number(/\d+$/.exec(label ?? '')?.[0]);
  const made = [t('Option {number}', { number }), t('Item {number}', { number }), t('Option 1'), t('Option 2')];
  return label === '' || made.includes(label ?? '');
}

/** A text field whose name and label differ from the names that are taken. */
export function newField(taken: readonly string[]): Field {
  const label = t('Question {number}', { number: taken.length + 1 });
  return { name: nameFor(label, taken), label, ...FIELD_KINDS.text.declared };
}
