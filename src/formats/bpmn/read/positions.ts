// The diagram's positions. Anabranch's steps are wider than BPMN's, so the drawing is spread out.
import { append } from '../../../workflow/collections.js';
import { oncePer } from '../../../workflow/once.js';
import type { Bounds, Element } from '../model.js';
import { insideOf, type Level, levelsIn, type Step } from './drawing.js';
import type { Parsed } from './parse.js';
import type { Translation } from './translation.js';

type Point = NonNullable<Step['position']>;

const SPREAD = { x: 1.7, y: 1.25 };
const GRID = 8;
/** The room that a step needs, with its caption. */
const CELL = { x: 176, y: 104 };
const FARTHEST = 1e6;

const boundsIn = oncePer(({ definitions }: Parsed): ReadonlyMap<Element | undefined, Bounds | undefined> => {
  const shapes = (definitions.diagrams ?? []).flatMap(({ plane }) => plane?.planeElement ?? []);
  return new Map(shapes.toReversed().map(({ bpmnElement, bounds }) => [bpmnElement, bounds]));
});

function centreOf(bounds: Bounds | undefined): Point | undefined {
  const centre = bounds && {
    x: (bounds.x + bounds.width / 2) * SPREAD.x,
    y: (bounds.y + bounds.height / 2) * SPREAD.y,
  };
  return centre && Math.abs(centre.x) < FARTHEST && Math.abs(centre.y) < FARTHEST ? centre : undefined;
}

/** A step that the diagram does not have goes under its neighbour, or further down if that place is taken. */
function placeOthers({ nodes, edges }: Level, centres: Map<string, Point>): void {
  const neighbours = new Map<string, { id: string; side: number }[]>();
  for (const { source, target } of edges) {
    append(neighbours, source, { id: target, side: 1 });
    append(neighbours, target, { id: source, side: -1 });
  }
  const cellOf = ({ x, y }: Point, dx = 0, dy = 0) => `${Math.round(x / CELL.x) + dx} ${Math.round(y / CELL.y) + dy}`;
  const cells = new Map<string, Point[]>();
  for (const centre of centres.values()) append(cells, cellOf(centre), centre);
  const isTaken = (point: Point) =>
    [-1, 0, 1].some((dx) =>
      [-1, 0, 1].some((dy) =>
        cells
          .get(cellOf(point, dx, dy))
          ?.some(({ x, y }) => Math.abs(x - point.x) < CELL.x && Math.abs(y - point.y) < CELL.y),
      ),
    );
  for (const [placedId, from] of centres) {
    let y = from.y;
    for (const { id, side } of centres.size < nodes.length ? (neighbours.get(placedId) ?? []) : []) {
      if (centres.has(id)) continue;
      const x = from.x + side * (CELL.x + 40);
      for (let tries = 0; tries < 20 && isTaken({ x, y }); tries++) y += CELL.y;
      centres.set(id, { x, y });
      append(cells, cellOf({ x, y }), { x, y });
    }
  }
}

/** A level of which the diagram has less than half is left to the designer's own layout. */
export function place(translation: Translation, top: Level): void {
  const bounds = boundsIn(translation.file);
  for (const level of levelsIn(top)) {
    const centres = new Map<string, Point>();
    for (const step of level.nodes) {
      const element = translation.origins.get(step);
      const standsFor = element && (translation.places.get(element) === step || insideOf(step) !== undefined);
      const centre = standsFor ? centreOf(bounds.get(element)) : undefined;
      if (centre) centres.set(step.id, centre);
    }
    if (centres.size * 2 < level.nodes.length) continue;
    placeOthers(level, centres);
    for (const step of level.nodes) {
      const centre = centres.get(step.id);
      const width = ['start', 'end', 'gateway'].includes(step.type) ? 64 : 168;
      const snap = (value: number) => Math.round(value / GRID) * GRID;
      if (centre) step.position = { x: snap(centre.x - width / 2), y: snap(centre.y - 32) };
    }
  }
}
