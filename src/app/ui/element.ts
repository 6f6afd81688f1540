import { type CSSResultGroup, type CSSResultOrNative, LitElement } from 'lit';
import { controls } from './styles/controls.js';
import { surfaces } from './styles/surfaces.js';
import { text } from './styles/text.js';

/** The base of every element in the app: its own `styles` come after the shared ones. */
export class AppElement extends LitElement {
  protected static override finalizeStyles(styles?: CSSResultGroup): CSSResultOrNative[] {
    return LitElement.finalizeStyles([text, controls, surfaces, styles ?? []]);
  }

  /** Tells the ancestors, across shadow roots. */
  protected emit(type: string, detail?: unknown): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }
}
