import { css, html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { Earlier, EarlierAnswer } from '../../engine/earlier/answers.js';
import { getOwn, type JsonObject } from '../../expression/json.js';
import { t } from '../../messages/t.js';
import { isAnswer } from '../../workflow/fields/check-value.js';
import { kindOf } from '../../workflow/fields/field.js';
import '../form/answers.js';
import type { AttachmentSource } from '../form/attachments.js';
import { AppElement } from '../ui/element.js';
import { formatDateTime, formatList } from '../ui/format.js';
import { linkTo } from '../ui/link.js';
import { badge } from '../ui/marks.js';
import './corrections.js';

/** How much is open at first, in lines as `sizeOf` guesses them, and how many steps are listed at first. */
const OPEN_LINES = 8;
const LISTED = 4;
const LINE = 60;

/** Questions that were left blank would only push the form down. */
function given({ fields, values }: EarlierAnswer): JsonObject {
  const pairs = fields.map((field) => [field, getOwn(values, field.name) ?? null] as const);
  return Object.fromEntries(
    pairs.filter(([field, value]) => isAnswer(kindOf(field), value)).map(([{ name }, value]) => [name, value]),
  );
}

function saysOnlyYes({ values }: EarlierAnswer): boolean {
  const all = Object.values(values);
  return all.includes(true) && !all.includes(false);
}

function sizeOf(answer: EarlierAnswer): number {
  return Object.values(given(answer)).reduce<number>(
    (sum, value) => sum + Math.ceil(JSON.stringify(value).length / LINE),
    0,
  );
}

function authorOf({ by, onBehalfOf, at }: EarlierAnswer): string {
  if (by === undefined) return formatDateTime(at);
  if (onBehalfOf === undefined) return formatList([by, formatDateTime(at)], 'none');
  return t('{by} on behalf of {onBehalfOf}, {date}', { by, onBehalfOf, date: formatDateTime(at) });
}

/** The answers on a task's way. Why the work came back stands first; as much is open as leaves the form in reach. */
@customElement('ab-earlier-answers')
export class EarlierAnswers extends AppElement {
  static override styles = css`
    .card { padding-block: var(--space-3); gap: var(--space-1); }
    h2 { font-size: 1rem; }
    summary { padding-block: var(--space-1); }
    summary .muted { display: inline-block; font-weight: normal; }
    ab-answers { padding-bottom: var(--space-2); }
    button { align-self: start; justify-self: start; }
  `;

  /** Absent in the designer's trial, whose history is not stored. */
  @property() instanceId = '';
  @property({ attribute: false }) earlier: Earlier | undefined;
  @property({ attribute: false }) attachments!: AttachmentSource;
  /** The path of the whole history, for a way that is too long to show. */
  @property() history = '';

  @state() private listsAll = false;
  /** Answers that the person has opened. A closed one loads no photos. */
  @state() private opened: readonly number[] = [];

  private get answers(): EarlierAnswer[] {
    return (this.earlier?.answers ?? []).filter((answer) => Object.keys(given(answer)).length > 0);
  }

  protected override updated(): void {
    this.hidden = this.answers.length === 0;
  }

  private renderAnswer(answer: EarlierAnswer, open: boolean) {
    const { seq, step = t('Start'), fields, round, corrected } = answer;
    const load = () => {
      this.opened = [...this.opened, seq];
    };
    return html`<details ?open=${open} @toggle=${load}>
      <summary><span>
        <strong>${step}</strong> <span class="muted small">${authorOf(answer)}</span>
        ${round === 'earlier' ? badge(t('Earlier round')) : nothing}
        ${corrected ? badge(t('Set by an operator')) : nothing}
      </span></summary>
      ${
        open || this.opened.includes(seq)
          ? html`<ab-answers .fields=${fields} .values=${given(answer)} .attachments=${this.attachments}></ab-answers>
            ${corrected && this.instanceId ? html`<ab-corrections hidden .instanceId=${this.instanceId} .visit=${seq}></ab-corrections>` : nothing}`
          : nothing
      }
    </details>`;
  }

  protected override render() {
    const sentBack = this.answers.filter(({ round }) => round === 'sent-back');
    // The most telling comes first: a No before a Yes, and then the latest.
    const reasons = sentBack.toReversed().sort((a, b) => Number(saysOnlyYes(a)) - Number(saysOnlyYes(b)));
    const others = this.answers.filter(({ round }) => round !== 'sent-back');
    const byImportance = [...reasons, ...others.toReversed()];
    const listed = new Set(this.listsAll ? byImportance : byImportance.slice(0, LISTED));
    let room = OPEN_LINES;
    const open = new Set<EarlierAnswer>();
    for (const answer of byImportance.slice(0, Math.min(LISTED, reasons.length || LISTED))) {
      const size = sizeOf(answer);
      // The first reason is what the person has come to read, however long it is.
      if (size > room && answer !== reasons[0]) continue;
      room -= size;
      open.add(answer);
    }
    const section = (heading: string, answers: readonly EarlierAnswer[]) => {
      const shown = answers.filter((answer) => listed.has(answer));
      if (shown.length === 0) return nothing;
      return html`<h2>${heading}</h2>${shown.map((answer) => this.renderAnswer(answer, open.has(answer)))}`;
    };
    const listAll = () => {
      this.listsAll = true;
    };
    return html`<div class="card stack">
      ${section(t('Why it came back'), reasons)}
      ${section(t('Earlier answers'), others)}
      ${listed.size < byImportance.length ? html`<button class="quiet small" @click=${listAll}>${t('Show all {count} steps', { count: byImportance.length })}</button>` : nothing}
      ${this.earlier?.partial && this.history ? html`<a class="small" ${linkTo(this.app, this.history)}>${t('Older answers are in the instance’s history.')}</a>` : nothing}
    </div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-earlier-answers': EarlierAnswers;
  }
}
