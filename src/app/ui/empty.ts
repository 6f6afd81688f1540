import { css, html } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { AppElement } from './element.js';
import { type IconName, icon } from './icons.js';

/**
 * Stands where a list would be, and says what to do next.
 *
 * @slot - A sentence or two.
 * @slot actions - The way on.
 */
@customElement('ab-empty')
export class Empty extends AppElement {
  static override styles = css`
    :host { display: grid; justify-items: center; gap: var(--space-2); padding: var(--space-6) var(--space-4); text-align: center; }
    .symbol { display: grid; place-items: center; width: 4rem; height: 4rem; margin-bottom: var(--space-2); border-radius: 50%; background: var(--accent-soft); color: var(--accent); font-size: 1.5rem; }
    .words { max-width: 28rem; }
    .row { justify-content: center; margin-top: var(--space-2); }
  `;

  @property() heading = '';
  @property() icon: IconName = 'inbox';

  protected override render() {
    return html`
      <span class="symbol">${icon(this.icon)}</span>
      <h2>${this.heading}</h2>
      <div class="words muted"><slot></slot></div>
      <slot name="actions" class="row"></slot>
    `;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-empty': Empty;
  }
}
