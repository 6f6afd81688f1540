// The words for values that no form asked for directly: a step's inputs, and what joins, events and `set` write.
// Each is described as a field, so that it is shown like any answer: by its question, option labels and unit.
import { tryParsed } from '../expression/cache.js';
import { ExpressionError } from '../expression/error.js';
import { getOwn, type Json } from '../expression/json.js';
import type { Term } from '../expression/syntax.js';
import { JOIN_RESULTS, stepKeys } from './answers.js';
import { type Field, keyOf, labelOf } from './fields/field.js';
import type { Workflow, WorkflowNode } from './format.js';
import { sameJson } from './json.js';
import { hasText } from './optional.js';
import { declaredFields, inputsOf, nameOf } from './reading.js';
import { keysOf } from './schema/expressions.js';

export interface ShownField extends Field {
  /** The value is a list that a join collected: one answer to this field for each branch. */
  readonly collected?: boolean;
}

/** A name in a programmer's style, such as `lockNumber` or `lock_number`, and not one written for people. */
const KEY = /^\p{Ll}[\p{L}\d]*(?:_[\p{L}\d]+)*$/u;

/** How many steps that only pass a value on are followed back to its question. */
const MOST_HANDOVERS = 4;

/** "Lock number" for `lockNumber`. Any other text stays as it is. */
export function keyInWords(key: string): string {
  if (!KEY.test(key)) return key;
  const words = key.replaceAll('_', ' ').replaceAll(/(?<=\p{Ll})\p{Lu}(?=\p{Ll})/gu, (cap) => ` ${cap.toLowerCase()}`);
  return words.replace(/^./u, (first) => first.toUpperCase());
}

/** The keys whose values the term can give unchanged, or undefined if it computes something. */
function keysPassedOn(term: Term): string[] | undefined {
  if (term.kind === 'literal') return [];
  if (term.kind === 'choice') {
    const [yes, no] = [keysPassedOn(term.yes), keysPassedOn(term.no)];
    return yes && no && [...yes, ...no];
  }
  if (term.kind !== 'path' || term.base.kind !== 'name' || !['context', 'branch'].includes(term.base.name)) {
    return undefined;
  }
  const [step, ...further] = term.steps;
  const key = step?.kind === 'member' && step.key.kind === 'literal' ? step.key.value : undefined;
  return typeof key === 'string' && further.length === 0 ? [key] : undefined;
}

/** What the fields agree on. A value is never put under a question or a unit that may not be its own. */
function commonTo(fields: readonly ShownField[]): ShownField | undefined {
  const [first] = fields;
  const form = ({ type, widget, unit, options, fields: inner, collected }: ShownField) =>
    JSON.parse(JSON.stringify([type ?? 'string', widget, unit, options, inner, collected])) as Json;
  if (!first || !fields.every((field) => sameJson(form(field), form(first)))) return undefined;
  const label = fields.every((field) => labelOf(field) === labelOf(first)) ? labelOf(first) : undefined;
  return { ...first, label };
}

/** Describes the values of one workflow. It remembers what it has worked out, so keep it while the workflow is shown. */
export class Labels {
  readonly #nodes: ReadonlyMap<string, WorkflowNode>;
  readonly #sources = new Map<string, string[]>();
  readonly #known = new Map<string, readonly ShownField[]>();

  constructor({ nodes, edges }: Workflow) {
    this.#nodes = new Map(nodes.map((node) => [node.id, node]));
    for (const { id } of nodes) this.#sources.set(id, []);
    for (const { source, target } of edges) this.#sources.get(target)?.push(source);
  }

