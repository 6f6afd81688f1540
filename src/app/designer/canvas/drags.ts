// Each drag shows a preview while it lasts, and asks for one edit or selection when it ends.
import { t } from '../../../messages/t.js';
import type { Workflow } from '../../../workflow/format.js';
import { type Box, centreOf, overlaps, type Point, snap, spanning } from '../../diagram/geometry.js';
import type { Drag } from '../../diagram/gestures.js';
import { linksOf } from '../../diagram/links.js';
import { type Scene, type SceneNode, sceneOf, sceneWhileMoving } from '../../diagram/scene.js';
import { toast } from '../../ui/toast.js';
import { adding, type CatalogueItem } from '../catalogue.js';
import { type Place, spliceInto } from '../edits/add.js';
import { newTask } from '../edits/create.js';
import { connect, reconnect, whyNotConnect } from '../edits/edges.js';
import { addFragment, alone, laidOut } from '../edits/fragment.js';
import { moveNodes } from '../edits/place.js';
import { EditEvent, SelectEvent } from '../events.js';
import { selectEdge, selectNodes } from '../selection.js';
import { edgeAt, type Handle, nodeAt } from './hit.js';

export interface DragPreview {
  /** Drawn in place of the workflow's own. */
  readonly scene?: Scene;
  readonly line?: readonly [Point, Point];
  readonly box?: Box;
  /** What a drop here would land on. */
  readonly nodeId?: string | undefined;
  readonly edgeId?: string | undefined;
  readonly refused?: boolean;
  /** Rows and columns that the dragged node lines up with. */
  readonly guides?: readonly Box[];
}

export interface Surface extends EventTarget {
  readonly workflow: Workflow;
  preview: DragPreview | undefined;
}

const DROP_REACH = 24;
const ALIGN_REACH = 10;

function dragging(
  surface: Surface,
  previewAt: (at: Point) => DragPreview,
  finish: (at: Point) => Event | undefined,
): Drag {
  const cancel = () => {
    surface.preview = undefined;
  };
  return {
    cancel,
    move(to) {
      surface.preview = previewAt(to);
    },
    end(at) {
      cancel();
      const event = finish(at);
      if (event) surface.dispatchEvent(event);
    },
  };
}

export function moveDrag(surface: Surface, held: SceneNode, nodeIds: readonly string[], from: Point): Drag {
  const { workflow } = surface;
  const scene = sceneOf(workflow);
  const linked = linksOf(workflow).nodes.get(held.node.id);
  const isLoose = nodeIds.length === 1 && linked?.incoming.length === 0 && linked.outgoing.length === 0;
  const canSplice = isLoose && held.node.type !== 'start' && held.node.type !== 'end';
  const moving = new Set(nodeIds);
  const others = [...scene.nodes.values()]
    .filter(({ node }) => !moving.has(node.id))
    .map(({ shape }) => centreOf(shape));
  const origin = centreOf(held.shape);

  const previewAt = (to: Point) => {
    const along = (axis: 'x' | 'y') => {
      const by = to[axis] - from[axis];
      const mate = others.find((centre) => Math.abs(centre[axis] - origin[axis] - by) < ALIGN_REACH);
      return { mate, by: mate ? mate[axis] - origin[axis] : snap(held.position[axis] + by) - held.position[axis] };
    };
    const [x, y] = [along('x'), along('y')];
    const centre = { x: origin.x + x.by, y: origin.y + y.by };
    return {
      by: { x: x.by, y: y.by },
      scene: sceneWhileMoving(workflow, nodeIds, { x: x.by, y: y.by }),
      guides: [x.mate, y.mate].flatMap((mate) => (mate ? [spanning(mate, centre)] : [])),
      edgeId: canSplice ? edgeAt(scene, centre, DROP_REACH)?.edge.id : undefined,
    };
  };
  return dragging(surface, previewAt, (at) => {
    const { by, edgeId } = previewAt(at);
    const moved = moveNodes(workflow, nodeIds, by);
    const next = edgeId === undefined ? moved : spliceInto(moved, edgeId, held.node.id);
    return new EditEvent({ workflow: next, label: t('Move'), selection: selectNodes(...nodeIds) });
  });
}

