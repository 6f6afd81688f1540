import { css, html, LitElement, nothing } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { t } from '../../../../messages/t.js';
import { AppElement } from '../../../ui/element.js';
import { icon } from '../../../ui/icons.js';
import { type KnownAnswer, type Vocabulary, withAnswersAsPaths, withAnswersNamed } from '../vocabulary/vocabulary.js';
import { type Hint, hintFor, isInHole, type Suggestions, suggest, templateHintFor } from '../vocabulary/hints.js';

const MOST_SUGGESTIONS = 50;
const EXCERPT = 16;

export class ExpressionEvent extends Event {
  readonly text: string;

  constructor(text: string) {
    super('expression-input');
    this.text = text;
  }
}

/**
 * A field for an expression, or for text with `${}` holes. It suggests the known answers and points at mistakes.
 *
 * @fires expression-input - The text has changed.
 */
@customElement('ab-expression-input')
export class ExpressionInput extends AppElement {
  static override shadowRootOptions = { ...LitElement.shadowRootOptions, delegatesFocus: true };
  static override styles = css`
    .box { position: relative; }
    textarea { display: block; padding-inline-end: var(--target); resize: none; field-sizing: content; max-height: 20rem; }
    textarea.code { font-family: var(--font-mono); font-size: 0.9375rem; }
    textarea.tall { min-height: 6rem; }
    .box > button { position: absolute; top: 0; inset-inline-end: 0; }
    .box:has(.code) { direction: ltr; }
    ul {
      position: absolute; z-index: 2; inset: 100% 0 auto; max-height: 14rem; margin-top: var(--space-1); padding: var(--space-1); overflow-y: auto;
      border: 1px solid var(--line); border-radius: var(--radius); background: var(--surface); box-shadow: var(--shadow-raised); list-style: none;
    }
    li { padding: var(--space-1) var(--space-2); border-radius: var(--radius); cursor: pointer; }
    li code { display: block; color: var(--muted); }
    li:hover, li[aria-selected='true'] { background: var(--accent-soft); }
    li[aria-selected='true'] { outline: 2px solid var(--accent); outline-offset: -2px; }
    #notes p { margin-top: var(--space-1); }
    .help.warning { color: var(--warning); }
    .spot { display: block; color: var(--text); font-weight: 400; white-space: pre-wrap; }
    mark { background: var(--danger-soft); color: var(--danger); text-decoration: underline wavy; }
  `;

  @property() label = '';
  @property() help = '';
  @property() value = '';
  @property() placeholder = '';
  /** A fault that the owner found, shown where the text has none of its own. */
  @property() fault = '';
  @property({ attribute: false }) known: Vocabulary = { roots: [], answers: [] };
  /** The value is text with holes. */
  @property({ type: Boolean }) template = false;
  @property({ type: Boolean }) tall = false;

  @state() private offer: Suggestions | undefined;
  @state() private active = 0;
  @query('textarea') private area!: HTMLTextAreaElement;

  /** What was last typed, which stays in its own spelling for as long as it stands for the value. */
  private typed = '';

  private toValue(text: string): string {
    return this.template ? withAnswersAsPaths(text, this.known) : text;
  }

  private get text(): string {
    if (this.toValue(this.typed) === this.value) return this.typed;
    return this.template ? withAnswersNamed(this.value, this.known) : this.value;
  }

  private get beforeCaret(): string {
    return this.area.value.slice(0, this.area.selectionStart);
  }

  private show({ answers, from }: Suggestions): void {
    this.offer = answers.length > 0 ? { answers: answers.slice(0, MOST_SUGGESTIONS), from } : undefined;
    this.active = 0;
  }

  private showAll(): void {
    this.area.focus();
    this.show({ answers: this.offer ? [] : this.known.answers, from: this.area.selectionStart });
  }

  private commit(): void {
    this.typed = this.area.value;
    this.value = this.toValue(this.typed);
    this.dispatchEvent(new ExpressionEvent(this.value));
  }

  private onInput(): void {
    const before = this.beforeCaret;
    const start = this.template ? before.lastIndexOf('${') + 2 : 0;
    const begun = before.slice(start).toLowerCase();
    const named = this.template ? this.known.answers.filter(({ name }) => name.toLowerCase().includes(begun)) : [];
    if (this.template && !isInHole(before)) this.offer = undefined;
    else if (named.length > 0) this.show({ answers: named, from: start });
    else {
      const { answers, from } = suggest(before.slice(start), this.known);
      this.show({ answers, from: start + from });
    }
    this.commit();
  }

