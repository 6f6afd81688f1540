// The second tap of a double tap must do nothing: neither press the control again, nor press whatever has taken its
// place. So for a moment after each tap an unseen shield lies where the finger was. It lies only over the control that
// was tapped, so every other control still answers at once.
import { customElement } from 'lit/decorators.js';
import { Signal } from './signal.js';

/** Milliseconds: what operating systems take for a double click. */
export const DOUBLE_TAP = 500;
/** Pixels that a finger may stray between its two taps. */
const STRAY = 24;

const CONTROLS = 'a[href], button, summary, label.choice, input[type="checkbox"], input[type="radio"]';
/** Marks a control that people tap several times on purpose, such as Undo. */
const REPEATS = '[data-repeats]';

interface Tap {
  readonly control: Element;
  readonly area: DOMRect;
}

const shielded = new Signal<Tap | undefined>(undefined);
let latest: Tap | undefined;
let pressed: PointerEvent | undefined;

const holds = ({ left, right, top, bottom }: DOMRect, { clientX: x, clientY: y }: MouseEvent) =>
  x >= left && x <= right && y >= top && y <= bottom;

function areaAround(tap: MouseEvent, control: Element): DOMRect {
  const near = new DOMRect(tap.clientX - STRAY, tap.clientY - STRAY, 2 * STRAY, 2 * STRAY);
  const box = control.getBoundingClientRect();
  // A row's link takes taps outside its own box.
  if (!holds(box, tap)) return near;
  const left = Math.max(near.left, box.left);
  const top = Math.max(near.top, box.top);
  return new DOMRect(left, top, Math.min(near.right, box.right) - left, Math.min(near.bottom, box.bottom) - top);
}

function controlOf(event: Event): Element | undefined {
  return event.composedPath().find((node): node is Element => node instanceof Element && node.matches(CONTROLS));
}

/** A control that is dragged, such as a step of the palette, gets a click at the place where it is dropped. */
const endsDrag = ({ clientX, clientY }: MouseEvent) =>
  pressed !== undefined && Math.hypot(clientX - pressed.clientX, clientY - pressed.clientY) > STRAY;

function noteTap(event: MouseEvent): void {
  const control = controlOf(event);
  // A click that comes from a key or a script has a count of zero, and no place.
  if (!control || event.detail === 0 || endsDrag(event)) return;
  const tap = { control, area: areaAround(event, control) };
  latest = tap;
  const shieldOnceMoved = () => {
    if (latest !== tap) return;
    if (holds(control.getBoundingClientRect(), event)) requestAnimationFrame(shieldOnceMoved);
    else shielded.value = tap;
  };
  shielded.value = control.matches(REPEATS) ? undefined : tap;
  if (!shielded.value) requestAnimationFrame(shieldOnceMoved);
  setTimeout(() => {
    if (latest === tap) shielded.value = latest = undefined;
  }, DOUBLE_TAP);
}

/** A key that is held down presses a button many times a second. */
function ignoreHeldKey(event: KeyboardEvent): void {
  if (event.repeat && event.key === 'Enter' && controlOf(event)?.matches(REPEATS) === false) event.preventDefault();
}

/** One lies in the page, and one in each dialog, since a dialog is above everything outside it. */
@customElement('ab-tap-shield')
export class TapShield extends HTMLElement {
  #stop: (() => void) | undefined;

  constructor() {
    super();
    // Focus stays where the first tap put it.
    this.addEventListener('mousedown', (event) => event.preventDefault());
    this.addEventListener('click', (event) => {
      event.stopPropagation();
      const control = shielded.value?.control;
      if (control instanceof HTMLElement && control.isConnected && control.matches(REPEATS)) control.click();
    });
  }

  connectedCallback(): void {
    this.#stop = shielded.subscribe(() => this.#place());
    this.#place();
  }

  disconnectedCallback(): void {
    this.#stop?.();
  }

  #place(): void {
    const area = shielded.value?.area;
    this.style.cssText = area
      ? `position: fixed; z-index: 50; left: ${area.x}px; top: ${area.y}px; width: ${area.width}px; height: ${area.height}px;
        cursor: pointer; touch-action: manipulation; user-select: none; -webkit-user-select: none; -webkit-tap-highlight-color: transparent`
      : 'display:none';
  }
}

/** Guards the controls inside `root`, and no others. */
export function ignoreDoubleTaps(root: HTMLElement): void {
  root.addEventListener('pointerdown', (event) => (pressed = event), { capture: true });
  root.addEventListener('click', noteTap, { capture: true });
  root.addEventListener('keydown', ignoreHeldKey, { capture: true });
}
