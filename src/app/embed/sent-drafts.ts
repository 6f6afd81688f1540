import type { JsonObject } from '../../expression/json.js';
import { canonicalJson } from '../../workflow/json.js';

/** For this many milliseconds after the next edit, a draft may still be on its way back. Later, the page means to go back to it. */
const LATEST_RETURN = 3000;

/** The drafts that a form has given its page, which a framework's binding hands straight back as `values`. */
export class SentDrafts {
  /** Oldest first. They are kept as text, since the page may change the objects. */
  #drafts: { readonly text: string; expires: number }[] = [];
  /** A page that holds this one hands it back on every render, until it has taken in a newer one. */
  #returned: string | undefined;

  add(draft: JsonObject): void {
    this.#dropExpired();
    const previous = this.#drafts.at(-1);
    if (previous) previous.expires = performance.now() + LATEST_RETURN;
    this.#drafts.push({ text: canonicalJson(draft), expires: Infinity });
  }

  /** Whether the values are one of the drafts. They come back in order, so those before it are no longer expected. */
  takeBack(values: JsonObject): boolean {
    this.#dropExpired();
    const text = canonicalJson(values);
    const index = this.#drafts.findIndex((draft) => draft.text === text);
    if (index < 0) return text === this.#returned;
    this.#drafts.splice(0, index);
    this.#returned = text;
    return true;
  }

  #dropExpired(): void {
    const now = performance.now();
    this.#drafts = this.#drafts.filter(({ expires }) => expires > now);
  }
}
