// Who answers in a search. A group, and "anyone", always have one more person. A named person is only one.

import { fact } from '../../messages/fact.js';
import type { Fact } from '../../messages/message.js';
import type { Graph, GraphNode } from '../../workflow/graph/graph.js';
import { hasText } from '../../workflow/optional.js';
import { isExpression } from '../../workflow/reading.js';
import { whyNotAllowed } from '../audience.js';
import type { Actor } from '../command.js';
import { listButtons } from '../scope-queries.js';
import type { State, Token } from '../state.js';

const STAND_IN = 'Person ';

export const isStandIn = (name: string) => name.startsWith(STAND_IN) || name.startsWith(STAND_IN.toLowerCase());

/** The people who are named for a step that must be answered by someone other than this one's author. */
function namedElsewhere({ distinctFrom }: GraphNode): Actor[] {
  const names = distinctFrom.map(({ def }) => (def.type === 'human-task' ? def.config?.assignee : undefined));
  return [...new Set(names.filter(hasText))].filter((name) => !isExpression(name)).map((name) => ({ name }));
}

/** Everyone whose answering the step could make a difference. `turn` tells one stand-in from the next. */
export function whoMayAnswer(
  graph: Graph,
  node: GraphNode,
  state: State | undefined,
  token: Token | undefined,
  turn: number,
): Actor[] {
  const task = token?.task;
  const { person, groups } = task?.audience ?? {};
  const standIn = { name: `${STAND_IN}${turn}`, ...(groups && { groups }) };
  const people = task?.audience
    ? [...(person === undefined ? [] : [{ name: person }]), ...(groups ? [standIn] : [])]
    : [standIn, ...namedElsewhere(node)];
  return people.filter((actor) => !state || !token || !whyNotAllowed(graph, state, token, actor));
}

/** A stand-in who is in the button's groups. */
export function whoMayPress(graph: Graph, state: State, visit: string, edgeId: string, turn: number): Actor {
  const button = listButtons(graph, state, { around: visit }).find(
    (each) => each.visit === visit && each.edgeId === edgeId,
  );
  return { name: `${STAND_IN}${turn}`, ...(button?.groups && { groups: button.groups }) };
}

/** Why nobody may answer one of the open tasks, if that is so. */
export function findUnanswerable(graph: Graph, state: State): { node: GraphNode; reason: Fact } | undefined {
  for (const token of state.activeBranches) {
    const { nodeId, task } = token;
    const node = graph.nodes.get(nodeId);
    if (!node || !task?.audience || task.audience.groups) continue;
    const { person } = task.audience;
    if (person === undefined) return { node, reason: fact('explore.nobodyNamed', { step: node.name }) };
    const refusal = whyNotAllowed(graph, state, token, { name: person });
    if (refusal)
      return { node, reason: fact('explore.personBarred', { step: node.name, person, why: refusal.message }) };
  }
  return undefined;
}
