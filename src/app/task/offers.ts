import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { unsigned } from '../../engine/earlier/signatures.js';
import type { JsonObject } from '../../expression/json.js';
import { rich, t } from '../../messages/t.js';
import type { FormKey, FoundDraft } from '../../protocol/drafts.js';
import type { TaskDetail } from '../../protocol/tasks.js';
import type { Field } from '../../workflow/fields/field.js';
import type { AppContext } from '../context.js';
import { peopleWithFirst } from '../people.js';
import { confirmAction } from '../ui/questions.js';
import { AppElement } from '../ui/element.js';
import { formatDateTime, timeAgo } from '../ui/format.js';
import { banner } from '../ui/marks.js';

/** Something that was typed for this form or its step, and that the form did not open with. */
export interface Offer {
  readonly kind: 'draft' | 'earlier-round' | 'set-aside';
  readonly by: string | undefined;
  readonly at: number;
  readonly values: JsonObject;
  /** For a draft of this very form. */
  readonly draft?: FoundDraft;
}

const MOST_OFFERS = 3;

export async function draftOffers(app: AppContext, form: FormKey, profile: string): Promise<Offer[]> {
  const drafts = await app.engine.listDrafts(form, peopleWithFirst(app.people.value, profile));
  return drafts.map((draft) => ({ kind: 'draft', by: draft.by, at: draft.savedAt, values: draft.values, draft }));
}

/** Answers to the same step that did not count: set aside, or left in a withdrawn task's form. */
export async function uncountedOffers(
  app: AppContext,
  { instanceId, visit, nodeId, setAside }: TaskDetail,
): Promise<Offer[]> {
  const [draft, status] = await Promise.all([
    app.engine.getEarlierDraft({ instanceId, visit }),
    setAside > 0 ? app.engine.getExchangeStatus(instanceId) : undefined,
  ]);
  const offers = (status?.setAside ?? []).flatMap(({ kind, nodeId: answered, by, at, values }): Offer[] =>
    kind === 'answer' && answered === nodeId && values ? [{ kind: 'set-aside', by, at, values }] : [],
  );
  return draft ? [...offers, { kind: 'earlier-round', by: draft.by, at: draft.savedAt, values: draft.values }] : offers;
}

function describe({ kind, by, at, draft }: Offer): TemplateResult {
  const when = timeAgo(at);
  if (draft?.author === 'self') return html`${rich('You have another draft of this form, saved {when}.', { when })}`;
  if (kind === 'draft')
    return html`${rich('{by} has a draft of this form, saved {when}.', { by: by ?? t('Someone else'), when })}`;
  if (kind === 'set-aside')
    return by
      ? html`${rich('An answer by {by} was set aside (typed {when}).', { by, when })}`
      : html`${rich('An answer was set aside (typed {when}).', { when })}`;
  return by
    ? html`${rich('A draft by {by} was left on an earlier round (typed {when}).', { by, when })}`
    : html`${rich('A draft was left on an earlier round (typed {when}).', { when })}`;
}

/**
 * Offers what was typed elsewhere. Taking an offer never changes the draft that it came from.
 *
 * @fires ab-prefill - The detail is the values to start the form from.
 * @fires ab-open-draft - The detail is another draft of the person's own, to go on with.
 */
@customElement('ab-offers')
export class Offers extends AppElement {
  @property({ attribute: false }) form!: FormKey;
  @property({ attribute: false }) fields: readonly Field[] = [];
  @property({ attribute: false }) offers: readonly Offer[] = [];
  /** The form already holds something, which filling in would replace. */
  @property({ type: Boolean }) overwrites = false;
  /** The person may not answer, and so is told of others' drafts but not given them. */
  @property({ type: Boolean }) barred = false;

  @state() private taken: Offer | undefined;
  @state() private discarded: readonly Offer[] = [];

  private async take(offer: Offer): Promise<void> {
    const question = {
      heading: t('Replace what is in the form?'),
      body: t('What you have typed here will be gone.'),
      action: t('Replace'),
    };
    if (this.overwrites && !(await confirmAction(this.app, question))) return;
    this.taken = offer;
    this.emit('ab-prefill', unsigned(this.fields, offer.values));
    this.app.announce(t('The form is filled in.'));
  }

  private async discard(offer: Offer, { formId }: FoundDraft): Promise<void> {
    const question = {
      heading: t('Discard the draft that was saved on {date}?', { date: formatDateTime(offer.at) }),
      body: t('What was typed and attached in it will be gone. What is in the form now stays.'),
      action: t('Discard'),
      danger: true,
    };
    if (!(await confirmAction(this.app, question))) return;
    await this.app.engine.discardDraft(this.form, [formId]);
    this.discarded = [...this.discarded, offer];
  }

  private renderWays(offer: Offer) {
    const { draft } = offer;
    if (this.barred && draft?.author !== 'self') return undefined;
    const take =
      draft?.author === 'self'
        ? html`<button class="small" @click=${() => this.emit('ab-open-draft', draft)}>${t('Open that one')}</button>`
        : html`<button class="small" @click=${() => this.take(offer)}>${t('Fill in from it')}</button>`;
    if (!draft || draft.author === 'other') return take;
    return html`${take}<button class="small quiet" @click=${() => this.discard(offer, draft).catch(this.app.toastError)}>${t('Discard that one')}</button>`;
  }

  protected override render() {
    const latest = this.offers.filter((offer) => !this.discarded.includes(offer)).sort((a, b) => b.at - a.at);
    return html`<div class="stack tight">${latest
      .slice(0, MOST_OFFERS)
      .map((offer) =>
        banner(
          'info',
          html`${describe(offer)} ${offer === this.taken ? t('It is in the form: check it before you go on.') : nothing}`,
          this.renderWays(offer),
        ),
      )}</div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-offers': Offers;
  }
}
