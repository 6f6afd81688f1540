// Values must never be read as Markdown. So the parser sees a marker in place of each, and they go in afterwards.
import MarkdownIt from 'markdown-it';
import type { Hole } from '../../expression/index.js';
import { t } from '../../messages/t.js';

const { escapeHtml, lib } = new MarkdownIt().utils;

const failedMark = () =>
  ['<mark class="failed">', escapeHtml(t('This value could not be worked out.')), '</mark>'].join('');
const EMAIL = /^[^\s@:/?#]+@[^\s@:/?#]+$/;
/** What a value may keep unescaped in an address, beside letters and digits. */
const KEPT = { path: "-_.!~*'()/:@+,", query: "-_.!~*'()" };

/** The values in one text. */
export class MarkedValues {
  /** The text, with markers in place of the values. */
  readonly source: string;
  /** Undefined for a hole that failed. */
  readonly #values: readonly (string | undefined)[];
  readonly #markers: RegExp;

  constructor(text: string, given: readonly Hole[]) {
    // Holes from a damaged file could repeat the text without end.
    const inOrder = given.every(({ start, end }, index) => (given[index - 1]?.end ?? 0) <= start && start <= end);
    const holes = inOrder ? given : [{ start: 0, end: text.length }];
    // No text can guess the marker. Its colon makes `<${url}>` a link to the parser.
    const word = `v${crypto.getRandomValues(new BigUint64Array(1)).join('')}`;
    this.#markers = new RegExp(`${word}:(\\d+)v`, 'g');
    this.#values = holes.map(({ start, end, failed }) => (failed ? undefined : text.slice(start, end)));
    const pieces = holes.map(({ start }, index) => `${text.slice(holes[index - 1]?.end ?? 0, start)}${word}:${index}v`);
    this.source = pieces.join('') + text.slice(holes.at(-1)?.end ?? 0);
  }

  #fill(text: string, write: (value: string | undefined, at: number) => string): string {
    return text.replaceAll(this.#markers, (_, index: string, at: number) => write(this.#values[Number(index)], at));
  }

  /** Whether a text is one value, with no words around it. */
  isLone(text: string): boolean {
    return text.match(this.#markers)?.length === 1 && !/\p{L}/u.test(this.#fill(text, () => ''));
  }

  inText(text: string): string {
    return this.#fill(text, (value) => value ?? '');
  }

  /** The HTML must have no marker left in an attribute. */
  inHtml(html: string): string {
    return this.#fill(html, (value) => (value === undefined ? failedMark() : `<bdi>${escapeHtml(value)}</bdi>`));
  }

  /** A value at the start is itself an address. Further on it cannot add to the query. A failed one leaves no address. */
  inAddress(address: string): string {
    let complete = true;
    const filled = this.#fill(address, (value, at) => {
      complete &&= value !== undefined;
      if (at === 0) return value?.trim() ?? '';
      return lib.mdurl.encode(value ?? '', /[?#]/.test(address.slice(0, at)) ? KEPT.query : KEPT.path, false);
    });
    if (!complete) return '';
    return filled !== address && EMAIL.test(filled) ? `mailto:${filled}` : filled;
  }
}
