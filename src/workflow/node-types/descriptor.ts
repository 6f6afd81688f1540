// What this layer knows of a type of node, and the settings that several types share.
import type { JsonObject } from '../../expression/json.js';
import type { JoinKind } from '../join-kinds.js';
import type { Optional } from '../optional.js';
import type { Report } from '../report.js';
import { deadline } from '../schema/expressions.js';
import { type ObjectOf, optional, type Shape } from '../schema/shape.js';
import { duration, flag } from '../schema/values.js';

export const COMMON_MEMBERS = {
  /** A copy on another device does not run ahead into this step. It opens once home has confirmed the way there. */
  confirmedOnly: optional('INVALID_CONFIRMED_ONLY', flag),
  /** Under freshRounds, the answer stands when a later round bypasses the step. */
  keepAnswer: optional('INVALID_KEEP_ANSWER', flag),
};

export const WAITING_MEMBERS = {
  ...COMMON_MEMBERS,
  /** Closes the step and follows its one isTimeout edge. */
  timeout: optional('INVALID_STEP_TIMEOUT', duration),
  /** In place of timeout: an expression for the date and time at which the step closes. */
  deadline: optional('INVALID_STEP_DEADLINE', deadline),
};

export type CommonConfig = ObjectOf<typeof COMMON_MEMBERS>;
export type WaitingConfig = ObjectOf<typeof WAITING_MEMBERS>;

export interface Preset {
  readonly split: 'all' | 'first';
  readonly join: JoinKind;
}

/** Its functions are given an empty config for a node that has none. */
export interface NodeTypeDescriptor<Config, Waits extends boolean = boolean> {
  /** The members of its `config`, and with them its expressions. */
  readonly config: Shape<Config>;
  /** It can park its token, and so can have a timeout and timer edges. Its config then has `WAITING_MEMBERS`. */
  readonly waits: Waits;
  /** It can finish with no person, event or time, so a loop of such steps could run on for ever. */
  readonly isAutomatic: boolean;
  /** The member of its config that is a `fieldList`. It saves the values of those fields. */
  readonly fieldsIn?: 'inputs' | 'outputs';
  /** Reports what is wrong with the config by itself. */
  check?(config: Config, report: Report): void;
  /** The values that it works out by name when it begins. */
  inputs?(config: Config): Optional<JsonObject>;
  /** The keys that it writes besides those of its fields. */
  computedKeys?(config: Config): string[];
  /** Where it can get keys that the definition does not list: from a form with no field list, or from a program. */
  unlistedKeysFrom?(config: Config): 'form' | 'program' | undefined;
  /** The split and the join that it has unless the node says otherwise. */
  preset?(config: Config): Preset | undefined;
}

/** Infers the config's type from its shape, and checks the rest of the descriptor against it. */
export function nodeType<Config, const Waits extends boolean>(
  descriptor: NodeTypeDescriptor<Config, Waits>,
): NodeTypeDescriptor<Config, Waits> {
  return descriptor;
}
