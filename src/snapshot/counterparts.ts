// A visit's id comes from the edges that led to it. So if a copy ran ahead under one version of a workflow, and home
// opened the same task after moving to another, the two may know it by different ids.
import { isVisit, type Visit } from '../engine/history.js';
import { mapNodeId, presentNodeId } from '../engine/move/versions.js';
import type { State } from '../engine/state.js';
import { sameJson } from '../workflow/json.js';
import { visitAimedAt } from './commands.js';
import type { Aim, InstanceRecord, Pending, Way } from './record.js';
import type { Scratch } from './scratch.js';
import { itemsAround, pastOf, type Shown, wayTo } from './way.js';

/** Whether the instance has moved since the way was noted, or was on another version on that device. */
export function isFromOtherVersion({ versions, workflowHash }: State, way: Way): boolean {
  if (way.version === undefined) return versions !== undefined;
  return way.version !== workflowHash || (versions ?? []).some(({ hash }) => hash === workflowHash);
}

/** The moves since the way was noted. There are none to go by if its version comes from a log that gave way. */
function movesSince({ versions = [], workflowHash }: State, { version }: Way) {
  if (version === undefined) return versions;
  const left = version === workflowHash ? -1 : versions.findLastIndex(({ hash }) => hash === version);
  return left < 0 ? [] : versions.slice(left);
}

function presentNodeOf(state: State, way: Way): string {
  return movesSince(state, way).reduce((id, { nodeMap }) => mapNodeId(nodeMap, id), way.nodeId);
}

/** The visit of the same step, in the same item, that the same answers led to here. An open one is preferred. */
export function findCounterpart(shown: Shown, record: InstanceRecord, way: Way): Visit | undefined {
  const { state, history } = shown;
  const nodeId = presentNodeOf(state, way);
  const past = pastOf(shown, record);
  const after = new Set(way.after);
  const followsTheSame = (own: readonly string[]) =>
    after.size === 0 ? own.length === 0 : own.some((id) => after.has(id));
  const found = history
    .slice(movesSince(state, way)[0]?.until ?? 0)
    .filter(isVisit)
    .filter(
      (visit) =>
        presentNodeId(state, visit) === nodeId &&
        sameJson(itemsAround(past, visit), way.items ?? []) &&
        followsTheSame(wayTo(past, visit).after),
    );
  return found.find(({ completedOn }) => completedOn === undefined) ?? found[0];
}

/** What a pending command names, where that goes by another id here. */
export function aimOf(scratch: Scratch, { command, way }: Pending): Aim {
  const named = visitAimedAt(command);
  if (named === undefined || !way || !isFromOtherVersion(scratch.state, way)) return {};
  const visit = scratch.visit(named) ? undefined : findCounterpart(scratch, scratch.record, way)?.id;
  const aim = visit === undefined ? {} : { visit };
  if (command.type !== 'press') return aim;
  const pressed = scratch.visit(visit ?? named);
  const nodeId = pressed ? presentNodeId(scratch.state, pressed) : presentNodeOf(scratch.state, way);
  const edges = scratch.graph.nodes.get(nodeId)?.catches ?? [];
  const edge = edges.find(({ def }) => way.button !== undefined && def.on?.button === way.button);
  return edge && edge.id !== command.edgeId ? { ...aim, edgeId: edge.id } : aim;
}