  private insert({ path, name }: KnownAnswer): void {
    const { area } = this;
    const opens = this.template && !isInHole(this.beforeCaret);
    const closes = opens || (this.template && !/^[^$]*\}/.test(area.value.slice(area.selectionEnd)));
    const from = this.offer?.from ?? 0;
    const begins = opens || (this.template && area.value.slice(0, from).endsWith('${'));
    const fillsHole = begins && (closes || area.value[area.selectionEnd] === '}');
    area.setRangeText(
      `${opens ? '${' : ''}${fillsHole ? name : path}${closes ? '}' : ''}`,
      from,
      area.selectionEnd,
      'end',
    );
    this.offer = undefined;
    this.commit();
  }

  private onKey(event: KeyboardEvent): void {
    const answers = this.offer?.answers ?? [];
    const answer = answers[this.active];
    if (event.isComposing) return;
    if (!answer) {
      if (event.key === 'Enter' && !this.tall) event.preventDefault();
      return;
    }
    if (event.key === 'ArrowDown') this.active = (this.active + 1) % answers.length;
    else if (event.key === 'ArrowUp') this.active = (this.active + answers.length - 1) % answers.length;
    else if (event.key === 'Enter') this.insert(answer);
    else if (event.key === 'Escape') this.close();
    else {
      if (/^(ArrowLeft|ArrowRight|Home|End)$/.test(event.key)) this.close();
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  private close(): void {
    this.offer = undefined;
  }

  protected override updated(): void {
    this.renderRoot.querySelector('[aria-selected="true"]')?.scrollIntoView({ block: 'nearest' });
  }

  private get hint(): Hint | undefined {
    const own = (this.template ? templateHintFor : hintFor)(this.value, this.known);
    return own?.severity !== 'error' && this.fault ? { severity: 'error', message: this.fault } : own;
  }

  private renderHint({ severity, message, spot }: Hint) {
    if (severity === 'warning') return html`<p class="help warning">${message}</p>`;
    if (!spot) return html`<p class="error">${message}</p>`;
    const { text, position } = spot;
    const [before, after] = [
      text.slice(Math.max(0, position - EXCERPT), position),
      text.slice(position + 1, position + EXCERPT),
    ];
    return html`<p class="error">${message}<code class="spot" aria-hidden="true">${before}<mark>${text[position] ?? '…'}</mark>${after}</code></p>`;
  }

  protected override render() {
    const { offer } = this;
    // A word that is being completed is not yet a mistake.
    const hint = offer ? undefined : this.hint;
    const keepFocus = (event: Event) => event.preventDefault();
    return html`
      <div class="box">
        <textarea rows=${this.tall ? 4 : 1} class="${this.template ? '' : 'code'} ${this.tall ? 'tall' : ''}" aria-label=${this.label}
          placeholder=${this.placeholder} spellcheck=${this.template} autocapitalize=${this.template ? 'sentences' : 'off'}
          role="combobox" aria-expanded=${offer !== undefined} aria-autocomplete="list" aria-controls="offer" aria-activedescendant=${offer ? `answer-${this.active}` : nothing}
          aria-describedby="notes" aria-invalid=${hint?.severity === 'error'} .value=${live(this.text)}
          @input=${this.onInput} @keydown=${this.onKey} @blur=${this.close} @click=${this.close}></textarea>
        <button class="quiet icon-only" title=${t('Insert an answer')} aria-label=${t('Insert an answer into {label}', { label: this.label })}
          ?hidden=${this.known.answers.length === 0} @mousedown=${keepFocus} @click=${this.showAll}>${icon('add')}</button>
        <ul id="offer" role="listbox" aria-label=${t('Known answers')} ?hidden=${!offer} @mousedown=${keepFocus}>
          ${offer?.answers.map(
            (
              answer,
              index,
            ) => html`<li id="answer-${index}" role="option" aria-selected=${index === this.active} @click=${() => this.insert(answer)}>
              ${answer.name}${this.template ? nothing : html`<code>${answer.path}</code>`}
            </li>`,
          )}
        </ul>
      </div>
      <div id="notes">
        <div role="status">${hint ? this.renderHint(hint) : nothing}</div>
        ${this.help ? html`<p class="help">${this.help}</p>` : nothing}
      </div>
    `;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-expression-input': ExpressionInput;
  }
}
