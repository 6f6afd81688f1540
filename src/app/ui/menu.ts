import { css, html, nothing } from 'lit';
import { customElement, property, query, queryAll, state } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import { TapShield } from './double-tap.js';
import { AppElement } from './element.js';
import { type IconName, icon } from './icons.js';

export interface MenuItem {
  readonly label: string;
  readonly icon?: IconName;
  readonly danger?: boolean;
  /** Set on every item of a choice of one. */
  readonly checked?: boolean;
  readonly run: () => unknown;
}

const MARGIN = 8;

/**
 * A button that opens a menu, with the arrow keys, Home, End and Escape.
 *
 * @slot - The button's content, in place of the three dots.
 * @csspart button - The button.
 */
@customElement('ab-menu')
export class Menu extends AppElement {
  static override styles = css`
    :host { display: inline-block; }
    .opener { min-width: var(--target); max-width: 100%; padding: 0 var(--space-2); }
    button.opener.quiet { color: var(--text); }
    [popover] {
      inset: auto; width: max-content; min-width: 12rem; max-width: calc(100vw - var(--space-4)); max-height: 70dvh; margin: 0; padding: var(--space-1);
      border: 1px solid var(--line); border-radius: var(--radius-large); background: var(--surface); box-shadow: var(--shadow-raised);
    }
    [popover] button { display: flex; justify-content: start; width: 100%; gap: var(--space-3); padding-inline: var(--space-3); border: 0; font-weight: 500; text-align: var(--start); outline-offset: -2px; }
  `;

  /** The button's accessible name. */
  @property() label = t('More actions');
  @property({ attribute: false }) items: readonly MenuItem[] = [];
  @state() private open = false;

  @query('.opener') private opener!: HTMLElement;
  @query('[popover]') private menu!: HTMLElement;
  @queryAll('[popover] button') private buttons!: NodeListOf<HTMLElement>;

  private showing: AbortController | undefined;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.hide();
  }

  private hide(): void {
    if (this.open && this.isConnected) this.menu.hidePopover();
    this.open = false;
    this.showing?.abort();
  }

  /** The browser's own way to close a popover on a tap outside it is missing on iPhones before iOS 18.3. */
  private hideOnLeaving(): void {
    this.showing = new AbortController();
    const { signal } = this.showing;
    const hideIfOutside = (event: Event) => {
      if (!event.composedPath().some((node) => node === this || node instanceof TapShield)) this.hide();
    };
    addEventListener('pointerdown', hideIfOutside, { capture: true, signal });
    addEventListener('focusin', hideIfOutside, { capture: true, signal });
    signal.addEventListener(
      'abort',
      this.app.screen.subscribe(() => this.hide()),
    );
  }

  private toggle(): void {
    if (this.open) return this.hide();
    this.open = true;
    this.menu.showPopover();
    this.hideOnLeaving();
    const from = this.opener.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = this.menu;
    const fitsBelow = from.bottom + height + MARGIN <= innerHeight;
    const left = this.matches(':dir(rtl)') ? Math.min(from.left, innerWidth - width - MARGIN) : from.right - width;
    this.menu.style.left = `${Math.max(MARGIN, left)}px`;
    this.menu.style.top = `${fitsBelow ? from.bottom : Math.max(MARGIN, from.top - height)}px`;
    this.buttons[0]?.focus();
  }

  private close(): void {
    this.hide();
    this.opener.focus();
  }

  private choose(item: MenuItem): void {
    this.close();
    item.run();
  }

  private move(event: KeyboardEvent): void {
    if (event.key === 'Tab' || event.key === 'Escape') this.close();
    // Escape would also close a dialog around the menu.
    if (event.key === 'Escape') event.preventDefault();
    const buttons = [...this.buttons];
    const at = buttons.findIndex((button) => button === event.target);
    const to = { ArrowDown: (at + 1) % buttons.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    buttons.at(to)?.focus();
  }

  protected override render() {
    return html`
      <button class="opener quiet" part="button" aria-controls="menu" aria-haspopup="menu" aria-expanded=${this.open}
        aria-label=${this.label} @click=${this.toggle}><slot>${icon('more')}</slot></button>
      <div id="menu" popover="manual" role="menu" aria-label=${this.label} @keydown=${this.move}>
        ${this.items.map(
          (
            item,
          ) => html`<button role=${item.checked === undefined ? 'menuitem' : 'menuitemradio'} aria-checked=${item.checked ?? nothing}
            tabindex="-1" class=${item.danger ? 'danger' : ''} @click=${() => this.choose(item)}>
            ${item.icon ? icon(item.icon) : nothing}<span class="grow">${item.label}</span>${item.checked ? icon('check') : nothing}
          </button>`,
        )}
      </div>
    `;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-menu': Menu;
  }
}
