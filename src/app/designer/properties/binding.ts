import { isList, isObject } from '../../../expression/json.js';
import type { Workflow } from '../../../workflow/format.js';
import type { Optional } from '../../../workflow/optional.js';

/** How an edit is recorded and what follows it on screen. */
export interface EditDetails {
  /** Finishes "Undo …". */
  readonly label: string;
  /** The path of the control being typed in, so that a run of keys is undone as one. */
  readonly typedIn?: string;
  /** The path of the part that takes the focus afterwards. */
  readonly focus?: string;
  /** Takes the changed workflow in place of the editor, which then hears of nothing. */
  readonly divert?: (workflow: Workflow) => void;
}

/** Makes the whole workflow anew from one control’s value. */
export type Rewrite<T> = (value: T | undefined) => Workflow;

/** What the controls know that the workflow does not: half-typed text, open parts, chosen modes. */
export class ControlMemory {
  readonly #notes = new Map<string, { readonly text: string; readonly basis: string | undefined }>();
  readonly #starts = new Map<string, unknown>();
  #typing: { readonly path: string; readonly edit: unknown; readonly result: Workflow } | undefined;
  readonly redraw: () => void;

  constructor(redraw: () => void) {
    this.redraw = redraw;
  }

  /** A note with a `basis` holds only while that value stands, so undo also takes back what was typed. */
  keep(path: string, text: string, basis?: unknown): void {
    this.#notes.set(path, { text, basis: JSON.stringify(basis) });
    this.redraw();
  }

  recall(path: string, basis?: unknown): string | undefined {
    const note = this.#notes.get(path);
    return note && note.basis === JSON.stringify(basis) ? note.text : undefined;
  }

  /** The value that a control had when the person began to type in it. That is `value`, unless they are still at it. */
  startOf<T>(path: string, value: T): T {
    if (!this.#starts.has(path)) this.#starts.set(path, value);
    return this.#starts.get(path) as T;
  }

  restart(path: string): void {
    this.#starts.delete(path);
  }

  /** The edit that the last key in this control made, if nothing else has changed the workflow since. */
  typingAt<T>(path: string, workflow: Workflow): Rewrite<T> | undefined {
    return this.#typing?.path === path && this.#typing.result === workflow
      ? (this.#typing.edit as Rewrite<T>)
      : undefined;
  }

  continueTyping<T>(path: string, edit: Rewrite<T>, result: Workflow): void {
    this.#typing = { path, edit, result };
  }

  /** Paths name list items by position, so what is known under a list is void once its items move. */
  forget(prefix: string): void {
    for (const path of this.#notes.keys()) if (path.startsWith(prefix)) this.#notes.delete(path);
  }
}

type Write<T> = (value: T | undefined, change: EditDetails) => void;

/** One place in a workflow. Setting it leaves every other member as it is, known to Anabranch or not. */
export class Binding<T> {
  readonly value: T | undefined;
  /** Unique within the panel, and usable as an element's id. */
  readonly path: string;
  readonly memory: ControlMemory;
  /** `undefined` removes the member, or the item. */
  readonly set: Write<T>;

  constructor(value: Optional<T>, path: string, memory: ControlMemory, set: Write<T>) {
    this.value = value ?? undefined;
    this.path = path;
    this.memory = memory;
    this.set = set;
  }

  at<K extends keyof T & string>(key: K): Binding<NonNullable<T[K]>> {
    const owner: T | undefined = isObject(this.value) ? this.value : undefined;
    return new Binding<NonNullable<T[K]>>(
      owner?.[key] ?? undefined,
      `${this.path}-${key}`,
      this.memory,
      (value, change) => {
        const next = { ...owner, [key]: value };
        if (value === undefined) Reflect.deleteProperty(next, key);
        this.set(next as T, change);
      },
    );
  }

  /** The same place seen as another type, or set by another rule. */
  as<U>(name: string, value: Optional<U>, write: (value: U | undefined) => T | undefined): Binding<U> {
    return new Binding(value, `${this.path}-${name}`, this.memory, (next, change) => this.set(write(next), change));
  }
}

export function itemsOf<T>(binding: Binding<readonly T[]>): Binding<T>[] {
  const list: readonly T[] = isList(binding.value) ? binding.value : [];
  return list.map(
    (item, index) =>
      new Binding(item, `${binding.path}-${index}`, binding.memory, (value, change) =>
        binding.set(value === undefined ? list.toSpliced(index, 1) : list.with(index, value), change),
      ),
  );
}
