import { css, html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { screen } from '../router.js';
import { AppElement } from './element.js';
import { icon } from './icons.js';
import { banner, type Tone } from './marks.js';
import { Signal } from './signal.js';

interface Alert {
  readonly message: string;
  readonly tone: Tone;
  readonly action?: { readonly label: string; readonly run: () => unknown } | undefined;
}

const MOST_SHOWN = 3;

const alerts = new Signal<readonly Alert[]>([]);
/** The places that can show them, in the order of their coming. The last one does: an open dialog's, or the page's. */
const places = new Signal<readonly Alerts[]>([]);

screen.subscribe(() => {
  alerts.value = [];
});

/** Shows words that have to be read, until they are dismissed or the person goes to another screen. */
export function showAlert(alert: Alert): void {
  alerts.value = [...alerts.value.filter(({ message }) => message !== alert.message), alert].slice(-MOST_SHOWN);
}

function dismiss(alert: Alert): void {
  alerts.value = alerts.value.filter((other) => other !== alert);
}

/** Errors and other words that stay. They take room of their own in the page or dialog, and so lie over no control. */
@customElement('ab-alerts')
export class Alerts extends AppElement {
  static override styles = css`
    :host { max-height: 40dvh; overflow-y: auto; }
    .banner { flex-wrap: nowrap; padding: var(--space-1) var(--space-1) var(--space-1) var(--space-4); border-width: 0 0 1px; border-radius: 0; }
    .banner > .grow { padding-block: var(--space-1); font-size: var(--text-small); overflow-wrap: anywhere; white-space: pre-line; }
    .banner > .row { flex: none; flex-wrap: nowrap; }
    @media print { :host { display: none; } }
  `;

  private readonly alerts = alerts.follow(this);
  private readonly places = places.follow(this);

  override connectedCallback(): void {
    super.connectedCallback();
    places.value = [...places.value, this];
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    places.value = places.value.filter((place) => place !== this);
  }

  private renderAlert(alert: Alert) {
    const { message, tone, action } = alert;
    const act = () => {
      dismiss(alert);
      action?.run();
    };
    return banner(
      tone,
      message,
      html`${action ? html`<button class="quiet small" @click=${act}>${action.label}</button>` : nothing}
        <button class="quiet icon-only" aria-label="Dismiss" @click=${() => dismiss(alert)}>${icon('close')}</button>`,
    );
  }

  protected override render() {
    const shown = this.places.value.at(-1) === this ? this.alerts.value : [];
    return html`<div aria-live="polite">${repeat(
      shown,
      (alert) => alert,
      (alert) => this.renderAlert(alert),
    )}</div>`;
  }
}
