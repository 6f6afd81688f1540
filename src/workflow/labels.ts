// The words for values that no form asked for directly: a step's inputs, its items, and what joins, calls, events and
// `set` write. Each is described as a field, so that it is shown by its question, option labels and unit.
import { t } from '../messages/t.js';
import { tryParsed } from '../expression/cache.js';
import { ExpressionError } from '../expression/error.js';
import { getOwn, type Json } from '../expression/json.js';
import { JOIN_RESULTS, stepKeys } from './answers.js';
import { append } from './collections.js';
import { holdsAnswer, keyOf } from './fields/field.js';
import { sectionsOf } from './fields/sections.js';
import type { JoinSettings, Workflow } from './format.js';
import { hasText, type Optional } from './optional.js';
import { declaredFields, inputsOf, itemNameOf, nameOf } from './reading.js';
import { keysOf } from './schema/expressions.js';
import { commonTo, fieldOfTerm, itemOfList, keyInWords, renamed, type ShownField } from './shown-field.js';
import { drawingOf, type Path, pathsOf, type Step, stepsOf } from './subflows.js';
import { originalLanguage, type Say, sayIn } from './texts/dictionary.js';

export { keyInWords, type ShownField };

/** How many steps that only pass a value on are followed back to its question. */
const MOST_HANDOVERS = 4;

/** To a board, a vote that is "not reached" is one that too few attended. */
const VOTE_RESULTS = [
  {
    value: 'reached',
    get label() {
      return t('Enough in favour');
    },
  },
  {
    value: 'not_reached',
    get label() {
      return t('Not enough in favour');
    },
  },
];

type FindKey = (key: string) => ShownField | undefined;

const joinKeys = (join: Optional<JoinSettings>) => [join?.resultKey, ...keysOf(join?.collect)].filter(hasText);

/**
 * Describes the values of one workflow. Steps go by the ids that an instance knows. It remembers what it has worked
 * out, so keep it while the workflow is shown.
 */
export class Labels {
  readonly #steps: ReadonlyMap<string, Step>;
  readonly #incoming = new Map<string, Path[]>();
  /** The ends inside each subflow. */
  readonly #ends = new Map<string, Step[]>();
  readonly #known = new Map<string, readonly ShownField[]>();
  /** A workflow that was translated for showing keeps its captions, since they are keys too. */
  readonly #caption: Say;

  constructor(workflow: Workflow) {
    this.#caption = sayIn(workflow, originalLanguage(workflow));
    this.#steps = stepsOf(workflow);
    for (const path of pathsOf(workflow).values()) append(this.#incoming, path.target, path);
    for (const step of this.#steps.values()) {
      if (step.def.type === 'end' && step.within.parent) append(this.#ends, step.within.parent.id, step);
    }
  }

  /** For a visit's `input`, keyed by name. An input that only reads an answer is shown as that answer was asked. */
  inputsOf(nodeId: string): readonly ShownField[] {
    return this.#once('inputs', nodeId, (step) => {
      if (step.def.type === 'start') return declaredFields(step.def);
      return Object.entries(inputsOf(step.def)).map(([name, source]) => {
        const read = this.#readAt(step, source, 0);
        const field = renamed(read, name);
        return field.label && field.label !== read?.label ? { ...field, label: this.#caption(field.label) } : field;
      });
    });
  }

  /** For a visit's `output`, keyed by context key. */
  outputsOf(nodeId: string): readonly ShownField[] {
    return this.#once('outputs', nodeId, (step) => {
      // Each section stands before its first answer, as it did in the form.
      const headings = new Map(
        sectionsOf(declaredFields(step.def)).flatMap(({ heading, fields }) => {
          const first = fields.find(holdsAnswer);
          return heading && first ? [[keyOf(first), heading] as const] : [];
        }),
      );
      return stepKeys(step.def).flatMap((key) =>
        [headings.get(key) ?? [], this.#savedByStep(step, key, 0) ?? []].flat(),
      );
    });
  }

  /** For the `output` of a join's firing, keyed by context key: its result, and the lists that it collects. */
  joinOutputsOf(nodeId: string): readonly ShownField[] {
    return this.#once('join', nodeId, (step) =>
      joinKeys(step.def.join).flatMap((key) => this.#savedByJoin(step, key, 0) ?? []),
    );
  }

  /** The same for the join that closes a step's items. */
  tallyOutputsOf(nodeId: string): readonly ShownField[] {
    return this.#once('tally', nodeId, (step) =>
      [...joinKeys(step.def.forEach?.join), step.def.forEach?.addedKey]
        .filter(hasText)
        .flatMap((key) => this.#savedByItems(step, key, 0) ?? []),
    );
  }

  /** One item of a for-each step, if its list is an answer. */
  itemOf(nodeId: string): ShownField | undefined {
    return this.#once('item', nodeId, (step) => [this.#item(step, 0) ?? []].flat())[0];
  }

  /** What one item of a for-each step writes under the key. */
  valueOfItem(nodeId: string, key: string): ShownField | undefined {
    const step = this.#steps.get(nodeId);
    return step && this.#savedByOne(step, key, 0);
  }

  /** The value under a context key, as it is once the node has written its own. */
  valueAfter(nodeId: string, key: string): ShownField {
    const step = this.#steps.get(nodeId);
    const field = this.#nearest(step ? [step] : [], key, 0);
    return { ...field, name: key, contextKey: key, label: field?.label ?? keyInWords(key) };
  }

