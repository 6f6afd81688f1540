// Puts what is stored in a workflow's own language into a reader's. See docs/translating-workflows.md.
import { type HistoryEntry, isVisit, type Visit } from '../../engine/history.js';
import { getOwn } from '../../expression/json.js';
import type { Message, Param } from '../../messages/message.js';
import type { Field } from '../../workflow/fields/field.js';
import type { Workflow } from '../../workflow/format.js';
import { languageFor, type Say, sayIn } from '../../workflow/texts/dictionary.js';
import type { Wanted } from '../../workflow/texts/languages.js';
import { translateFields } from '../../workflow/texts/sites.js';

/** The params of a fact that quote a workflow. The others may be a person's name, or an answer. */
const QUOTING = new Set(['step', 'steps', 'join', 'split', 'end', 'label', 'title', 'answered']);

/** Inside a called workflow, an instance knows `node` as `step/node`. */
const ownId = (id: string | undefined) => id?.slice(id.lastIndexOf('/') + 1);

interface Pressable {
  readonly label: string;
  readonly step: string;
  readonly nodeId?: string;
  readonly edgeId?: string;
  readonly fields?: readonly Field[];
}

/** One version of a workflow, in one of its languages. */
export class Reading {
  readonly tag: string;
  readonly say: Say;

  constructor(workflow: Workflow, tag: string) {
    this.tag = tag;
    this.say = sayIn(workflow, tag);
  }

  /** Nothing if there is nothing to translate. */
  static of(workflow: Workflow, wanted: Wanted | undefined): Reading | undefined {
    const tag = languageFor(workflow, wanted);
    return tag === undefined ? undefined : new Reading(workflow, tag);
  }

  fields<T extends Field>(fields: readonly T[]): T[] {
    return translateFields(fields, this.say);
  }

  /** A text of the step or the path with this id. */
  text(text: string, id?: string): string {
    return this.say(text, ownId(id));
  }

  title({ translated = {}, title, nodeName, nodeId }: Visit): string {
    const isName = title === undefined || title === nodeName;
    return getOwn(translated, this.tag)?.title ?? (isName ? this.text(nodeName, nodeId) : title);
  }

  /** `body` is what the original shows. */
  body({ translated = {}, holes, nodeId }: Visit, body: string | undefined) {
    const filled = getOwn(translated, this.tag);
    if (filled?.body !== undefined) return { body: filled.body, holes: filled.holes };
    return { body: body === undefined || holes?.length ? body : this.text(body, nodeId), holes };
  }

  message(message: Message): Message {
    return typeof message === 'string' ? message : (this.#param(message, false) as Message);
  }

  #param(value: Param, quotes: boolean): Param {
    if (typeof value === 'string') return quotes ? this.say(value) : value;
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map((item: Param) => this.#param(item, quotes));
    return Object.fromEntries(
      Object.entries(value).map(([name, part]) => [name, this.#param(part, QUOTING.has(name))]),
    );
  }

  /** A button, or a press of one. */
  press<T extends Pressable>(press: T): T {
    const { label, step, nodeId, edgeId, fields } = press;
    const own = { label: this.text(label, edgeId), step: this.text(step, nodeId) };
    return { ...press, ...own, ...(fields && { fields: this.fields(fields) }) };
  }

  /** `seenIn` gives the language that the entry was answered in. Its title in that one stays, under `translated`. */
  entry(entry: HistoryEntry, seenIn: (tag: string) => Reading): HistoryEntry {
    if (!isVisit(entry)) return { ...entry, message: this.message(entry.message) };
    const { translated: _, ...own } = entry;
    const { language, nodeName, nodeId, title, body, reason } = entry;
    const seen = language !== undefined &&
      language !== this.tag && { [language]: { title: seenIn(language).title(entry) } };
    return {
      ...own,
      nodeName: this.text(nodeName, nodeId),
      ...(title !== undefined && { title: this.title(entry) }),
      ...(body !== undefined && (this.body(entry, body) as Pick<Visit, 'body' | 'holes'>)),
      ...(reason !== undefined && { reason: this.message(reason) }),
      ...(seen && { translated: seen }),
    };
  }
}
