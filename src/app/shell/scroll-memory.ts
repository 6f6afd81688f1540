/**
 * Opens each screen at its top, but returns to the previous one where it was left, so that a look at
 * one row does not lose the place in a list. The browser would try before the rows have loaded.
 */
export class ScrollMemory {
  readonly #content: Element;
  #previous: { readonly path: string | undefined; readonly top: number } | undefined;
  #returning: AbortController | undefined;

  constructor(content: Element) {
    this.#content = content;
    history.scrollRestoration = 'manual';
  }

  /** Call it before the screen changes. */
  move(from: string | undefined, to: string): void {
    const top = this.#previous?.path === to ? this.#previous.top : 0;
    this.#previous = { path: from, top: scrollY };
    this.#returning?.abort();
    scrollTo(0, 0);
    if (top > 0) this.#returnTo(top);
  }

  /** Parts above the rows may load after them, so it goes back after each change of size, until the person scrolls. */
  #returnTo(top: number): void {
    const returning = (this.#returning = new AbortController());
    const page = document.documentElement;
    let placed = { top: 0, height: page.scrollHeight };
    const growth = new ResizeObserver(() => {
      scrollTo(0, top);
      placed = { top: scrollY, height: page.scrollHeight };
    });
    const notice = () => {
      if (page.scrollHeight === placed.height && scrollY !== placed.top) returning.abort();
    };
    addEventListener('scroll', notice, { signal: returning.signal });
    returning.signal.addEventListener('abort', () => growth.disconnect());
    growth.observe(this.#content);
  }
}
