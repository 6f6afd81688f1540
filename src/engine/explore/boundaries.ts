// Which answers can change the way that an instance goes, and where their conditions draw the line.
import { keysRead, type Step, syntaxOf, type Term } from '../../expression/index.js';
import { getOwn, type Json } from '../../expression/json.js';
import { append } from '../../workflow/collections.js';
import { type ExpressionSite, expressionsOf } from '../../workflow/expressions.js';
import { type Field, keyOf } from '../../workflow/fields/field.js';
import { sectionsOf } from '../../workflow/fields/sections.js';
import type { Workflow, WorkflowNode } from '../../workflow/format.js';
import type { Graph, GraphNode } from '../../workflow/graph/graph.js';
import { declaredFields, inputsOf, itemNameOf } from '../../workflow/reading.js';
import { partsOfPath } from '../../workflow/source.js';
import { stepsAround } from './catches.js';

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
  /** It is the list of a for-each step. */
  iterated: boolean;
  /** It is the date of a deadline. */
  closes: boolean;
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

interface Read {
  readonly key: string;
  /** What is done with the key's value. */
  readonly next: Step | undefined;
  readonly of: Boundaries;
}

/** A list's items, or one part of each, have a key that no step can declare. */
export const partKey = (listKey: string, part = '') => ` item ${listKey} ${part}`;

const SIZE: Step = { kind: 'member', key: { kind: 'literal', value: 'size' }, at: 0 };

/** The key of the innermost of these lists, if that is an answer or a part of an outer item. */
function listKeyOf(lists: readonly WorkflowNode[]): string | undefined {
  const term = syntaxOf(lists.at(-1)?.forEach?.in ?? '');
  const [root, key, more] = partsOfPath(term) ?? [];
  if (root === 'each') return term && readOfItem(term, lists.slice(0, -1))?.key;
  return more === undefined ? key : undefined;
}

/** `each.item`, `each.item.owner`, or `each.count` and `each.index`, which both depend on the list's size. */
function readOfItem(term: Term, lists: readonly WorkflowNode[]): Omit<Read, 'of'> | undefined {
  if (term.kind !== 'path' || term.base.kind !== 'name' || term.base.name !== 'each') return undefined;
  const [first, ...steps] = term.steps;
  const depth = lists.findLastIndex(({ forEach }) => forEach && itemNameOf(forEach) === nameOf(first));
  const listKey = listKeyOf(depth < 0 ? lists : lists.slice(0, depth + 1));
  if (listKey === undefined) return undefined;
  if (depth < 0) return { key: listKey, next: SIZE };
  const part = steps[0]?.kind === 'member' ? nameOf(steps.shift()) : '';
  return steps.length > 1 ? undefined : { key: partKey(listKey, part), next: steps[0] };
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
      iterated: false,
      closes: false,
    };
    known.lasting ||= isLasting;
    this.keys.set(key, known);
    return known;
  }

  /** `context.amount`, `branch.amount` or `form.amount`, with whatever follows it. */
  read(term: Term, site: ExpressionSite): Read | undefined {
    const ofItem = readOfItem(term, site.lists);
    if (ofItem) return { ...ofItem, of: this.touch(ofItem.key) };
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
    // What is worked out from an item could depend on any part of it.
    for (const depth of keysRead(site.text, 'each').length > 0 ? site.lists.keys() : []) {
      const listKey = listKeyOf(site.lists.slice(0, depth + 1));
      if (listKey !== undefined) this.touch(listKey).computed = true;
    }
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
    for (const read of source ? [source] : readsOf(site)) append(this.heirs, key, read.key);
  }

  /** Hands boundaries on until none is new. */
  spread(): void {
    const open = new Set(this.keys.keys());
    const weight = ({ constants, sizes, computed, iterated, closes }: Boundaries) =>
      constants.size + sizes.size + Number(computed) + Number(iterated) + Number(closes);
    for (const key of open) {
      open.delete(key);
      const from = this.touch(key, false);
      for (const heir of this.heirs.get(key) ?? []) {
        const to = this.touch(heir, false);
        const before = weight(to);
        for (const constant of from.constants) to.constants.add(constant);
        for (const size of from.sizes) to.sizes.add(size);
        to.computed ||= from.computed;
        to.iterated ||= from.iterated;
        to.closes ||= from.closes;
        if (weight(to) > before) open.add(heir);
      }
    }
  }
}

function formAt({ node, edge }: ExpressionSite): readonly Field[] {
  return node ? declaredFields(node) : (edge?.on?.outputs ?? []);
}

