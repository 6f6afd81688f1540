// Reading the instance that a caller hands in.
import { isList, isObject, type JsonObject } from '../../expression/json.js';
import type { Workflow } from '../../workflow/format.js';
import { type Graph, quoted } from '../../workflow/graph/graph.js';
import { adoptInstance } from '../adopt.js';
import type { MoveTarget } from '../run/host.js';
import { containersAround, type Live } from '../run/live.js';
import { ownItem } from '../scopes/around.js';
import type { State, Token } from '../state.js';
import { pinned } from '../step.js';
import {
  type HistoryEntry,
  inEnglish,
  type Instance,
  isVisit,
  type Visit,
  wordEntry,
  WorkflowError,
} from './english.js';
import { graphOf } from './prepare.js';

/** An instance that this engine returned, or one that Apitomy Flow saved. */
export type AnyInstance = Instance | Readonly<Record<string, unknown>>;

export interface Opened {
  readonly graph: Graph;
  readonly state: State;
  readonly history: readonly HistoryEntry[];
  readonly move?: MoveTarget;
}

function missingMember(instance: JsonObject): string | undefined {
  const { activeBranches, incidents, passes, joins, arrivals, history, context } = instance;
  if (!isList(activeBranches)) return 'activeBranches';
  if (!isList(incidents)) return 'incidents';
  if (!isList(passes)) return 'passes';
  if (!isList(joins)) return 'joins';
  if (!isList(arrivals)) return 'arrivals';
  if (!isList(history)) return 'history';
  return isObject(context) ? undefined : 'context';
}

function isOurs(instance: unknown): instance is Instance {
  if (!isObject(instance) || instance['workflowHash'] === undefined) return false;
  const missing = missingMember(instance);
  if (missing === undefined) return true;
  const message = `The instance lacks its ${missing}. Store and pass the whole document that the engine returned.`;
  throw new WorkflowError('INVALID_INSTANCE', message);
}

export function open(workflow: Workflow, instance: AnyInstance): Opened {
  const graph = graphOf(workflow);
  if (!isOurs(instance)) {
    const { state, history } = inEnglish(() => adoptInstance(graph, instance));
    return { graph, state, history: history.map(wordEntry) };
  }
  if (instance.entries !== instance.history.length) {
    const message = `The instance has ${instance.history.length} history entries of ${instance.entries}. Pass its history whole.`;
    throw new WorkflowError('INVALID_INSTANCE', message);
  }
  return { graph, state: inEnglish(() => pinned(graph, instance)), history: instance.history };
}

function isOlder(token: Token, other: Token): boolean {
  return (token.awaits === 'items') === (other.awaits === 'items') ? token.seq < other.seq : other.awaits === 'items';
}

/** The token with this visit id or, for a node id, the node's oldest. That of a for-each step is its oldest item. */
export function findToken(tokens: readonly Token[], ref: string): Token | undefined {
  let oldest: Token | undefined;
  for (const token of tokens) {
    if (token.id === ref) return token;
    if (token.nodeId === ref && (!oldest || isOlder(token, oldest))) oldest = token;
  }
  return oldest;
}

/** The tokens of every open visit, for-each steps and subflows included. */
export function allTokens({ activeBranches, containers }: State): readonly Token[] {
  return containers ? [...activeBranches, ...containers] : activeBranches;
}

/**
 * The step that is referred to, counting a for-each step as a whole: a node's oldest visit, or the one that a visit
 * is an item of. With `nodeId`, it is the visit of that node which the one referred to is, or lies in.
 */
export function findStep(live: Live, ref: string, nodeId?: string): Token | undefined {
  const tokens = [...live.containers.values(), ...live.tokens.values()];
  const steps = tokens.filter((token) => !ownItem(live, token));
  const named = findToken(steps, ref) ?? live.token(ref);
  const isWanted = (token: Token) => token.nodeId === (nodeId ?? named?.nodeId) && !ownItem(live, token);
  return named && [named, ...containersAround(live, named)].find(isWanted);
}

function lastVisit(history: readonly HistoryEntry[], ref: string): Visit | undefined {
  return history.findLast((entry): entry is Visit => isVisit(entry) && (entry.id === ref || entry.nodeId === ref));
}

/** Whether the reference is to a wait that its own timer has ended. */
export function isSpentWait({ state, history }: Opened, ref: string): boolean {
  const visit = findToken(state.activeBranches, ref) ? undefined : lastVisit(history, ref);
  return visit?.closeDueOn !== undefined && visit.outcome === undefined;
}

/** Says why nothing waits at the reference, from the history. */
export function nothingAt({ graph, history }: Opened, ref: string): WorkflowError {
  const visit = lastVisit(history, ref);
  const node = graph.nodes.get(visit?.nodeId ?? ref);
  if (!node)
    return new WorkflowError('NOT_OPEN', `“${ref}” is neither a visit of this instance nor a node of its workflow.`);
  const why = visit ? (visit.reason ?? 'It is already done.') : 'No token has come there.';
  return new WorkflowError('NOT_OPEN', `Nothing waits at ${quoted(node)}. ${why}`);
}
