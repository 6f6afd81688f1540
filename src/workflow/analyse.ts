import { reach } from './collections.js';
import { checkJoin } from './flow-checks/join-regions.js';
import { inferJoins } from './flow-checks/inferred-forks.js';
import { checkMeetings } from './flow-checks/undeclared-joins.js';
import type { Problem } from './format.js';
import { findPostDominators, markDominators } from './graph/dominance.js';
import { type GraphNode, isReachable, isTimed, type Join } from './graph/graph.js';
import type { Indexed } from './graph/index-nodes.js';
import { placeJoin, rankJoins, traceRegion } from './graph/joins.js';
import { type AnalysisBudget, within } from './graph/analysis-budget.js';
import { LIMITS } from './limits.js';
import { declaredJoin } from './reading.js';
import { findingAbout } from './report.js';

/** What the analysis has found out, for the review to build on. */
export interface Flow {
  /** The waiting joins in which it found no error. */
  readonly soundJoins: readonly Join[];
  readonly splits: readonly GraphNode[];
  readonly postDominators: () => ReadonlyMap<GraphNode, GraphNode>;
}

interface Analysis {
  readonly problems: Problem[];
  /** Absent if the analysis gave up. */
  readonly flow?: Flow;
}

/** Finds the splits, joins and regions of indexed nodes, marks them, and says what is wrong with them. */
export function analyse({ levels }: Indexed): Analysis {
  const limit = LIMITS.analysis;
  const analysis = within(limit, (budget) => combine(levels.map((nodes) => analyseLevel(nodes, budget))));
  if (analysis) return analysis;
  const message = findingAbout({}, 'flow.tooComplex', { limit });
  return { problems: [{ severity: 'error', code: 'WORKFLOW_TOO_COMPLEX', message }] };
}

function combine(parts: readonly Required<Analysis>[]): Analysis {
  let known: ReadonlyMap<GraphNode, GraphNode> | undefined;
  const flow: Flow = {
    soundJoins: parts.flatMap((part) => part.flow.soundJoins),
    splits: parts.flatMap((part) => part.flow.splits),
    postDominators: () => (known ??= new Map(parts.flatMap((part) => [...part.flow.postDominators()]))),
  };
  return { problems: parts.flatMap(({ problems }) => problems), flow };
}

/** A subflow is one step to the drawing around it, so each drawing is analysed by itself. */
function analyseLevel(nodes: readonly GraphNode[], budget: AnalysisBudget): Required<Analysis> {
  const start = nodes.find((node) => node.def.type === 'start');
  if (start) markDominators(start, nodes[0]?.index ?? 0);
  for (const node of nodes) {
    const settings = declaredJoin(node.def, node.incoming.length);
    if (settings) placeJoin(node, settings, false);
  }
  const problems: Problem[] = [];
  const inferred = inferJoins(nodes, problems, budget);

  const joins = nodes.flatMap((node) => node.join ?? []);
  const looping = new Set(joins.filter((join) => traceRegion(join, budget)));
  rankJoins(joins, budget);
  const soundJoins: Join[] = [];
  for (const join of joins) {
    const problem = checkJoin(join, looping.has(join) || waitsForItself(join, budget), budget);
    if (problem) problems.push(problem);
    else soundJoins.push(join);
  }

  const splits = nodes.filter((node) => node.isSplit && isReachable(node));
  let known: ReadonlyMap<GraphNode, GraphNode> | undefined;
  const postDominators = () => (known ??= findPostDominators(nodes, true));
  const written = splits.filter((split) => isTimed(split) || !inferred.has(split));
  const meetings = written.length > 0 ? checkMeetings(nodes, written, inferred, postDominators(), budget) : [];
  return { problems: [...problems, ...meetings], flow: { soundJoins, splits, postDominators } };
}

/** Whether a loop from behind the join comes back to it through another join of its split. */
function waitsForItself(join: Join, budget: AnalysisBudget): boolean {
  if (join.rank >= 0) return false;
  const behind = reach(join.node.joinsAhead, (outer) => outer.node.joinsAhead);
  budget.spend(behind.size);
  return behind.has(join);
}