  #once(what: string, nodeId: string, describe: (step: Step) => readonly ShownField[]): readonly ShownField[] {
    const step = this.#steps.get(nodeId);
    const fields = this.#known.get(`${what} ${nodeId}`) ?? (step ? describe(step) : []);
    this.#known.set(`${what} ${nodeId}`, fields);
    return fields;
  }

  /** What an expression of the step passes on. `inContext` knows the values of `context` and `branch`. */
  #read(step: Step, source: Json | undefined, depth: number, inContext: FindKey): ShownField | undefined {
    const parsed = typeof source === 'string' && depth <= MOST_HANDOVERS ? tryParsed(source) : undefined;
    if (!parsed || parsed instanceof ExpressionError) return undefined;
    return fieldOfTerm(parsed.term, (root, key) => {
      if (root === 'each') return this.#itemNamed(step, key, depth + 1);
      return root === 'context' || root === 'branch' ? inContext(key) : undefined;
    });
  }

  /** The same for an expression that is worked out when the step begins. */
  #readAt(step: Step, source: Json | undefined, depth: number): ShownField | undefined {
    const find = (key: string) => this.#savedByJoin(step, key, depth + 1) ?? this.#before(step, key, depth + 1);
    return this.#read(step, source, depth, find);
  }

  #item(step: Step, depth: number): ShownField | undefined {
    const { forEach } = step.def;
    return forEach ? itemOfList(this.#readAt(step, forEach.in, depth), itemNameOf(forEach)) : undefined;
  }

  #itemNamed(step: Step, name: string, depth: number): ShownField | undefined {
    for (let at: Step | undefined = step; at; at = at.within.parent) {
      if (at.def.forEach && itemNameOf(at.def.forEach) === name) return this.#item(at, depth);
    }
    return undefined;
  }

  #before(step: Step, key: string, depth: number): ShownField | undefined {
    return this.#nearest([], key, depth, step);
  }

  /** Walks back from these steps, or from those before `next`, along each way as far as the first that writes the key. */
  #nearest(steps: readonly Step[], key: string, depth: number, next?: Step): ShownField | undefined {
    const fields: ShownField[] = [];
    const reached = new Set(steps);
    const goBackFrom = ({ id, def, within: { parent } }: Step): void => {
      // A drawn subflow shares the context of the steps before it.
      if (def.type === 'start' && parent && drawingOf(parent.def)) goBackFrom(parent);
      for (const path of this.#incoming.get(id) ?? []) {
        const asked = path.def.on?.outputs?.find((field) => keyOf(field) === key);
        const source = this.#steps.get(path.source);
        if (asked) fields.push(asked);
        else if (source) reached.add(source);
      }
    };
    if (next) goBackFrom(next);
    for (const step of reached) {
      const { def, id } = step;
      const saved = def.forEach ? this.#savedByItems(step, key, depth) : this.#savedByStep(step, key, depth);
      const field = saved ?? this.#savedByJoin(step, key, depth);
      if (field) fields.push(field);
      else if (drawingOf(def) && !def.forEach) for (const end of this.#ends.get(id) ?? []) reached.add(end);
      else goBackFrom(step);
    }
    return commonTo(fields);
  }

  #inside(step: Step, key: string, depth: number): ShownField | undefined {
    return this.#nearest(this.#ends.get(step.id) ?? [], key, depth + 1);
  }

  #savedByStep(step: Step, key: string, depth: number): ShownField | undefined {
    const { def } = step;
    const declared = declaredFields(def).find((field) => keyOf(field) === key);
    if (declared || !stepKeys(def).includes(key)) return declared;
    if (def.type !== 'subflow') return renamed(this.#readAt(step, getOwn(inputsOf(def), key), depth), key);
    const source = def.config?.outputs?.find(({ contextKey }) => contextKey === key)?.expression;
    const read = this.#read(step, source, depth, (inner) => this.#inside(step, inner, depth));
    return renamed(read, key);
  }

  #savedByOne(step: Step, key: string, depth: number): ShownField | undefined {
    return drawingOf(step.def) ? this.#inside(step, key, depth) : this.#savedByStep(step, key, depth);
  }

  #savedByItems(step: Step, key: string, depth: number): ShownField | undefined {
    if (step.def.forEach?.addedKey === key)
      return { ...this.#item(step, depth + 1), name: key, contextKey: key, label: keyInWords(key), collected: true };
    return this.#savedBy(step.def.forEach?.join, step, key, depth, (read) => this.#savedByOne(step, read, depth + 1));
  }

  #savedByJoin(step: Step, key: string, depth: number): ShownField | undefined {
    return this.#savedBy(step.def.join, step, key, depth, (read) => this.#before(step, read, depth + 1));
  }

  #savedBy(join: Optional<JoinSettings>, step: Step, key: string, depth: number, inBranch: FindKey) {
    if (join?.resultKey === key) {
      const options = join.kind === 'quorum' && join === step.def.forEach?.join ? VOTE_RESULTS : JOIN_RESULTS;
      return { name: key, label: `Result of “${nameOf(step.def)}”`, widget: 'radio', options };
    }
    const mapping = join?.collect?.find(({ contextKey }) => contextKey === key);
    if (!mapping) return undefined;
    const each = this.#read(step, mapping.expression, depth, inBranch);
    const label = hasText(each?.label) && !each.isEntry ? `Answers to “${each.label}”` : keyInWords(key);
    return { ...each, name: key, contextKey: key, label, collected: true };
  }
}
