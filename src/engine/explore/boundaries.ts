// Which answers can change the way that an instance goes, and where their conditions draw the line.
import { keysRead, type Step, syntaxOf, type Term } from '../../expression/index.js';
import type { Json } from '../../expression/json.js';
import { append } from '../../workflow/collections.js';
import { type ExpressionSite, expressionsOf } from '../../workflow/expressions.js';
import { keyOf } from '../../workflow/fields/field.js';
import type { Graph } from '../../workflow/graph/graph.js';
import { declaredFields } from '../../workflow/reading.js';

/** What the conditions ask of one key. */
export interface Boundaries {
  /** The values that it is compared with. */
  readonly constants: Set<Json>;
  /** The numbers that its size or length is compared with. */
  readonly sizes: Set<number>;
  /** It is compared with another answer. */
  paired: boolean;
  /** Something is worked out from it, so values around its constants may miss a case. */
  computed: boolean;
  /** It is read outside its own form. */
  lasting: boolean;
  /** Nothing is decided by it, and all that matters is whether it is blank. */
  onlyPresence: boolean;
}

export type DecidingKeys = ReadonlyMap<string, Boundaries>;

const COMPARISONS = new Set(['==', '!=', '<', '>', '<=', '>=']);
const SIZES = new Set(['size', 'length']);
const BLANK_TESTS = new Set(['empty', 'blank', 'isEmpty', 'isBlank']);
const DECIDING_PLACES = new Set([
  'condition',
  'vote',
  'assignee',
  'candidateGroups',
  'showIf',
  'requiredIf',
  'validIf',
]);
/** These decide nothing, but a blank answer can make them fail. */
const FALLIBLE_PLACES = new Set(['input', 'due', 'priority']);

function constantOf(term: Term): Json | undefined {
  if (term.kind === 'literal') return term.value;
  const negated = term.kind === 'prefix' && term.operator === '-' ? constantOf(term.operand) : undefined;
  return typeof negated === 'number' ? -negated : undefined;
}

function constantsIn(text: string): Json[] {
  const written = [...text.matchAll(/'([^']*)'|"([^"]*)"|(?<![\w.])(-?\d+(?:\.\d+)?)/g)];
  return written.map(([, single, double, number]) =>
    number === undefined ? (single ?? double ?? '') : Number(number),
  );
}

function nameOf(step: Step | undefined): string {
  const name = step?.kind === 'method' ? step.name : step?.kind === 'member' ? constantOf(step.key) : undefined;
  return typeof name === 'string' ? name : '';
}

class Survey {
  readonly keys = new Map<string, Boundaries>();
  /** A key's boundaries also hold for these keys, from which it is copied or with which it is compared. */
  readonly heirs = new Map<string, string[]>();

  touch(key: string, isLasting = true): Boundaries {
    const known = this.keys.get(key) ?? {
      constants: new Set(),
      sizes: new Set(),
      paired: false,
      computed: false,
      lasting: false,
      onlyPresence: false,
    };
    known.lasting ||= isLasting;
    this.keys.set(key, known);
    return known;
  }

  /** `context.amount`, `branch.amount` or `form.amount`, with whatever follows it. */
  read(term: Term, site: ExpressionSite) {
    if (term.kind !== 'path' || term.base.kind !== 'name' || term.steps[0]?.kind !== 'member') return undefined;
    const key = keyBehind(site, term.base.name, nameOf(term.steps[0]));
    const [, next, more] = term.steps;
    return key === undefined || more ? undefined : { key, next, of: this.touch(key, term.base.name !== 'form') };
  }

  /** Notes the boundaries of a test. False if it is more than comparisons joined by "and", "or" and "not". */
  test(term: Term, site: ExpressionSite): boolean {
    if (constantOf(term) !== undefined) return true;
    if (term.kind === 'prefix') return term.operator !== '-' && this.test(term.operand, site);
    if (term.kind === 'choice') return [term.test, term.yes, term.no].every((part) => this.test(part, site));
    if (term.kind === 'list') return term.items.every((item) => this.test(item, site));
    if (term.kind === 'operations') {
      const [second] = term.rest;
      if (second && term.rest.length === 1 && COMPARISONS.has(second.operator)) {
        return this.compare(term.first, second.operand, site) || this.compare(second.operand, term.first, site);
      }
      const isLogic = term.rest.every(({ operator }) => operator === '&&' || operator === '||');
      return isLogic && this.test(term.first, site) && term.rest.every(({ operand }) => this.test(operand, site));
    }
    const read = this.read(term, site);
    return read !== undefined && (!read.next || BLANK_TESTS.has(nameOf(read.next)));
  }

  compare(left: Term, right: Term, site: ExpressionSite): boolean {
    const read = this.read(left, site);
    const constant = constantOf(right);
    if (!read) return false;
    if (read.next) {
      const isSize = SIZES.has(nameOf(read.next)) && typeof constant === 'number';
      if (isSize) read.of.sizes.add(constant);
      return isSize;
    }
    if (constant !== undefined) return Boolean(read.of.constants.add(constant));
    const other = this.read(right, site);
    if (!other || other.next) return false;
    read.of.paired = other.of.paired = true;
    append(this.heirs, read.key, other.key);
    append(this.heirs, other.key, read.key);
    return true;
  }

