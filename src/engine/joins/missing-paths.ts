// What makes `wait_all` more than `matching`: an incident as soon as a path will not deliver.
import { type GraphEdge, type GraphNode, isTimed, quoted } from '../../workflow/graph/graph.js';
import { owed, owedFrom, reaches } from '../../workflow/graph/ways.js';
import { type Cause, raise } from '../flow/errors.js';
import { loseBranch } from '../rounds/clear.js';
import type { Gate, Live } from '../run/live.js';
import type { Run } from '../run/run.js';
import type { Walker } from '../run/walker.js';
import type { Place } from '../state.js';

/** Whether an incident keeps the join from firing. A timeout's incident does not. */
export function isStopped(live: Live, gate: Gate): boolean {
  const code = live.incidents.get(gate.record.id)?.code;
  return code !== undefined && code !== 'JOIN_TIMED_OUT';
}

/** A join's first incident stands. */
export function stop(run: Run, gate: Gate, code: string, message: string, cause?: Cause): void {
  if (!isStopped(run.live, gate)) raise(run, gate.record.id, gate.join.node, code, message, cause);
}

function missPath(
  run: Run,
  gate: Gate,
  code: 'FLOW_NOT_TAKEN' | 'BRANCH_LEFT' | 'BRANCH_CANCELLED',
  cause: string,
): void {
  if (gate.join.kind !== 'wait_all') return;
  stop(run, gate, code, `${quoted(gate.join.node)} waits for every path, but ${cause}.`);
}

/** The branch that the place is on was sent to the join, and will not arrive. */
export function missBranch(
  run: Run,
  gate: Gate,
  place: Place,
  code: 'BRANCH_LEFT' | 'BRANCH_CANCELLED',
  cause: string,
): void {
  loseBranch(run, gate, place);
  missPath(run, gate, code, cause);
}

/** For whoever runs the instance, with the id for whoever drew it. */
export function named({ id, def, target }: GraphEdge): string {
  return `the path ${def.label ? `“${def.label}” ` : ''}to ${quoted(target)} (edge ${id})`;
}

/** Looks for paths that go missing as the token leaves its node by these edges. */
export function checkPathsTaken(
  run: Run,
  token: Walker,
  node: GraphNode,
  taken: readonly GraphEdge[],
  inPass: boolean,
): void {
  const [chosen] = taken;
  const timedOut = chosen === node.timeout;
  if (!chosen || (!timedOut && taken.length === node.flows.length)) return;

  if (node.takesAll && !timedOut) {
    const sent = new Set(taken);
    for (const edge of node.flows) {
      if (sent.has(edge)) continue;
      for (const gate of run.live.gatesFor(token, owed(edge.ways))) {
        missPath(run, gate, 'FLOW_NOT_TAKEN', `the branch at ${quoted(node)} did not take ${named(edge)}`);
      }
    }
    return;
  }

  const ownJoins = inPass && !isTimed(node) ? node.serves : [];
  const skipsOwnRegion = node.serves.length > 0 && !inPass;
  for (const gate of run.live.gatesFor(token, [...owedFrom(node), ...ownJoins])) {
    const { join } = gate;
    if (reaches(chosen.ways, join) || (join.inferred && join.split === node)) continue;
    if (!skipsOwnRegion && !node.flows.some((edge) => owed(edge.ways).includes(join))) continue;
    const how = timedOut ? 'timed out and left' : 'left';
    missBranch(
      run,
      gate,
      token,
      'BRANCH_LEFT',
      `the branch at ${quoted(node)} ${how} by ${named(chosen)}, which does not lead here`,
    );
  }
}
