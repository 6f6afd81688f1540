// What a form opens with in a later round: the work that was there, and never a signature or a decision.
import { keysRead } from '../../expression/index.js';
import { getOwn, type JsonObject } from '../../expression/json.js';
import { type Field, type FieldKind, isAsked, isCalculated, keyOf, kindOf } from '../../workflow/fields/field.js';
import { formReads } from '../../workflow/fields/reads.js';
import { showConditions } from '../../workflow/fields/sections.js';
import type { Graph, GraphNode } from '../../workflow/graph/graph.js';
import { stepsAround } from '../../workflow/graph/nesting.js';
import type { Optional } from '../../workflow/optional.js';
import { declaredFields } from '../../workflow/reading.js';
import { unsigned } from './signatures.js';
import { downstreamOf, leadingOn, leadsBack, upstreamOf } from './way.js';

const CHOSEN = new Set<FieldKind>(['yes-no', 'choice', 'choices', 'checklist']);
const REMARKS = new Set<FieldKind>(['text', 'long-text']);

const EVIDENCE = new Set<FieldKind>(['photo', 'location']);

const holdsEvidence = (field: Field): boolean =>
  EVIDENCE.has(kindOf(field)) || (field.fields ?? []).some(holdsEvidence);
const isChosen = (field: Field) => CHOSEN.has(kindOf(field));

function keysIn(expression: Optional<string>): string[] {
  return expression ? [...keysRead(expression, 'context'), ...keysRead(expression, 'branch')] : [];
}

interface Routing {
  /** The keys that conditions behind the task read. */
  readonly routes: Set<string>;
  /** Those among them that are counted at a join, or can send the work back or end it. */
  readonly decides: Set<string>;
}

/** Where a calculated field decides, such as a score, so do the answers that it is worked out from. */
function addSources(keys: Set<string>, fields: readonly Field[]): void {
  const calculations = new Map(fields.filter(isCalculated).map((field) => [keyOf(field), field.calculate ?? '']));
  if (calculations.size === 0) return;
  const keyByName = new Map(fields.map((field) => [field.name, keyOf(field)]));
  // A set's iteration takes in the keys that are added on the way.
  for (const key of keys) {
    for (const name of formReads([calculations.get(key) ?? '']).form) keys.add(keyByName.get(name) ?? name);
  }
}

function routingBehind(graph: Graph, task: GraphNode): Routing {
  const onward = leadingOn(graph);
  const routing: Routing = { routes: new Set(), decides: new Set() };
  for (const { def, flows } of downstreamOf(stepsAround(task))) {
    const counted = [...keysIn(def.join?.condition), ...keysIn(def.forEach?.join?.condition)];
    const tested = flows.flatMap((edge) => keysIn(edge.def.condition));
    const canStop = flows.some((edge) => leadsBack(edge) || edge.target.def.type === 'end' || !onward.has(edge.target));
    for (const key of [...counted, ...tested]) routing.routes.add(key);
    for (const key of canStop ? [...counted, ...tested] : counted) routing.decides.add(key);
  }
  for (const keys of [routing.routes, routing.decides]) addSources(keys, task.fields);
  // What a call hands back is read under the caller's keys.
  for (const { def } of stepsAround(task).toReversed()) {
    for (const { contextKey, expression } of (def.type === 'subflow' && def.config?.outputs) || []) {
      for (const keys of [routing.routes, routing.decides]) {
        if (keys.has(contextKey ?? '')) for (const key of keysIn(expression)) keys.add(key);
      }
    }
  }
  return routing;
}

/** Whether the step asks something that is counted at a join, or can send the work back or end it. */
export function decides(graph: Graph, step: GraphNode): boolean {
  const keys = routingBehind(graph, step).decides;
  return step.fields.some((field) => isChosen(field) && keys.has(keyOf(field)));
}

/** An approval or a ballot: something to choose, and besides that at most a remark and a signature. */
function isVerdict(fields: readonly Field[]): boolean {
  const others = fields.filter((field) => !isChosen(field) && kindOf(field) !== 'signature');
  return fields.some(isChosen) && others.length <= 1 && others.every((field) => REMARKS.has(kindOf(field)));
}

export interface Round {
  /** Another step's answer sent the work back to this very step. */
  readonly sentBack: boolean;
  /** The step lies on a loop's way back. */
  readonly isRework: boolean;
  readonly context: JsonObject;
}

/** `earlier` is the step's latest answer, by field name. Undefined if nothing of it may be carried over. */
export function prefillOf(
  graph: Graph,
  task: GraphNode,
  earlier: JsonObject,
  { sentBack, isRework, context }: Round,
): JsonObject | undefined {
  const form = task.fields;
  const fields = form.filter(isAsked);
  const { routes, decides: deciding } = routingBehind(graph, task);
  const among = (keys: Set<string>) => (field: Field) => isChosen(field) && keys.has(keyOf(field));
  // A request's own choices may pick its path, and are still part of the request.
  const isDecision = among(sentBack ? deciding : routes);
  if (isVerdict(fields) && (!sentBack || fields.some(among(routes)))) return undefined;
  // A default that reads the field's own key has the present value, which a later step may have changed.
  const fillsItself = (field: Field) =>
    keysIn(field.defaultFrom).includes(keyOf(field)) && (getOwn(context, keyOf(field)) ?? null) !== null;
  // An inspection's photos and place bear out its decision, and would pass for those of the new one.
  const decidesAgain = fields.some(isDecision);
  // A repair reports on this round's work. Only what it corrects of an earlier step's answer lasts into the next.
  const before = [...upstreamOf(stepsAround(task))].filter((node) => node !== task);
  const askedBefore = new Set(before.flatMap(({ def }) => declaredFields(def).map(keyOf)));
  const isReport = (field: Field) => isRework && !sentBack && !askedBefore.has(keyOf(field));
  const afresh = new Set<string>();
  // "What is wrong?" belongs to the No that brought it up.
  const followsUp = (field: Field) => [...formReads(showConditions(field, form)).form].some((name) => afresh.has(name));
  for (const field of fields) {
    const isEvidence = decidesAgain && holdsEvidence(field);
    if (isDecision(field) || isEvidence || isReport(field) || followsUp(field)) afresh.add(field.name);
  }
  const carried = fields.filter((field) => !afresh.has(field.name) && !fillsItself(field));
  const values = unsigned(carried, earlier);
  return Object.values(values).some((value) => value !== null) ? values : undefined;
}
