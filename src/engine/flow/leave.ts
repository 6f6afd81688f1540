// How a token finishes a step and moves along edges.
import { type Scope, testCondition } from '../../expression/index.js';
import type { JsonObject } from '../../expression/json.js';
import { type GraphEdge, type GraphNode, isTimed, quoted } from '../../workflow/graph/graph.js';
import { declaredSplit, hasText } from '../../workflow/reading.js';
import { arrive } from '../joins/arrive.js';
import { checkPathsTaken } from '../joins/missing-paths.js';
import { countSent } from '../joins/quorum.js';
import { messageOf } from '../refusal.js';
import { clearBypassed } from '../rounds/clear.js';
import { recordWrites } from '../rounds/writes.js';
import type { NodeError } from '../run/host.js';
import { deriveId } from '../run/ids.js';
import type { Run } from '../run/run.js';
import { amend, type Walker } from '../run/walker.js';
import type { Place } from '../state.js';
import { spend } from './budget.js';
import { enter, type Move } from './enter.js';
import { parkWithIncident, stumble } from './errors.js';
import { beginPass, carry, scopeAt } from './passes.js';

/** Past this length a branch is named after its split, so that names stay short in loops and deep nests. */
const LONGEST_BRANCH_ID = 200;

/** Closes the visit with its output and queues its routing, behind siblings that have yet to be entered. */
export function finishStep(run: Run, token: Walker, output: JsonObject): void {
  const node = run.live.nodeOf(token);
  recordWrites(run, node, token.seq, output);
  run.merge(output);
  run.journal.update(token.seq, { completedOn: run.now, output });
  run.host.observe?.({ type: 'finished', node: node.def, output });
  const values = carry(run.graph, token.values, output);
  run.jobs.push({
    next: 'route',
    token: amend(token, {
      values,
      timers: undefined,
      task: undefined,
      inputs: undefined,
      attempt: undefined,
      key: undefined,
      dispatched: undefined,
    }),
  });
}

export function route(run: Run, token: Walker): void {
  const node = run.live.nodeOf(token);
  const taken = chooseEdges(run, token, node);
  if ('phase' in taken) return stumble(run, token, 'route', taken);
  if (taken.length > 0) return leave(run, token, taken);

  const message = `No path from ${quoted(node)} could be taken: no condition holds, and there is no default path.`;
  const error: NodeError = { phase: 'EDGE_SELECTION', nodeId: node.id, message };
  if (declaredSplit(node.def)) parkWithIncident(run, token, 'route', error);
  else stumble(run, token, 'route', error);
}

function chooseEdges(run: Run, token: Walker, node: GraphNode): GraphEdge[] | NodeError {
  const taken: GraphEdge[] = [];
  let fallback: GraphEdge | undefined;
  let scope: Scope | undefined;
  for (const edge of node.flows) {
    const { condition: expression, isDefault } = edge.def;
    try {
      if (isDefault) fallback = edge;
      else if (!hasText(expression) || testCondition(expression, (scope ??= scopeAt(run, token)))) taken.push(edge);
    } catch (cause) {
      const message = `The condition on the path from ${quoted(node)} to ${quoted(edge.target)} failed: ${messageOf(cause)}`;
      return {
        phase: 'EDGE_CONDITION',
        nodeId: node.id,
        edgeId: edge.id,
        expression: expression ?? '',
        message,
        cause,
      };
    }
    if (taken.length > 0 && !node.takesAll) break;
  }
  return taken.length === 0 && fallback ? [fallback] : taken;
}

/** Sends the token along the edges that were taken: some of its step's flows, or its timeout edge. */
export function leave(run: Run, leaving: Walker, taken: readonly GraphEdge[]): void {
  const node = run.live.nodeOf(leaving);
  const walker = clearBypassed(run, leaving, node, taken);
  const timedOut = taken[0] === node.timeout;
  // An inferred fork that times out has sent no branches, and its join must not miss them.
  const inPass = node.opensPass && (isTimed(node) || !(timedOut && node.serves.some((join) => join.inferred)));
  const token = inPass && !isTimed(node) ? beginPass(run, walker, node) : walker;
  if (inPass) countSent(run, token, node, taken);
  checkPathsTaken(run, token, node, taken, inPass);

  const forks = node.takesAll && node.flows.length > 1 && !timedOut;
  let position = 0;
  for (const edge of taken) {
    position = node.flows.indexOf(edge, position);
    const place = inPass ? { pass: token.pass, via: edge.id, values: token.values } : token;
    follow(run, token, edge, place, forks ? childBranchId(token, `${position}`) : token.branchId);
  }
}

/** Sends a timer's branch from a step that stays open. */
export function sendTimerBranch(run: Run, token: Walker, edge: GraphEdge, slot: number): void {
  const { source } = edge;
  const place = source.opensPass ? { pass: token.pass, via: edge.id } : token;
  follow(
    run,
    amend(token, { out: undefined }),
    edge,
    place,
    childBranchId(token, `t${source.timers.indexOf(edge)}`),
    slot,
  );
}

function childBranchId({ branchId, nodeId }: Walker, child: string): string {
  return `${branchId.length > LONGEST_BRANCH_ID ? nodeId : branchId}.${child}`;
}

function follow(run: Run, token: Walker, edge: GraphEdge, place: Place, branchId: string, slot = 0): void {
  if (!spend(run)) return;
  run.host.observe?.({ type: 'followed', edge: edge.def });
  const id = deriveId(token.id, edge.id, slot);
  moveTo(run, edge.target, { id, place, branchId, from: [token.seq], edge, out: token.out });
}

export function moveTo(run: Run, node: GraphNode, move: Move): void {
  if (node.join) arrive(run, node.join, move);
  else enter(run, node, move);
}
