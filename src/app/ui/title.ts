import { html } from 'lit';
import { hasRightToLeft } from '../../messages/language.js';

/**
 * A title is made of an author's words and people's answers, as in "Inspect: North quay, 2027-01-10". Where any of it
 * runs from right to left, each later part keeps its own direction. The text itself stays as it is.
 */
export function titleText(title: string | undefined): unknown {
  if (title === undefined || !hasRightToLeft(title)) return title;
  return title.split(/([:,] )/).map((part, at) => (at > 0 && at % 2 === 0 ? html`<bdi>${part}</bdi>` : part));
}
