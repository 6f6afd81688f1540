import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { toText } from '../../expression/index.js';
import type { Json } from '../../expression/json.js';
import { t } from '../../messages/t.js';
import { AppElement } from './element.js';

const PAGE = 50;
const OPEN_DEPTH = 2;

/** Any JSON value, for people to read. Long and deep parts are drawn when asked for. */
@customElement('ab-json')
export class JsonView extends AppElement {
  static override styles = css`
    :host { overflow-wrap: anywhere; }
    .text { white-space: pre-wrap; }
    .facts { row-gap: var(--space-1); }
    .nested { grid-column: 1 / -1; }
    dd.nested { padding-inline-start: var(--space-3); border-inline-start: 2px solid var(--line); }
    ol { padding-inline-start: var(--space-6); }
    li::marker { color: var(--muted); }
  `;

  @property({ attribute: false }) value: Json | undefined;
  @property({ type: Number }) depth = 0;
  /** Everything is drawn at once, as on paper. */
  @property({ type: Boolean }) whole = false;
  @state() private asked = 0;

  private renderChild(value: Json | undefined): TemplateResult {
    return hasMembers(value)
      ? html`<ab-json .value=${value} .depth=${this.depth + 1} .whole=${this.whole}></ab-json>`
      : renderPlain(value);
  }

  protected override render() {
    if (!hasMembers(this.value)) return renderPlain(this.value);
    const all = Object.entries(this.value);
    const shown = this.whole ? all : all.slice(0, this.asked + (this.depth > OPEN_DEPTH ? 0 : PAGE));
    const left = all.length - shown.length;
    const members = Array.isArray(this.value)
      ? html`<ol>${shown.map(([, item]) => html`<li>${this.renderChild(item)}</li>`)}</ol>`
      : html`<dl class="facts">${shown.map(([key, item]) => {
          const kind = hasMembers(item) ? 'nested' : '';
          return html`<dt class=${kind}>${key}</dt><dd class=${kind}>${this.renderChild(item)}</dd>`;
        })}</dl>`;
    return html`${shown.length > 0 ? members : nothing}${
      left > 0
        ? html`<button class="quiet small" @click=${() => {
            this.asked += PAGE;
          }}>${t('Show more ({left, plural, one {# value} other {# values}})', { left })}</button>`
        : nothing
    }`;
  }
}

function hasMembers(value: Json | undefined): value is Extract<Json, object> {
  return typeof value === 'object' && value !== null && Object.keys(value).length > 0;
}

function renderPlain(value: Json | undefined): TemplateResult {
  if (typeof value === 'boolean') return html`${value ? t('Yes') : t('No')}`;
  if (value === undefined || value === '' || typeof value === 'object')
    return html`<span class="muted">${t('None')}</span>`;
  return html`<span class="text">${toText(value)}</span>`;
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-json': JsonView;
  }
}
