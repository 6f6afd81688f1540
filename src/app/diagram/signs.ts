import { declaredJoin, isUnconditional, splitModeOf } from '../../workflow/reading.js';
import { drawingOf, joinDrawingOf, PATH_SIGNS } from './kinds.js';
import type { LinkedNode } from './links.js';

/** The symbol inside a node, as an SVG path. A diamond shows how it joins or, failing that, how it splits. */
export function signOf({ node, incoming, flows }: LinkedNode): string {
  const { shape, sign } = drawingOf(node);
  if (shape !== 'diamond') return sign;
  const join = declaredJoin(node, incoming.length);
  const joining = join && joinDrawingOf(join);
  if (joining) return joining.sign;
  if (splitModeOf(node, flows) === 'first') return PATH_SIGNS.one;
  return flows.every(isUnconditional) ? PATH_SIGNS.all : PATH_SIGNS.some;
}
