// The buttons of catch edges, such as “Stop work”, and what pressing one leaves behind.
import type { Refusal } from '../engine/refusal.js';
import type { Scope } from '../expression/index.js';
import type { JsonObject } from '../expression/json.js';
import type { Message } from '../messages/message.js';
import type { Field } from '../workflow/fields/field.js';

/** A button of a step that is open. */
export interface Button {
  /** The step's visit. With `edgeId`, it is what `press` takes. */
  readonly visit: string;
  readonly edgeId: string;
  readonly nodeId: string;
  readonly label: string;
  /** The name of the step that it interrupts. */
  readonly step: string;
  readonly fields: readonly Field[];
  /** What the fields' rules may read. */
  readonly scope: Scope;
  /** The step goes on after a press. */
  readonly keepOpen: boolean;
  /** The item that the step lies in: its for-each step's visit, and its place in the list, from 0. */
  readonly item?: { readonly visit: string; readonly index: number } | undefined;
  /** Why the person who asked may not press it. */
  readonly refusal?: Refusal | undefined;
}

/** A press closed a step, and that work has not been taken up again. */
export interface Stopped {
  /** The button's. */
  readonly label: string;
  readonly step: string;
  readonly by?: string | undefined;
  readonly at: number;
  /** It was pressed on a copy, and home has not confirmed it. */
  readonly pending: boolean;
}

/** What was answered with a press. */
export interface PressAnswers {
  readonly fields: readonly Field[];
  /** By field name. */
  readonly values: JsonObject;
}

export interface StoppedDetail extends Stopped, PressAnswers {
  readonly nodeId: string;
  readonly edgeId: string;
}

/** A press that had no effect, and that nobody has acknowledged. */
export interface LatePress extends Stopped, PressAnswers {
  /** The command's id, which `acknowledgePress` takes. */
  readonly id: string;
  /** While `pending`, that it is late is only this copy's forecast. */
  readonly reason: Message;
}
