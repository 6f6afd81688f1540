import { ContextEvent } from '@lit/context';
import { adoptStyles, CSSResult, type CSSResultGroup, type CSSResultOrNative, LitElement } from 'lit';
import { appContext, type AppContext } from '../context.js';
import { spoken } from '../languages/speak.js';
import { controls } from './styles/controls.js';
import { surfaces } from './styles/surfaces.js';
import { text } from './styles/text.js';

/** The base of every element in the app. Its `styles` come after the shared ones, and it renders when the person or the language changes. */
export class AppElement extends LitElement {
  protected static override finalizeStyles(styles?: CSSResultGroup): CSSResultOrNative[] {
    return LitElement.finalizeStyles([text, controls, surfaces, styles ?? []]);
  }

  /** The page around the element. It is set when the element is connected, and stays when it is removed. */
  app!: AppContext;
  readonly #cleanUps: (() => void)[] = [];

  override connectedCallback(): void {
    this.dispatchEvent(
      new ContextEvent(appContext, this, (app) => {
        this.app = app;
      }),
    );
    super.connectedCallback();
    this.whileConnected(this.app.people.subscribe(() => this.requestUpdate()));
    this.whileConnected(spoken.subscribe(() => this.requestUpdate()));
  }

  protected override createRenderRoot(): HTMLElement | DocumentFragment {
    const root = super.createRenderRoot();
    const { fitting } = this.app;
    if (fitting && root instanceof ShadowRoot) {
      const { elementStyles } = this.constructor as typeof AppElement;
      adoptStyles(
        root,
        elementStyles.map((styles) => (styles instanceof CSSResult ? fitting.restyle(styles) : styles)),
      );
    }
    return root;
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    for (const cleanUp of this.#cleanUps.splice(0)) cleanUp();
  }

  /** Keeps a subscription until the element is removed. It takes the function that ends the subscription. */
  protected whileConnected(stop: () => void): void {
    this.#cleanUps.push(stop);
  }

  /** Tells the ancestors, across shadow roots. */
  protected emit(type: string, detail?: unknown): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }
}
