// The SVG for a scene. The page and the exported file are drawn by these same functions.
import { nothing, svg, type SVGTemplateResult } from 'lit';
import type { WorkflowEdge } from '../../workflow/format.js';
import { isFlow, isSide, nameOf } from '../../workflow/reading.js';
import { PATHS } from '../ui/icons.js';
import { type Box, boxAround, centreOf, grow, type Point } from './geometry.js';
import { drawingOf, NODE_DRAWINGS } from './kinds.js';
import type { Look, Mark } from './overlay.js';
import { LINE_HEIGHT, type SceneEdge, type SceneNode } from './scene.js';
import { NOTE_FONT, wrap } from './text.js';

const CORNER = 10;
const ARROW = 9;
const HOURGLASS = 'M7 5h10l-10 14h10z';
const FLAG = 'M7 20V5h11l-3 4 3 4H7';
const STOP = 'M8 8h8v8H8z';
const EXCLAMATION = 'M12 5v8.5M12 18.5v.1';
const BADGES: Readonly<Record<Look, string | undefined>> = {
  active: undefined,
  joining: undefined,
  done: PATHS.check,
  ended: FLAG,
  'ended-badly': FLAG,
  cancelled: PATHS.close,
  'timed-out': HOURGLASS,
  interrupted: STOP,
  error: EXCLAMATION,
  warning: EXCLAMATION,
};

function rect(kind: string, { x, y, width, height }: Box, radius: number): SVGTemplateResult {
  return svg`<rect class=${kind} x=${x} y=${y} width=${width} height=${height} rx=${radius} />`;
}

function symbol(kind: string, path: string, { x, y }: Point, size: number): SVGTemplateResult {
  return svg`<path class=${kind} d=${path} transform="translate(${x - size / 2} ${y - size / 2}) scale(${size / 24})" />`;
}

function lines(kind: 'name' | 'note', texts: readonly string[], x: number, top: number): SVGTemplateResult[] {
  const height = LINE_HEIGHT[kind];
  return texts.map((text, row) => svg`<text class=${kind} x=${x} y=${top + height * (row + 0.75)}>${text}</text>`);
}

/** A pill of text centred on a point or, with `align` at -1 or 1, ending or beginning there. */
function pill(kind: string, text: string | undefined, at: Point, align = 0) {
  if (text === undefined) return nothing;
  const wrapped = wrap(text, NOTE_FONT, 140, 1);
  const width = wrapped.width + 14;
  const box = boxAround({ x: at.x + (align * width) / 2, y: at.y }, { width, height: 18 });
  return svg`<g class="pill ${kind}">${rect('plate', box, 9)}${lines('note', wrapped.lines, centreOf(box).x, box.y + 2.5)}</g>`;
}

/** A node's outline, `by` further out. */
const COPY = 'shape copy'; // Not translated: class names.

export function outline(kind: string, { node, shape }: SceneNode, by = 0): SVGTemplateResult {
  const form = drawingOf(node).shape;
  if (form === 'box') return rect(kind, grow(shape, by), 10 + by);
  if (form === 'circle') return rect(kind, grow(shape, by), shape.width / 2 + by);
  const { x, y } = centreOf(shape);
  const side = 40 + 2 * by;
  return svg`<g transform="rotate(45 ${x} ${y})">${rect(kind, boxAround({ x, y }, { width: side, height: side }), 6 + by)}</g>`;
}

export function drawNode(item: SceneNode, mark: Mark | undefined): SVGTemplateResult {
  const { node, shape } = item;
  const isStep = drawingOf(node).shape === 'box';
  const corner = isStep
    ? { x: shape.x + shape.width - 2, y: shape.y + 2 }
    : { x: centreOf(shape).x + 17, y: centreOf(shape).y - 17 };
  return svg`<g class="node ${node.type} ${mark?.look ?? ''}" data-node=${node.id}>
    <title>${nameOf(node)}${mark ? `. ${mark.text}` : ''}</title>
    ${mark?.look === 'active' ? outline('glow', item, 5) : nothing}
    ${item.repeats ? [8, 4].map((by) => rect(COPY, { ...shape, x: shape.x + by, y: shape.y + by }, 10)) : nothing}
    ${outline('shape', item)}
    ${isStep ? drawStep(item) : drawMarker(item)}
    ${pill('tally', mark?.tally, { x: centreOf(shape).x, y: shape.y - (isStep ? 22 : 14) })}
    ${mark ? drawBadge(mark, corner) : nothing}
  </g>`;
}

