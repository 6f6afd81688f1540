// The answers that a search gives: one for each combination of the values that decide something.
import { keysRead } from '../../expression/index.js';
import type { Json, JsonObject } from '../../expression/json.js';
import { type Field, keyOf, labelOf } from '../../workflow/fields/field.js';
import { type Graph, type GraphNode, quoted } from '../../workflow/graph/graph.js';
import { declaredFields } from '../../workflow/reading.js';
import { declaredWriters } from '../rounds/writes.js';
import { type DecidingKeys, eventKey, findDecidingKeys } from './boundaries.js';
import { NOTHING_ASKED, numbersFor, triesAll, valuesFor } from './sample-values.js';
import type { Untried } from './untried.js';

/** The most answers tried for one step. */
const MOST_ANSWERS = 512;

export class SampleAnswers {
  readonly deciding: DecidingKeys;
  private readonly known = new Map<GraphNode, JsonObject[]>();

  constructor(
    private readonly graph: Graph,
    private readonly untried: Untried,
  ) {
    this.deciding = findDecidingKeys(graph);
  }

  for(node: GraphNode): readonly JsonObject[] {
    const answers = this.known.get(node) ?? this.combine(node, [...this.choices(node)]);
    this.known.set(node, answers);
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
    this.untried.add('combinations', `Not every combination of the answers to ${quoted(node)} was tried.`);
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
    const inputs = declaredFields(this.graph.start.def).map(({ name }) => name);
    for (const key of read) {
      const isFree = !declaredWriters(this.graph).has(key) && !inputs.includes(key) && !key.startsWith(eventKey(''));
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
    const asked = this.deciding.get(keyOf(field));
    const values = valuesFor(field, asked ?? NOTHING_ASKED).slice(0, asked?.onlyPresence ? 1 : undefined);
    if (!asked) return [field.validIf && !field.requiredIf ? null : (values[0] ?? null)];
    if (asked.computed && !triesAll(field)) this.onlySamples(`“${labelOf(field)}” in ${quoted(node)}`);
    // A required field is blank too when it is hidden, which the values of the fields that hide it bring about.
    return field.required && values.length > 0 ? values : [...values, null];
  }

  /** Values for a key of no declared kind, by what it is compared with. */
  private anything(key: string, name: string): Json[] {
    const asked = this.deciding.get(key);
    if (asked?.computed || asked?.sizes.size) this.onlySamples(`“${name}”`);
    const constants = [...(asked?.constants ?? [])].filter((value) => value !== null);
    if (constants.every((value) => typeof value === 'boolean'))
      return constants.length > 0 ? [true, false, null] : [true, false];
    const isNumber = asked && constants.every((value) => typeof value === 'number');
    return [...(isNumber ? numbersFor({}, asked) : [...constants, 'other']), null];
  }

  private onlySamples(what: string): void {
    this.untried.add('values', `Only sample values were tried for ${what}, since a condition calculates with it.`);
  }
}