/** The context key behind `root.name`. All that a repeating group's entries hold is under the group's key. */
function keyBehind(site: ExpressionSite, root: string, name: string): string | undefined {
  if (name === '') return undefined;
  if (root === 'context' || root === 'branch') return name;
  if (root === 'event') return eventKey(name);
  const field = root === 'form' ? formAt(site).find((declared) => declared.name === name) : undefined;
  return field && site.groups.length === 0 ? keyOf(field) : undefined;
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

function listsAround(step: GraphNode): WorkflowNode[] {
  return stepsAround(step)
    .flatMap(({ def, prefix }) => (def.forEach && prefix === step.prefix ? def : []))
    .toReversed();
}

/** The fields of a called workflow's start, which the step that calls it fills. */
function givenTo({ body }: GraphNode): readonly Field[] {
  return body?.called ? body.start.fields : [];
}

/** Every definition that an instance runs: the workflow, and those that it calls. */
export function definitionsOf(graph: Graph): Workflow[] {
  return [...new Set([graph.workflow, ...[...graph.nodes.values()].map(({ workflow }) => workflow)])];
}

/** Notes which answers are lists to go through, dates to close on, or values that a call must accept. */
function noteScopes(survey: Survey, graph: Graph, sites: readonly ExpressionSite[]): void {
  for (const site of sites.filter(({ place }) => place === 'forEach' || place === 'deadline')) {
    const term = syntaxOf(site.text);
    const read = term && survey.read(term, site);
    if (!read || read.next) {
      survey.decide(site);
      continue;
    }
    const count = site.node?.forEach?.join?.count;
    if (site.place === 'deadline') read.of.closes = true;
    else read.of.iterated = true;
    if (site.place === 'forEach' && count != null) read.of.sizes.add(count);
  }
  for (const field of [...graph.nodes.values()].flatMap(givenTo)) {
    const { constants, sizes } = survey.touch(keyOf(field));
    for (const bound of [field.min, field.max]) if (bound != null) constants.add(bound);
    for (const bound of [field.minItems, field.maxItems, field.minLength, field.maxLength])
      if (bound != null) sizes.add(bound);
  }
}

/** The expressions that give each computed key its value. */
function producersOf(graph: Graph): Map<string, ExpressionSite[]> {
  const producers = new Map<string, ExpressionSite[]>();
  for (const step of graph.nodes.values()) {
    const node = step.def;
    const lists = listsAround(step);
    const add = (key: Json | undefined, text: Json | undefined, roots: readonly string[]) => {
      if (typeof key === 'string' && typeof text === 'string')
        append(producers, key, { text, place: 'input', roots, node, groups: [], around: [], lists });
    };
    const mappings = [
      ...(node.join?.collect ?? []),
      ...(node.forEach?.join?.collect ?? []),
      ...(node.type === 'receive-event' || node.type === 'subflow' ? (node.config?.outputs ?? []) : []),
    ];
    for (const { contextKey, expression } of mappings) add(contextKey, expression, ['context', 'branch', 'event']);
    // A called workflow's keys are taken for the caller's of the same name. That only adds values to try.
    for (const field of givenTo(step)) add(keyOf(field), getOwn(inputsOf(node), field.name), ['context', 'branch']);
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
  const sites = definitionsOf(graph).flatMap(expressionsOf);
  noteScopes(survey, graph, sites);
  const isRule = ({ field }: ExpressionSite) => field !== undefined;
  for (const site of sites) {
    if ((DECIDING_PLACES.has(site.place) && !isRule(site)) || (site.edge && site.place === 'match'))
      survey.decide(site);
  }
  const rules = new Map<string, ExpressionSite[]>();
  for (const site of sites) {
    if (!site.field || !DECIDING_PLACES.has(site.place) || site.groups.length > 0) continue;
    const section = sectionsOf(formAt(site)).find(({ heading }) => heading === site.field);
    for (const field of section?.fields ?? [site.field]) append(rules, keyOf(field), site);
    // An answer has to pass its field's rule before it can lead anywhere.
    if (site.place === 'validIf' && site.field.required) survey.touch(keyOf(site.field), false);
  }
  const producers = producersOf(graph);
  for (const site of sites) {
    const [outermost = site.field] = site.groups;
    if (site.place === 'calculate' && outermost) append(producers, keyOf(outermost), site);
  }
  // A map's iteration takes in the keys that are added on the way.
  for (const key of survey.keys.keys()) {
    for (const site of rules.get(key) ?? []) survey.decide(site);
    for (const site of producers.get(key) ?? []) survey.trace(key, site);
  }
  // The items of a list that is worked out, or handed on, are not followed back to their questions.
  const partKeys = [...survey.keys.keys()];
  for (const key of producers.keys()) {
    if (survey.keys.get(key)?.iterated && partKeys.some((part) => part.startsWith(partKey(key))))
      survey.touch(key).computed = true;
  }
  // Two answers that are compared must each be tried around the other's bounds.
  for (const field of [...graph.nodes.values()].flatMap(({ def }) => declaredFields(def))) {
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
