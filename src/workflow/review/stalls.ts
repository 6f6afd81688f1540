import { endsOf, named, warningAt } from '../flow-checks/report.js';
import type { Problem } from '../format.js';
import type { GraphEdge, GraphNode, Join } from '../graph/graph.js';
import { nearestJoins, nearestJoinsFrom, reaches } from '../graph/joins-ahead.js';
import { JOIN_KINDS } from '../join-kinds.js';
import { isFlow, isUnconditional } from '../reading.js';
import type { Finding } from '../report.js';

/** Warns of a written join that needs every path, where one may fail to arrive. */
export function checkStall(join: Join): Problem | undefined {
  if (!JOIN_KINDS[join.kind].needsEveryPath || join.inferred) return undefined;
  const leads = (edge: GraphEdge) => nearestJoins(edge.joinsAhead).includes(join);
  const ownFlows = join.entries.filter((edge) => isFlow(edge.def));
  let risk = riskAt(join.split, ownFlows, join);
  for (const node of join.region) {
    if (nearestJoinsFrom(node).includes(join)) risk ??= riskAt(node, node.flows.filter(leads), join);
  }
  return risk && warningAt(join.node, 'WAIT_ALL_MAY_STALL', ...risk);
}

function riskAt(node: GraphNode, leading: readonly GraphEdge[], join: Join): Finding | undefined {
  if (leading.length === 0) return undefined;
  const leadsAway = (edge: GraphEdge) => !reaches(edge.joinsAhead, join);
  if (node.timeout && leadsAway(node.timeout)) {
    return ['stall.timeLimit', { step: named(node) }];
  }
  const caught = node.catches.find((edge) => edge.isExit && leadsAway(edge));
  if (caught) return ['stall.pathLeaves', { path: endsOf(caught) }];
  if (node.takesAll && node.flows.length > 1) {
    const optional = leading.find((edge) => !isUnconditional(edge.def));
    return optional && ['stall.optionalPath', { path: endsOf(optional) }];
  }
  const away = node.flows.find(leadsAway);
  if (away) return ['stall.pathLeaves', { path: endsOf(away) }];
  const alwaysLeaves = node.flows.some(({ def }) => def.isDefault === true || isUnconditional(def));
  return alwaysLeaves ? undefined : ['stall.noPathApplies', { step: named(node) }];
}
