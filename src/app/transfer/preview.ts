// What an import would do, file by file and item by item.
import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { repeat } from 'lit/directives/repeat.js';
import type { Message } from '../../messages/message.js';
import { rich, t } from '../../messages/t.js';
import { wordProblem } from '../../messages/word-problem.js';
import type { FileReport, ImportChoice, ImportItem, ImportOffer, ImportOutcome } from '../../protocol/import.js';
import type { Work } from '../../protocol/work.js';
import { errorsIn } from '../../workflow/problems.js';
import { AppElement } from '../ui/element.js';
import { formatNumber } from '../ui/format.js';
import { icon, type IconName } from '../ui/icons.js';
import { strong } from '../ui/inline.js';
import { badge, banner, type Tone } from '../ui/marks.js';
import type { Choices } from './choices.js';
import { workSummary } from './work.js';

const SHOWN = 30;

/** Those that most need reading come first. */
const outcomes = (): Record<ImportOutcome, [string, Tone]> => ({
  refused: [t('Not taken'), 'danger'],
  'taken-over': [t('Taken over'), 'warning'],
  conflict: [t('Conflict'), 'warning'],
  deleted: [t('Deleted'), 'warning'],
  updated: [t('Update ## a noun'), 'info'],
  new: [t('New'), 'success'],
  'nothing-new': [t('Unchanged'), 'neutral'],
});

const standings = (): Record<Work['standing'], [string, Tone, IconName]> => ({
  applied: [t('Counts ## said of an answer'), 'success', 'check'],
  pending: [t('Pending'), 'info', 'clock'],
  'set-aside': [t('Set aside'), 'warning', 'undo'],
});

const ICONS: Record<ImportItem['kind'], IconName> = {
  workflow: 'workflows',
  instance: 'instances',
  backup: 'device',
  task: 'inbox',
  list: 'file',
  schedule: 'calendar',
};

const ORDER = Object.keys(outcomes());

export interface Choosing {
  readonly keys: readonly string[];
  readonly choice: ImportChoice;
  readonly ticked: boolean;
}

export function refusal({ name, error }: FileReport, wayOut: unknown): TemplateResult {
  const problems = errorsIn(error?.problems ?? []);
  const more = problems.length - SHOWN;
  return banner(
    'danger',
    html`<p>${rich('<strong>{name}</strong> cannot be imported.', { strong, name })}</p>
      <p>${problems.length > 0 ? t('The workflow has {count, plural, one {# error} other {# errors}}:', { count: problems.length }) : wordProblem(error?.message ?? '')}</p>
      ${
        problems.length > 0
          ? html`<ul class="small" aria-label=${t('Problems')}>
              ${problems.slice(0, SHOWN).map(({ message }) => html`<li>${wordProblem(message)}</li>`)}
              ${more > 0 ? html`<li>${t('And {more, plural, one {# more problem} other {# more problems}}.', { more })}</li>` : nothing}
            </ul>`
          : nothing
      }
      ${wayOut}`,
  );
}

/** The links of a text that are not taken, though others are. */
export function leftOut(reasons: readonly Message[]): TemplateResult | typeof nothing {
  if (reasons.length === 0) return nothing;
  const more = reasons.length - SHOWN;
  const listed = reasons.slice(0, SHOWN).map((reason) => html`<p>${wordProblem(reason)}</p>`);
  return banner(
    'warning',
    html`<div class="stack tight small">${listed}${more > 0 ? html`<p>${t('And {count, number} more.', { count: more })}</p>` : nothing}</div>`,
  );
}

/** @fires ab-choose - An offer was ticked or unticked; the detail is a `Choosing`. */
@customElement('ab-import-preview')
export class ImportPreview extends AppElement {
  static override styles = css`
    .list { box-shadow: none; }
    .list > li { display: flex; flex-direction: column; align-items: stretch; gap: var(--space-2); }
    .title { align-items: start; }
    .title > .grow { flex-basis: 10rem; }
    .title > .icon { margin-top: 0.125rem; color: var(--muted); }
    .title .badge { flex: none; }
    .work { padding: 0; list-style: none; }
    .work > li { padding: var(--space-2) var(--space-3); border-radius: var(--radius); background: var(--ground); }
    .offer .choice { min-height: 2.25rem; font-weight: 600; }
    .offer .help { padding-inline-start: calc(1.375rem + var(--space-3)); }
  `;

  @property({ attribute: false }) items: readonly ImportItem[] = [];
  @property({ attribute: false, hasChanged: () => true }) choices!: Choices;
  @property({ type: Boolean }) disabled = false;
  @state() private shown = SHOWN;

