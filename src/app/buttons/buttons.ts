import { css, html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { BUTTON_WORDS } from '../../messages/en/buttons.js';
import type { Button } from '../../protocol/buttons.js';
import { AppElement } from '../ui/element.js';
import { icon } from '../ui/icons.js';
import { type Pressed, pressButton } from './press.js';

const FIRST = 6;
const MORE = 50;

/** The workflow's own buttons that the person may press now, such as “Stop work”. */
@customElement('ab-buttons')
export class Buttons extends AppElement {
  static override styles = css`
    :host { display: contents; }
    .choices { gap: var(--space-2) var(--space-4); }
    button.stop { border-color: var(--danger); }
  `;

  @property({ attribute: false }) instance!: Pressed;
  @property({ attribute: false }) buttons: readonly Button[] = [];
  /** Tells apart buttons that read alike. */
  @property({ attribute: false }) subjectOf = ({ step }: Button) => step;

  @state() private shown = FIRST;
  private asking = false;

  private async press(button: Button): Promise<void> {
    if (this.asking) return;
    this.asking = true;
    await pressButton(this.app, this.instance, button).catch(this.app.toastError);
    this.asking = false;
  }

  private renderButton(button: Button, at: number, hasTwin: boolean) {
    const { label, keepOpen } = button;
    return html`<div class="row">
      <button class=${keepOpen ? '' : 'danger stop'} aria-describedby=${hasTwin ? `subject-${at}` : nothing} @click=${() => this.press(button)}>
        ${keepOpen ? nothing : icon('cancelled')}${label}
      </button>
      ${hasTwin ? html`<span class="small muted" id="subject-${at}">${this.subjectOf(button)}</span>` : nothing}
    </div>`;
  }

  protected override render() {
    const offered = this.buttons.filter(({ refusal }) => !refusal);
    if (offered.length === 0) return nothing;
    const byLabel = Map.groupBy(offered, ({ label }) => label);
    const hasTwin = ({ label }: Button) => byLabel.get(label)?.length !== 1;
    // A button of the whole must not be pushed out of view by those of its many items.
    const ordered = offered.toSorted((a, b) => Number(hasTwin(a)) - Number(hasTwin(b)));
    const left = offered.length - this.shown;
    const showMore = () => {
      this.shown += MORE;
    };
    return html`<div class="row choices no-print" role="group" aria-label=${BUTTON_WORDS.group}>
      ${repeat(
        ordered.slice(0, this.shown),
        ({ visit, edgeId }) => `${visit} ${edgeId}`,
        (button, at) => this.renderButton(button, at, hasTwin(button)),
      )}
      ${left > 0 ? html`<button class="quiet small" @click=${showMore}>${BUTTON_WORDS.more(Math.min(left, MORE))}</button>` : nothing}
    </div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-buttons': Buttons;
  }
}
