import { css, html } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { unsafeHTML } from 'lit/directives/unsafe-html.js';
import { until } from 'lit/directives/until.js';
import type { Hole } from '../../expression/index.js';
import { AppElement } from '../ui/element.js';

/** Markdown from a workflow. HTML in it stays text, and it fetches nothing. The parser loads on first use. */
@customElement('ab-markdown')
export class Markdown extends AppElement {
  static override styles = css`
    :host { text-align: start; }
    :where(p, ul, ol, pre, blockquote, table, hr, h2, h3) + * { margin-top: var(--space-3); }
    ul, ol { padding-inline-start: var(--space-5); }
    blockquote { margin-inline: 0; margin-bottom: 0; padding-inline-start: var(--space-3); border-inline-start: 3px solid var(--line); color: var(--muted); }
    th, td { overflow-wrap: anywhere; }
    .center { text-align: center; }
    .right { text-align: end; }
    .source, bdi { white-space: pre-wrap; }
    /* A block takes its direction from its own words. One that has only a value takes the value's. */
    .lone :is(bdi, strong, a) { unicode-bidi: normal; }
    .failed { padding-inline: var(--space-1); border: 1px dashed; border-radius: var(--radius); background: none; color: var(--danger); }
  `;

  @property() text = '';
  /** Where values were put into the text. They are shown as they are, and never read as Markdown. */
  @property({ attribute: false }) holes: readonly Hole[] | undefined;

  protected override render() {
    const source = html`<p class="source">${this.text}</p>`;
    const parsed = import('./markdown-to-html.js').then(
      ({ markdownToHtml }) => unsafeHTML(markdownToHtml(this.text, this.holes)),
      () => source,
    );
    return html`<div dir="auto">${until(parsed, source)}</div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-markdown': Markdown;
  }
}
