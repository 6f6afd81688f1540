import type { Json, JsonObject } from '../../expression/json.js';
import type { Workflow } from '../../workflow/format.js';
import { sparedBy } from '../apply.js';
import type { Instruction, NodeMap, Resolution } from '../command.js';
import { nextDue } from '../queries.js';
import { Live } from '../run/live.js';
import { blankState } from '../run/run.js';
import type { Token } from '../state.js';
import { step } from '../step.js';
import { Call } from './call.js';
import {
  allTokens,
  type AnyInstance,
  findStep,
  findToken,
  isSpentWait,
  nothingAt,
  open,
  type Opened,
} from './document.js';
import { type ActionResult, errorFor, inEnglish, type Instance, WorkflowError } from './english.js';
import { Inspector } from './inspector.js';
import { newInstanceId } from './instance-id.js';
import { actorOf, type Authorship, type EngineOptions } from './options.js';
import { graphOf } from './prepare.js';

function liveOf({ graph, state }: Opened): Live {
  return inEnglish(() => new Live(graph, state));
}

/** Keeps no state: every call takes an instance and gives a new one, and changes none of its arguments. */
export class WorkflowEngine extends Inspector {
  constructor(private readonly options: EngineOptions = {}) {
    super();
  }

  async startWorkflow(workflow: Workflow, context: JsonObject = {}, id?: string, who?: Authorship): Promise<Instance> {
    const graph = graphOf(workflow);
    const at = this.now();
    const instanceId = id ?? newInstanceId();
    const call = new Call(graph, blankState(graph, instanceId, at), [], this.options, at);
    return this.finish(call, { type: 'start', instanceId, context }, who);
  }

  /** `ref` is a visit id, or a node id for that node's oldest visit. */
  async completeNode(
    workflow: Workflow,
    instance: AnyInstance,
    ref: string,
    result: ActionResult,
    who?: Authorship,
  ): Promise<Instance> {
    const opened = open(workflow, instance);
    // A host that times waits itself may find that an earlier call has ended this one.
    if (isSpentWait(opened, ref)) return this.unlessFinished(opened, () => undefined);
    return this.complete(opened, ref, result, who);
  }

  async completeCurrentNode(
    workflow: Workflow,
    instance: AnyInstance,
    result: ActionResult,
    who?: Authorship,
  ): Promise<Instance> {
    const opened = open(workflow, instance);
    const { activeBranches, status } = opened.state;
    const [token] = activeBranches;
    if (token && activeBranches.length === 1) return this.complete(opened, token.id, result, who);
    if (!token) throw new WorkflowError('NOT_OPEN', `No step waits: the instance is ${status}.`);
    throw new WorkflowError('INVALID_COMMAND', `${activeBranches.length} steps wait. Say which, with completeNode.`);
  }

  /** Gives the event to every receiver and catch edge that it matches. If none does, only due timers move the instance. */
  async deliverEvent(workflow: Workflow, instance: AnyInstance, event: JsonObject): Promise<Instance> {
    return this.unlessFinished(open(workflow, instance), () => ({ type: 'event', event }));
  }

  async fireDueTimers(workflow: Workflow, instance: AnyInstance): Promise<Instance> {
    return this.unlessFinished(open(workflow, instance), () => undefined);
  }

  async cancelBranch(workflow: Workflow, instance: AnyInstance, ref: string, who?: Authorship): Promise<Instance> {
    return this.atToken(open(workflow, instance), ref, ({ id }) => ({ type: 'cancel-branch', visit: id }), who);
  }

  async cancelWorkflow(workflow: Workflow, instance: AnyInstance, who?: Authorship): Promise<Instance> {
    return this.unlessFinished(open(workflow, instance), () => ({ type: 'cancel' }), who);
  }

  /** `values` are changes to the context for `retry`, and the step's outputs for `skip`. */
  async resolveIncident(
    workflow: Workflow,
    instance: AnyInstance,
    incidentId: string,
    resolution: Resolution,
    values?: JsonObject,
    who?: Authorship,
  ): Promise<Instance> {
    return this.perform(open(workflow, instance), { type: 'resolve', incident: incidentId, resolution, values }, who);
  }

  /** Gives a task to a person or, with null, releases it. */
  async assignTask(
    workflow: Workflow,
    instance: AnyInstance,
    ref: string,
    to: string | null,
    who?: Authorship,
  ): Promise<Instance> {
    return this.atToken(open(workflow, instance), ref, ({ id }) => ({ type: 'assign', visit: id, to }), who);
  }

  /** Presses the button of a catch edge. `ref` is its step's visit, or one inside that; by default the oldest. */
  async press(
    workflow: Workflow,
    instance: AnyInstance,
    edgeId: string,
    output: JsonObject = {},
    who?: Authorship,
    ref?: string,
  ): Promise<Instance> {
    const opened = open(workflow, instance);
    const nodeId = opened.graph.edges.get(edgeId)?.source.id ?? '';
    return this.atStep(opened, nodeId, ref ?? nodeId, (visit) => ({ type: 'press', visit, edgeId, output }), who);
  }

  /** Adds an item to an open for-each step. `ref` is the step's id, or its visit. */
  async addItem(
    workflow: Workflow,
    instance: AnyInstance,
    ref: string,
    item: Json,
    who?: Authorship,
  ): Promise<Instance> {
    return this.atStep(open(workflow, instance), undefined, ref, (visit) => ({ type: 'add-item', visit, item }), who);
  }