  decide(site: ExpressionSite): void {
    const term = syntaxOf(site.text);
    if (!term || this.test(term, site)) return;
    for (const { key, root } of readsOf(site)) {
      const boundaries = this.touch(key, root !== 'form' && root !== 'item');
      boundaries.computed = true;
      for (const constant of constantsIn(site.text)) boundaries.constants.add(constant);
    }
  }

  /** Follows a key that an expression computes back to the answers behind it. */
  trace(key: string, site: ExpressionSite): void {
    const term = syntaxOf(site.text);
    const source = term && this.read(term, site);
    if (!source || source.next) this.decide(site);
    for (const read of readsOf(site)) append(this.heirs, key, read.key);
  }

  /** Hands boundaries on until none is new. */
  spread(): void {
    const open = new Set(this.keys.keys());
    const weight = ({ constants, sizes, computed }: Boundaries) => constants.size + sizes.size + Number(computed);
    for (const key of open) {
      open.delete(key);
      const from = this.touch(key, false);
      for (const heir of this.heirs.get(key) ?? []) {
        const to = this.touch(heir, false);
        const before = weight(to);
        for (const constant of from.constants) to.constants.add(constant);
        for (const size of from.sizes) to.sizes.add(size);
        to.computed ||= from.computed;
        if (weight(to) > before) open.add(heir);
      }
    }
  }
}

/** The context key behind `root.name`. All that a repeating group's entries hold is under the group's key. */
function keyBehind({ node, groups }: ExpressionSite, root: string, name: string): string | undefined {
  if (name === '') return undefined;
  if (root === 'context' || root === 'branch') return name;
  if (root === 'event') return eventKey(name);
  const field = root === 'form' && node ? declaredFields(node).find((declared) => declared.name === name) : undefined;
  return field && groups.length === 0 ? keyOf(field) : undefined;
}

/** An event's members are no part of the context, so they have keys that no step can declare. */
export const eventKey = (member: string) => ` event ${member}`;

function readsOf(site: ExpressionSite): { readonly root: string; readonly key: string }[] {
  return site.roots.flatMap((root) =>
    keysRead(site.text, root).flatMap((name) => {
      const key = keyBehind({ ...site, groups: [] }, root, name);
      return key === undefined ? [] : { root, key };
    }),
  );
}

/** The expressions that give each computed key its value. */
function producersOf(graph: Graph): Map<string, ExpressionSite[]> {
  const producers = new Map<string, ExpressionSite[]>();
  for (const { def: node } of graph.nodes.values()) {
    const add = (key: Json | undefined, text: Json | undefined, roots: readonly string[]) => {
      if (typeof key === 'string' && typeof text === 'string')
        append(producers, key, { text, place: 'input', roots, node, groups: [], around: [], lists: [] });
    };
    const mappings = [
      ...(node.join?.collect ?? []),
      ...(node.type === 'receive-event' ? (node.config?.outputs ?? []) : []),
    ];
    for (const { contextKey, expression } of mappings) add(contextKey, expression, ['context', 'branch', 'event']);
    if (node.type !== 'action' || node.config?.actionType !== 'set') continue;
    for (const [name, text] of Object.entries(node.config.inputs ?? {})) {
      const field = declaredFields(node).find((declared) => declared.name === name);
      add(field ? keyOf(field) : name, text, ['context', 'branch']);
    }
  }
  return producers;
}

export function findDecidingKeys(graph: Graph): DecidingKeys {
  const survey = new Survey();
  const sites = [...expressionsOf(graph.workflow)];
  const isRule = ({ field }: ExpressionSite) => field !== undefined;
  for (const site of sites) {
    if (DECIDING_PLACES.has(site.place) && !isRule(site)) survey.decide(site);
  }
  const rules = new Map<string, ExpressionSite[]>();
  for (const site of sites) {
    if (!site.field || !DECIDING_PLACES.has(site.place) || site.groups.length > 0) continue;
    append(rules, keyOf(site.field), site);
    // An answer has to pass its field's rule before it can lead anywhere.
    if (site.place === 'validIf' && site.field.required) survey.touch(keyOf(site.field), false);
  }
  const producers = producersOf(graph);
  // A map's iteration takes in the keys that are added on the way.
  for (const key of survey.keys.keys()) {
    for (const site of rules.get(key) ?? []) survey.decide(site);
    for (const site of producers.get(key) ?? []) survey.trace(key, site);
  }
  // Two answers that are compared must each be tried around the other's bounds.
  for (const field of graph.workflow.nodes.flatMap(declaredFields)) {
    const boundaries = survey.keys.get(keyOf(field));
    for (const bound of [field.min, field.max])
      if (boundaries?.paired && bound != null) boundaries.constants.add(bound);
  }
  survey.spread();
  for (const site of sites) {
    const term = FALLIBLE_PLACES.has(site.place) ? syntaxOf(site.text) : undefined;
    if (!term || (term.kind === 'path' && term.steps.length === 1)) continue;
    for (const { key } of readsOf(site)) if (!survey.keys.has(key)) survey.touch(key).onlyPresence = true;
  }
  return survey.keys;
}
