// The library's read-only calls, under Apitomy's names.
import type { Json, JsonObject } from '../../expression/json.js';
import { word } from '../../messages/word.js';
import type { Field } from '../../workflow/fields/field.js';
import type { Mapping, NodeOf, NodeType, Workflow } from '../../workflow/format.js';
import { takersOf } from '../catches/events.js';
import type { NodeMap } from '../command.js';
import { type Carried, type Obstacle, planMove } from '../move/plan.js';
import { type Deadline, describeJoins, listDeadlines, scopeOf } from '../queries.js';
import { Live } from '../run/live.js';
import { type Button, listButtons } from '../scope-queries.js';
import type { Audience } from '../state.js';
import { correlationKey } from '../steps/receiver.js';
import { resolveInputs } from '../steps/values.js';
import { toIso } from '../time/instants.js';
import { type AnyInstance, findStep, findToken, open } from './document.js';
import { inEnglish, type Instance, type JoinDescription, type Visit, wordIncident } from './english.js';
import { evaluateExpression } from './functions.js';
import { actorOf, type Authorship } from './options.js';
import { graphOf } from './prepare.js';

export interface StepInfo {
  readonly visitId: string;
  readonly nodeId: string;
  readonly nodeName: string;
}

export interface HumanTaskInfo extends StepInfo {
  readonly title: string;
  readonly description: string | null;
  readonly body: string | null;
  readonly inputs: JsonObject;
  readonly outputs: readonly Field[];
  readonly audience: Audience | null;
  readonly assignee: string | null;
  readonly priority: number | null;
  readonly due: string | null;
}

export interface ActionInfo extends StepInfo {
  readonly actionType: string;
  readonly resolvedInputs: JsonObject;
  readonly expectedOutputs: readonly Field[];
}

export interface ReceiveEventInfo extends StepInfo {
  readonly eventType: string | null;
  readonly matchExpressions: readonly string[];
  readonly outputMappings: readonly Mapping[];
  readonly lookback: string;
  readonly subscriptionKey: string | null;
  readonly timeout: string | null;
}

export interface WaitInfo extends StepInfo {
  readonly duration: string | null;
}

export interface PendingRetry {
  readonly nodeId: string;
  readonly branchId: string;
  readonly attempt: number;
  readonly retryAt: string;
}

export interface ButtonInfo extends Omit<Button, 'refusal'> {
  /** Why the person may not press it. */
  readonly refusal: string | null;
}

export interface MigrationPlan {
  readonly carried: readonly Carried[];
  readonly obstacles: readonly (Omit<Obstacle, 'message'> & { readonly message: string })[];
}

/** The steps of one type that wait: the one referred to, or all in the order of their tokens. */
function waiting<T extends NodeType>(
  workflow: Workflow,
  instance: AnyInstance,
  type: T,
  ref: string | null | undefined,
) {
  const { graph, state, history } = open(workflow, instance);
  const tokens = typeof ref === 'string' ? [findToken(state.activeBranches, ref)] : state.activeBranches;
  return tokens.flatMap((token) => {
    const node = token && graph.nodes.get(token.nodeId);
    if (!token || node?.def.type !== type || token.awaits === 'operator') return [];
    const info: StepInfo = { visitId: token.id, nodeId: node.id, nodeName: node.name };
    const { config } = node.def as NodeOf<T>;
    return [{ info, token, node, config, visit: history[token.seq] as Visit, scope: () => scopeOf(state, token) }];
  });
}

export class Inspector {
  async getHumanTaskInfo(workflow: Workflow, instance: AnyInstance, ref?: string): Promise<HumanTaskInfo | null> {
    const [found] = waiting(workflow, instance, 'human-task', ref);
    if (!found) return null;
    const { info, token, node, config, visit, scope } = found;
    const inputs = resolveInputs(node, config?.inputs, scope());
    const { audience = null, assignee = null, priority = null, due } = token.task ?? {};
    return {
      ...info,
      title: visit.title ?? node.name,
      description: config?.description ?? null,
      body: visit.body ?? config?.description ?? null,
      inputs: inputs.error ? (visit.input ?? {}) : inputs.value,
      outputs: config?.outputs ?? [],
      audience,
      assignee,
      priority,
      due: due === undefined ? null : toIso(due),
    };
  }

  async getActionInfo(workflow: Workflow, instance: AnyInstance, ref?: string): Promise<ActionInfo | null> {
    const [found] = waiting(workflow, instance, 'action', ref);
    if (!found) return null;
    const { info, config, visit } = found;
    const actionType = config?.actionType ?? '';
    return { ...info, actionType, resolvedInputs: visit.input ?? {}, expectedOutputs: config?.outputs ?? [] };
  }

