// One call of the library: a run, with the user's executors, listeners and error handler as its host.
import { getOwn } from '../../expression/json.js';
import { fact } from '../../messages/fact.js';
import { causeOf } from '../../messages/message.js';
import { word } from '../../messages/word.js';
import type { Graph } from '../../workflow/graph/graph.js';
import { copyJson } from '../../workflow/json.js';
import { apply } from '../apply.js';
import type { Actor, Effect, Instruction } from '../command.js';
import { failure, recoverStep } from '../flow/errors.js';
import { settle } from '../flow/settle.js';
import { applyHistory, type HistoryEntry } from '../history.js';
import { intoInstance } from '../instance.js';
import { recoverJoin } from '../joins/join-errors.js';
import { Fifo } from '../run/fifo.js';
import {
  type Acted,
  computeSet,
  type Decision,
  DEFAULT_MAX_TRANSITIONS,
  type Host,
  type MoveTarget,
  type NodeError,
  sendSignal,
} from '../run/host.js';
import { acceptValues } from '../run/records.js';
import { Run } from '../run/run.js';
import { SmallSet } from '../run/small-map.js';
import type { State, Token } from '../state.js';
import { actionFailed, policyOf, takeResult } from '../steps/action.js';
import { timeOut } from '../time/step-timers.js';
import { sweep } from '../time/sweep.js';
import { inEnglish, type Instance, wordEntry, wordError, wordInstance, wordReason } from './english.js';
import { handlerFailed, readDecision } from './error-handler.js';
import { isThenable, notify } from './listeners.js';
import type { EngineOptions, ErrorHandler } from './options.js';
import { nodeOutside } from './outside.js';

const GROWING = [
  'activeBranches',
  'containers',
  'queued',
  'incidents',
  'passes',
  'joins',
  'arrivals',
  'entries',
  'history',
  'joinArrivals',
  'currentNodeId',
] as const;

export class Call {
  readonly run: Run;
  /** What promises have brought and the run has yet to take. */
  private readonly inbox = new Fifo<() => void>();
  private wake: (() => void) | undefined;
  /** Tokens and joins whose error handler has yet to answer. */
  private readonly consulting = new SmallSet();

  constructor(
    graph: Graph,
    private readonly state: State,
    private readonly history: readonly HistoryEntry[],
    private readonly options: EngineOptions,
    at: number,
    move?: MoveTarget,
  ) {
    const { listeners, errorHandler } = options;
    const host: Host = {
      timeZone: options.timeZone ?? 'UTC',
      endsWaits: true,
      takesUndeclared: true,
      move,
      maxTransitions: options.maxTransitions ?? DEFAULT_MAX_TRANSITIONS,
      act: (effect) => this.act(effect),
      decide: errorHandler && ((error, subject, attempt) => this.decide(errorHandler, error, subject, attempt)),
      observe: listeners?.length
        ? (happening) => notify(listeners, this.view('node' in happening ? happening.node.id : undefined), happening)
        : undefined,
    };
    this.run = inEnglish(() => new Run(graph, state, host, { id: '', at }));
  }

  apply(instruction: Instruction, by?: Actor): void {
    inEnglish(() => apply(this.run, instruction, { id: '', at: this.run.stamp.at, by }));
  }

  /** Whether an executor or the error handler still owes an answer that some token needs. */
  get busy(): boolean {
    return !this.run.finished && (this.run.effects.size > 0 || this.consulting.size > 0);
  }

  /** Fires the timers that are due, to the same end whether their actions answer at once or by promise. */
  async catchUp(spared?: string): Promise<void> {
    const instants = sweep(this.run, spared);
    while (!instants.next().done) await this.drain();
  }

  /**
   * Takes answers as they come. One for a token that has been cancelled is not waited for. Timers that
   * fall due meanwhile are left to the next call, or two polling loops would keep this one going for ever.
   */
  async drain(): Promise<void> {
    const { run } = this;
    while (this.busy) {
      const take = this.inbox.shift();
      if (take) {
        if (run.dueOn === undefined) run.setStamp({ id: '', at: this.options.now?.() ?? Date.now() });
        take();
        settle(run);
      } else {
        await new Promise<void>((resolve) => {
          this.wake = resolve;
        });
      }
    }
  }

