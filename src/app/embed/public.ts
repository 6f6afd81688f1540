// What `anabranch-flow/elements` promises. Its declarations and its manifest are made from this file, which names no
// type of Lit's, so that a host need not install Lit. The classes beside it implement these.
import type { Actor } from '../../engine/command.js';
import type { JsonObject } from '../../expression/json.js';
import type { Engine } from '../../protocol/api.js';
import type { Field } from '../../workflow/fields/field.js';
import type { AttachmentStore } from '../form/attachments.js';

export type { Actor, AttachmentStore, Engine, Field };

/** A screen that an element can lead to. */
export type Destination =
  | { readonly screen: 'inbox' }
  | { readonly screen: 'task'; readonly instanceId: string; readonly visit: string }
  | { readonly screen: 'instance' | 'report'; readonly instanceId: string };

export interface SavedAnswer {
  readonly instanceId: string;
  readonly visit: string;
  readonly output: JsonObject;
  /** It was given on a copy, and counts once the instance's home device has taken it. */
  readonly pending: boolean;
}

/**
 * What all four elements share: their theme. Light or dark follows the `color-scheme` that they inherit.
 *
 * @cssprop --anabranch-ground - The background.
 * @cssprop --anabranch-surface - Cards, lists, fields and dialogs.
 * @cssprop --anabranch-sunken - Badges, code and hovered rows.
 * @cssprop --anabranch-text - Text.
 * @cssprop --anabranch-muted - Secondary text.
 * @cssprop --anabranch-line - Borders and dividers.
 * @cssprop --anabranch-line-strong - The borders of fields and buttons.
 * @cssprop --anabranch-accent - Links, main buttons and the focus ring.
 * @cssprop --anabranch-accent-hover - A main button under the pointer.
 * @cssprop --anabranch-accent-soft - The tint behind what is chosen.
 * @cssprop --anabranch-on-accent - The text of main buttons.
 * @cssprop --anabranch-danger - The colour of errors.
 * @cssprop --anabranch-danger-soft - The tint behind errors.
 * @cssprop --anabranch-warning - The colour of warnings.
 * @cssprop --anabranch-warning-soft - The tint behind warnings.
 * @cssprop --anabranch-success - The colour of what went well.
 * @cssprop --anabranch-success-soft - The tint behind what went well.
 * @cssprop --anabranch-info - The colour of notes.
 * @cssprop --anabranch-info-soft - The tint behind notes.
 * @cssprop --anabranch-font - The font family.
 * @cssprop --anabranch-font-mono - The font family of code.
 * @cssprop --anabranch-size - The size of text, in px or rem, which fields and spaces follow. It is 16px by default.
 * @cssprop --anabranch-radius - The corners of fields and buttons.
 * @cssprop --anabranch-radius-large - The corners of cards and dialogs.
 * @cssprop --anabranch-padding - The space around the content.
 */
declare class ThemedElement extends HTMLElement {}

/**
 * An element that shows what an engine holds. It stays empty until it has an engine and a person.
 *
 * @fires {CustomEvent<Destination>} anabranch-navigate - The element is about to show another screen in its own place. Cancel the event to lead there yourself.
 * @fires {CustomEvent<SavedAnswer>} anabranch-answer - An answer was saved.
 */
declare class EngineElement extends ThemedElement {
  /** A runtime, or what `connectWorker` gives. */
  engine: Engine | undefined;
  /** Who is at work. Answers are recorded under this name, and drafts are kept for this `id`, or else this name. Both are strings. */
  person: Actor | undefined;
  /** Your page's address for a screen, which links then show and open in a new tab. */
  hrefOf: ((destination: Destination) => string) | undefined;
}

/**
 * Everything that waits for a person, with search and filters. A task opens in its place.
 *
 * @tag anabranch-inbox
 */
export declare class AnabranchInbox extends EngineElement {}

/**
 * One task: its form while it is open, and afterwards how it closed.
 *
 * @tag anabranch-task
 */
export declare class AnabranchTask extends EngineElement {
  /**
   * The id of the task's instance.
   * @attr instance-id
   */
  instanceId: string;
  /**
   * The id of the task's visit, as the engine's lists give it.
   * @attr visit
   */
  visit: string;
}

/**
 * One instance: what it waits for, its diagram and timeline, and an operator's commands.
 *
 * @tag anabranch-instance
 */
export declare class AnabranchInstance extends EngineElement {
  /**
   * The id of the instance.
   * @attr instance-id
   */
  instanceId: string;
}

/**
 * A form for declared fields, held to the engine's rules. It needs no engine and stores nothing.
 *
 * @tag anabranch-form
 * @fires {CustomEvent<JsonObject>} anabranch-change - All that has been typed: a draft that `values` takes back.
 * @fires {CustomEvent<JsonObject>} anabranch-submit - An answer that meets the rules.
 */
export declare class AnabranchForm extends ThemedElement {
  /** The questions, as a task's `outputs` declare them. */
  fields: readonly Field[];
  /** What the form opens with, by field name. Setting another object starts it again, unless that is its own draft coming back. */
  values: JsonObject;
  /** What the fields' expressions read as `context`. */
  context: JsonObject;
  /** Holds the bytes of photos, files and signatures, by hash. The default keeps them in memory. */
  attachments: AttachmentStore;
  /**
   * The name of the button, "Submit" by default. An empty one leaves the button out.
   * @attr action
   */
  action: string;
  /**
   * Set it while you save an answer, so that it cannot be submitted twice.
   * @attr busy
   */
  busy: boolean;
  /**
   * Shows the values, and takes no change.
   * @attr readonly
   */
  readonly: boolean;
  /** Does what the button does: fires `anabranch-submit`, or moves to the first problem. */
  submit(): Promise<void>;
}

/** The engine of a worker that calls `serve`. A worker that dies is started again with `spawn`. */
export declare function connectWorker(spawn: () => Worker): Engine & { close(): void };

declare global {
  interface HTMLElementTagNameMap {
    'anabranch-inbox': AnabranchInbox;
    'anabranch-task': AnabranchTask;
    'anabranch-instance': AnabranchInstance;
    'anabranch-form': AnabranchForm;
  }

  // They bubble, so any ancestor can listen.
  interface GlobalEventHandlersEventMap {
    'anabranch-navigate': CustomEvent<Destination>;
    'anabranch-answer': CustomEvent<SavedAnswer>;
    'anabranch-change': CustomEvent<JsonObject>;
    'anabranch-submit': CustomEvent<JsonObject>;
  }
}
