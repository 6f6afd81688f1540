import { fact } from '../messages/fact.js';
import { causeOf, type Message } from '../messages/message.js';
import { type Action, ActionError, type Actions } from './action.js';

export type BuiltInType = 'http' | 'notify';

const BUILT_IN_TYPES: ReadonlySet<string> = new Set<BuiltInType>(['http', 'notify']);

const isText = (value: unknown) => typeof value === 'string';
const isFunction = (value: unknown) => typeof value === 'function';

const MEMBERS: Readonly<Record<keyof Action, (value: unknown) => boolean>> = {
  run: isFunction,
  originOf: isFunction,
  timeoutOf: isFunction,
  label: isText,
  description: isText,
  inputs: (value) => Array.isArray(value) && value.every(isText),
};

/** Checks an action that a host wrote, perhaps with no type checker. */
export function readAction(type: string, given: unknown): Action {
  if (type === 'set') throw new ActionError(fact('action.reservedType', { type }));
  const action = (isFunction(given) ? { run: given } : (given ?? {})) as Record<string, unknown>;
  for (const [member, suits] of Object.entries(MEMBERS)) {
    if (suits(action[member]) || (member !== 'run' && action[member] === undefined)) continue;
    throw new ActionError(fact('action.wrongMember', { type, member }));
  }
  return action as unknown as Action;
}

function readActions(given: unknown): [string, Action][] {
  if (typeof given !== 'object' || given === null || Symbol.iterator in given) {
    throw new ActionError(fact('action.noRecord'));
  }
  return Object.entries(given).map(([type, action]) => [type, readAction(type, action)]);
}

/** The action types that one runtime performs. The engine computes `set` itself, and any other type becomes a task. */
export class ActionTypes {
  /** Resolves when the host's own types have loaded, or have failed to. */
  ready: Promise<void> = Promise.resolve();
  /** Why the host's own types could not be loaded. */
  fault: Message | undefined;
  /** The types whose steps an instance that starts now will leave to its home device, and not to a person. */
  outward: ReadonlySet<string> = BUILT_IN_TYPES;
  readonly #own = new Map<string, Action>();

  constructor(own: Actions = {}) {
    this.add(own);
  }

  /** The host's own types. */
  get own(): ReadonlyMap<string, Action> {
    return this.#own;
  }

  /** Adds all of them or, if one is malformed, throws and adds none. */
  add(own: unknown): void {
    for (const [type, action] of readActions(own)) this.#own.set(type, action);
    this.outward = new Set([...BUILT_IN_TYPES, ...this.#own.keys()]);
    this.fault = undefined;
  }

  /** Steps of the `expected` types will wait until the fault is mended, and not become tasks for good. */
  fail(cause: unknown, expected: readonly string[]): void {
    this.fault = causeOf(cause);
    this.outward = new Set([...this.outward, ...expected]);
  }
}