  /** For a visit's `input`, keyed by name. An input that only reads an answer is shown as that answer was asked. */
  inputsOf(nodeId: string): readonly ShownField[] {
    return this.#once('inputs', nodeId, (node) => {
      if (node.type === 'start') return declaredFields(node);
      return Object.entries(inputsOf(node)).map(([name, expression]) => this.#input(node, name, expression, 0));
    });
  }

  /** For a visit's `output`, keyed by context key. */
  outputsOf(nodeId: string): readonly ShownField[] {
    return this.#once('outputs', nodeId, (node) =>
      stepKeys(node).flatMap((key) => this.#savedByStep(node, key, 0) ?? []),
    );
  }

  /** For the `output` of a join's firing, keyed by context key: its result, and the lists that it collects. */
  joinOutputsOf(nodeId: string): readonly ShownField[] {
    return this.#once('join', nodeId, (node) => joinKeys(node).flatMap((key) => this.#savedByJoin(node, key, 0) ?? []));
  }

  /** The value under a context key, as it is once the node has written its own. */
  valueAfter(nodeId: string, key: string): ShownField {
    const field = this.#nearest([nodeId], key, 0);
    return { ...field, name: key, contextKey: key, label: field?.label ?? keyInWords(key) };
  }

  #once(what: string, nodeId: string, describe: (node: WorkflowNode) => readonly ShownField[]): readonly ShownField[] {
    const node = this.#nodes.get(nodeId);
    const fields = this.#known.get(`${what} ${nodeId}`) ?? (node ? describe(node) : []);
    this.#known.set(`${what} ${nodeId}`, fields);
    return fields;
  }

  #input(node: WorkflowNode, name: string, expression: Json | undefined, depth: number): ShownField {
    const read = this.#readBy(
      expression,
      (key) => this.#savedByJoin(node, key, depth + 1) ?? this.#before(node, key, depth + 1),
    );
    const label = KEY.test(name) || name === read?.name ? (read?.label ?? keyInWords(name)) : name;
    return { ...read, name, contextKey: name, label };
  }

  #readBy(expression: Json | undefined, find: (key: string) => ShownField | undefined): ShownField | undefined {
    const parsed = typeof expression === 'string' ? tryParsed(expression) : undefined;
    const keys = parsed && !(parsed instanceof ExpressionError) ? keysPassedOn(parsed.term) : undefined;
    const fields = (keys ?? []).map(find);
    return fields.every((field) => field !== undefined) ? commonTo(fields) : undefined;
  }

  #before(node: WorkflowNode, key: string, depth: number): ShownField | undefined {
    return depth > MOST_HANDOVERS ? undefined : this.#nearest(this.#sources.get(node.id) ?? [], key, depth);
  }

  /** Walks back from these nodes, along each way as far as the first step that writes the key. */
  #nearest(nodeIds: readonly string[], key: string, depth: number): ShownField | undefined {
    const fields: ShownField[] = [];
    const reached = new Set(nodeIds);
    for (const id of reached) {
      const node = this.#nodes.get(id);
      const field = node && (this.#savedByStep(node, key, depth) ?? this.#savedByJoin(node, key, depth));
      if (field) fields.push(field);
      else for (const source of this.#sources.get(id) ?? []) reached.add(source);
    }
    return commonTo(fields);
  }

  #savedByStep(node: WorkflowNode, key: string, depth: number): ShownField | undefined {
    const declared = declaredFields(node).find((field) => keyOf(field) === key);
    if (declared || !stepKeys(node).includes(key)) return declared;
    return this.#input(node, key, getOwn(inputsOf(node), key), depth);
  }

  #savedByJoin(node: WorkflowNode, key: string, depth: number): ShownField | undefined {
    if (node.join?.resultKey === key) {
      return { name: key, label: `Result of “${nameOf(node)}”`, widget: 'radio', options: JOIN_RESULTS };
    }
    const mapping = node.join?.collect?.find(({ contextKey }) => contextKey === key);
    if (!mapping) return undefined;
    const each = this.#readBy(mapping.expression, (read) => this.#before(node, read, depth + 1));
    const label = hasText(each?.label) ? `Answers to “${each.label}”` : keyInWords(key);
    return { ...each, name: key, contextKey: key, label, collected: true };
  }
}

function joinKeys({ join }: WorkflowNode): string[] {
  return [join?.resultKey, ...keysOf(join?.collect)].filter(hasText);
}
