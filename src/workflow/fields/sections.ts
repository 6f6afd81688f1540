// A section is a field of its own in the list. It holds the fields that follow it, up to the next section.
import { oncePer } from '../once.js';
import { hasText } from '../optional.js';
import { type Field, kindOf } from './field.js';

export interface Section {
  /** None for the fields that come before the first. */
  readonly heading: Field | undefined;
  readonly fields: readonly Field[];
}

export const sectionsOf = oncePer((fields: readonly Field[]): readonly Section[] => {
  const sections: { heading: Field | undefined; fields: Field[] }[] = [];
  for (const field of fields) {
    if (kindOf(field) === 'section') sections.push({ heading: field, fields: [] });
    else if (sections.length === 0) sections.push({ heading: undefined, fields: [field] });
    else sections.at(-1)?.fields.push(field);
  }
  return sections;
});

const headingsOf = oncePer(
  (fields: readonly Field[]) =>
    new Map(sectionsOf(fields).flatMap(({ heading, fields: held }) => held.map((field) => [field, heading] as const))),
);

/** The section that holds one of `fields`. */
export function sectionOf(field: Field, fields: readonly Field[]): Field | undefined {
  return headingsOf(fields).get(field);
}

/** All that must hold for one of `fields` to be shown: its section's condition, and its own. */
export function showConditions(field: Field, fields: readonly Field[]): string[] {
  const ofSection = sectionOf(field, fields)?.showIf;
  return ofSection || field.showIf ? [ofSection, field.showIf].filter(hasText) : [];
}

export function mayBeHidden(field: Field, fields: readonly Field[]): boolean {
  return showConditions(field, fields).length > 0;
}
