/**
 * Opens each screen at its top, but returns to the previous one where it was left, so that a look at
 * one row does not lose the place in a list. The browser would try before the rows have loaded.
 */
export class ScrollMemory {
  readonly #content: Element;
  #previous: { readonly path: string | undefined; readonly top: number } | undefined;
  #growth: ResizeObserver | undefined;

  constructor(content: Element) {
    this.#content = content;
    history.scrollRestoration = 'manual';
  }

  /** Call it before the screen changes. */
  move(from: string | undefined, to: string): void {
    const top = this.#previous?.path === to ? this.#previous.top : 0;
    this.#previous = { path: from, top: scrollY };
    this.#growth?.disconnect();
    scrollTo(0, 0);
    if (top === 0) return;
    this.#growth = new ResizeObserver((_, growth) => {
      const fits = document.documentElement.scrollHeight >= Math.floor(top) + innerHeight;
      if (!fits) return;
      growth.disconnect();
      // Someone who has begun to scroll already is left alone.
      if (scrollY === 0) scrollTo(0, top);
    });
    this.#growth.observe(this.#content);
  }
}
