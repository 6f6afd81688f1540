import { html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { AppContext } from '../context.js';
import { tidy } from '../preferences/typed-names.js';
import '../ui/dialog.js';
import { AppElement } from '../ui/element.js';
import { errorBanner } from '../ui/errors.js';

export interface FormQuestion {
  readonly heading: string;
  readonly fields: unknown;
  readonly action: string;
  /** If it rejects, the dialog says why and keeps what was typed. */
  readonly save: (entered: FormData) => Promise<unknown>;
}

@customElement('ab-team-form')
class FormDialog extends AppElement {
  @property({ attribute: false }) question!: FormQuestion;
  @state() private open = true;
  @state() private busy = false;
  @state() private error: unknown;

  private async save(event: Event & { target: HTMLFormElement }): Promise<void> {
    event.preventDefault();
    if (this.busy) return;
    this.busy = true;
    this.error = undefined;
    try {
      await this.question.save(new FormData(event.target));
      this.open = false;
    } catch (error) {
      this.error = error;
    }
    this.busy = false;
  }

  protected override render() {
    const { heading, fields, action } = this.question;
    return html`<dialog><ab-dialog .heading=${heading} .open=${this.open} @close=${() => this.remove()}>
      <form id="form" class="stack" @submit=${this.save}>${this.error ? errorBanner(this.error) : nothing} ${fields}</form>
      <button slot="actions" class="primary" form="form" aria-disabled=${this.busy}>${action}</button>
    </ab-dialog></dialog>`;
  }
}

export function askInForm(app: AppContext, question: FormQuestion): void {
  app.overlay.append(Object.assign(new FormDialog(), { question }));
}

export function textsOf(entered: FormData, name: string): string[] {
  return entered.getAll(name).flatMap((value) => (typeof value === 'string' ? tidy(value) : []));
}

export const textOf = (entered: FormData, name: string): string => textsOf(entered, name)[0] ?? '';
