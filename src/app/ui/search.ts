import { html } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import { AppElement } from './element.js';
import { icon } from './icons.js';

/** Each search rewrites the address, and Safari allows only so many rewrites a second. */
const PAUSE = 150;

/**
 * A search field.
 *
 * @fires ab-search - The person has paused in typing; the detail is the text.
 */
@customElement('ab-search')
export class Search extends AppElement {
  @property() label = t('Search');
  @property() value = '';

  @query('input') private input!: HTMLInputElement;
  private timer: ReturnType<typeof setTimeout> | undefined;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    clearTimeout(this.timer);
  }

  private typed(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.emit('ab-search', this.input.value), PAUSE);
  }

  protected override render() {
    return html`<div class="search">
      ${icon('search')}
      <input type="search" aria-label=${this.label} placeholder=${this.label} .value=${this.value} @input=${this.typed} />
    </div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-search': Search;
  }
}
