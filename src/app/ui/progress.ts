import { css, html, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import { AppElement } from './element.js';

/** A labelled bar. Without a `value` it shows only that work goes on, and only once that takes a while. */
@customElement('ab-progress')
export class Progress extends AppElement {
  static override styles = css`
    progress { width: 100%; accent-color: var(--accent); }
    label { display: block; }
    label:has(:indeterminate) { animation: appear 0s 300ms backwards; }
    @keyframes appear { from { visibility: hidden; } }
  `;

  @property() label = t('Loading…');
  @property({ type: Number }) value: number | undefined;
  @property({ type: Number }) max = 1;

  protected override render() {
    return html`<label class="muted small">${this.label}<progress max=${this.max} value=${this.value ?? nothing}></progress></label>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-progress': Progress;
  }
}
