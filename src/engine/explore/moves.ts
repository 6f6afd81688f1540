import type { JsonObject } from '../../expression/json.js';
import { keyOf, labelOf } from '../../workflow/fields/field.js';
import { type Graph, type GraphNode, quoted } from '../../workflow/graph/graph.js';
import { declaredFields } from '../../workflow/reading.js';
import type { Instruction } from '../command.js';
import { listDeadlines } from '../queries.js';
import type { State, Token } from '../state.js';
import type { SampleAnswers } from './sample-answers.js';

export interface Move {
  readonly instruction: Instruction;
  readonly at: number;
  readonly words: string;
}

/** " with Approved: false", naming only the values that decide something. */
function withValues(node: GraphNode, answer: JsonObject, answers: SampleAnswers): string {
  const fields = declaredFields(node.def);
  const listed = Object.entries(answer).flatMap(([name, value]) => {
    const field = fields.find((declared) => declared.name === name);
    if (field && !answers.deciding.has(keyOf(field))) return [];
    return `${field ? labelOf(field) : name}: ${value === null ? 'blank' : JSON.stringify(value)}`;
  });
  return listed.length > 0 ? ` with ${listed.join(', ')}` : '';
}

function finishing(token: Token, node: GraphNode, output: JsonObject): Instruction {
  if (node.def.type !== 'human-task')
    return { type: 'complete', visit: token.id, result: { status: 'completed', output } };
  // A stand-in of its own for each visit passes every audience and `distinctFrom`.
  const onBehalfOf = token.task?.audience ? `Stand-in ${token.seq}` : undefined;
  return { type: 'answer', visit: token.id, output, onBehalfOf };
}

/** Everything that can happen next, as one list of alternatives for each thing. */
export function movesFrom(graph: Graph, answers: SampleAnswers, state: State | undefined, at: number): Move[][] {
  const alternatives = (node: GraphNode, what: string, instruct: (answer: JsonObject) => Instruction) =>
    answers
      .for(node)
      .map((answer) => ({ instruction: instruct(answer), at, words: `${what}${withValues(node, answer, answers)}.` }));
  if (!state) {
    return [
      alternatives(graph.start, 'The workflow starts', (context) => ({
        type: 'start',
        instanceId: 'explored',
        context,
      })),
    ];
  }

  const moves = state.activeBranches.flatMap((token) => {
    const node = graph.nodes.get(token.nodeId);
    if (!node || token.awaits === 'time') return [];
    const verb = node.def.type === 'receive-event' ? 'gets its event' : 'is completed';
    return [alternatives(node, `${quoted(node)} ${verb}`, (output) => finishing(token, node, output))];
  });
  const [timer] = listDeadlines(graph, state);
  const owner = timer && graph.nodes.get(timer.nodeId);
  if (!timer || !owner) return moves;
  const words = `Time passes until the next timer of ${quoted(owner)}.`;
  return [...moves, [{ instruction: { type: 'tick' }, at: Math.max(at, timer.due), words }]];
}