function drawStep({ shape, name, note, sign, join, split }: SceneNode): SVGTemplateResult {
  const { y } = centreOf(shape);
  const nameHeight = name.length * LINE_HEIGHT.name;
  const top = y - (nameHeight + note.length * LINE_HEIGHT.note) / 2;
  const at = { x: shape.x + 23, y };
  return svg`${rect('tile', boxAround(at, { width: 28, height: 28 }), 8)}${symbol('sign', sign, at, 18)}
    ${lines('name', name, shape.x + 45, top)}${lines('note', note, shape.x + 45, top + nameHeight)}
    ${pill('rule', join && `→ ${join}`, { x: shape.x + 6, y: shape.y - 2 }, 1)}
    ${pill('rule', split && `${split} →`, { x: shape.x + shape.width - 14, y: shape.y - 2 }, -1)}`;
}

function drawMarker({ shape, name, note, sign }: SceneNode): SVGTemplateResult {
  const centre = centreOf(shape);
  const top = shape.y + shape.height + 4;
  return svg`${symbol('sign', sign, centre, 24)}
    <g class="caption">${lines('name', name, centre.x, top)}${lines('note', note, centre.x, top + name.length * LINE_HEIGHT.name)}</g>`;
}

function drawBadge({ look, count }: Mark, at: Point) {
  const path = BADGES[look];
  if (path === undefined && count === undefined) return nothing;
  const text = String(count);
  const box = boxAround(at, { width: path ? 18 : 11 + 7 * text.length, height: 18 });
  return svg`<g class="mark">${rect('plate', box, 9)}${path ? symbol('sign', path, at, 13) : lines('note', [text], at.x, box.y + 2.5)}</g>`;
}

function towards(from: Point, to: Point, distance: number): Point {
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const share = Math.min(distance, length / 2) / length;
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** A line through the points with its corners rounded, stopping inside the arrowhead. */
export function pathOf(points: readonly Point[]): string {
  const at = ({ x, y }: Point) => `${x} ${y}`;
  const parts = points.map((point, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    if (!before) return `M${at(point)}`;
    if (!after) return `L${at(towards(point, before, ARROW / 2))}`;
    return `L${at(towards(point, before, CORNER))}Q${at(point)} ${at(towards(point, after, CORNER))}`;
  });
  return parts.join('');
}

function drawArrow(points: readonly Point[]) {
  const [before, tip] = points.slice(-2);
  if (!before || !tip) return nothing;
  const angle = (Math.atan2(tip.y - before.y, tip.x - before.x) * 180) / Math.PI;
  return svg`<path class="arrow" d="M0 0l${-ARROW} -4.5v9z" transform="translate(${tip.x} ${tip.y}) rotate(${angle})" />`;
}

function originSign({ on, timer }: WorkflowEdge): string {
  if (!on) return timer ? 'M12 5v7l5 3' : HOURGLASS;
  if (on.error != null) return EXCLAMATION;
  return on.button == null ? NODE_DRAWINGS['receive-event'].sign : STOP;
}

/**
 * An edge that leaves its step open is dashed and starts at a ring; one that closes it is dotted and starts at a disc.
 * The sign in there says what sets it off.
 */
export function drawEdge({ edge, points }: SceneEdge, look: Look | undefined): SVGTemplateResult {
  const kind = isFlow(edge) ? 'flow' : isSide(edge) ? 'timer' : 'timeout';
  const [first, second] = points;
  const origin = kind !== 'flow' && first && second ? towards(first, second, 9) : undefined;
  return svg`<g class="edge ${kind} ${look ?? ''}" data-edge=${edge.id}>
    <path class="line" d=${pathOf(points)} />${drawArrow(points)}
    ${
      origin
        ? svg`<circle class="origin" cx=${origin.x} cy=${origin.y} r="9" />${symbol('sign', originSign(edge), origin, 14)}`
        : nothing
    }
  </g>`;
}

/** Labels are drawn after all the lines, so that none is struck through. */
export function drawLabel({ edge, label }: SceneEdge) {
  if (!label) return nothing;
  return svg`<g class="label" data-edge=${edge.id}>
    <title>${label.text}</title>${rect('plate', label.box, 6)}${lines('note', label.lines, centreOf(label.box).x, label.box.y + 3.5)}
  </g>`;
}
