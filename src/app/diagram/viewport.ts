import { type Box, boxAround, centreOf, contains, grow, type Point } from './geometry.js';

const LEAST_SCALE = 0.02;
const MOST_SCALE = 2.5;
const MARGIN = 32;
/** A drawing that nearly fits is better shown a little small than with its last node cut off. */
const NEARLY = 0.75;

/** Which part of a drawing a frame shows: a drawing's point `p` is at `p * scale + (x, y)` in the frame. */
export class Viewport {
  x = 0;
  y = 0;
  scale = 1;
  width = 0;
  height = 0;
  /** The person has panned or zoomed since the drawing was last fitted. */
  moved = false;
  readonly #changed: () => void;

  constructor(changed: () => void) {
    this.#changed = changed;
  }

  /** The part of the drawing that is in the frame. */
  get visible(): Box {
    return { ...this.toDrawing({ x: 0, y: 0 }), width: this.width / this.scale, height: this.height / this.scale };
  }

  toDrawing({ x, y }: Point): Point {
    return { x: (x - this.x) / this.scale, y: (y - this.y) / this.scale };
  }

  panBy(x: number, y: number): void {
    this.x += x;
    this.y += y;
    this.moved = true;
    this.#changed();
  }

  /** Zooms around a point of the frame, by default its middle. */
  zoomBy(factor: number, around: Point = { x: this.width / 2, y: this.height / 2 }): void {
    const fixed = this.toDrawing(around);
    this.scale = Math.min(Math.max(this.scale * factor, LEAST_SCALE), MOST_SCALE);
    this.panBy(around.x - (fixed.x * this.scale + this.x), around.y - (fixed.y * this.scale + this.y));
  }

  /** Shows all of `bounds` or, where that takes much less than the scale `least`, as much as it can around `focus`. */
  fit(bounds: Box, focus: Box = bounds, least = LEAST_SCALE): void {
    const whole = Math.min((this.width - 2 * MARGIN) / bounds.width, (this.height - 2 * MARGIN) / bounds.height, 1);
    this.scale = whole >= Math.max(least * NEARLY, LEAST_SCALE) ? whole : least;
    const shown = boxAround(centreOf(focus), this.visible);
    const room = grow(bounds, MARGIN / this.scale);
    const start = (wanted: number, size: number, from: number, extent: number) =>
      size >= extent ? from + (extent - size) / 2 : Math.min(Math.max(wanted, from), from + extent - size);
    this.x = -start(shown.x, shown.width, room.x, room.width) * this.scale;
    this.y = -start(shown.y, shown.height, room.y, room.height) * this.scale;
    this.moved = false;
    this.#changed();
  }

  /** Pans no further than it takes to bring a box into the frame. */
  reveal(box: Box): void {
    const { visible } = this;
    if (contains(visible, box)) return;
    const wanted = grow(box, MARGIN / this.scale);
    const shift = (from: number, size: number, at: number, extent: number) =>
      Math.max(from - at, Math.min(0, from + size - (at + extent))) * this.scale;
    this.panBy(
      shift(visible.x, visible.width, wanted.x, wanted.width),
      shift(visible.y, visible.height, wanted.y, wanted.height),
    );
  }
}
