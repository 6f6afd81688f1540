// Writing an instance for Apitomy Flow, whose reader refuses members that it does not know.
import { type HistoryEntry, isVisit } from '../engine/history.js';
import { toInstance } from '../engine/instance.js';
import type { State } from '../engine/state.js';
import { keysRead } from '../expression/index.js';
import { isList, isObject } from '../expression/json.js';
import { word } from '../messages/word.js';
import { expressionsAt } from '../workflow/expressions.js';
import { hasObjectWidget, optionsOf } from '../workflow/fields/field.js';
import { type Graph, type GraphNode, quoted } from '../workflow/graph/graph.js';
import { declaredFields } from '../workflow/reading.js';

const ADDED_SETTINGS =
  'terminate confirmedOnly keepAnswer hideEarlierAnswers assignee candidateGroups priority due distinctFrom'.split(' ');
const ADDED_RULES =
  'showIf requiredIf validIf defaultFrom min max integer minLength maxLength minItems maxItems keepOriginals'.split(
    ' ',
  );

/** What the workflow uses that Apitomy Flow lacks, each as a sentence. */
export function beyondApitomy(graph: Graph): string[] {
  const { defaults } = graph.workflow;
  const found = defaults?.onError === 'incident' ? ['The workflow turns errors into incidents.'] : [];
  if (defaults?.freshRounds) found.push('The workflow begins each round afresh.');
  for (const node of graph.nodes.values()) {
    const uses = [...additionsOf(node)];
    if (uses.length > 0) found.push(`${quoted(node)} uses ${[...new Set(uses)].join(', ')}.`);
  }
  return found;
}

function* additionsOf({ def, timers, timeout, outgoing }: GraphNode): Generator<string> {
  const config = isObject(def.config) ? def.config : {};
  if (def.type === 'gateway') yield 'a gateway';
  if (def.split) yield 'a written split';
  if (def.join) yield 'a written join';
  if (def.onError === 'incident') yield 'incidents';
  if (timers.length > 0) yield 'a timer edge';
  if (timeout && def.type !== 'receive-event') yield 'a timeout';
  if (def.type === 'end' && typeof config.good === 'boolean') yield 'a good or bad result';
  yield* ADDED_SETTINGS.filter((member) => isSet(config[member]));

  for (const field of declaredFields(def)) {
    if (hasObjectWidget(field)) yield `a ${field.widget} field`;
    if (optionsOf(field).some(({ value }) => typeof value === 'number')) yield 'options that are numbers';
    yield* Object.entries(field).flatMap(([member, value]) =>
      ADDED_RULES.includes(member) && isSet(value) ? member : [],
    );
  }

  const expressions = [...expressionsAt(def).map(({ text }) => text), ...outgoing.map((edge) => edge.def.condition)];
  if (expressions.some((text) => typeof text === 'string' && keysRead(text, 'branch').length > 0))
    yield 'branch values';
}

function isSet(value: unknown): boolean {
  return value != null && value !== false && value !== '' && !(isList(value) && value.length === 0);
}

export function toApitomy(state: State, history: readonly HistoryEntry[]) {
  const { id, workflowId, status, currentNodeId, activeBranches, joinArrivals, context, failureReason } = toInstance(
    state,
    history,
  );
  return {
    id,
    workflowId,
    status,
    currentNodeId,
    activeBranches: activeBranches.map(({ branchId, nodeId }) => ({ branchId, nodeId })),
    joinArrivals,
    context,
    history: history.filter(isVisit).map((visit) => {
      const { nodeId, nodeName, edgeId, edgeCondition, enteredOn, completedOn, output, branchId } = visit;
      const { input, title, body, attempt, retryAt } = visit;
      return {
        nodeId,
        nodeName,
        edgeId,
        edgeCondition,
        enteredOn,
        completedOn,
        output,
        branchId,
        input,
        title,
        body,
        attempt,
        retryAt,
      };
    }),
    failureReason: failureReason && word(failureReason),
    createdOn: state.createdOn,
    updatedOn: state.updatedOn,
  };
}
