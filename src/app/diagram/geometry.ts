import type { WorkflowNode } from '../../workflow/format.js';
import { drawingOf } from './kinds.js';

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

export type Box = Point & Size;

export const GRID = 8;
export const STEP: Size = { width: 168, height: 64 };
/** A start, end or gateway is as tall as a step, so that equal positions make a straight row. */
const MARKER: Size = { width: 64, height: 64 };
/** The widest that the caption under a marker gets. */
export const CAPTION_WIDTH = 120;

/** The room that a node takes; its `position` is this box's top left corner. */
export function sizeOf(node: WorkflowNode): Size {
  return drawingOf(node).shape === 'box' ? STEP : MARKER;
}

export function snap(value: number): number {
  return Math.round(value / GRID) * GRID;
}

export function centreOf(box: Box): Point {
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

export function boxAround(centre: Point, { width, height }: Size): Box {
  return { x: centre.x - width / 2, y: centre.y - height / 2, width, height };
}

export function spanning(a: Point, b: Point): Box {
  return { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), width: Math.abs(a.x - b.x), height: Math.abs(a.y - b.y) };
}

export function grow(box: Box, by: number): Box {
  return { x: box.x - by, y: box.y - by, width: box.width + 2 * by, height: box.height + 2 * by };
}

export function overlaps(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

export function contains(outer: Box, inner: Box): boolean {
  return (
    outer.x <= inner.x &&
    outer.y <= inner.y &&
    outer.x + outer.width >= inner.x + inner.width &&
    outer.y + outer.height >= inner.y + inner.height
  );
}

export function boundsOf(boxes: Iterable<Box>): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const box of boxes) {
    left = Math.min(left, box.x);
    top = Math.min(top, box.y);
    right = Math.max(right, box.x + box.width);
    bottom = Math.max(bottom, box.y + box.height);
  }
  return left > right ? { x: 0, y: 0, ...STEP } : spanning({ x: left, y: top }, { x: right, y: bottom });
}
