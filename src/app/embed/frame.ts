import { ContextProvider } from '@lit/context';
import { css, html, LitElement } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { appContext, type AppContext } from '../context.js';
import { ignoreDoubleTaps } from '../ui/double-tap.js';
import tokens from '../ui/tokens.css?inline';
import { fitCss, fitting } from './fitting.js';

/** The styles of the public elements themselves. */
export const block = css`
  :host { display: block; min-width: 0; }
  :host([hidden]) { display: none; }
`;

/** Does for one embedded element what the stock app's document does: it has the context, the tokens and the overlay. */
@customElement('ab-frame')
export class Frame extends LitElement {
  static override styles = [
    fitCss(tokens),
    block,
    fitting.restyle(css`
      .embedded {
        --sidebar: 0px; isolation: isolate; padding: var(--anabranch-padding, var(--space-4)); background: var(--ground); color: var(--text);
        font: 1rem / 1.5 var(--font); letter-spacing: normal; text-align: var(--start); text-transform: none; white-space: normal;
      }
      /* A container has no width of its own. In a parent that asks for one, as a flex row does, it takes what there is. */
      .room { display: grid; grid-template-columns: minmax(0, 1fr); }
      .screen { container-type: inline-size; contain-intrinsic-inline-size: 70rem; }
      ab-alerts { position: sticky; z-index: 9; top: 0; }
      /* Toasts stay inside the element, and so cover nothing of the page's own. */
      .room + div { display: contents; }
      ab-toasts { position: sticky; inset: auto auto var(--space-4); width: auto; }
    `),
  ];

  /** It is set once. Another context takes another frame. */
  @property({ attribute: false }) app!: AppContext;
  @property({ attribute: false }) content: unknown;

  private readonly provider = new ContextProvider(this, { context: appContext });

  constructor() {
    super();
    ignoreDoubleTaps(this);
    this.addEventListener('click', (event) => this.followLink(event));
  }

  /** A click that asks for another tab or window is left to the browser. */
  private followLink(event: MouseEvent): void {
    const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
    const to = link?.dataset.to;
    if (to === undefined || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    // The page's own router may take every click on a link that reaches it.
    event.stopPropagation();
    this.app.navigate(to);
  }

  protected override willUpdate(): void {
    this.provider.setValue(this.app);
  }

  protected override render() {
    return html`<div class="embedded"><ab-alerts></ab-alerts><div class="room"><div class="screen">${this.content}</div></div>${this.app.overlay}</div>`;
  }
}
