// The answers that a search gives: one for each combination of the values that decide something.
import { fact } from '../../messages/fact.js';
import { keysRead } from '../../expression/index.js';
import { isList, type Json, type JsonObject } from '../../expression/json.js';
import { answersByKey } from '../../workflow/answers.js';
import { type Field, isAsked, keyOf, kindOf, KINDS, labelOf } from '../../workflow/fields/field.js';
import { FIELD_KINDS } from '../../workflow/fields/kinds.js';
import { type Graph, type GraphEdge, type GraphNode } from '../../workflow/graph/graph.js';
import { declaredFields } from '../../workflow/reading.js';
import { type Boundaries, type DecidingKeys, definitionsOf, eventKey, findDecidingKeys } from './boundaries.js';
import { isListField, listsFor } from './sample-lists.js';
import { datesAround, NOTHING_ASKED, numbersFor, triesAll, valuesFor } from './sample-values.js';
import type { Untried } from './untried.js';

/** The most answers tried for one step. */
const MOST_ANSWERS = 512;

export class SampleAnswers {
  readonly deciding: DecidingKeys;
  private readonly known = new Map<GraphNode | GraphEdge, JsonObject[]>();
  /** Every key that some step, join or button saves. */
  private readonly saved: ReadonlySet<string>;

  constructor(
    private readonly graph: Graph,
    private readonly untried: Untried,
    private readonly startAt: number,
  ) {
    this.saved = new Set(definitionsOf(graph).flatMap((workflow) => [...answersByKey(workflow).keys()]));
    this.deciding = findDecidingKeys(graph);
  }

  for(node: GraphNode): readonly JsonObject[] {
    const answers = this.known.get(node) ?? this.combine(node, [...this.choices(node)]);
    this.known.set(node, answers);
    return answers;
  }

  /** The answers to a button's form, or the members of an event. */
  forCatch(edge: GraphEdge): readonly JsonObject[] {
    const {
      source,
      def: { on },
    } = edge;
    const members = new Set(on?.match?.flatMap((text) => keysRead(text, 'event')));
    members.delete('type');
    const choices = () => [
      ...(on?.outputs ?? []).map((field) => [field.name, this.valuesOf(source, field)] as const),
      ...[...members].map((name) => [name, this.anything(eventKey(name), name)] as const),
    ];
    const answers = this.known.get(edge) ?? this.combine(source, choices());
    this.known.set(edge, answers);
    return answers;
  }

  private combine(node: GraphNode, choices: readonly (readonly [string, readonly Json[]])[]): JsonObject[] {
    const total = choices.reduce((product, [, values]) => product * values.length, 1);
    if (total <= MOST_ANSWERS) {
      return choices.reduce<JsonObject[]>(
        (answers, [name, values]) => values.flatMap((value) => answers.map((answer) => ({ ...answer, [name]: value }))),
        [{}],
      );
    }
    this.untried.add('combinations', fact('untried.combinations', { step: node.name }));
    // Each value is tried once beside the plainest of the others, and once beside the others' next ones.
    const answerWith = (pick: (name: string) => number) =>
      Object.fromEntries(choices.map(([name, values]) => [name, values[pick(name) % values.length] ?? null]));
    const longest = Math.max(...choices.map(([, values]) => values.length));
    const together = Array.from({ length: Math.min(longest, MOST_ANSWERS / 2) }, (_, at) => answerWith(() => at));
    const alone = choices.flatMap(([name, values]) => values.slice(1).map((_, at) => [name, at + 1] as const));
    const varied = alone.slice(0, MOST_ANSWERS / 2).map(([one, at]) => answerWith((name) => (name === one ? at : 0)));
    return [...together, ...varied];
  }