  async getReceiveEventInfo(workflow: Workflow, instance: AnyInstance, ref?: string): Promise<ReceiveEventInfo | null> {
    const [found] = waiting(workflow, instance, 'receive-event', ref);
    if (!found) return null;
    const { info, config, scope } = found;
    return {
      ...info,
      eventType: config?.eventType ?? null,
      matchExpressions: config?.match ?? [],
      outputMappings: config?.outputs ?? [],
      lookback: config?.lookback ?? 'run-start',
      subscriptionKey: correlationKey(config?.correlationKey?.subscriptionKey, scope()),
      timeout: config?.timeout ?? null,
    };
  }

  async getWaitInfo(workflow: Workflow, instance: AnyInstance, ref?: string): Promise<WaitInfo | null> {
    const [found] = waiting(workflow, instance, 'wait', ref);
    return found ? { ...found.info, duration: found.config?.duration ?? null } : null;
  }

  /** Whether the receiver referred to, or any receiver or catch edge, would take the event. */
  async matchesEvent(
    workflow: Workflow,
    instance: AnyInstance,
    ...args: [event: JsonObject] | [ref: string | null | undefined, event: JsonObject]
  ): Promise<boolean> {
    const [ref, event] = args.length === 1 ? [undefined, args[0]] : args;
    const { graph, state } = open(workflow, instance);
    const live = inEnglish(() => new Live(graph, state));
    const { catches, receivers } = takersOf({ graph, live, context: state.context }, event);
    const visits = [...catches.map(({ visit }) => visit), ...receivers.map(({ id }) => id)];
    if (typeof ref !== 'string') return visits.length > 0;
    return [findToken(state.activeBranches, ref), findStep(live, ref)].some(
      (token) => token && visits.includes(token.id),
    );
  }

  async evaluateEventKey(workflow: Workflow, nodeId: string, event: JsonObject): Promise<string | null> {
    const def = graphOf(workflow).nodes.get(nodeId)?.def;
    if (def?.type !== 'receive-event') return null;
    return correlationKey(def.config?.correlationKey?.eventKey, { context: {}, event });
  }

  async resolveExpression(expression: string, context: JsonObject): Promise<Json> {
    return evaluateExpression(expression, { context });
  }

  async getPendingRetries({ activeBranches }: Instance): Promise<PendingRetry[]> {
    return activeBranches.flatMap(({ nodeId, branchId, attempt = 1, timers = [] }) =>
      timers
        .filter(({ kind }) => kind === 'retry')
        .map(({ due }) => ({ nodeId, branchId, attempt, retryAt: toIso(due) })),
    );
  }

  /** Each open join: what has arrived, what it waits for, and until when. */
  async getJoins(workflow: Workflow, instance: AnyInstance): Promise<JoinDescription[]> {
    const { graph, state } = open(workflow, instance);
    return inEnglish(() => describeJoins(graph, state)).map(({ incident, ...join }) => ({
      ...join,
      ...(incident && { incident: wordIncident(incident) }),
    }));
  }

  /** The buttons that can be pressed now. With `who`, each says if that person may not. */
  async getButtons(workflow: Workflow, instance: AnyInstance, who?: Authorship): Promise<ButtonInfo[]> {
    const { graph, state } = open(workflow, instance);
    const buttons = inEnglish(() => listButtons(graph, state, { by: actorOf(who) }));
    return buttons.map(({ refusal, ...button }) => ({ ...button, refusal: refusal ? word(refusal.message) : null }));
  }

  /** What `migrate` would carry over, and what stands in its way. */
  async planMigration(
    workflow: Workflow,
    instance: AnyInstance,
    nextWorkflow: Workflow,
    nodeMap?: NodeMap | null,
  ): Promise<MigrationPlan> {
    const { graph, state } = open(workflow, instance);
    const { carried, obstacles } = inEnglish(() => planMove(graph, state, graphOf(nextWorkflow), nodeMap ?? {}));
    return { carried, obstacles: obstacles.map((obstacle) => ({ ...obstacle, message: word(obstacle.message) })) };
  }

  /** Every running timer, earliest first. Call `fireDueTimers` when the first is due. */
  async getDeadlines(workflow: Workflow, instance: AnyInstance): Promise<Deadline[]> {
    const { graph, state } = open(workflow, instance);
    return listDeadlines(graph, state);
  }
}
