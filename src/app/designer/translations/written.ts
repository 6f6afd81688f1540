// A text as its translator sees it: a title is words with holes, like a body, and the tests that show labels are hidden.
import { fromTemplate, toTemplate } from '../../../workflow/source.js';
import type { TextSite } from '../../../workflow/texts/sites.js';
import { plainText, plainTitle } from '../properties/answers/shown-labels.js';

type Text = Pick<TextSite, 'text' | 'syntax'>;

/** An expression that computes something is translated as an expression. */
export const isComputed = ({ text, syntax }: Text): boolean =>
  syntax === 'expression' && toTemplate(plainTitle(text)) === undefined;

/** `stored` is the site's text, or a translation of it. */
export function asWritten(site: Text, stored = site.text): string {
  if (site.syntax === 'template') return plainText(stored);
  if (site.syntax === 'plain' || isComputed(site)) return stored;
  return toTemplate(plainTitle(stored)) ?? stored;
}

/** A title with an unfinished hole is kept as it was typed, for the checks to point at. */
export function asStored(site: Text, written: string): string {
  return site.syntax === 'expression' && !isComputed(site) ? (fromTemplate(written) ?? written) : written;
}
