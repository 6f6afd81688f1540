// Who answers in a search. A group, and "anyone", always have one more person. A named person is only one.
import { word } from '../../messages/word.js';
import type { Graph, GraphNode } from '../../workflow/graph/graph.js';
import { hasText } from '../../workflow/optional.js';
import { isExpression } from '../../workflow/reading.js';
import { whyNotDistinct } from '../audience.js';
import type { Actor } from '../command.js';
import type { State, Task } from '../state.js';

const STAND_IN = 'Person ';

export const isStandIn = (name: string) => name.startsWith(STAND_IN);

/** The people who are named for a step that must be answered by someone other than this one's author. */
function namedElsewhere({ distinctFrom }: GraphNode): Actor[] {
  const names = distinctFrom.map(({ def }) => (def.type === 'human-task' ? def.config?.assignee : undefined));
  return [...new Set(names.filter(hasText))].filter((name) => !isExpression(name)).map((name) => ({ name }));
}

/** Everyone whose answering the step could make a difference. `turn` tells one stand-in from the next. */
export function whoMayAnswer(node: GraphNode, state: State | undefined, task: Task | undefined, turn: number): Actor[] {
  const { person, groups } = task?.audience ?? {};
  const standIn = { name: `${STAND_IN}${turn}`, ...(groups && { groups }) };
  const people = task?.audience
    ? [...(person === undefined ? [] : [{ name: person }]), ...(groups ? [standIn] : [])]
    : [standIn, ...namedElsewhere(node)];
  return people.filter((actor) => !state || !whyNotDistinct(node, state, actor));
}

/** Why nobody may answer one of the open tasks, if that is so. */
export function findUnanswerable(graph: Graph, state: State): { node: GraphNode; reason: string } | undefined {
  for (const { nodeId, task } of state.activeBranches) {
    const node = graph.nodes.get(nodeId);
    if (!node || !task?.audience || task.audience.groups) continue;
    const { person } = task.audience;
    if (person === undefined) return { node, reason: 'The answer that should name its person is blank.' };
    const refusal = whyNotDistinct(node, state, { name: person });
    if (refusal) return { node, reason: `It is for ${person} alone. ${word(refusal.message)}` };
  }
  return undefined;
}
