import { html, nothing, type ReactiveControllerHost, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { t } from '../../messages/t.js';

const FIRST_ROWS = 12;
const MORE_ROWS = 100;

/** What a person has unfolded on a page. What is folded is neither loaded nor drawn. */
export class Folds {
  readonly #host: ReactiveControllerHost;
  readonly #open = new Map<string, boolean>();
  readonly #rows = new Map<string, number>();

  constructor(host: ReactiveControllerHost) {
    this.#host = host;
  }

  section(heading: string, openAtFirst: boolean, content: () => unknown): TemplateResult {
    const open = this.#open.get(heading) ?? openAtFirst;
    this.#open.set(heading, open);
    const toggled = ({ newState }: ToggleEvent) => {
      this.#open.set(heading, newState === 'open');
      this.#host.requestUpdate();
    };
    return html`<details class="card fold" .open=${open} @toggle=${toggled}>
      <summary><h2>${heading}</h2></summary>
      ${open ? content() : nothing}
    </details>`;
  }

  /** A headed list that begins with its first few rows, or nothing if it has none. */
  list<T>(heading: string, items: readonly T[], key: (item: T) => string, row: (item: T, at: number) => unknown) {
    if (items.length === 0) return nothing;
    const shown = this.#rows.get(heading) ?? FIRST_ROWS;
    const left = items.length - shown;
    const more = () => {
      this.#rows.set(heading, shown + MORE_ROWS);
      this.#host.requestUpdate();
    };
    return html`<section class="stack tight">
      <h2>${heading}</h2>
      <ul class="list" aria-label=${heading}>
        ${repeat(items.slice(0, shown), key, row)}
        ${left > 0 ? html`<li><button class="quiet small" @click=${more}>${t('Show more ({left, number} left)', { left })}</button></li>` : nothing}
      </ul>
    </section>`;
  }
}
