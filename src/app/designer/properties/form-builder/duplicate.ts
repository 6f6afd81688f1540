// Copies a field, or a section with the fields that it holds.
import { rewriteRules } from '../../../../workflow/fields/declaration.js';
import type { Field } from '../../../../workflow/fields/field.js';
import { sectionsOf } from '../../../../workflow/fields/sections.js';
import { hasText } from '../../../../workflow/optional.js';
import { namer } from '../../edits/create.js';
import { savedAs } from '../answers/keys.js';
import { withMemberRenamed } from '../answers/respell.js';

export interface Duplicated {
  readonly fields: readonly Field[];
  /** The position of the first copy. */
  readonly at: number;
}

/**
 * Each copy has an answer of its own, and the copies' rules read each other as the originals' do. `keyFor` gives a
 * context key that nothing else has; there is none inside a group.
 */
export function withDuplicate(
  fields: readonly Field[],
  original: Field,
  keyFor?: (stem: string) => string,
): Duplicated {
  const originals = [original, ...(sectionsOf(fields).find(({ heading }) => heading === original)?.fields ?? [])];
  const freeName = namer(
    fields.map(({ name }) => name),
    '',
  );
  const names = new Map(originals.map(({ name }) => [name, freeName(name.replace(/(?<=\D)\d+$/, ''))]));
  const root = keyFor ? 'form' : 'item';

  function reread(field: Field): Field {
    const own = rewriteRules(field, (_, source) =>
      [...names].reduce(
        (text, [from, to]) =>
          withMemberRenamed(text, ({ owner, isOfRoot, key }) => isOfRoot && owner === root && key === from, to),
        source,
      ),
    );
    // Further in, `item` is another entry.
    return keyFor && own.fields ? { ...own, fields: own.fields.map(reread) } : own;
  }

  const freeLabel = namer(
    fields.map(({ label }) => label ?? ''),
    ' ',
  );
  const copies = originals.map((field) => {
    const name = names.get(field.name) ?? field.name;
    const label = field === original && hasText(field.label) && { label: freeLabel(field.label) };
    const copy = { ...reread(field), name, ...label };
    return keyFor ? savedAs(copy, keyFor(name)) : copy;
  });
  const at = fields.indexOf(original) + originals.length;
  return { fields: fields.toSpliced(at, 0, ...copies), at };
}
