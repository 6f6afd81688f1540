// A field's name and an option's value follow their labels, until something else relies on them.
import { html, type TemplateResult } from 'lit';
import type { Optional, Workflow } from '../../../../workflow/format.js';
import { namer } from '../../edits/create.js';
import { textField, type TextOptions } from '../controls/basic.js';
import { writeLiteral } from '../reading/source.js';
import { Slot } from '../slot.js';

/** "Site address" becomes `siteAddress`. */
export function nameFor(label: string, taken: readonly string[]): string {
  const words = label.toLowerCase().match(/\p{ID_Continue}+/gu) ?? [];
  const joined = words
    .slice(0, 5)
    .map((word, index) => (index === 0 ? word : word.charAt(0).toUpperCase() + word.slice(1)))
    .join('');
  return namer(taken, '')(/^\p{ID_Start}/u.test(joined) ? joined : `field${joined}`);
}

export function valueFor(label: string, taken: readonly string[]): string {
  return namer(taken, ' ')(label.trim() || 'Option');
}

/** Errs on the side of yes, which only means that a name stays as it is. */
export function isMentioned(workflow: Workflow, name: string): boolean {
  const text = JSON.stringify(workflow);
  const spellings = [writeLiteral(name), JSON.stringify(name)].map((quoted) => JSON.stringify(quoted).slice(1, -1));
  const isWholeWord = (rest: string) => !/^\p{ID_Continue}/u.test(rest);
  return spellings.some((quoted) => text.includes(quoted)) || text.split(`.${name}`).slice(1).some(isWholeWord);
}

interface Follower<T> {
  /** Whether the name is still the label's own, with nothing relying on it. */
  readonly isFree: () => boolean;
  readonly renamed: (owner: T, label: string) => T;
}

/**
 * A label that takes a name along. That is settled at the first key and holds until the field is next entered,
 * so that typing "Vote comment" does not get stuck at a `vote` which some condition reads.
 */
export function leadingLabel<T extends { readonly label?: Optional<string> }>(
  slot: Slot<T>,
  { isFree, renamed }: Follower<T>,
  options: TextOptions,
): TemplateResult {
  const { memory, path, value: owner } = slot;
  const key = `${path}-leads`;
  const label = new Slot<string>(owner?.label, `${path}-label`, memory, (text = '', change) => {
    if (!owner) return;
    const leads = memory.recall(key) ?? String(isFree());
    memory.keep(key, leads);
    const labelled = { ...owner, label: text };
    slot.set(leads === 'true' ? renamed(labelled, text) : labelled, change);
  });
  return html`<div @focusin=${() => memory.forget(key)}>${textField(label, options)}</div>`;
}