  toInstance(): Instance {
    const history = [...this.history];
    const { added, updated } = this.run.journal.changes();
    applyHistory(history, { added: added.map(wordEntry), updated: updated.map(wordReason) });
    return wordInstance(intoInstance(this.run.toState(), history));
  }

  /** The instance for a listener. Its large members are made only if read, which keeps wide forks linear. */
  private view(nodeId: string | undefined): Instance {
    const { run, state, history } = this;
    const view = { ...state, history, currentNodeId: null, joinArrivals: {}, status: run.status, updatedOn: run.now };
    if (run.failureReason !== undefined) view.failureReason = word(run.failureReason);
    let whole: Instance | undefined;
    for (const key of GROWING) Object.defineProperty(view, key, { get: () => (whole ??= this.toInstance())[key] });
    if (nodeId !== undefined) Object.defineProperty(view, 'currentNodeId', { value: nodeId });
    return Object.defineProperty(view, 'context', { get: () => copyJson(run.context) }) as Instance;
  }

  private post(promise: PromiseLike<unknown>, take: (value: unknown) => void, fail: (cause: unknown) => void): void {
    const deliver = (handle: (value: unknown) => void) => (value: unknown) => {
      this.inbox.push(() => handle(value));
      this.wake?.();
    };
    promise.then(deliver(take), deliver(fail));
  }

  private act(effect: Effect): Acted {
    const { run } = this;
    const { visit, attempt, actionType } = effect;
    const at = run.live.nodeOf(effect);
    const node = nodeOutside(at);
    const executor = getOwn(this.options.executors ?? {}, actionType);
    if (!executor || node.type !== 'action') {
      const what = fact('error.noExecutor', { step: at.name, actionType });
      return computeSet(effect) ?? sendSignal(effect) ?? { error: failure(at, 'EXECUTOR_LOOKUP', what) };
    }
    const threw = (cause: unknown) =>
      failure(at, 'EXECUTION', fact('error.failed', { step: at.name, cause: causeOf(cause) }), { cause });
    let result: unknown;
    try {
      const inputs = acceptValues(effect.inputs, { of: 'input' });
      result = executor({
        node,
        inputs,
        config: node.config ?? {},
        instanceId: run.id,
        visitId: visit,
        key: effect.key ?? visit,
        attempt,
      });
    } catch (cause) {
      return { error: threw(cause) };
    }
    if (!isThenable(result)) return { result };

    const resume = (next: (token: Token, value: unknown) => void) => (value: unknown) => {
      const token = run.live.tokens.get(visit);
      if (!token || run.effects.get(visit) !== effect) return;
      if (token.timers?.some(({ kind, due }) => kind === 'timeout' && due < run.clock)) return timeOut(run, token);
      run.unpark(token);
      next(token, value);
    };
    this.post(
      result,
      resume((token, value) => takeResult(run, token, value)),
      resume((token, cause) => actionFailed(run, token, threw(cause))),
    );
    return 'effect';
  }

  /** While a handler's promise is out, the token or join waits as it would for an operator. */
  private decide(handler: ErrorHandler, error: NodeError, subject: string, attempt: number): Decision {
    const { run } = this;
    const node = run.live.nodeOf(error);
    const told = wordError(error);
    const args = [
      this.view(node.id),
      nodeOutside(node),
      told.result,
      told,
      { attempt, policy: policyOf(node) },
    ] as const;
    let answer: unknown;
    try {
      answer = typeof handler === 'function' ? handler(...args) : handler.handleError(...args);
    } catch (cause) {
      return handlerFailed(told, cause);
    }
    if (!isThenable(answer)) return readDecision(told, answer);

    const recover = (decision: Decision) => {
      this.consulting.delete(subject);
      const stage = run.live.incidents.get(subject)?.stage;
      const token = run.live.tokens.get(subject);
      const joinState = run.live.joinStates.get(subject);
      if (decision.action === 'incident' || !run.live.incidents.has(subject)) return;
      run.note('resolved', node, fact('note.handlerAnswered', { action: decision.action }));
      if (joinState) recoverJoin(run, joinState, error, decision);
      if (!token || !stage) return;
      run.unpark(token);
      recoverStep(run, token, stage, error, decision);
    };
    this.consulting.add(subject);
    this.post(
      answer,
      (value) => recover(readDecision(told, value)),
      (cause) => recover(handlerFailed(told, cause)),
    );
    return { action: 'incident' };
  }
}
