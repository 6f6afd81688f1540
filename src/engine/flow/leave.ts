// How a token chooses its edges and moves along them.
import { type Scope, testCondition } from '../../expression/index.js';
import { fact } from '../../messages/fact.js';
import { causeOf } from '../../messages/message.js';
import { type GraphEdge, type GraphNode, isTimed } from '../../workflow/graph/graph.js';
import { hasText } from '../../workflow/optional.js';
import { declaredSplit } from '../../workflow/reading.js';
import { arrive } from '../joins/arrive.js';
import { checkPathsTaken } from '../joins/missing-paths.js';
import { countSent } from '../joins/quorum.js';
import { clearBypassed } from '../rounds/clear.js';
import type { NodeError } from '../run/host.js';
import { deriveId } from '../run/ids.js';
import type { Run } from '../run/run.js';
import { amend, type MovingToken } from '../run/moving-token.js';
import type { Place } from '../state.js';
import { spendTransition } from './budget.js';
import { enter, type Move } from './enter.js';
import { parkWithIncident, raiseError } from './errors.js';
import { beginPass, scopeAt } from './passes.js';

/** Past this length a branch is named after its split, so that names stay short in loops and deep nests. */
const LONGEST_BRANCH_ID = 200;

export function route(run: Run, token: MovingToken): void {
  const node = run.live.nodeOf(token);
  const taken = chooseEdges(run, token, node);
  if ('phase' in taken) return raiseError(run, token, 'route', taken);
  if (taken.length > 0) return leave(run, token, taken);

  const message = fact('error.noPath', { step: node.name });
  const error: NodeError = { phase: 'EDGE_SELECTION', nodeId: node.id, message };
  if (declaredSplit(node.def)) parkWithIncident(run, token, 'route', error);
  else raiseError(run, token, 'route', error);
}

function chooseEdges(run: Run, token: MovingToken, node: GraphNode): GraphEdge[] | NodeError {
  const taken: GraphEdge[] = [];
  let fallback: GraphEdge | undefined;
  let scope: Scope | undefined;
  for (const edge of node.flows) {
    const { condition: expression, isDefault } = edge.def;
    try {
      if (isDefault) fallback = edge;
      else if (!hasText(expression) || testCondition(expression, (scope ??= scopeAt(run, token)))) taken.push(edge);
    } catch (cause) {
      const message = fact('error.condition', { step: node.name, to: edge.target.name, cause: causeOf(cause) });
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

/**
 * Whether the tokens that leave the node belong to a pass of it. A step with timer edges began its pass when it
 * was entered. An inferred fork that times out sends none of its branches, so its join must not wait for them:
 *
 *     review ─┬─▶ a ─┬─▶ join
 *        ┆    └─▶ b ─┘
 *        └┄ timeout ┄▶ escalate
 */
function leavesInPass(node: GraphNode, timedOut: boolean): boolean {
  if (!node.opensPass) return false;
  if (isTimed(node)) return true;
  const skipsInferredFork = timedOut && node.serves.some((join) => join.inferred);
  return !skipsInferredFork;
}

/** Sends the token along the edges that were taken: some of its step's flows, or its timeout edge. */
export function leave(run: Run, leaving: MovingToken, taken: readonly GraphEdge[]): void {
  const node = run.live.nodeOf(leaving);
  const moving = clearBypassed(run, leaving, node, taken);
  const timedOut = taken[0] === node.timeout;
  const inPass = leavesInPass(node, timedOut);
  const token = inPass && !isTimed(node) ? beginPass(run, moving, node) : moving;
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
export function sendTimerBranch(run: Run, token: MovingToken, edge: GraphEdge, slot: number): void {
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

function childBranchId({ branchId, nodeId }: MovingToken, child: string): string {
  return `${branchId.length > LONGEST_BRANCH_ID ? nodeId : branchId}.${child}`;
}

function follow(run: Run, token: MovingToken, edge: GraphEdge, place: Place, branchId: string, slot = 0): void {
  if (!spendTransition(run)) return;
  run.host.observe?.({ type: 'followed', edge: edge.def });
  const id = deriveId(token.id, edge.id, slot);
  moveTo(run, edge.target, { id, place, branchId, from: [token.seq], edge, out: token.out });
}

export function moveTo(run: Run, node: GraphNode, move: Move): void {
  if (node.join) arrive(run, node.join, move);
  else enter(run, node, move);
}
