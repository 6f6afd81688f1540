import { type HistoryEntry, isVisit, type Visit } from '../../engine/history.js';
import type { JoinDescription } from '../../engine/queries.js';
import type { State } from '../../engine/state.js';
import { word } from '../../messages/word.js';
import type { Workflow, WorkflowNode } from '../../workflow/format.js';
import { plural } from '../ui/format.js';
import { linksOf } from './links.js';

/** An instance as the diagram shows it. */
export interface InstanceProgress {
  readonly state: State;
  readonly history: readonly HistoryEntry[];
  readonly joins: readonly JoinDescription[];
}

export type Look =
  'active' | 'joining' | 'done' | 'ended' | 'ended-badly' | 'cancelled' | 'timed-out' | 'error' | 'warning';

export interface Mark {
  readonly look: Look;
  /** What the mark means, for those who cannot see it. */
  readonly text: string;
  /** Shown in the badge in place of its symbol. */
  readonly count?: number | undefined;
  readonly tally?: string | undefined;
}

/** What is laid over a drawing, by node and edge id. */
export interface Overlay {
  readonly nodes: ReadonlyMap<string, Mark>;
  readonly edges: ReadonlyMap<string, Look>;
}

export const NO_OVERLAY: Overlay = { nodes: new Map(), edges: new Map() };

const OUTCOMES = {
  cancelled: { look: 'cancelled', text: 'Cancelled' },
  skipped: { look: 'cancelled', text: 'Skipped' },
  interrupted: { look: 'cancelled', text: 'Interrupted' },
  'timed-out': { look: 'timed-out', text: 'Timed out' },
  failed: { look: 'error', text: 'Failed' },
} as const;

/** A node shows what is happening there now or, if nothing is, how its last visit ended. */
export function overlayOf(workflow: Workflow, { state, history, joins }: InstanceProgress): Overlay {
  const nodes = new Map<string, Mark>();
  const edges = new Map<string, Look>();
  for (const visit of history.filter(isVisit)) {
    nodes.set(visit.nodeId, markOfVisit(visit, linksOf(workflow).nodes.get(visit.nodeId)?.node));
    for (const id of visit.join?.edgeIds ?? []) edges.set(id, 'done');
    if (visit.edgeId === undefined || edges.get(visit.edgeId) === 'done') continue;
    edges.set(visit.edgeId, visit.outcome === 'cancelled' ? 'cancelled' : 'done');
  }
  for (const { edgeId } of state.arrivals) if (edgeId !== undefined) edges.set(edgeId, 'done');

  for (const { nodeId, branches, onTheirWay, votes, needed } of joins) {
    const tally = tallyWords(votes ?? branches, needed ?? branches + onTheirWay, votes !== undefined);
    nodes.set(nodeId, { look: 'joining', text: `Waiting, with ${tally}`, tally });
  }
  const tokens = new Map<string, number>();
  for (const { nodeId } of state.activeBranches) {
    const count = (tokens.get(nodeId) ?? 0) + 1;
    tokens.set(nodeId, count);
    const text = count === 1 ? 'Open now' : `Open now, ${plural(count, 'time')}`;
    nodes.set(nodeId, { look: 'active', text, count, tally: nodes.get(nodeId)?.tally });
  }
  for (const { nodeId, message } of state.incidents) {
    nodes.set(nodeId, { look: 'error', text: `Incident: ${word(message)}`, tally: nodes.get(nodeId)?.tally });
  }
  return { nodes, edges };
}

/** Only what went well is drawn as a success. */
function markOfResult({ join }: Visit, node: WorkflowNode | undefined): Mark {
  if (node?.type !== 'end') {
    return join?.result === 'not_reached' ? { look: 'ended', text: 'Not enough' } : { look: 'done', text: 'Done' };
  }
  if (node.config?.good === false) return { look: 'ended-badly', text: 'Ended here, which is a bad result' };
  return { look: node.config?.good ? 'done' : 'ended', text: 'Ended here' };
}

function markOfVisit(visit: Visit, node: WorkflowNode | undefined): Mark {
  const { outcome, join } = visit;
  const ending = outcome ? OUTCOMES[outcome] : markOfResult(visit, node);
  if (!join) return ending;
  const { votes, arrived, needed } = join;
  const tally = needed === undefined ? `${arrived} arrived` : tallyWords(votes ?? arrived, needed, votes !== undefined);
  return { look: ending.look, text: `${ending.text}, with ${tally}`, tally };
}

export function tallyWords(have: number, needed: number, votes: boolean): string {
  return votes ? `${have} yes, ${needed} needed` : `${have} of ${needed} arrived`;
}
