import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import type { Scope } from '../../expression/index.js';
import type { JsonObject } from '../../expression/json.js';
import type { Field } from '../../workflow/fields/field.js';
import { isEngineError } from '../bridge/engine-error.js';
import { Live } from '../bridge/live.js';
import type { AppContext } from '../context.js';
import { type AttachmentStore, attachmentOf } from '../form/attachments.js';
import type { Form } from '../form/form.js';
import { AppElement } from '../ui/element.js';
import { errorBanner } from '../ui/errors.js';
import { banner } from '../ui/marks.js';
import { showUntilClosed } from '../ui/overlay.js';
import '../form/form.js';
import '../ui/dialog.js';

interface ValuesQuestion {
  readonly heading: string;
  /** The instance's. */
  readonly title: string;
  readonly intro: TemplateResult;
  readonly action: string;
  readonly form: ValuesForm;
  readonly scope: Scope;
  readonly attachments: AttachmentStore;
  /** Asked after each commit: why the values can no longer be taken, if they cannot. */
  readonly whyTooLate?: () => Promise<string | undefined>;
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
  @query('ab-form') private form!: Form;
  private typed: JsonObject | undefined;

  private readonly tooLate = new Live(this, { topics: ['instances'], load: async () => this.question.whyTooLate?.() });

  private async submit({ detail: values }: CustomEvent<JsonObject>): Promise<void> {
    this.busy = true;
    this.error = undefined;
    try {
      await this.question.send(values, this.typed ?? this.question.form.values);
      this.open = false;
    } catch (error) {
      this.busy = false;
      await this.showFailure(error);
    }
  }

  /** What the engine refuses about a field is said at that field, if the form has it. */
  private async showFailure(error: unknown): Promise<void> {
    const { fields, pathOf = (path) => path } = this.question.form;
    const refused = isEngineError(error) ? (error.fields ?? []) : [];
    const problems = refused.map(({ field, message }) => ({ field: pathOf(field), message }));
    const placed = problems.filter(({ field }) =>
      fields.some(({ name }) => field === name || field.startsWith(`${name}[`)),
    );
    if (placed.length === 0 || placed.length < problems.length) this.error = error;
    if (placed.length > 0) await this.form.refuse(placed);
  }

  private changed({ detail }: CustomEvent<JsonObject>): void {
    this.typed = detail;
  }

  protected override render() {
    const { heading, title, intro, action, form, scope, attachments } = this.question;
    // The dialog stays, so that what was typed can still be copied. Its own command also closes what it is for.
    const tooLate = this.busy ? undefined : this.tooLate.value;
    return html`<dialog><ab-dialog .heading=${heading} .open=${this.open} @close=${() => this.dispatchEvent(new Event('close'))}>
      <div class="stack">
        <div class="stack tight"><p class="small muted">${title}</p>${tooLate ? banner('danger', tooLate) : intro}</div>
        <ab-form .fields=${form.fields} .values=${form.values} .scope=${scope} .attachments=${attachments} .action=${tooLate ? '' : action}
          .busy=${this.busy} @ab-change=${this.changed} @ab-submit=${this.submit}>
          ${this.error && !tooLate ? html`<div slot="notice">${errorBanner(this.error)}</div>` : nothing}
        </ab-form>
      </div>
    </ab-dialog></dialog>`;
  }
}

/** A command of an instance that takes its values from a form. */
interface CommandQuestion<Outcome> extends Omit<ValuesQuestion, 'attachments' | 'send'> {
  readonly instanceId: string;
  /** Gives the command under this id. If it throws, the dialog stays open and says why. */
  readonly send: (id: string, values: JsonObject, typed: JsonObject) => Promise<Outcome>;
  /** Called once the dialog has closed, if the command was taken. */
  readonly sent: (outcome: Outcome) => Promise<void>;
}

/** Shows the command's form in a dialog. Resolves when that has closed, with its values sent or not. */
export async function showValuesDialog<Outcome>(
  app: AppContext,
  { instanceId, send, sent, ...shown }: CommandQuestion<Outcome>,
): Promise<void> {
  // One id for the dialog's life: pressing again after a lost reply applies once.
  const id = crypto.randomUUID();
  // Its attachments are held under a key of its own, so that freeing them touches nobody's draft.
  const key = { instanceId, visit: id };
  const put = async (file: File) => attachmentOf(file, await app.engine.putAttachment(key, file));
  let sending: Promise<Outcome> | undefined;
  const question: ValuesQuestion = {
    ...shown,
    attachments: { ...app.attachments, put },
    async send(values, typed) {
      sending = send(id, values, typed);
      await sending;
    },
  };
  await showUntilClosed(app, Object.assign(new ValuesDialog(), { question }));
  // The dialog can be closed while its command is on the way, and the command's photos must outlast that.
  const [settled] = await Promise.allSettled(sending ? [sending] : []);
  if (settled?.status === 'fulfilled') await sent(settled.value);
  // The next command need not wait for this.
  void app.engine.discardDraft(key).catch(app.toastError);
}

export interface ValuesForm {
  readonly fields: readonly Field[];
  readonly values: JsonObject;
  /** Turns the form's checked values, and what was typed, into the command's. It throws if they will not do. */
  readonly read: (values: JsonObject, typed: JsonObject) => JsonObject;
  /** The form's path for a field that the engine refused, where the two differ. */
  readonly pathOf?: (refused: string) => string;
}
