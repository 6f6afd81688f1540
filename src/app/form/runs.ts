// A form is drawn in runs of a few fields, so that an edit has to look at only the runs that it changed.
import { type Field, kindOf } from '../../workflow/fields/field.js';
import { type Section, sectionsOf } from '../../workflow/fields/sections.js';
import { oncePer } from '../../workflow/once.js';

export const RUN_LENGTH = 20;

interface Run {
  readonly section: Section;
  readonly fields: readonly Field[];
  /** The position of its first field in the form. */
  readonly from: number;
}

export const runsOf = oncePer((form: readonly Field[]) => {
  const runs: Run[] = [];
  let from = 0;
  for (const section of sectionsOf(form)) {
    const all = section.heading ? [section.heading, ...section.fields] : section.fields;
    for (let at = 0; at < all.length; at += RUN_LENGTH) {
      runs.push({ section, fields: all.slice(at, at + RUN_LENGTH), from: from + at });
    }
    from += all.length;
  }
  return {
    runs,
    runOf: new Map(runs.flatMap(({ fields }) => fields.map((field) => [field, fields] as const))),
    indexOf: new Map(form.map((field, index) => [field, index])),
    isLong: runs.length > 1 || form.some((field) => kindOf(field) === 'checklist'),
  };
});
