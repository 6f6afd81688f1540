import { css, html, nothing, type PropertyValues } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import { AppElement } from './element.js';
import { icon } from './icons.js';
import { linkTo } from './link.js';
import { titleText } from './title.js';

/**
 * The top of every screen. Its host hears of the heading, to name the document and to move focus there.
 *
 * @slot - A line under the heading: badges, a summary.
 * @slot actions - The screen's buttons.
 * @fires ab-heading - The heading is on screen; the detail is its element.
 */
@customElement('ab-page-header')
export class PageHeader extends AppElement {
  static override styles = css`
    :host { margin-bottom: var(--space-4); }
    .top { display: flex; flex-wrap: wrap; align-items: center; gap: var(--space-2) var(--space-4); min-height: var(--target); }
    .words { flex: 1 1 auto; min-width: 0; }
    .words slot { row-gap: 0; }
    .back { margin-block: calc(-1 * var(--space-2)) 0; margin-inline: calc(-1 * var(--space-2)) 0; padding-inline: var(--space-1) var(--space-2); gap: var(--space-1); }
    slot:not([name]) { color: var(--muted); }
    slot:not([name])::slotted(*) { margin-top: var(--space-2); }
  `;

  @property() heading = '';
  /** The path of the screen above this one. */
  @property() back = '';

  @query('h1') private headingElement!: HTMLElement;

  protected override updated(changed: PropertyValues<this>): void {
    if (!changed.has('heading') || !this.heading) return;
    this.emit('ab-heading', this.headingElement);
  }

  protected override render() {
    const back = this.back && this.app.backTo(this.back);
    return html`
      ${back ? html`<a class="button quiet small back no-print" ${linkTo(this.app, back)}>${icon('back')}${t('Back')}</a>` : nothing}
      <div class="top">
        <div class="words"><h1 tabindex="-1">${titleText(this.heading)}</h1><slot class="row"></slot></div>
        <slot name="actions" class="row no-print"></slot>
      </div>
    `;
  }
}

declare global {
  interface HTMLElementEventMap {
    'ab-heading': CustomEvent<HTMLElement>;
  }
  interface HTMLElementTagNameMap {
    'ab-page-header': PageHeader;
  }
}
