import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { Scope } from '../../expression/index.js';
import type { JsonObject } from '../../expression/json.js';
import type { Field } from '../../workflow/fields/field.js';
import type { AttachmentStore } from '../form/attachments.js';
import '../form/form.js';
import '../ui/dialog.js';
import { AppElement } from '../ui/element.js';
import { errorBanner } from '../ui/errors.js';

export interface ValuesQuestion {
  readonly heading: string;
  readonly intro: TemplateResult;
  readonly action: string;
  readonly fields: readonly Field[];
  readonly values: JsonObject;
  readonly scope: Scope;
  readonly attachments: AttachmentStore;
  /** Takes the checked values, and what was typed. If it throws, the dialog stays open and says why. */
  readonly send: (values: JsonObject, typed: JsonObject) => Promise<void>;
}

@customElement('ab-values-dialog')
class ValuesDialog extends AppElement {
  static override styles = css`
    :host { --dialog-width: 38rem; --bottom-bar: -0.25rem; }
  `;

  @property({ attribute: false }) question!: ValuesQuestion;
  @state() private open = true;
  @state() private busy = false;
  @state() private error: unknown;
  private typed: JsonObject | undefined;

  private async submit({ detail: values }: CustomEvent<JsonObject>): Promise<void> {
    this.busy = true;
    this.error = undefined;
    try {
      await this.question.send(values, this.typed ?? this.question.values);
      this.open = false;
    } catch (error) {
      this.error = error;
      this.busy = false;
    }
  }

  private changed({ detail }: CustomEvent<JsonObject>): void {
    this.typed = detail;
  }

  protected override render() {
    const { heading, intro, action, fields, values, scope, attachments } = this.question;
    return html`<dialog><ab-dialog .heading=${heading} .open=${this.open} @close=${() => this.emit('close')}>
      <div class="stack">
        <div class="stack tight">${intro}</div>
        <ab-form .fields=${fields} .values=${values} .scope=${scope} .attachments=${attachments} .action=${action}
          .busy=${this.busy} @ab-change=${this.changed} @ab-submit=${this.submit}>
          ${this.error ? html`<div slot="notice">${errorBanner(this.error)}</div>` : nothing}
        </ab-form>
      </div>
    </ab-dialog></dialog>`;
  }
}

/** Shows a form in a dialog. Resolves when the dialog has closed, with its values sent or not. */
export function askValues(question: ValuesQuestion): Promise<void> {
  const element = document.body.appendChild(Object.assign(new ValuesDialog(), { question }));
  return new Promise((resolve) => {
    element.addEventListener('close', () => resolve(element.remove()));
  });
}
