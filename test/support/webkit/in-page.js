// These run in the page. Each names nothing outside itself, so that WebKit can be sent its source.

/** The words that the page shows, through every shadow root. */
export function shownText() {
  function wordsOf(node) {
    if (node instanceof Text) return node.data;
    if (!(node instanceof Element)) return '';
    const { display } = getComputedStyle(node);
    if (display === 'none') return '';
    const slotted = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
    const words = (slotted.length > 0 ? slotted : [...(node.shadowRoot ?? node).childNodes]).map(wordsOf).join('');
    return display === 'inline' ? words : ` ${words} `;
  }
  return wordsOf(document.documentElement).replace(/\s+/g, ' ').trim();
}

/**
 * Scrolls to an element, and gives its centre if a click there would reach it. The page can still move before the click
 * comes, so until `endAim` the pointer acts on nothing else.
 */
export function aimAt(element) {
  element.scrollIntoView({ block: 'center', behavior: 'instant' });
  const box = element.getBoundingClientRect();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
  if (!element.contains(element.getRootNode().elementFromPoint?.(x, y))) return null;
  const aim = (globalThis.aim = { listening: new AbortController(), hasHit: false });
  function check(event) {
    if (event.composedPath().includes(element)) aim.hasHit ||= event.type === 'click';
    else if (!aim.hasHit) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  }
  for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click']) {
    addEventListener(type, check, { capture: true, signal: aim.listening.signal });
  }
  return { x, y };
}

/** Whether the click reached the element of `aimAt`. If a new page has loaded since, it did. */
export function endAim() {
  globalThis.aim?.listening.abort();
  return globalThis.aim?.hasHit ?? true;
}