  /** Items keep their first place, so that none moves from under the hand when a choice changes its outcome. */
  private readonly ranks = new Map<string, number>();

  private rankOf({ key, outcome, doubts }: ImportItem): number {
    const rank = this.ranks.get(key) ?? (doubts ? 0 : ORDER.indexOf(outcome));
    this.ranks.set(key, rank);
    return rank;
  }

  private renderOffer(keys: readonly string[], { choice, label, detail }: ImportOffer, id: string) {
    const ticked = keys.every((key) => this.choices.has(key, choice));
    const choose = () => this.emit('ab-choose', { keys, choice, ticked: !ticked } satisfies Choosing);
    return html`<div class="offer">
      <label class="choice">
        <input type="checkbox" aria-describedby=${id} .checked=${live(ticked)} ?disabled=${this.disabled} @change=${choose} />${wordProblem(label)}
      </label>
      <p class="help" id=${id}>${wordProblem(detail)}</p>
    </div>`;
  }

  private renderWork(work: readonly Work[]) {
    if (work.length === 0) return nothing;
    return html`<ul class="work stack tight" aria-label=${t('Answers')}>
      ${work.map((each) => html`<li>${workSummary(each, badge(...standings()[each.standing]))}</li>`)}
    </ul>`;
  }

  private renderDoubts(doubts: readonly Message[]) {
    if (doubts.length === 0) return nothing;
    const more = doubts.length - SHOWN;
    return banner(
      'warning',
      html`${doubts.slice(0, SHOWN).map((doubt) => html`<p>${wordProblem(doubt)}</p>`)}
        ${more > 0 ? html`<p>${t('And {count, number} more.', { count: more })}</p>` : nothing}`,
    );
  }

  private renderItem({ key, kind, title, outcome, sentences, doubts = [], offers, work }: ImportItem, at: number) {
    // Whoever first gets a copy has come to answer it. Its page offers to take over, for the day that home is lost.
    const isShown = ({ choice }: ImportOffer) =>
      choice !== 'take-over' || kind !== 'instance' || outcome !== 'new' || this.choices.has(key, choice);
    return html`<li>
      <div class="title row">${icon(ICONS[kind])}<h3 class="grow">${wordProblem(title)}</h3>${badge(...outcomes()[outcome])}</div>
      ${this.renderDoubts(doubts)}
      <p>${sentences.map(wordProblem).join(' ')}</p>
      ${this.renderWork(work)}
      ${repeat(
        offers.filter(isShown),
        ({ choice }) => choice,
        (offer) => this.renderOffer([key], offer, `${offer.choice}-${at}`),
      )}
    </li>`;
  }

  /** A long list is summed up, and an offer that several items make can be taken for them all. */
  private renderSummary() {
    if (this.items.length <= 3) return nothing;
    const counts = Object.entries(outcomes()).flatMap(([outcome, [label, tone]]) => {
      const { length } = this.items.filter((item) => item.outcome === outcome);
      return length > 0 ? badge(`${label}: ${formatNumber(length)}`, tone) : [];
    });
    const shared = new Map<string, { offer: ImportOffer; keys: string[] }>();
    for (const { key, offers } of this.items) {
      for (const offer of offers) {
        const label = wordProblem(offer.label);
        if (!shared.get(label)?.keys.push(key)) shared.set(label, { offer, keys: [key] });
      }
    }
    return html`<p class="row">${counts}</p>
      ${[...shared.values()]
        .filter(({ keys }) => keys.length > 1)
        .map(({ offer, keys }) =>
          this.renderOffer(
            keys,
            {
              ...offer,
              label: t('For all {count, number}: {label}', { count: keys.length, label: wordProblem(offer.label) }),
            },
            offer.choice,
          ),
        )}`;
  }

  protected override render() {
    const items = this.items.toSorted((a, b) => this.rankOf(a) - this.rankOf(b));
    const more = items.length - this.shown;
    const showMore = () => {
      this.shown += 10 * SHOWN;
    };
    return html`<div class="stack tight">
      ${this.renderSummary()}
      <ul class="list" aria-label=${t('What will happen')}>${repeat(
        items.slice(0, this.shown),
        ({ key }) => key,
        (item, at) => this.renderItem(item, at),
      )}</ul>
      ${more > 0 ? html`<button @click=${showMore}>${t('Show more ({left, number} left)', { left: more })}</button>` : nothing}
    </div>`;
  }
}
