import { css, html, nothing, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import type { Scope } from '../../expression/index.js';
import type { JsonObject } from '../../expression/json.js';
import type { FormKey } from '../../protocol/drafts.js';
import type { Field } from '../../workflow/fields/field.js';
import { bridge } from '../bridge/engine.js';
import { EngineError } from '../bridge/engine-error.js';
import '../form/form.js';
import { applyUpdate } from '../offline/index.js';
import { preferences } from '../preferences/preferences.js';
import { currentActor } from '../preferences/profiles.js';
import { confirmAction } from '../ui/confirm.js';
import { AppElement } from '../ui/element.js';
import { errorBanner, messageOf } from '../ui/errors.js';
import { timeAgo } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { banner } from '../ui/marks.js';
import { toastError } from '../ui/toast.js';
import { DraftKeeper } from './draft-keeper.js';
import { isSigned, unsigned } from '../../engine/earlier/signatures.js';

export interface FormSpec {
  readonly title: string;
  readonly fields: readonly Field[];
  readonly scope: Scope;
  readonly action: string;
  /** It can no longer be submitted, and shows what was typed. */
  readonly readonly?: boolean;
  /** Resolves once the answer is committed and the next screen is chosen. */
  readonly send: (values: JsonObject) => Promise<void>;
}

/** A screen around one form: it keeps the draft, submits once, and says so when either was not saved. */
export abstract class FormPage extends AppElement {
  static override styles = css`
    .card.form:has(ab-form:not([readonly])) { padding-bottom: var(--space-1); }
    /* A slow write takes the words away; a quick one does not make them flicker. */
    .draft[aria-busy='true'] { visibility: hidden; transition: visibility 0s 200ms; }
  `;

  protected readonly draft = new DraftKeeper(this, () => this.formKey);
  @state() protected sending = false;
  @state() protected sendError: unknown;

  private unsubscribe: (() => void) | undefined;

  protected abstract get formKey(): FormKey;

  constructor() {
    super();
    preferences.follow(this);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.unsubscribe = bridge.subscribe(({ topics }) => {
      if (topics.includes('removed-drafts') && !this.sending) this.draft.saveAgain();
    });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.unsubscribe?.();
  }

  private async submit(spec: FormSpec, values: JsonObject): Promise<void> {
    if (this.sending) return;
    this.sending = true;
    this.sendError = undefined;
    try {
      await this.draft.attachments.storeLeftovers(values);
      await spec.send(values);
    } catch (error) {
      this.sendError = error;
      this.sending = false;
      this.draft.saveAgain();
    }
  }

  private async discard(): Promise<void> {
    const question = {
      heading: 'Discard this draft?',
      body: 'What was typed and attached will be gone.',
      action: 'Discard',
      danger: true,
    };
    if (await confirmAction(question)) await this.draft.discard();
  }

  private renderDownload({ title, fields }: FormSpec): TemplateResult {
    const save = async () => {
      const { downloadAnswers } = await import('./answers-file.js');
      await downloadAnswers(title, fields, this.draft.typed ?? {}, this.draft.attachments);
    };
    return html`<button class="small" @click=${() => save().catch(toastError)}>${icon('download')}Download answers</button>`;
  }

  private renderFailure(spec: FormSpec) {
    const error = this.sendError ?? this.draft.error;
    if (!error) return nothing;
    const isOutdated = error instanceof EngineError && error.code === 'OUTDATED';
    const words = html`<strong>${this.sendError ? 'Your answers were' : 'Your draft is'} not saved.</strong> ${messageOf(error)}`;
    const ways = html`${this.renderDownload(spec)}${isOutdated ? html`<button class="small" @click=${applyUpdate}>Reload</button>` : nothing}`;
    return html`<div slot="notice">${banner('danger', words, ways)}</div>`;
  }

  /** What is typed, without its signatures, if another person made them. They stay in the draft until it is changed. */
  private withoutOthersSignatures({ fields, readonly }: FormSpec): JsonObject | undefined {
    const { typed, author } = this.draft;
    if (readonly || !typed || author === currentActor().name) return undefined;
    return isSigned(fields, typed) ? unsigned(fields, typed) : undefined;
  }

  /** Says whose words are in the form before anyone submits them. */
  private renderDraftNote(spec: FormSpec) {
    const { resumed, typed } = this.draft;
    if (!typed || !(resumed || spec.readonly)) return nothing;
    const author = resumed?.by && resumed.by !== currentActor().name ? ` by ${resumed.by}` : '';
    return html`<div class="row spread">
      ${resumed ? html`<p class="muted small">From a draft${author}, saved ${timeAgo(resumed.savedAt)}</p>` : nothing}
      <div class="row">
        ${spec.readonly ? this.renderDownload(spec) : nothing}
        <button class="quiet small" @click=${() => this.discard().catch(toastError)}>${icon('trash')}Discard draft</button>
      </div>
    </div>`;
  }

  private renderStatus() {
    const { edited, saved, error } = this.draft;
    if (this.sending) return html`<span role="status">Saving…</span>`;
    if (!edited || error) return nothing;
    return html`<span class="draft" aria-busy=${!saved}>${icon('check')} Draft saved</span>`;
  }

  protected renderForm(spec: FormSpec) {
    const { draft } = this;
    // A form shown without its draft would overwrite it.
    if (!draft.start) return draft.error ? errorBanner(draft.error, () => draft.load()) : nothing;
    const { name } = currentActor();
    const toSign = this.withoutOthersSignatures(spec);
    const values = guard([draft.start, name], () => ({ ...(toSign ?? draft.typed) }));
    return html`${this.renderDraftNote(spec)}
      ${toSign ? banner('info', `This was signed while ${draft.author ?? 'someone else'} was filling it in. To go on as ${name}, sign it again.`) : nothing}
      <ab-form .fields=${spec.fields} .values=${values} .scope=${spec.scope} .attachments=${draft.attachments}
        .action=${spec.action} .busy=${this.sending} ?readonly=${spec.readonly}
        @ab-change=${(event: CustomEvent<JsonObject>) => draft.save(event.detail)}
        @ab-submit=${(event: CustomEvent<JsonObject>) => this.submit(spec, event.detail)}>
        ${this.renderFailure(spec)}
        ${this.renderStatus()}
      </ab-form>`;
  }
}
