import type { ReactiveController } from 'lit';

/** Milliseconds for which a lifted finger is expected back, as between two strokes of a signature. */
const PAUSE = 1000;

function scrollerOf(element: Element): Element {
  const above = element.assignedSlot ?? element.parentNode;
  const parent = above instanceof ShadowRoot ? above.host : above;
  if (!(parent instanceof Element)) return element;
  const scrolls = parent.scrollHeight > parent.clientHeight && /auto|scroll/.test(getComputedStyle(parent).overflowY);
  return scrolls ? parent : scrollerOf(parent);
}

/** Keeps the field under a finger in its place while a photo, an error or a question appears above it. */
export class ScrollAnchor implements ReactiveController {
  readonly #host: HTMLElement;
  readonly #observer = new ResizeObserver(() => this.#restore());
  #held: { readonly field: Element; readonly scroller: Element; top: number; until: number } | undefined;
  #listening: AbortController | undefined;

  constructor(host: HTMLElement) {
    this.#host = host;
    host.addEventListener('pointerdown', (event) => this.#hold(event));
  }

  hostConnected(): void {
    this.#observer.observe(this.#host);
  }

  hostDisconnected(): void {
    this.#observer.disconnect();
    this.#release();
  }

  #hold(event: PointerEvent): void {
    this.#release();
    const field = event.composedPath().find((node) => node instanceof Element && node.matches('[data-path]'));
    if (!(field instanceof Element)) return;
    const held = { field, scroller: scrollerOf(field), top: field.getBoundingClientRect().top, until: Infinity };
    this.#held = held;
    this.#listening = new AbortController();
    const options = { signal: this.#listening.signal, capture: true };
    const follow = () => {
      held.top = field.getBoundingClientRect().top;
    };
    const lift = () => {
      held.until = performance.now() + PAUSE;
    };
    for (const target of [held.scroller, window]) target.addEventListener('scroll', follow, options);
    for (const type of ['pointerup', 'pointercancel']) addEventListener(type, lift, options);
  }

  #release(): void {
    this.#listening?.abort();
    this.#held = undefined;
  }

  #restore(): void {
    const held = this.#held;
    if (!held?.field.isConnected || performance.now() > held.until) return this.#release();
    const moved = held.field.getBoundingClientRect().top - held.top;
    if (moved !== 0) held.scroller.scrollBy({ top: moved, behavior: 'instant' });
  }
}
