import type { Json, JsonObject } from '../../expression/json.js';
import { isList } from '../../expression/json.js';
import { checkAnswer, type Shown } from '../../workflow/fields/check-answer.js';
import { type Field, keyOf, labelOf, optionsOf } from '../../workflow/fields/field.js';
import { type Graph, type GraphNode, quoted } from '../../workflow/graph/graph.js';
import { declaredFields } from '../../workflow/reading.js';
import type { Actor, Instruction } from '../command.js';
import { listDeadlines, scopeOf } from '../queries.js';
import type { State, Token } from '../state.js';
import { isStandIn, whoMayAnswer } from './people.js';
import type { SampleAnswers } from './sample-answers.js';

export interface Move {
  readonly instruction: Instruction;
  readonly at: number;
  readonly by?: Actor;
  /** The same for this move in every situation. */
  readonly name: string;
  /** The move as a sentence, given the state that it was made in. */
  readonly words: (before: State | undefined) => string;
}

/** The ways in which one thing can happen. `node` is absent for the passing of time. */
export interface Alternatives {
  readonly node?: GraphNode;
  readonly moves: readonly Move[];
}

function valueInWords(field: Field | undefined, value: Json): string {
  if (value === null) return 'blank';
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  const options = field ? optionsOf(field) : [];
  if (isList(value)) {
    return options.length > 0 ? value.map((item) => valueInWords(field, item)).join(' and ') : `${value.length} given`;
  }
  if (typeof value === 'object') return 'given';
  return options.find((option) => option.value === value)?.label ?? String(value);
}

/** " with Approved: No", naming only the values that decide something. */
function withValues(
  node: GraphNode,
  answer: JsonObject,
  answers: SampleAnswers,
  scope: { context: JsonObject },
): string {
  const fields = declaredFields(node.def);
  const shown: Shown = new Map();
  checkAnswer(fields, answer, scope, shown);
  const listed = Object.entries(answer).flatMap(([name, value]) => {
    const field = fields.find((declared) => declared.name === name);
    if (field && !answers.deciding.has(keyOf(field))) return [];
    return `${field ? labelOf(field) : name}: ${field && !shown.has(name) ? 'not asked' : valueInWords(field, value)}`;
  });
  return listed.length > 0 ? ` with ${listed.join(', ')}` : '';
}

function finishing(token: Token | undefined, node: GraphNode, output: JsonObject): Instruction {
  if (!token) return { type: 'start', instanceId: 'explored', context: output };
  const isFromForm = node.def.type === 'human-task' && Object.keys(output).length === declaredFields(node.def).length;
  if (isFromForm) return { type: 'answer', visit: token.id, output };
  return { type: 'complete', visit: token.id, result: { status: 'completed', output } };
}

export class Moves {
  constructor(
    private readonly graph: Graph,
    private readonly answers: SampleAnswers,
  ) {}

  starts(at: number): Alternatives {
    return this.answering(this.graph.start, undefined, undefined, at, 1);
  }

  /** What can happen next, at no more than `breadth` of the open steps. */
  *from(state: State, at: number, turn: number, breadth: number): Generator<Alternatives> {
    for (const token of state.activeBranches.filter(({ awaits }) => awaits !== 'time').slice(0, breadth)) {
      const node = this.graph.nodes.get(token.nodeId);
      if (node) yield this.answering(node, state, token, at, turn);
    }
    const [timer] = listDeadlines(this.graph, state);
    const owner = timer && this.graph.nodes.get(timer.nodeId);
    if (!timer || !owner) return;
    const name = `Time passes until the next timer of ${quoted(owner)}.`;
    yield { moves: [{ instruction: { type: 'tick' }, at: Math.max(at, timer.due), name, words: () => name }] };
  }

  private answering(
    node: GraphNode,
    state: State | undefined,
    token: Token | undefined,
    at: number,
    turn: number,
  ): Alternatives {
    const verb = node.def.type === 'receive-event' ? 'gets its event' : 'is completed';
    const moves = whoMayAnswer(node, state, token?.task, turn).flatMap((by) => {
      const who = isStandIn(by.name) ? '' : ` by ${by.name}`;
      const what = token
        ? `${quoted(node)} ${verb}${who}`
        : who
          ? `The workflow is started${who}`
          : 'The workflow starts';
      return this.answers.for(node).map(
        (answer, index): Move => ({
          instruction: finishing(token, node, answer),
          at,
          by,
          name: `${node.id} ${index}${who}`,
          words: this.wording(node, token, answer, what),
        }),
      );
    });
    return { node, moves };
  }

  /** Kept apart, so that a move does not hold on to the state that it was made in. */
  private wording(node: GraphNode, token: Token | undefined, answer: JsonObject, what: string): Move['words'] {
    return (before) =>
      `${what}${withValues(node, answer, this.answers, before && token ? scopeOf(before, token) : { context: {} })}.`;
  }
}