export function marqueeDrag(surface: Surface, from: Point): Drag {
  return dragging(
    surface,
    (to) => ({ box: spanning(from, to) }),
    (at) => {
      const caught = [...sceneOf(surface.workflow).nodes].filter(([, { shape }]) =>
        overlaps(shape, spanning(from, at)),
      );
      return new SelectEvent(selectNodes(...caught.map(([id]) => id)));
    },
  );
}

/** A new edge that is let go over nothing gets a new task to lead to. */
export function handleDrag(surface: Surface, handle: Handle): Drag {
  const { workflow } = surface;
  const scene = sceneOf(workflow);
  const edge = handle.does === 'connect' ? undefined : handle.item.edge;
  const endsAt = (id: string) => {
    if (handle.does === 'connect') return { source: handle.nodeId, target: id };
    return { source: handle.item.edge.source, target: handle.item.edge.target, [handle.does]: id };
  };
  const isOwnEnd = (id: string) => id === (handle.does === 'connect' ? handle.nodeId : handle.item.edge[handle.does]);
  const refusal = (id: string) => whyNotConnect(workflow, endsAt(id).source, endsAt(id).target);
  const fixed =
    handle.does === 'connect' ? handle.at : (handle.item.points.at(handle.does === 'source' ? -1 : 0) ?? handle.at);

  const previewAt = (to: Point): DragPreview => {
    const id = nodeAt(scene, to)?.node.id;
    return id === undefined || isOwnEnd(id)
      ? { line: [fixed, to] }
      : { line: [fixed, to], nodeId: id, refused: refusal(id) !== undefined };
  };
  return dragging(surface, previewAt, (at) => {
    const id = nodeAt(scene, at)?.node.id;
    if (id === undefined) return handle.does === 'connect' ? taskAfter(workflow, handle.nodeId, at) : undefined;
    if (isOwnEnd(id)) return undefined;
    const why = refusal(id);
    if (why) {
      toast(why, { tone: 'info' });
      return undefined;
    }
    const { source, target } = endsAt(id);
    if (edge)
      return new EditEvent({ workflow: reconnect(workflow, edge.id, { source, target }), label: t('Reconnect') });
    const made = connect(workflow, source, target);
    return new EditEvent({ workflow: made.workflow, label: t('Connect'), selection: selectEdge(made.edgeId) });
  });
}

function taskAfter(workflow: Workflow, source: string, at: Point): EditEvent {
  const { workflow: added, fragment } = addFragment(workflow, alone(newTask()), {
    x: snap(at.x),
    y: snap(at.y - 32),
  });
  return new EditEvent({
    workflow: connect(added, source, fragment.entry).workflow,
    label: t('Add Task'),
    selection: selectNodes(fragment.entry),
  });
}

/** Brings something from the palette onto an edge, or onto a free spot. */
export function dropDrag(surface: Surface, item: CatalogueItem): Drag {
  const { workflow } = surface;
  const { entry } = laidOut(item.make(workflow));
  const boxAt = ({ x, y }: Point) => ({ ...entry, x: snap(x - entry.width / 2), y: snap(y - entry.height / 2) });
  const edgeIdAt = (at: Point) => edgeAt(sceneOf(workflow), at, DROP_REACH)?.edge.id;
  return dragging(
    surface,
    (to) => ({ box: boxAt(to), edgeId: edgeIdAt(to) }),
    (at) => {
      const edgeId = edgeIdAt(at);
      const place: Place = edgeId === undefined ? { on: 'canvas', position: boxAt(at) } : { on: 'edge', edgeId };
      return new EditEvent(adding(workflow, item, place));
    },
  );
}
