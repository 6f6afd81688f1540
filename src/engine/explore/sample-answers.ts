// The answers that a search gives: one for each combination of the values that decide something.
import { keysRead } from '../../expression/index.js';
import type { Json, JsonObject } from '../../expression/json.js';
import { type Field, keyOf, kindOf, optionsOf } from '../../workflow/fields/field.js';
import { keysWritten } from '../../workflow/flow-checks/context-keys.js';
import type { Graph, GraphNode } from '../../workflow/graph/graph.js';
import { declaredFields } from '../../workflow/reading.js';
import { type DecidingKeys, findDecidingKeys, keysIn } from './deciding-keys.js';

/** The most answers tried for one step. */
const MOST_ANSWERS = 64;
const ATTACHMENT = { hash: '0'.repeat(64), name: 'sample.png', type: 'image/png', size: 1 };

function times<T>(count: number, item: T): T[] {
  return Array.from({ length: Math.min(count, 1000) }, () => item);
}

/** Values that the field may take, the plainest first. The step refuses those that break a rule. */
function valuesOf(field: Field, constants: readonly Json[]): Json[] {
  const options = optionsOf(field).map((option) => option.value);
  const least = Math.max(1, field.minItems ?? 1);
  const texts = constants.filter((constant) => typeof constant === 'string');
  const bounds = [field.min, field.max].flatMap((bound) => bound ?? []);
  const kind = kindOf(field);
  switch (kind) {
    case 'yes-no':
      return [true, false];
    case 'choice':
      return options;
    case 'choices':
      return [options.slice(0, least), ...options.map((option) => [option]), options];
    case 'number': {
      const numbers = [...bounds, ...constants, 1].filter((value) => typeof value === 'number');
      return numbers.filter((value) => value >= Number(field.min ?? value) && value <= Number(field.max ?? value));
    }
    case 'text':
    case 'long-text':
      return ['sample'.padEnd(field.minLength ?? 0, '.').slice(0, field.maxLength ?? undefined), ...texts];
    case 'date':
    case 'datetime':
      return [...bounds, kind === 'date' ? '2030-01-01' : '2030-01-01T12:00+00:00', ...texts];
    case 'photo':
    case 'file':
    case 'signature':
      return [field.multiple && kind !== 'signature' ? times(least, ATTACHMENT) : ATTACHMENT];
    case 'location':
      return [{ latitude: 0, longitude: 0 }];
    case 'repeat': {
      const entry = (field.fields ?? []).map((inner) => [inner.name, valuesOf(inner, [])[0] ?? null] as const);
      return [times(least, Object.fromEntries(entry))];
    }
    case 'json':
      return [{ sample: true }];
  }
}

export class SampleAnswers {
  readonly deciding: DecidingKeys;
  /** Some step has more combinations than are tried. */
  cutShort = false;
  private readonly declared: ReadonlySet<string>;
  private readonly known = new Map<GraphNode, JsonObject[]>();

  constructor(private readonly graph: Graph) {
    this.deciding = findDecidingKeys(graph);
    const inputs = declaredFields(graph.start.def).flatMap((field) => [field.name, keyOf(field)]);
    this.declared = new Set([...inputs, ...[...graph.nodes.values()].flatMap(keysWritten)]);
  }

  for(node: GraphNode): readonly JsonObject[] {
    let answers = this.known.get(node);
    if (answers) return answers;
    answers = [{}];
    for (const [name, values] of this.choices(node)) {
      answers = [...new Set(values)].flatMap((value) => answers?.map((answer) => ({ ...answer, [name]: value })) ?? []);
      this.cutShort ||= answers.length > MOST_ANSWERS;
      answers = answers.slice(0, MOST_ANSWERS);
    }
    this.known.set(node, answers);
    return answers;
  }

  /** Each name that the step's answer has, with the values to try for it. */
  private choices(node: GraphNode): Map<string, Json[]> {
    const { def } = node;
    const choices = new Map<string, Json[]>();
    const anything = (key: string): Json[] => {
      const constants = [...(this.deciding.get(key) ?? [])];
      return constants.length > 0 ? [...constants, null] : [true, false];
    };
    // A key that no step declares can still come with any result: try it where it is first read.
    const conditions = node.flows.flatMap(({ def: edge, target }) => [
      edge.condition,
      target.def.join?.condition,
      ...(target.def.type === 'gateway' ? target.flows.map((next) => next.def.condition) : []),
    ]);
    const read = node === this.graph.start ? [...this.deciding.keys()] : conditions.flatMap(keysIn);
    for (const key of read) if (!this.declared.has(key)) choices.set(key, anything(key));

    for (const field of declaredFields(def)) {
      const constants = this.deciding.get(keyOf(field));
      const values = valuesOf(field, [...(constants ?? [])]);
      const tried = constants ? [...values, ...(field.required ? [] : [null])] : values.slice(0, 1);
      choices.set(field.name, tried.length > 0 ? tried : [null]);
    }
    for (const { contextKey, expression } of def.type === 'receive-event' ? (def.config?.outputs ?? []) : []) {
      if (!contextKey || !this.deciding.has(contextKey)) continue;
      for (const name of keysRead(expression ?? '', 'event')) choices.set(name, anything(contextKey));
    }
    return choices;
  }
}
