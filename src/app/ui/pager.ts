import { html, nothing } from 'lit';
import { t } from '../../messages/t.js';
import type { Cursor, Page } from '../../protocol/paging.js';
import { icon } from './icons.js';

/**
 * Turns the pages of a list that is read by key. Only one page is ever loaded or drawn, so a list
 * of any length costs the same. Kept outside its element, it remembers the page across a visit to a row.
 */
export class Pager {
  #key = '';
  /** Where each page after the first begins, up to the present one. */
  #trail: Cursor[] = [];

  /** The query with the present page's cursor. A different query begins at its first page. */
  at<Q extends object>(query: Q): Q & { after: Cursor | undefined } {
    const key = JSON.stringify(query);
    if (key !== this.#key) this.#trail = [];
    this.#key = key;
    return { ...query, after: this.#trail.at(-1) };
  }

  /** Steps back from a last page whose rows have all gone. Call it before rendering. */
  leaveEmpty(page: Page<unknown>): void {
    if (page.items.length === 0 && !page.next) this.#trail.pop();
  }

  render({ next }: Page<unknown>, turned: () => void) {
    const trail = this.#trail;
    if (!next && trail.length === 0) return nothing;
    const turn = (to: Cursor[]) => {
      this.#trail = to;
      turned();
    };
    const earlier = trail.slice(0, -1);
    // A second tap before the page has loaded must not count the same page twice.
    const later = next && next !== trail.at(-1) ? [...trail, next] : undefined;
    return html`<nav class="row spread" aria-label=${t('Pages')}>
      <button data-repeats ?disabled=${trail.length === 0} @click=${() => turn(earlier)}>${icon('back')}${t('Previous')}</button>
      <span class="muted small">${t('Page {number}', { number: trail.length + 1 })}</span>
      <button data-repeats ?disabled=${!later} @click=${() => later && turn(later)}>${t('Next')}${icon('forward')}</button>
    </nav>`;
  }
}
