import { css, html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { t } from '../../messages/t.js';
import { AppElement } from './element.js';
import type { Alert } from './feedback.js';
import { icon } from './icons.js';
import { banner } from './marks.js';

/** Errors and other words that stay. They take room of their own in the page or dialog, and so lie over no control. */
@customElement('ab-alerts')
export class Alerts extends AppElement {
  static override styles = css`
    :host { max-height: 40dvh; overflow-y: auto; }
    .banner { flex-wrap: nowrap; padding-block: var(--space-1); padding-inline: var(--space-4) var(--space-1); border-width: 0 0 1px; border-radius: 0; }
    .banner > .grow { padding-block: var(--space-1); font-size: var(--text-small); overflow-wrap: anywhere; white-space: pre-line; }
    .banner > .row { flex: none; flex-wrap: nowrap; }
    @media print { :host { display: none; } }
  `;

  override connectedCallback(): void {
    super.connectedCallback();
    const { alerts, alertPlaces } = this.app;
    for (const shown of [alerts, alertPlaces]) this.whileConnected(shown.subscribe(() => this.requestUpdate()));
    alertPlaces.value = [...alertPlaces.value, this];
    this.whileConnected(() => {
      alertPlaces.value = alertPlaces.value.filter((place) => place !== this);
    });
  }

  private dismiss(alert: Alert): void {
    this.app.alerts.value = this.app.alerts.value.filter((other) => other !== alert);
  }

  private renderAlert(alert: Alert) {
    const { message, tone, action } = alert;
    const act = () => {
      this.dismiss(alert);
      action?.run();
    };
    return banner(
      tone,
      message,
      html`${action ? html`<button class="quiet small" @click=${act}>${action.label}</button>` : nothing}
        <button class="quiet icon-only" aria-label=${t('Dismiss')} @click=${() => this.dismiss(alert)}>${icon('close')}</button>`,
    );
  }

  protected override render() {
    const shown = this.app.alertPlaces.value.at(-1) === this ? this.app.alerts.value : [];
    return html`<div aria-live="polite">${repeat(
      shown,
      (alert) => alert,
      (alert) => this.renderAlert(alert),
    )}</div>`;
  }
}
