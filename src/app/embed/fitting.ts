// The screens' styles are written for a window of their own. Here they are made to follow one element instead.
import { type CSSResult, unsafeCSS } from 'lit';
import type { Fitting } from '../context.js';

/** The width, as a multiple of the size of text, from which the screens set two columns side by side. */
const WIDE = 51;

/** Queries of the window's width ask the nearest container, where `em` is the element's size of text. */
function fitQuery(query: string): string {
  const asksWidth = /^@(container|media \(width)/.test(query);
  return asksWidth ? query.replace('@media', '@container').replaceAll('rem', 'em') : query;
}

/** `100vw` stays, because it is the limit of dialogs and menus, which lie over the whole window. */
function fitLength(amount: string, unit: string): string {
  if (unit === 'rem') return `calc(${amount} * var(--anabranch-size, 16px))`;
  return amount === '100' ? '100vw' : `${amount}cqi`;
}

/** Rewrites styles so that they depend on neither the page's root font size nor the window's width. */
export function fitCss(text: string): CSSResult {
  return unsafeCSS(
    text.replace(
      /@(?:media|container)[^{]*|(-?[\d.]+)(rem|vw)\b/g,
      (found, amount: string | undefined, unit: string) =>
        amount === undefined ? fitQuery(found) : fitLength(amount, unit),
    ),
  );
}

const fitted = new WeakMap<CSSResult, CSSResult>();

export const fitting: Fitting = {
  restyle(styles) {
    const result = fitted.get(styles) ?? fitCss(styles.cssText);
    fitted.set(styles, result);
    return result;
  },
  isWide: (screen) => screen.offsetWidth >= WIDE * Number.parseFloat(getComputedStyle(screen).fontSize),
};
