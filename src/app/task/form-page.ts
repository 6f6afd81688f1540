import { css, html, nothing, type TemplateResult } from 'lit';
import { query, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { keyed } from 'lit/directives/keyed.js';
import { isSigned, unsigned } from '../../engine/earlier/signatures.js';
import type { Scope } from '../../expression/index.js';
import type { JsonObject } from '../../expression/json.js';
import { rich, t } from '../../messages/t.js';
import type { Submission } from '../../protocol/commands.js';
import type { FormKey, FoundDraft } from '../../protocol/drafts.js';
import type { Field } from '../../workflow/fields/field.js';
import { hasCode } from '../bridge/engine-error.js';
import { Live } from '../bridge/live.js';
import type { AppContext } from '../context.js';
import '../form/answers.js';
import '../form/form.js';
import type { Form } from '../form/form.js';
import { confirmAction } from '../ui/questions.js';
import { AppElement } from '../ui/element.js';
import { errorBanner, messageOf } from '../ui/errors.js';
import { timeAgo } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { banner } from '../ui/marks.js';
import { titleText } from '../ui/title.js';
import { downloadAnswers } from './answers-file.js';
import type { DraftKeeper } from './draft-keeper.js';
import { FormDrafts } from './form-drafts.js';
import { draftOffers, type Offer } from './offers.js';

/** What is needed to put typed values in a file. */
type Titled = Pick<FormSpec, 'title' | 'fields'>;

export interface FormSpec {
  readonly title: string;
  readonly fields: readonly Field[];
  readonly scope: Scope;
  readonly action: string;
  /** It can no longer be submitted, and shows what was typed. */
  readonly readonly?: boolean;
  /** The current profile may not answer in its own name. */
  readonly barred?: boolean;
  /** What it opens with when there is no draft. */
  readonly prefill?: JsonObject | undefined;
  /** Values that it does not ask for, which its fields' conditions may read. */
  readonly given?: JsonObject | undefined;
  /** What it offers to be filled in from, besides its other drafts. */
  readonly offers?: readonly Offer[] | undefined;
  /** Commits the values, and gives the way to the next screen. It gives nothing if it did not try. */
  readonly send: (values: JsonObject, submission: Submission) => Promise<(() => Promise<void> | void) | undefined>;
}

/** A screen around one form: it keeps the draft, submits once, and says so when either was not saved. */
export abstract class FormPage extends AppElement {
  static override styles = css`
    .card.form:has(ab-form:not([readonly])) { padding-bottom: var(--space-1); }
    /* A slow write takes the words away; a quick one does not make them flicker. */
    .draft[aria-busy='true'] { visibility: hidden; transition: visibility 0s 200ms; }
  `;

  @state() protected sending = false;
  @state() protected sendError: unknown;
  @query('ab-form') private form!: Form | null;

  protected readonly drafts = new FormDrafts(this, {
    key: () => this.formKey,
    isSending: () => this.sending,
    settled: () => this.form?.settled(),
  });
  private readonly otherDrafts = new Live(this, {
    topics: [],
    args: () => ({ profile: this.app.profile.id, formId: this.draft.formId, resumed: this.draft.resumed?.formId }),
    load: ({ profile }) => draftOffers(this.app, this.formKey, profile),
  });

  protected abstract get formKey(): FormKey;

  /** The current profile's. */
  protected get draft(): DraftKeeper {
    return this.drafts.current;
  }

  private async submit(spec: FormSpec, draft: DraftKeeper, values: JsonObject): Promise<void> {
    // The form waits for its photos before it submits, and may have changed hands meanwhile.
    if (this.sending || draft !== this.draft) return;
    const by = this.app.actor;
    this.sending = true;
    this.sendError = undefined;
    try {
      await draft.attachments.storeLeftovers(values);
      const goOn = await spec.send(values, { ...draft.submission, by });
      if (goOn) draft.markSubmitted();
      else this.sending = false;
      await goOn?.();
    } catch (error) {
      this.sendError = error;
      this.sending = false;
      draft.attachments.doubtStored();
      draft.saveAgain();
    }
  }

  private async discard({ title }: Titled): Promise<void> {
    const { draft } = this;
    const question = {
      heading: t('Discard the draft of “{name}”?', { name: title }),
      body: t('What was typed and attached will be gone.'),
      action: t('Discard'),
      danger: true,
    };
    if (await confirmAction(this.app, question)) await draft.discard();
  }

  private renderDownload({ title, fields }: Titled, prefill?: JsonObject): TemplateResult {
    const save = () => downloadAnswers(title, fields, this.draft.typed ?? prefill ?? {}, this.draft.attachments);
    return html`<button class="small" @click=${() => save().catch(this.app.toastError)}>${icon('download')}${t('Download answers')}</button>`;
  }

  private renderDiscard(spec: Titled): TemplateResult {
    return html`<button class="quiet small" @click=${() => this.discard(spec).catch(this.app.toastError)}>${icon('trash')}${t('Discard draft')}</button>`;
  }

  private renderFailure(spec: FormSpec) {
    const error = this.sendError ?? this.draft.error;
    if (!error) return nothing;
    // An installed app has no reload button of its own, and an older Safari's storage comes back in no other way.
    const reloadHelps = this.app.stock && hasCode(error, 'OUTDATED', 'STORAGE_FAILED', 'UNAVAILABLE');
    const reload = async () => {
      await this.draft.flush();
      this.app.stock?.reload();
    };
    const words = html`<strong>${this.sendError ? t('Your answers were not saved.') : t('Your draft is not saved.')}</strong>
      ${messageOf(error)} ${reloadHelps && this.draft.hasSpare ? t('What you typed will be here after a reload.') : nothing}`;
    const ways = html`${this.renderDownload(spec, spec.prefill)}${reloadHelps ? html`<button class="small" @click=${reload}>${t('Reload')}</button>` : nothing}`;
    return html`<div slot="notice">${banner('danger', words, ways)}</div>`;
  }

  /** Says whose words are in the form before anyone submits them. */
  private renderOrigin(spec: FormSpec) {
    const { resumed, typed, openedBlank } = this.draft;
    if (spec.prefill && openedBlank && !spec.readonly) {
      return html`<p class="muted small">${t('Filled in from this step’s last answer.')}</p>`;
    }
    if (!typed || !(resumed || spec.readonly)) return nothing;
    return html`<div class="row spread">
      ${resumed && !this.draft.error ? html`<p class="muted small">${originOf(this.app, resumed)}</p>` : nothing}
      <div class="row">${spec.readonly ? this.renderDownload(spec) : nothing}${this.renderDiscard(spec)}</div>
    </div>`;
  }

  private renderOffers({ fields, readonly, barred, offers = [] }: FormSpec) {
    const { draft } = this;
    const inForm = [draft.formId, draft.resumed?.formId];
    const others = (this.otherDrafts.loading ? undefined : this.otherDrafts.value) ?? [];
    const all = [...others.filter((offer) => !inForm.includes(offer.draft?.formId)), ...offers];
    if (readonly || all.length === 0) return nothing;
    return html`<ab-offers .form=${this.formKey} .fields=${fields} .offers=${all} ?barred=${barred} ?overwrites=${draft.typed !== undefined}
      @ab-prefill=${(event: CustomEvent<JsonObject>) => draft.replace(event.detail)}
      @ab-open-draft=${(event: CustomEvent<FoundDraft>) => this.drafts.open(event.detail)}></ab-offers>`;
  }

  private renderStatus() {
    const { edited, saved, error } = this.draft;
    if (this.sending) return html`<span role="status">${t('Saving…')}</span>`;
    if (!edited || error) return nothing;
    const words = t('{count, plural, one {Draft saved} other {Draft saved for {name}}}', {
      count: this.app.people.value.profiles.length,
      name: this.app.profile.name,
    });
    return html`<span class="draft" aria-busy=${!saved}>${icon('check')} ${words}</span>`;
  }

  protected renderForm(spec: FormSpec) {
    const { draft } = this;
    const { typed, resumed, edited } = draft;
    if (draft.version === 0) return draft.error ? errorBanner(draft.error, () => draft.load()) : nothing;
    // A signature stays in its maker's draft, and is never submitted under another name.
    const signedByAnother = !spec.readonly && resumed?.author === 'absent' && isSigned(spec.fields, resumed.values);
    const values = guard([draft.version], () => ({
      ...(signedByAnother && !edited ? unsigned(spec.fields, resumed.values) : (typed ?? spec.prefill)),
      ...spec.given,
    }));
    const setWorking = ({ detail }: CustomEvent<boolean>) => {
      draft.working = detail;
      this.requestUpdate();
    };
    // Each profile has a form of its own, so a photo that is still being prepared goes to the draft it was taken for.
    return html`${this.renderOffers(spec)}${this.renderOrigin(spec)}
      ${signedByAnother ? banner('info', t('This was signed while {by} was filling it in. To go on as {name}, sign it again.', { by: resumed.by ?? t('someone else'), name: this.app.profile.name })) : nothing}
      ${keyed(
        draft,
        html`<ab-form .fields=${spec.fields} .values=${values} .scope=${spec.scope} .attachments=${draft.attachments}
          .action=${spec.action} .busy=${this.sending} ?readonly=${spec.readonly} @ab-working=${setWorking}
          @ab-change=${(event: CustomEvent<JsonObject>) => draft.save(event.detail)}
          @ab-submit=${(event: CustomEvent<JsonObject>) => this.submit(spec, draft, event.detail)}>
          ${this.renderFailure(spec)}
          ${this.renderStatus()}
        </ab-form>`,
      )}`;
  }

  /** What was typed for a task or a workflow that is not on this device, and whose questions are unknown. */
  protected renderTypedAlone() {
    const { typed, attachments } = this.draft;
    if (!typed) return nothing;
    const spec = { title: t('What you typed'), fields: Object.keys(typed).map((name) => ({ name })) };
    return html`<div class="card stack">
      <h2>${titleText(spec.title)}</h2>
      <ab-answers .values=${typed} .attachments=${attachments}></ab-answers>
      <div class="row">${this.renderDownload(spec)}${this.renderDiscard(spec)}</div>
    </div>`;
  }
}

function originOf(app: AppContext, { author, by, savedAt }: FoundDraft): TemplateResult {
  const when = timeAgo(savedAt);
  const isPlain = by === undefined || (author === 'self' && app.people.value.profiles.length === 1);
  return isPlain
    ? html`${rich('From a draft, saved {when}', { when })}`
    : html`${rich('From a draft by {by}, saved {when}', { by, when })}`;
}
