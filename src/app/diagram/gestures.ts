import type { Point } from './geometry.js';
import type { Viewport } from './viewport.js';

/** What one pointer does from press to release. Points are in the drawing's own units. */
export interface Drag {
  move(to: Point): void;
  end(at: Point): void;
  cancel(): void;
}

export interface Handling {
  /** What a press turns into if it moves; without one it pans. */
  dragFor?(event: PointerEvent, from: Point): Drag | undefined;
  /** A press that was released where it began. */
  tap?(event: PointerEvent, at: Point): void;
}

interface Press {
  readonly event: PointerEvent;
  readonly from: Point;
  drag?: Drag | undefined;
  moving: boolean;
}

/** How far a press may wander, in pixels, and still be a tap. */
const SLOP = { mouse: 4, touch: 10 };

/** Tells taps, drags, pans and pinches apart, whether they come from a mouse, a pen or fingers. */
export class Gestures implements EventListenerObject {
  readonly #frame: Element;
  readonly #viewport: Viewport;
  readonly #handling: Handling;
  readonly #pointers = new Map<number, Point>();
  #press: Press | undefined;

  constructor(frame: Element, viewport: Viewport, handling: Handling) {
    this.#frame = frame;
    this.#viewport = viewport;
    this.#handling = handling;
    for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel']) frame.addEventListener(type, this);
  }

  inFrame({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.#frame.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  /** Gives up the drag that is under way, and says whether there was one. */
  abandon(): boolean {
    const drag = this.#press?.drag;
    this.#press = undefined;
    drag?.cancel();
    return drag !== undefined;
  }

  handleEvent(event: PointerEvent): void {
    const before = this.#pointers.get(event.pointerId);
    if (event.type === 'pointerdown') this.#down(event);
    else if (before && event.type === 'pointermove') this.#move(event, before);
    else if (before) this.#up(event);
  }

  #down(event: PointerEvent): void {
    if (event.button > 1) return;
    if (event.isPrimary) this.#pointers.clear();
    const from = this.inFrame(event);
    this.#pointers.set(event.pointerId, from);
    this.abandon();
    if (this.#pointers.size === 1) this.#press = { event, from, moving: false };
    if (event.isTrusted) this.#frame.setPointerCapture(event.pointerId);
  }

  #move(event: PointerEvent, before: Point): void {
    const now = this.inFrame(event);
    const press = this.#press;
    if (press && !press.moving) {
      if (Math.hypot(now.x - before.x, now.y - before.y) < SLOP[event.pointerType === 'touch' ? 'touch' : 'mouse'])
        return;
      press.moving = true;
      if (press.event.button === 0)
        press.drag = this.#handling.dragFor?.(press.event, this.#viewport.toDrawing(press.from));
    }
    this.#pointers.set(event.pointerId, now);
    const [, other] = [...this.#pointers].find(([id]) => id !== event.pointerId) ?? [];
    if (press?.drag) {
      press.drag.move(this.#viewport.toDrawing(now));
    } else if (other) {
      const apart = (point: Point) => Math.hypot(point.x - other.x, point.y - other.y) || 1;
      this.#viewport.panBy((now.x - before.x) / 2, (now.y - before.y) / 2);
      this.#viewport.zoomBy(apart(now) / apart(before), { x: (now.x + other.x) / 2, y: (now.y + other.y) / 2 });
    } else {
      this.#viewport.panBy(now.x - before.x, now.y - before.y);
    }
  }

  #up(event: PointerEvent): void {
    this.#pointers.delete(event.pointerId);
    if (event.type === 'pointercancel') this.abandon();
    const press = this.#press;
    this.#press = undefined;
    const at = this.#viewport.toDrawing(this.inFrame(event));
    if (press?.moving) press.drag?.end(at);
    else if (press?.event.button === 0) this.#handling.tap?.(press.event, at);
  }
}
