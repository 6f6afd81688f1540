import type { Problem } from '../format.js';
import { type GraphEdge, type GraphNode, type Join, quoted } from '../graph/graph.js';
import { nearestJoins, nearestJoinsFrom, reaches } from '../graph/joins-ahead.js';
import { continueTo } from '../names.js';
import { isUnconditional } from '../reading.js';
import { edgeInWords, warningAt } from './report.js';

/** Warns of a written `wait_all` that a path may fail to deliver to. */
export function checkStall(join: Join): Problem | undefined {
  if (join.kind !== 'wait_all' || join.inferred) return undefined;
  const leads = (edge: GraphEdge) => nearestJoins(edge.joinsAhead).includes(join);
  const ownFlows = join.entries.filter((edge) => !edge.def.timer && !edge.def.isTimeout);
  let risk = riskAt(join.split, ownFlows, join);
  for (const node of join.region) {
    if (nearestJoinsFrom(node).includes(join)) risk ??= riskAt(node, node.flows.filter(leads), join);
  }
  if (!risk) return undefined;
  const wayOut = risk.leaves
    ? `If the others should stop then, lead that path to ${quoted(join.node)} too, set ${continueTo('quorum')}, and choose the way on from there. Set ${continueTo('matching')} only if they should go on without it.`
    : `To wait only for the paths that are taken, set ${continueTo('matching')}.`;
  const message = `${quoted(join.node)} waits for every path, but ${risk.cause}; the instance would then stop until someone sorts it out. ${wayOut}`;
  return warningAt(join.node, 'WAIT_ALL_MAY_STALL', message);
}

interface Risk {
  readonly cause: string;
  /** A branch that has begun may not arrive. That is often a refusal, past which the others must not go on. */
  readonly leaves: boolean;
}

function riskAt(node: GraphNode, leading: readonly GraphEdge[], join: Join): Risk | undefined {
  if (leading.length === 0) return undefined;
  const leadsAway = (edge: GraphEdge) => !reaches(edge.joinsAhead, join);
  if (node.timeout && leadsAway(node.timeout)) {
    return { cause: `the time limit of ${quoted(node)} leads away from it`, leaves: true };
  }
  if (node.takesAll && node.flows.length > 1) {
    const optional = leading.find((edge) => !isUnconditional(edge.def));
    return optional && { cause: `${edgeInWords(optional)} is not always taken`, leaves: false };
  }
  const away = node.flows.find(leadsAway);
  if (away) return { cause: `${edgeInWords(away)} leads away from it`, leaves: true };
  const alwaysLeaves = node.flows.some(({ def }) => def.isDefault === true || isUnconditional(def));
  return alwaysLeaves ? undefined : { cause: `${quoted(node)} may find that none of its paths applies`, leaves: true };
}
