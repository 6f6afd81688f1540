// How a token chooses its edges and moves along them.
import { type Scope, testCondition } from '../../expression/index.js';
import type { JsonObject } from '../../expression/json.js';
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
import { overlay, ownItem } from '../scopes/around.js';
import { finishItem } from '../scopes/for-each.js';
import { spendTransition } from './budget.js';
import { enter } from './enter.js';
import { parkWithIncident, raiseError } from './errors.js';
import { beginPass, scopeAt } from './passes.js';
import { entriesBehind, type Move } from './visit.js';

/** Past this length a branch is named after its split, so that names stay short in loops and deep nests. */
const LONGEST_BRANCH_ID = 200;

export function route(run: Run, token: MovingToken): void {
  const node = run.live.nodeOf(token);
  const item = node.forEach && ownItem(run.live, token);
  if (item) return finishItem(run, token, item);
  const taken = chooseEdges(run, token, node);
  if ('phase' in taken) return raiseError(run, token, 'route', taken);
  if (taken.length > 0) return leave(run, token, taken);

  const message = fact('error.noPath', { step: node.name });
  const error: NodeError = { phase: 'EDGE_SELECTION', nodeId: node.id, message };
  if (declaredSplit(node.def)) parkWithIncident(run, token, 'route', error);
  else raiseError(run, token, 'route', error);
}

function chooseEdges(run: Run, token: MovingToken, node: GraphNode): readonly GraphEdge[] | NodeError {
  if (node.takesEveryFlow) return node.flows;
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
 * was entered. An inferred fork that is closed early sends none of its branches, so its join must not wait for them:
 *
 *     review ─┬─▶ a ─┬─▶ join
 *        ┆    └─▶ b ─┘
 *        └┄ timeout ┄▶ escalate
 */
function leavesInPass(node: GraphNode, closedEarly: boolean): boolean {
  if (!node.opensPass) return false;
  if (isTimed(node)) return true;
  const skipsInferredFork = closedEarly && node.serves.some((join) => join.inferred);
  return !skipsInferredFork;
}

/** Sends the token along the edges that were taken: some of its step's flows, or one of its exits. */
export function leave(run: Run, leaving: MovingToken, taken: readonly GraphEdge[], pressId?: string): void {
  const node = run.live.nodeOf(leaving);
  const moving = clearBypassed(run, leaving, node, taken);
  const closedEarly = taken[0]?.isExit === true;
  const inPass = leavesInPass(node, closedEarly);
  const token = inPass && !isTimed(node) ? beginPass(run, moving, node) : moving;
  if (inPass) countSent(run, token, node, taken);
  checkPathsTaken(run, token, node, taken, inPass);

  const forks = node.takesAll && node.flows.length > 1 && !closedEarly;
  let position = 0;
  for (const edge of taken) {
    position = node.flows.indexOf(edge, position);
    const place = inPass ? { pass: token.pass, via: edge.id, values: token.values } : token;
    const branchId = forks ? childBranchId(token, `${position}`) : token.branchId;
    follow(run, edge, {
      id: deriveId(token.id, edge.id),
      place,
      branchId,
      from: entriesBehind(token),
      edge,
      out: token.out,
      pressId,
    });
  }
}

/** A branch that a timer or a `keepOpen` edge sends. */
export interface SideBranch extends Pick<Move, 'id' | 'out' | 'pressId'> {
  /** What it carries besides its step's values. */
  readonly values?: JsonObject | undefined;
}

/** Sends a branch from a step that stays open. */
export function sendSideBranch(run: Run, token: MovingToken, edge: GraphEdge, { values, ...move }: SideBranch): void {
  const { source } = edge;
  const place = source.opensPass
    ? { pass: token.pass, via: edge.id, values }
    : amend(token, { values: overlay(token.values, values) });
  const branchId = childBranchId(token, `t${source.sides.indexOf(edge)}`);
  follow(run, edge, { ...move, place, branchId, from: [token.seq], edge });
}

function childBranchId({ branchId, nodeId }: MovingToken, child: string): string {
  return `${branchId.length > LONGEST_BRANCH_ID ? nodeId : branchId}.${child}`;
}

function follow(run: Run, edge: GraphEdge, move: Move): void {
  // An earlier branch of the same split may have ended the subflow.
  if (run.whyClosed(move.place) || !spendTransition(run)) return;
  run.host.observe?.({ type: 'followed', edge });
  moveTo(run, edge.target, move);
}

export function moveTo(run: Run, node: GraphNode, move: Move): void {
  if (node.join) arrive(run, node.join, move);
  else enter(run, node, move);
}
