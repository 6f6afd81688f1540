import type { Actions } from '../actions/action.js';
import type { JsonObject } from '../expression/json.js';
import { fact } from '../messages/fact.js';
import { causeOf } from '../messages/message.js';
import type { Api, Engine } from '../protocol/api.js';
import type { AnswerRequest, Authored, Operation, PressRequest, Receipt, Submission } from '../protocol/commands.js';
import type { InstanceQuery } from '../protocol/instances.js';
import type { MigrationRequest } from '../protocol/migration.js';
import type { ScheduleChange, StartOccurrenceRequest } from '../protocol/schedules.js';
import type { InboxView, TaskQuery } from '../protocol/tasks.js';
import { CallGuard } from './call-guard.js';
import { type Core, createCore } from './core.js';
import { EngineError } from './engine-error.js';
import type { EnvironmentOptions } from './environment.js';
import { inEnglish } from './exchange/english.js';
import { memoryStore } from './memory/memory-store.js';
import { HostError } from './store/failure.js';
import type { Store } from './store/store.js';
import type { LoadTeam } from './team.js';

export interface RuntimeOptions extends EnvironmentOptions {
  /** A new `memoryStore()` unless given. */
  readonly store?: Store | undefined;
  /** The host's own action types, which join the built-in ones. */
  readonly actions?: Actions | undefined;
  /** Lets the runtime be in a team: `() => import('anabranch-flow/team')`. */
  readonly team?: LoadTeam | undefined;
}

/** Names a workflow, whose current version is started, or one version by its hash. */
type WhatToStart =
  | { readonly workflowId: string; readonly workflowHash?: undefined }
  | { readonly workflowHash: string; readonly workflowId?: string };

type Optional<T, Names extends keyof T> = Omit<T, Names> & Partial<Pick<T, Names>>;

/** The calls that ask less of a program than they do of a screen. A command that has no id is given a new one. */
interface LenientCalls {
  start(request: WhatToStart & Partial<Submission> & { readonly inputs?: JsonObject }): Promise<Receipt>;
  answer(request: Optional<AnswerRequest, 'id' | 'output'>): Promise<Receipt>;
  operate(request: Operation & Partial<Authored> & { readonly instanceId: string }): Promise<Receipt>;
  press(request: Optional<PressRequest, 'id' | 'output'>): ReturnType<Api['press']>;
  migrate(request: Optional<MigrationRequest, 'id'>): Promise<Receipt>;
  saveSchedule(change: Optional<ScheduleChange, 'id'>): ReturnType<Api['saveSchedule']>;
  startOccurrence(request: Optional<StartOccurrenceRequest, 'id'>): Promise<Receipt>;
  /** The view is `open` unless given. */
  listTasks(query?: Partial<TaskQuery>): ReturnType<Api['listTasks']>;
  listInstances(query?: InstanceQuery): ReturnType<Api['listInstances']>;
}

type EnglishCalls = ReturnType<typeof inEnglish>;

export interface Runtime
  extends Engine,
    LenientCalls,
    EnglishCalls,
    Omit<Api, keyof LenientCalls | keyof EnglishCalls> {
  /** Fires the timers that are due, and resolves once none is left and no action is running. */
  idle(): Promise<void>;
  /** Lets the calls that have begun finish, then stops timers and actions. The store keeps all unfinished work. */
  close(): Promise<void>;
}

/** Runs workflows over a store. It begins at once with the timers and actions that the store holds. */
export function createRuntime(options: RuntimeOptions = {}): Runtime {
  const core = openCore(options);
  const guard = new CallGuard();
  return {
    ...guard.wrap({ ...core.api, ...inEnglish(core.api), ...lenientCalls(core.api, core.database.newId) }),
    api: guard.wrap(core.api),
    subscribe: (listener) => core.subscribe((change) => listener(structuredClone(change))),
    idle: () => core.idle(),
    async close() {
      await guard.drain();
      await core.close();
    },
  };
}

function openCore({ store = memoryStore(), ...options }: RuntimeOptions): Core {
  try {
    if (typeof store.transact !== 'function') throw new TypeError('The store has no “transact” method.');
    if (options.now && !Number.isFinite(options.now())) throw new TypeError('“now” must give epoch milliseconds.');
    // This throws for a zone that the system does not know.
    if (typeof options.timeZone === 'string') new Intl.DateTimeFormat('en', { timeZone: options.timeZone }).format(0);
    return createCore({ ...options, store });
  } catch (cause) {
    const message = fact('runtime.badOptions', { cause: causeOf(cause) });
    throw new EngineError({ code: 'INVALID_COMMAND', message }, { cause });
  }
}

const VIEWS: Record<InboxView, true> = { mine: true, unassigned: true, open: true, done: true };

function lenientCalls(api: Api, newId: () => string): LenientCalls {
  async function hashOf(workflowId: string | undefined): Promise<string> {
    if (workflowId === undefined) throw new HostError('INVALID_COMMAND', fact('runtime.startWhat'));
    const definition = await api.getWorkflow(workflowId);
    if (!definition) throw new HostError('NOT_FOUND', fact('runtime.notPublished', { workflowId }));
    return definition.hash;
  }

  return {
    async start(request) {
      const { id = newId(), workflowId, workflowHash, inputs = {}, ...rest } = { ...request };
      return api.start({ ...rest, id, inputs, workflowHash: workflowHash ?? (await hashOf(workflowId)) });
    },
    async answer(request) {
      const { id = newId(), output, ...rest } = { ...request };
      // Taking a misnamed answer for an empty one would complete the task and lose the answer.
      if (output === undefined && ('outputs' in rest || 'values' in rest)) {
        throw new HostError('INVALID_COMMAND', fact('runtime.memberMissing', { member: 'output' }));
      }
      return api.answer({ ...rest, id, output: output ?? {} });
    },
    operate: async (request) => api.operate({ ...request, id: request.id ?? newId() }),
    press: async (request) => api.press({ ...request, id: request.id ?? newId(), output: request.output ?? {} }),
    migrate: async (request) => api.migrate({ ...request, id: request.id ?? newId() }),
    saveSchedule: async (change) => api.saveSchedule({ ...change, id: change.id ?? newId() }),
    startOccurrence: async (request) => api.startOccurrence({ ...request, id: request.id ?? newId() }),
    async listTasks({ view = 'open', ...rest } = {}) {
      if (!Object.hasOwn(VIEWS, view))
        throw new HostError('INVALID_COMMAND', fact('runtime.memberWrong', { member: 'view' }));
      return api.listTasks({ ...rest, view });
    },
    listInstances: (query = {}) => api.listInstances(query),
  };
}
