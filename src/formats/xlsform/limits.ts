import { fact } from '../../messages/fact.js';
import { FileError } from '../../snapshot/file-error.js';
import { LIMITS } from '../../workflow/limits.js';

const FORM_LIMITS = {
  /** Of the sheet "survey". */
  rows: 10_000,
  /** Groups and repeats inside each other. */
  depth: 30,
  languages: LIMITS.translations,
  /** Of all the fields that are made. A list of choices counts for each question that offers it. */
  characters: 20_000_000,
};

/** Of one XPath expression. */
export const XPATH_LIMITS = { length: 10_000, nesting: 80 };

export function checkLimit(part: keyof typeof FORM_LIMITS, count: number): void {
  const limit = FORM_LIMITS[part];
  if (count > limit) throw new FileError('TOO_LARGE', fact('xlsform.tooLarge', { part, limit }));
}
