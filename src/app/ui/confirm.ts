import { html, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import './dialog.js';
import { AppElement } from './element.js';

export interface Question {
  readonly heading: string;
  readonly body: string | TemplateResult;
  /** The agreeing button: a verb, such as "Delete". */
  readonly action: string;
  /** The other button, where "Cancel" would be ambiguous. */
  readonly cancel?: string;
  readonly danger?: boolean;
}

@customElement('ab-confirm')
class Confirm extends AppElement {
  @property({ attribute: false }) question!: Question;
  @state() private open = true;
  agreed = false;

  private answer(agreed: boolean): void {
    this.agreed = agreed;
    this.open = false;
  }

  protected override render() {
    const { heading, body, action, cancel = 'Cancel', danger } = this.question;
    return html`<dialog><ab-dialog .heading=${heading} .open=${this.open} @close=${() => this.emit('close')}>
      <div class="stack tight">${body}</div>
      <button slot="actions" @click=${() => this.answer(false)}>${cancel}</button>
      <button slot="actions" class="primary ${danger ? 'danger' : ''}" @click=${() => this.answer(true)}>${action}</button>
    </ab-dialog></dialog>`;
  }
}

/** Asks before something that cannot be undone. Escape and Close mean no. */
export function confirmAction(question: Question): Promise<boolean> {
  const element = document.body.appendChild(Object.assign(new Confirm(), { question }));
  return new Promise((resolve) => {
    element.addEventListener('close', () => {
      element.remove();
      resolve(element.agreed);
    });
  });
}
