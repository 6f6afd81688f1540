import type { Problem } from '../format.js';
import { type GraphEdge, type GraphNode, type Join, quoted } from '../graph/graph.js';
import { owed, owedFrom, reaches } from '../graph/ways.js';
import { isUnconditional } from '../reading.js';
import { edgeInWords, warningAt } from './report.js';

/** Warns of a written `wait_all` that a path may fail to deliver to. */
export function checkStall(join: Join): Problem | undefined {
  if (join.kind !== 'wait_all' || join.inferred) return undefined;
  const leads = (edge: GraphEdge) => owed(edge.ways).includes(join);
  const ownFlows = join.entries.filter((edge) => !edge.def.timer && !edge.def.isTimeout);
  let risk = riskAt(join.split, ownFlows, join);
  for (const node of join.way) {
    if (owedFrom(node).includes(join)) risk ??= riskAt(node, node.flows.filter(leads), join);
  }
  if (!risk) return undefined;
  return warningAt(
    join.node,
    'WAIT_ALL_MAY_STALL',
    `${quoted(join.node)} waits for every path, but ${risk}; the instance would then stop with an incident. Use a "matching" join to wait only for the branches that come.`,
  );
}

function riskAt(node: GraphNode, leading: readonly GraphEdge[], join: Join): string | undefined {
  if (leading.length === 0) return undefined;
  const leadsAway = (edge: GraphEdge) => !reaches(edge.ways, join);
  if (node.timeout && leadsAway(node.timeout)) return `the timeout of ${quoted(node)} leads away from it`;
  if (node.takesAll && node.flows.length > 1) {
    const optional = leading.find((edge) => !isUnconditional(edge.def));
    return optional && `${edgeInWords(optional)} is not always taken`;
  }
  const away = node.flows.find(leadsAway);
  if (away) return `${edgeInWords(away)} leads away from it`;
  const alwaysLeaves = node.flows.some(({ def }) => def.isDefault === true || isUnconditional(def));
  return alwaysLeaves ? undefined : `${quoted(node)} has no default path`;
}
