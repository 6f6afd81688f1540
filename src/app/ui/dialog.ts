import { css, html, LitElement, nothing, type PropertyValues } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import './alerts.js';
import './double-tap.js';
import { AppElement } from './element.js';
import { controlsIn, focusedElement } from './focus.js';
import { icon } from './icons.js';

/**
 * Fills and works the `<dialog>` that is its parent. That stays in the owner's template, so that its content lies
 * inside it for tools that do not follow slots.
 *
 * Focus goes to its `autofocus` control or else its first, and back to the opener when it closes. It closes with
 * the screen that it was opened on, and on Back.
 *
 * @slot - The body.
 * @slot actions - The buttons, the main one last.
 * @fires close - It has closed, by Escape, by its Close button, with its screen or because `open` was cleared.
 */
@customElement('ab-dialog')
export class Dialog extends AppElement {
  static override styles = css`
    :host { display: grid; grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr) auto; min-height: 0; }
    h2 { align-self: center; padding-block: var(--space-4) var(--space-2); padding-inline: var(--space-5) 0; }
    ab-alerts { position: sticky; z-index: 3; top: calc(-1 * var(--space-1)); margin-inline: calc(-1 * var(--space-5)); }
    .body { grid-column: 1 / -1; padding: var(--space-1) var(--space-5); overflow-y: auto; }
    .actions { grid-column: 1 / -1; row-gap: 0; padding: 0 var(--space-5) var(--space-5); }
    .actions::slotted(*) { margin-top: var(--space-4); }
    .close { grid-area: 1 / 2; margin: var(--space-2) var(--space-2) 0; }
  `;

  @property() heading = '';
  @property({ type: Boolean }) open = false;

  private dialog!: HTMLDialogElement;
  private opener: Element | null = null;
  private presence: AbortController | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    this.presence = new AbortController();
    const { signal } = this.presence;
    const close = () => this.hasUpdated && this.dialog.close();
    signal.addEventListener('abort', this.app.screen.subscribe(close));
    addEventListener('popstate', close, { signal });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.presence?.abort();
  }

  protected override firstUpdated(): void {
    if (!(this.parentElement instanceof HTMLDialogElement))
      throw new TypeError('An <ab-dialog> must be in a <dialog>.');
    this.dialog = this.parentElement;
    this.dialog.addEventListener('close', () => this.closed());
  }

  protected override updated(changed: PropertyValues<this>): void {
    // A closed dialog has no name, so that a search by label finds only what is on the screen.
    this.dialog.ariaLabel = this.open ? this.heading : null;
    if (!changed.has('open') || this.open === this.dialog.open || !this.isConnected) return;
    if (this.open) void this.show();
    else this.dialog.close();
  }

  /** Firefox looks through neither slots nor shadow roots for where focus should go, so this does. */
  private async show(): Promise<void> {
    this.opener = focusedElement();
    this.dialog.showModal();
    await Promise.all(
      [...this.children].filter((child) => child instanceof LitElement).map((child) => child.updateComplete),
    );
    const controls = controlsIn(this.dialog);
    (controls.find((control) => control.autofocus) ?? controls[0])?.focus({ preventScroll: true });
  }

  private closed(): void {
    // The event comes a moment after the closing, when the dialog may have been opened again.
    if (this.dialog.open) return;
    this.open = false;
    // Focus that the dialog's owner has placed meanwhile stays there.
    const adrift = document.activeElement === document.body || this.matches(':focus-within');
    if (adrift && this.opener instanceof HTMLElement) this.opener.focus();
    this.dispatchEvent(new Event('close'));
  }

  protected override render() {
    return html`
      <h2>${this.heading}</h2>
      <div class="body">${this.open ? html`<ab-alerts></ab-alerts>` : nothing}<slot></slot></div>
      <slot name="actions" class="actions row end"></slot>
      <button class="close quiet icon-only" aria-label=${t('Close')} @click=${() => this.dialog.close()}>${icon('close')}</button>
      <ab-tap-shield></ab-tap-shield>
    `;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-dialog': Dialog;
  }
}
