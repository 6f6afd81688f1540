// Which version of its workflow a history entry is read under.
import { getOwn } from '../../expression/json.js';
import type { NodeMap } from '../command.js';
import { type HistoryEntry, isVisit, type Visit } from '../history.js';
import type { State } from '../state.js';

type Versions = Pick<State, 'versions' | 'workflowHash'>;

/** The hash of the version whose node ids and fields the entry has. */
export function versionOf({ versions = [], workflowHash }: Versions, entry: HistoryEntry): string {
  const carriedTo = isVisit(entry) ? entry.version : undefined;
  return carriedTo ?? versions.find(({ until }) => entry.seq < until)?.hash ?? workflowHash;
}

/** A node's id in the next version. The nodes of a called workflow go with the step that calls it. */
export function mapNodeId(nodeMap: NodeMap, id: string): string {
  for (let end = id.length; end > 0; end = id.lastIndexOf('/', end - 1)) {
    const mapped = getOwn(nodeMap, id.slice(0, end));
    if (mapped !== undefined) return mapped + id.slice(end);
  }
  return id;
}

/** The id that the visit's node has in the present version, if it is still there. */
export function presentNodeId({ versions = [] }: Pick<State, 'versions'>, visit: Visit): string {
  const later = versions.filter(({ until }) => visit.seq < until);
  const from = visit.version === undefined ? 0 : later.findIndex(({ hash }, at) => at > 0 && hash === visit.version);
  return from < 0 ? visit.nodeId : later.slice(from).reduce((id, { nodeMap }) => mapNodeId(nodeMap, id), visit.nodeId);
}
