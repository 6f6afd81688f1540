// The diagram of one process or subprocess, from left to right.
import { append } from '../../../workflow/collections.js';
import { type Bounds, type Element, is } from '../model.js';
import { structureOf } from '../read/structure.js';
import type { BpmnDocument } from './document.js';
import { type Cell, gridOf } from './grid.js';

type Point = readonly [x: number, y: number];

/** An element's box, and the cell that it, or the activity that it is attached to, stands in. */
interface Shape extends Bounds, Cell {
  readonly isAttached: boolean;
  readonly hasAttached: boolean;
}

const EVENT = 36;
const ROW = 170;
const MARGIN = 140;
/** Between the widest elements of two columns. */
const GAP = 110;

const yOf = (row: number) => MARGIN + row * ROW;
const middleOf = ({ x, width }: Bounds) => x + width / 2;
const bottomOf = ({ y, height }: Bounds) => y + height;

function sizeOf(node: Element, boundaries: number) {
  if (is(node, 'Activity')) return { width: Math.max(100, boundaries * 2 * EVENT), height: 80 };
  return is(node, 'Gateway') ? { width: 50, height: 50 } : { width: EVENT, height: EVENT };
}

function arrange(container: Element) {
  const structure = structureOf(container);
  const { cells, rows } = gridOf(container);
  const widths: number[] = [];
  const rowsInUse = new Map<number, number[]>();
  for (const [node, { column, row }] of cells) {
    widths[column] = Math.max(widths[column] ?? 0, sizeOf(node, structure.boundaries(node).length).width);
    append(rowsInUse, column, row);
  }
  const lefts = [MARGIN];
  for (const width of widths) lefts.push((lefts.at(-1) ?? 0) + width + GAP);

  const shapes = new Map<Element | undefined, Shape>();
  for (const [node, cell] of cells) {
    const events = structure.boundaries(node);
    const size = sizeOf(node, events.length);
    const x = (lefts[cell.column] ?? 0) + ((widths[cell.column] ?? 0) - size.width) / 2;
    const box = { ...cell, ...size, x, y: yOf(cell.row) - size.height / 2 };
    shapes.set(node, { ...box, isAttached: false, hasAttached: events.length > 0 });
    // The flow that drops furthest leaves furthest left, so that they do not cross.
    const rowOf = (event: Element) => structure.outgoing(event).reduce((_, flow) => rows.get(flow) ?? ROW, 0);
    for (const [index, event] of events.toSorted((a, b) => rowOf(a) - rowOf(b)).entries()) {
      const corner = { x: x + size.width - (2 * index + 1.25) * EVENT, y: bottomOf(box) - EVENT / 2 };
      shapes.set(event, { ...cell, ...corner, width: EVENT, height: EVENT, isAttached: true, hasAttached: false });
    }
  }

  /** Whether no element stands in the column between the two rows. */
  const isClear = (column: number, a: number, b: number) =>
    !rowsInUse.get(column)?.some((row) => row > Math.min(a, b) && row < Math.max(a, b));
  /** A line in the gap before the column. Those of different rows stand apart. */
  const gapBefore = (column: number, row: number, side: -1 | 1) =>
    (lefts[column] ?? 0) - GAP / 2 + side * (14 + (((row % 3) + 3) % 3) * 12);

  const leave = (from: Shape, row: number): Point[] => {
    if (row === from.row) return [[from.x + from.width, yOf(row)]];
    const down: Point = [middleOf(from), bottomOf(from)];
    if (isClear(from.column, from.row, row)) return [down, [down[0], yOf(row)]];
    const [x, y] = [gapBefore(from.column + 1, -row - 1, -1), yOf(from.row) + ROW / 2 - 10 + (row % 3) * 10];
    return [down, [down[0], y], [x, y], [x, yOf(row)]];
  };
  /** From a line at the height `y`, which lies in `row` or just outside it. */
  const enter = (to: Shape, row: number, y: number): Point[] => {
    if (row === to.row) return [[to.x, y]];
    const isFromBelow = row > to.row;
    if (isClear(to.column, to.row, row) && !(isFromBelow && to.hasAttached)) {
      return [
        [middleOf(to), y],
        [middleOf(to), isFromBelow ? bottomOf(to) : to.y],
      ];
    }
    const x = gapBefore(to.column, to.row, 1);
    return [
      [x, y],
      [x, yOf(to.row)],
      [to.x, yOf(to.row)],
    ];
  };
  /** A flow that goes back runs between two rows. */
  const route = (flow: Element, from: Shape, to: Shape): Point[] => {
    const row = rows.get(flow);
    if (row !== undefined) return [...leave(from, row), ...enter(to, row, yOf(row))];
    const between = from.row + (from.isAttached ? 0.5 : -0.5);
    const [x, y] = [middleOf(from) + (from === to ? 10 : 0), yOf(between) + (to.column % 3) * 10];
    return [[x, from.isAttached ? bottomOf(from) : from.y], [x, y], ...enter(to, between, y)];
  };
  return { shapes, route };
}

/** Just above the beginning of the flow's longest level stretch. */
function labelPlace(points: readonly Point[]): Point {
  const stretches = points.slice(1).map(([x], at) => {
    const [fromX, y] = points[at] ?? [x, 0];
    return { length: Math.abs(x - fromX), place: [x > fromX ? fromX + 8 : fromX - 98, y - 32] as const };
  });
  return stretches.reduce((longest, each) => (each.length > longest.length ? each : longest)).place;
}

/** A subprocess is drawn collapsed, and has a diagram of its own. */
export function diagramOf(document: BpmnDocument, container: Element): Element {
  const { shapes, route } = arrange(container);
  const drawn = (type: string, bpmnElement: Element | undefined, members: object) =>
    document.create(`bpmndi:${type}`, { id: document.idFor(`${bpmnElement?.id}_di`), bpmnElement, ...members });
  const boundsOf = ({ x, y, width, height }: Bounds) => document.create('dc:Bounds', { x, y, width, height });
  const labelAt = ([x, y]: Point) =>
    document.create('bpmndi:BPMNLabel', { bounds: boundsOf({ x, y, width: 90, height: 28 }) });

  const nodes = [...shapes].map(([node, shape]) =>
    drawn('BPMNShape', node, {
      bounds: boundsOf(shape),
      isMarkerVisible: is(node, 'ExclusiveGateway') || undefined,
      isExpanded: is(node, 'SubProcess') ? false : undefined,
      // Flows come and go underneath these, where the name would stand.
      label: node?.name && is(node, 'Gateway', 'EndEvent') ? labelAt([middleOf(shape) - 45, shape.y - 44]) : undefined,
    }),
  );
  const edges = (container.flowElements ?? []).flatMap((flow) => {
    const [from, to] = [shapes.get(flow.sourceRef), shapes.get(flow.targetRef)];
    if (!from || !to) return [];
    const points = route(flow, from, to);
    const waypoint = points.map(([x, y]) => document.create('dc:Point', { x, y }));
    return drawn('BPMNEdge', flow, { waypoint, label: flow.name ? labelAt(labelPlace(points)) : undefined });
  });
  const plane = drawn('BPMNPlane', container, { planeElement: [...nodes, ...edges] });
  return document.create('bpmndi:BPMNDiagram', { id: document.idFor(`${container.id}_diagram`), plane });
}
