// Writing an instance for Apitomy Flow, whose reader refuses members that it does not know.
import { type HistoryEntry, isVisit } from '../engine/history.js';
import { toInstance } from '../engine/instance.js';
import type { State } from '../engine/state.js';
import { keysRead } from '../expression/index.js';
import { isList, isObject } from '../expression/json.js';
import type { Addition } from '../messages/en/exchange.js';
import { fact } from '../messages/fact.js';
import type { Message } from '../messages/message.js';
import { word } from '../messages/word.js';
import { expressionsAt } from '../workflow/expressions.js';
import { hasObjectWidget, holdsAnswer, optionsOf } from '../workflow/fields/field.js';
import type { Graph, GraphNode } from '../workflow/graph/graph.js';
import { declaredFields } from '../workflow/reading.js';

const APITOMY_NODE_TYPES = new Set(['start', 'end', 'action', 'human-task', 'receive-event', 'wait']);
const ADDED_SETTINGS =
  'terminate confirmedOnly keepAnswer hideEarlierAnswers assignee assigneeFrom candidateGroups priority due distinctFrom'.split(
    ' ',
  );
const ADDED_RULES =
  'showIf requiredIf validIf defaultFrom calculate min max integer minLength maxLength minItems maxItems keepOriginals'.split(
    ' ',
  );

/** What the workflow uses that Apitomy Flow lacks. */
export function beyondApitomy(graph: Graph): Message[] {
  const { defaults } = graph.workflow;
  const found: Message[] = defaults?.onError === 'incident' ? [fact('apitomy.incidents')] : [];
  if (defaults?.freshRounds) found.push(fact('apitomy.freshRounds'));
  for (const node of graph.nodes.values()) {
    const uses = new Map([...additionsOf(node)].map((use) => [JSON.stringify(use), use]));
    if (uses.size > 0) found.push(fact('apitomy.stepUses', { step: node.name, uses: [...uses.values()] }));
  }
  return found;
}

const added = (addition: Addition) => fact('apitomy.addition', { addition });

/** A setting or a field's rule is given by its name in the workflow format. */
function* additionsOf({ def, timers, timeout, outgoing }: GraphNode): Generator<Message> {
  const config = isObject(def.config) ? def.config : {};
  if (!APITOMY_NODE_TYPES.has(def.type)) yield fact('apitomy.nodeType', { type: def.type });
  if (def.split) yield added('split');
  if (def.join) yield added('join');
  if (def.onError === 'incident') yield added('incidents');
  if (timers.length > 0) yield added('timer');
  if (timeout && def.type !== 'receive-event') yield added('timeout');
  if (def.type === 'end' && typeof config.good === 'boolean') yield added('result');
  yield* ADDED_SETTINGS.filter((member) => isSet(config[member]));

  for (const field of declaredFields(def)) {
    if (hasObjectWidget(field) || !holdsAnswer(field)) yield fact('apitomy.widget', { widget: String(field.widget) });
    if (optionsOf(field).some(({ value }) => typeof value === 'number')) yield added('numberOptions');
    yield* Object.entries(field).flatMap(([member, value]) =>
      ADDED_RULES.includes(member) && isSet(value) ? member : [],
    );
  }

  const expressions = [...expressionsAt(def).map(({ text }) => text), ...outgoing.map((edge) => edge.def.condition)];
  if (expressions.some((text) => typeof text === 'string' && keysRead(text, 'branch').length > 0))
    yield added('branchValues');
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