  /** Each name that the step's answer has, with the values to try for it. */
  private choices(node: GraphNode): Map<string, Json[]> {
    const { def } = node;
    const choices = new Map<string, Json[]>();
    // A key that no step declares can still come from a program: try it where it is first read.
    const conditions = node.flows.flatMap(({ def: edge, target }) => [
      edge.condition,
      target.def.join?.condition,
      ...(target.def.type === 'gateway' ? target.flows.map((next) => next.def.condition) : []),
    ]);
    const keysIn = (text: string) => [...keysRead(text, 'context'), ...keysRead(text, 'branch')];
    const read =
      node === this.graph.start ? [...this.deciding.keys()] : conditions.flatMap((text) => keysIn(text ?? ''));
    const inputs = this.graph.start.fields.map(({ name }) => name);
    for (const key of read) {
      const isFree = !this.saved.has(key) && !inputs.includes(key) && !key.startsWith(' ');
      if (isFree) choices.set(key, this.anything(key, key));
    }
    for (const field of declaredFields(def)) choices.set(field.name, [...new Set(this.valuesOf(node, field))]);
    for (const { expression } of def.type === 'receive-event' ? (def.config?.outputs ?? []) : []) {
      for (const name of keysRead(expression ?? '', 'event')) {
        if (this.deciding.has(eventKey(name))) choices.set(name, this.anything(eventKey(name), name));
      }
    }
    return choices;
  }

  private valuesOf(node: GraphNode, field: Field): Json[] {
    if (!isAsked(field)) return [null];
    const asked = this.deciding.get(keyOf(field));
    const values = this.samplesOf(node, field, asked).slice(0, asked?.onlyPresence ? 1 : undefined);
    if (!asked) return [field.validIf && !field.requiredIf ? null : (values[0] ?? null)];
    if (asked.computed && !triesAll(field)) this.onlySamples({ field: labelOf(field), step: node.name });
    // A required field is blank too when it is hidden, which the values of the fields that hide it bring about.
    return field.required && values.length > 0 ? values : [...values, null];
  }

  private samplesOf(node: GraphNode, field: Field, asked: Boundaries | undefined): Json[] {
    const plain = valuesFor(field, asked ?? NOTHING_ASKED);
    if (asked?.closes && FIELD_KINDS[kindOf(field)].sort === 'date') {
      const dates = datesAround(field, this.startAt);
      return asked.constants.size > 0 || asked.paired || field.min || field.max ? [...dates, ...plain] : dates;
    }
    if (!asked?.iterated || !isListField(field)) return plain;
    const { lists, isPartial } = listsFor(field, keyOf(field), this.deciding);
    if (isPartial) this.untried.add('values', fact('untried.mixes', { field: labelOf(field), step: node.name }));
    const longest = Math.max(0, ...lists.map((list) => (isList(list) ? list.length : 0)));
    const canBeLonger = !FIELD_KINDS[kindOf(field)].hasOptions && longest < (field.maxItems ?? Infinity);
    if (canBeLonger) this.untried.limit(fact('untried.longerList', { field: labelOf(field), items: longest }));
    return asked.computed ? [...lists, ...plain] : lists;
  }

  /** Values for a key of no declared kind, by what it is compared with. */
  private anything(key: string, name: string): Json[] {
    const asked = this.deciding.get(key);
    if (asked?.computed || asked?.sizes.size) this.onlySamples({ field: name });
    if (asked?.iterated) {
      this.untried.add('values', fact('untried.items', { field: name }));
      return [null, ['One'], ['One', 'Two', 'Three']];
    }
    if (asked?.closes) return datesAround({ name, ...KINDS.datetime }, this.startAt);
    const constants = [...(asked?.constants ?? [])].filter((value) => value !== null);
    if (constants.every((value) => typeof value === 'boolean'))
      return constants.length > 0 ? [true, false, null] : [true, false];
    const isNumber = asked && constants.every((value) => typeof value === 'number');
    return [...(isNumber ? numbersFor({}, asked) : [...constants, 'other']), null];
  }

  private onlySamples(what: { field: string; step?: string }): void {
    this.untried.add('values', fact('untried.values', what));
  }
}
