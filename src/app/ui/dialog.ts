import { css, html, LitElement, type PropertyValues } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import { AppElement } from './element.js';
import { controlsIn, focusedElement } from './focus.js';
import { icon } from './icons.js';

/**
 * A modal dialog. Focus goes to its `autofocus` control or else its first, and back to the opener when it closes.
 *
 * @slot - The body.
 * @slot actions - The buttons, the main one last.
 * @fires close - It has closed, by Escape, by its Close button or because `open` was cleared.
 */
@customElement('ab-dialog')
export class Dialog extends AppElement {
  static override styles = css`
    :host { display: contents; }
    dialog {
      width: min(var(--dialog-width, 32rem), 100vw - var(--space-4)); max-width: none; max-height: calc(100dvh - var(--space-6)); padding: 0;
      border: 1px solid var(--line); border-radius: var(--radius-large);
      background: var(--surface); color: var(--text); box-shadow: var(--shadow-raised);
      font: 1rem / 1.5 var(--font); text-align: start;
    }
    dialog[open] { display: grid; grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr) auto; }
    dialog::backdrop { background: rgb(4 20 22 / 55%); }
    h2 { align-self: center; padding: var(--space-4) 0 var(--space-2) var(--space-5); }
    .body { grid-column: 1 / -1; padding: var(--space-1) var(--space-5); overflow-y: auto; }
    .actions { grid-column: 1 / -1; row-gap: 0; padding: 0 var(--space-5) var(--space-5); }
    .actions::slotted(*) { margin-top: var(--space-4); }
    .close { grid-area: 1 / 2; margin: var(--space-2) var(--space-2) 0; }
  `;

  @property() heading = '';
  @property({ type: Boolean }) open = false;

  @query('dialog') private dialog!: HTMLDialogElement;
  private opener: Element | null = null;

  protected override updated(changed: PropertyValues<this>): void {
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
    return html`<dialog aria-labelledby="heading" @close=${this.closed}>
      <h2 id="heading">${this.heading}</h2>
      <div class="body"><slot></slot></div>
      <slot name="actions" class="actions row end"></slot>
      <button class="close quiet icon-only" aria-label="Close" @click=${() => this.dialog.close()}>${icon('close')}</button>
    </dialog>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-dialog': Dialog;
  }
}
