import { fact } from '../../messages/fact.js';
import type { Fact, Message } from '../../messages/message.js';
import { isList, type Json, type JsonObject } from '../../expression/json.js';
import { checkAnswer, type Shown } from '../../workflow/fields/check-answer.js';
import { type Field, isAsked, keyOf, labelOf, optionsOf } from '../../workflow/fields/field.js';
import { isListRow } from '../../workflow/fields/list-row.js';
import { columnFields } from '../../workflow/fields/picker.js';
import { type Graph, type GraphEdge, type GraphNode } from '../../workflow/graph/graph.js';
import { withFittingRows } from './fit-rows.js';
import type { Actor, Instruction } from '../command.js';
import { listDeadlines, scopeOf } from '../queries.js';
import { itemOf } from '../scope-queries.js';
import type { State, Token } from '../state.js';
import { catchesAnyError, openCatches, signalledIn } from './catches.js';
import { isStandIn, whoMayAnswer, whoMayPress } from './people.js';
import type { SampleAnswers } from './sample-answers.js';

export interface Move {
  readonly instruction: Instruction;
  readonly at: number;
  readonly by?: Actor;
  /** The edge along which it sends a branch while the step stays open. That could be done without end. */
  readonly side?: GraphEdge;
  /** The same for this move in every situation. */
  readonly name: string;
  /** The move as a sentence, given the state that it was made in. */
  readonly words: (before: State | undefined) => Fact;
}

/** The ways in which one thing can happen. `node` is absent for the passing of time. */
export interface Alternatives {
  readonly node?: GraphNode;
  readonly moves: readonly Move[];
}

function valueInWords(field: Field | undefined, value: Json): Message {
  if (value === null) return fact('run.value', { is: 'blank' });
  if (typeof value === 'boolean') return fact('run.value', { is: value ? 'yes' : 'no' });
  const options = field ? optionsOf(field) : [];
  if (isList(value)) {
    if (options.length === 0) return fact('run.entries', { count: value.length });
    return fact('run.options', { chosen: value.map((item) => valueInWords(field, item)) });
  }
  if (field && isListRow(value)) {
    // A made-up row is known by its cells.
    const cells = field.rows ? [] : columnFields(field).filter(({ name }) => value[name] != null);
    return cells.length > 0
      ? `(${cells.map((each) => `${labelOf(each)} ${value[each.name]}`).join(', ')})`
      : value.label;
  }
  if (typeof value === 'object') return fact('run.value', { is: 'given' });
  return options.find((option) => option.value === value)?.label ?? String(value);
}

/** Only the values that decide something are named. */
function decidingValues(
  fields: readonly Field[],
  answer: JsonObject,
  answers: SampleAnswers,
  scope: { context: JsonObject },
): { label: string; value: Message }[] {
  const shown: Shown = new Map();
  checkAnswer(fields, answer, scope, shown);
  return Object.entries(answer).flatMap(([name, value]) => {
    const field = fields.find((declared) => declared.name === name);
    if (field && !(isAsked(field) && answers.deciding.has(keyOf(field)))) return [];
    const words = field && !shown.has(name) ? fact('run.value', { is: 'notAsked' }) : valueInWords(field, value);
    return { label: field ? labelOf(field) : name, value: words };
  });
}

function finishing(token: Token | undefined, node: GraphNode, output: JsonObject): Instruction {
  if (!token) return { type: 'start', instanceId: 'explored', context: output };
  const isFromForm = node.def.type === 'human-task' && Object.keys(output).length === node.fields.length;
  if (isFromForm) return { type: 'answer', visit: token.id, output };
  return { type: 'complete', visit: token.id, result: { status: 'completed', output } };
}

const MADE_TO_FAIL = fact('run.madeToFail');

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
    const [timer] = listDeadlines(this.graph, state);
    // A date that had passed when its step opened comes before anything else.
    const open = timer && timer.due <= at ? 0 : breadth;
    for (const token of state.activeBranches.filter(({ awaits }) => awaits !== 'time').slice(0, open)) {
      const node = this.graph.nodes.get(token.nodeId);
      if (node) yield this.answering(node, state, token, at, turn);
      if (node && catchesAnyError(node)) yield this.failing(node, token, at);
    }
    for (const { token, edge } of openCatches(this.graph, state).slice(0, open)) {
      const { button, event } = edge.def.on ?? {};
      // An event that the workflow sends itself comes only when it is sent.
      if (button != null || (event != null && !signalledIn(this.graph).has(event)))
        yield this.interrupting(state, token, edge, at, turn);
    }
    const owner = timer && this.graph.nodes.get(timer.nodeId);
    if (!timer || !owner) return;
    const words = () => fact('run.timer', { step: owner.name });
    yield { moves: [{ instruction: { type: 'tick' }, at: Math.max(at, timer.due), name: `timer ${owner.id}`, words }] };
  }

  private failing(node: GraphNode, { id: visit }: Token, at: number): Alternatives {
    const instruction: Instruction = {
      type: 'complete',
      visit,
      result: { status: 'failed', error: MADE_TO_FAIL },
    };
    return {
      moves: [{ instruction, at, name: `failure ${node.id}`, words: () => fact('run.fails', { step: node.name }) }],
    };
  }

  private interrupting(state: State, token: Token, edge: GraphEdge, at: number, turn: number): Alternatives {
    const { button, event: type = '', outputs } = edge.def.on ?? {};
    const what = () =>
      button == null ? fact('run.event', { type: type ?? '' }) : fact('run.press', { button, step: edge.source.name });
    const by = whoMayPress(this.graph, state, token.id, edge.id, turn);
    const moves = this.answers.forCatch(edge).map(
      (output, index): Move => ({
        instruction:
          button == null
            ? { type: 'event', event: { ...output, type } }
            : { type: 'press', visit: token.id, edgeId: edge.id, output },
        at,
        by,
        ...(edge.isSide && { side: edge }),
        name: `${edge.id} ${index}`,
        words: this.wording(outputs ?? [], token, output, what),
      }),
    );
    return { moves };
  }

  private answering(
    node: GraphNode,
    state: State | undefined,
    token: Token | undefined,
    at: number,
    turn: number,
  ): Alternatives {
    const item = state && token && itemOf(state, token);
    const which = item ? { number: item.index + 1, count: item.count } : undefined;
    const isEvent = node.def.type === 'receive-event';
    const isStart = !token;
    const scope = () => (state && token ? scopeOf(state, token) : {});
    const answers = this.answers.for(node).map((answer) => withFittingRows(node.fields, answer, scope));
    const moves = whoMayAnswer(this.graph, node, state, token, turn).flatMap((by) => {
      const who = isStandIn(by.name) ? undefined : by.name;
      const what = () =>
        isStart ? fact('run.start', { by: who }) : fact('run.step', { step: node.name, item: which, isEvent, by: who });
      return answers.map(
        (answer, index): Move => ({
          instruction: finishing(token, node, answer),
          at,
          by,
          name: `${node.id} ${index} ${who ?? ''}`,
          words: this.wording(node.fields, token, answer, what),
        }),
      );
    });
    return { node, moves };
  }

  /** Kept apart, so that a move does not hold on to the state that it was made in. */
  private wording(
    fields: readonly Field[],
    token: Token | undefined,
    answer: JsonObject,
    what: () => Fact,
  ): Move['words'] {
    return (before) => {
      const scope = before && token ? scopeOf(before, token) : { context: {} };
      return fact('run.move', { what: what(), values: decidingValues(fields, answer, this.answers, scope) });
    };
  }
}
