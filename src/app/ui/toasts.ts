import { css, html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { repeat } from 'lit/directives/repeat.js';
import { t } from '../../messages/t.js';
import './alerts.js';
import { TapShield } from './double-tap.js';
import { AppElement } from './element.js';
import type { ToastOptions } from './feedback.js';
import { icon } from './icons.js';

interface Toast extends ToastOptions {
  readonly message: string;
}

const SHOWN_FOR = 6000;
const MOST_SHOWN = 3;
const ICONS = { success: 'done', info: 'bell', warning: 'alert', danger: 'alert' } as const;

/** A word that something went well gives way to the next toast, touch or scroll, so that it hides no question. */
const isPassing = ({ tone = 'success', action }: Toast) => tone === 'success' && !action;

/** A live region speaks only of changes, so this has to be in the page before the first of them. */
@customElement('ab-toasts')
export class Toasts extends AppElement {
  static override styles = css`
    :host { position: fixed; z-index: 20; inset-block: auto calc(var(--space-4) + env(safe-area-inset-bottom)); inset-inline: calc(var(--sidebar) + var(--space-4) + var(--safe-start)) auto; width: min(24rem, 100vw - var(--space-6)); pointer-events: none; }
    .toast {
      display: flex; align-items: center; gap: var(--space-2); width: fit-content; font-size: var(--text-small);
      padding-block: var(--space-1); padding-inline: var(--space-4) var(--space-1);
      border: 1px solid var(--tone); border-radius: var(--radius-large); background: var(--surface); box-shadow: var(--shadow-raised);
    }
    .toast:not(:has(button)) { padding-inline-end: var(--space-4); }
    .toast > .icon { color: var(--tone); }
    .toast p { margin-block: var(--space-2); white-space: pre-line; }
    .toast.info p { display: -webkit-box; overflow: hidden; -webkit-box-orient: vertical; -webkit-line-clamp: 6; }
    /* A toast never takes a tap that was meant for what lies under it. */
    button, ab-alerts { pointer-events: auto; }
    @media (width < 52rem) { :host { bottom: calc(var(--bottom-bar) + 5rem); } }
    @media print { :host { display: none; } }
  `;

  @state() private toasts: readonly Toast[] = [];
  /** Boxed and drawn afresh each time, so that the same words twice in a row are spoken twice. */
  @state() announcement = { message: '' };

  override connectedCallback(): void {
    super.connectedCallback();
    const page = this.getRootNode();
    const movedOn = (event: Event) => {
      if (!this.toasts.some(isPassing) || event.composedPath()[0] instanceof TapShield) return;
      this.toasts = this.toasts.filter((toast) => !isPassing(toast));
    };
    for (const type of ['pointerdown', 'wheel']) {
      page.addEventListener(type, movedOn, { passive: true });
      this.whileConnected(() => page.removeEventListener(type, movedOn));
    }
  }

  add(toast: Toast): void {
    const givesWay = (other: Toast) => other.message === toast.message || (isPassing(other) && !toast.unasked);
    const kept = this.toasts.filter((other) => !givesWay(other));
    this.toasts = [...kept, toast].slice(-MOST_SHOWN);
    this.dismissLater(toast);
  }

  private dismissLater(toast: Toast): void {
    setTimeout(
      () => (this.matches(':hover, :focus-within') ? this.dismissLater(toast) : this.dismiss(toast)),
      SHOWN_FOR,
    );
  }

  private dismiss(toast: Toast): void {
    this.toasts = this.toasts.filter((other) => other !== toast);
  }

  private renderToast(toast: Toast) {
    const { message, tone = 'success', action } = toast;
    const act = () => {
      this.dismiss(toast);
      action?.run();
    };
    return html`<div class="toast ${tone}">
      ${icon(ICONS[tone])}
      <p class="grow">${message}</p>
      ${action ? html`<button class="quiet small" @click=${act}>${action.label}</button>` : nothing}
      ${isPassing(toast) ? nothing : html`<button class="quiet icon-only" aria-label=${t('Dismiss')} @click=${() => this.dismiss(toast)}>${icon('close')}</button>`}
    </div>`;
  }

  protected override render() {
    return html`
      ${this.app.stock ? html`<ab-alerts></ab-alerts>` : nothing}
      <div class="stack tight" aria-live="polite">${repeat(
        this.toasts,
        (toast) => toast,
        (toast) => this.renderToast(toast),
      )}</div>
      <div class="visually-hidden" aria-live="polite">${keyed(this.announcement, html`<p>${this.announcement.message}</p>`)}</div>
    `;
  }
}