  /** Moves the instance to another version, which every later call must be given. `nodeMap` has new node ids by old. */
  async migrate(
    workflow: Workflow,
    instance: AnyInstance,
    nextWorkflow: Workflow,
    nodeMap?: NodeMap | null,
    who?: Authorship,
  ): Promise<Instance> {
    const opened = open(workflow, instance);
    const next = graphOf(nextWorkflow);
    const instruction = { type: 'migrate', from: opened.graph.hash, to: next.hash, nodeMap: nodeMap ?? {} } as const;
    return this.perform({ ...opened, move: { next, history: opened.history } }, instruction, who);
  }

  /** Times the step out now. A late call does nothing. */
  async onReceiveEventTimeout(workflow: Workflow, instance: AnyInstance, ref: string): Promise<Instance> {
    const opened = open(workflow, instance);
    const id = findStep(liveOf(opened), ref)?.id ?? '';
    return this.unlessFinished(opened, (live) => (live.token(id) ? { type: 'expire', subject: id } : undefined));
  }

  /** Makes an action's next attempt now. A stray call does nothing. */
  async retryNode(workflow: Workflow, instance: AnyInstance, ref: string): Promise<Instance> {
    const opened = open(workflow, instance);
    const { id = '', attempt } = findToken(opened.state.activeBranches, ref) ?? {};
    return this.unlessFinished(opened, (live) => {
      const token = live.token(id);
      return token?.awaits === 'retry' && token.attempt === attempt ? { type: 'retry', visit: id } : undefined;
    });
  }

  private now(): number {
    return this.options.now?.() ?? Date.now();
  }

  private async caughtUp(
    { graph, state, history, move }: Opened,
    at = this.now(),
    before?: Instruction,
  ): Promise<Call> {
    const call = new Call(graph, state, history, this.options, at, move);
    await call.catchUp(sparedBy(before));
    return call;
  }

  private finish(call: Call, instruction: Instruction | undefined, who?: Authorship): Instance | Promise<Instance> {
    if (instruction) call.apply(instruction, actorOf(who));
    return call.busy ? call.drain().then(() => call.toInstance()) : call.toInstance();
  }

  private async unlessFinished(
    opened: Opened,
    instruct: (live: Live) => Instruction | undefined,
    who?: Authorship,
  ): Promise<Instance> {
    const call = await this.caughtUp(opened);
    return this.finish(call, call.run.finished ? undefined : instruct(call.run.live), who);
  }

  private complete(opened: Opened, ref: string, result: ActionResult, who?: Authorship): Instance | Promise<Instance> {
    const onBehalfOf = who?.onBehalfOf;
    return this.atToken(opened, ref, ({ id }) => ({ type: 'complete', visit: id, result, onBehalfOf }), who);
  }

  /** A node id means the visit that the caller can see, so that a late answer cannot land on a later one. */
  private atToken(
    opened: Opened,
    ref: string,
    instruct: (token: Token) => Instruction,
    who?: Authorship,
  ): Instance | Promise<Instance> {
    const seen = findToken(allTokens(opened.state), ref);
    if (seen) return this.perform(opened, instruct(seen), who);
    return this.caughtUp(opened).then((call) =>
      keepingProgress(call, () => {
        const token = findToken([...call.run.live.tokens.values(), ...call.run.live.containers.values()], ref);
        if (token) return this.finish(call, instruct(token), who);
        throw nothingAt(opened, ref);
      }),
    );
  }

  /** Like `atToken`, for a command about a step as a whole. If none is open, the command itself says why not. */
  private async atStep(
    opened: Opened,
    nodeId: string | undefined,
    ref: string,
    instruct: (visit: string) => Instruction,
    who?: Authorship,
  ): Promise<Instance> {
    const seen = findStep(liveOf(opened), ref, nodeId);
    if (seen) return this.perform(opened, instruct(seen.id), who);
    const call = await this.caughtUp(opened);
    return keepingProgress(call, () => {
      const found = findStep(call.run.live, ref, nodeId);
      if (!found && nodeId === undefined) throw nothingAt(opened, ref);
      return this.finish(call, instruct(found?.id ?? ''), who);
    });
  }

  private perform(opened: Opened, instruction: Instruction, who?: Authorship): Instance | Promise<Instance> {
    const { graph, state, history, move } = opened;
    const at = this.now();
    const due = nextDue(state) ?? Infinity;
    if (due > at) return this.finish(new Call(graph, state, history, this.options, at, move), instruction, who);
    // What would be refused anyway is refused before the timers, and the actions behind them, have run.
    const { refusal } = step(graph, state, { ...instruction, id: '', at: due - 1, by: actorOf(who) }, { move });
    if (refusal) throw errorFor(refusal);
    return this.caughtUp(opened, at, instruction).then((call) =>
      keepingProgress(call, () => this.finish(call, instruction, who)),
    );
  }
}

/** If timers have fired and the command is then refused, their actions have run. The error brings that work back. */
function keepingProgress<T>(call: Call, command: () => T): T {
  try {
    return command();
  } catch (error) {
    if (error instanceof WorkflowError && !call.run.journal.isEmpty)
      Object.assign(error, { instance: call.toInstance() });
    throw error;
  }
}
