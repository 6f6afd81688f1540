import type { JsonObject } from '../../expression/json.js';
import type { Workflow } from '../../workflow/format.js';
import { sparedBy } from '../apply.js';
import type { Actor, Instruction, Resolution } from '../command.js';
import { nextDue } from '../queries.js';
import { blankState } from '../run/run.js';
import type { Token } from '../state.js';
import { step } from '../step.js';
import { Call } from './call.js';
import { type AnyInstance, findToken, isSpentWait, nothingAt, open, type Opened } from './document.js';
import { type ActionResult, errorFor, type Instance, WorkflowError } from './english.js';
import { Inspector } from './inspector.js';
import type { Authorship, EngineOptions } from './options.js';
import { graphOf } from './prepare.js';

declare const crypto: { randomUUID(): string };

function actorOf({ by }: Authorship = {}): Actor | undefined {
  return typeof by === 'string' ? { name: by } : by;
}

/** Keeps no state: every call takes an instance and gives a new one, and changes none of its arguments. */
export class WorkflowEngine extends Inspector {
  constructor(private readonly options: EngineOptions = {}) {
    super();
  }

  async startWorkflow(workflow: Workflow, context: JsonObject = {}, id?: string, who?: Authorship): Promise<Instance> {
    const graph = graphOf(workflow);
    const at = this.now();
    const instanceId = id ?? crypto.randomUUID();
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

  /** Completes every receiver that the event matches. If none does, only due timers move the instance. */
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

  /** Times the step out now. A late call does nothing. */
  async onReceiveEventTimeout(workflow: Workflow, instance: AnyInstance, ref: string): Promise<Instance> {
    const opened = open(workflow, instance);
    const id = findToken(opened.state.activeBranches, ref)?.id ?? '';
    return this.unlessFinished(opened, (tokens) => (tokens.has(id) ? { type: 'expire', subject: id } : undefined));
  }

  /** Makes an action's next attempt now. A stray call does nothing. */
  async retryNode(workflow: Workflow, instance: AnyInstance, ref: string): Promise<Instance> {
    const opened = open(workflow, instance);
    const { id = '', attempt } = findToken(opened.state.activeBranches, ref) ?? {};
    return this.unlessFinished(opened, (tokens) => {
      const token = tokens.get(id);
      return token?.awaits === 'retry' && token.attempt === attempt ? { type: 'retry', visit: id } : undefined;
    });
  }

  private now(): number {
    return this.options.now?.() ?? Date.now();
  }

  private async caughtUp({ graph, state, history }: Opened, at = this.now(), before?: Instruction): Promise<Call> {
    const call = new Call(graph, state, history, this.options, at);
    await call.catchUp(sparedBy(before));
    return call;
  }

  private finish(call: Call, instruction: Instruction | undefined, who?: Authorship): Instance | Promise<Instance> {
    if (instruction) call.apply(instruction, actorOf(who));
    return call.busy ? call.drain().then(() => call.toInstance()) : call.toInstance();
  }

  private async unlessFinished(
    opened: Opened,
    instruct: (tokens: ReadonlyMap<string, Token>) => Instruction | undefined,
    who?: Authorship,
  ): Promise<Instance> {
    const call = await this.caughtUp(opened);
    return this.finish(call, call.run.finished ? undefined : instruct(call.run.live.tokens), who);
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
    const seen = findToken(opened.state.activeBranches, ref);
    if (seen) return this.perform(opened, instruct(seen), who);
    return this.caughtUp(opened).then((call) =>
      keepingProgress(call, () => {
        const token = findToken(call.run.live.tokens.values(), ref);
        if (token) return this.finish(call, instruct(token), who);
        throw nothingAt(opened, ref);
      }),
    );
  }

  private perform(opened: Opened, instruction: Instruction, who?: Authorship): Instance | Promise<Instance> {
    const { graph, state, history } = opened;
    const at = this.now();
    const due = nextDue(state) ?? Infinity;
    if (due > at) return this.finish(new Call(graph, state, history, this.options, at), instruction, who);
    // What would be refused anyway is refused before the timers, and the actions behind them, have run.
    const { refusal } = step(graph, state, { ...instruction, id: '', at: due - 1, by: actorOf(who) });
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
