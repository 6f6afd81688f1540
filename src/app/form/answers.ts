import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { getOwn, isList, isObject, type Json, type JsonObject } from '../../expression/json.js';
import { ITEM_WORDS } from '../../messages/en/items.js';
import { t } from '../../messages/t.js';
import { append } from '../../workflow/collections.js';
import { attachmentsIn, isAttachment } from '../../workflow/fields/attachment.js';
import { isAnswer } from '../../workflow/fields/check-value.js';
import { isChecklistAnswer, repeatsAnother } from '../../workflow/fields/checklist.js';
import { ANSWER_DAY } from '../../workflow/fields/reads.js';
import { mayBeHidden, sectionOf } from '../../workflow/fields/sections.js';
import { entryLabel, holdsAnswer, keyOf, kindOf, labelOf } from '../../workflow/fields/field.js';
import type { ShownField } from '../../workflow/labels.js';
import { AppElement } from '../ui/element.js';
import { ownText, readableText } from './answer-text.js';
import type { AttachmentSource } from './attachments.js';
import { renderChecklist } from './checklist-answer.js';
import { formKindOf } from './field-kinds.js';
import { OPEN_PAGE } from './pages.js';
import '../ui/json-view.js';
import './attachment-view.js';

/** A longer list shows only this many entries, until the reader asks for all. */
const FIRST_ENTRIES = 30;

/** Values to read, under their fields' labels. A value that no field declares is shown under its key. */
@customElement('ab-answers')
export class Answers extends AppElement {
  static override styles = css`
    dl { display: grid; grid-template-columns: minmax(0, 1fr); gap: var(--space-2); }
    /* A value goes under its label where the two do not fit side by side. */
    dl > div { display: flex; flex-wrap: wrap; column-gap: var(--space-4); }
    dt { flex: 0 0 auto; min-width: 36%; max-width: 100%; color: var(--muted); }
    dd { flex: 1 1 auto; min-width: 0; }
    .part { margin-bottom: var(--space-1); font-weight: 600; break-after: avoid; }
    dl + :is(.part, dl) { margin-top: var(--space-4); }
    .wide { flex-basis: 100%; }
    .text { white-space: pre-wrap; }
    .entries { padding: 0; list-style: none; }
    .entries > li { padding-inline-start: var(--space-3); border-inline-start: 2px solid var(--line); }
    .entries > .failure { border-color: var(--danger); }
    .fail { color: var(--danger); }
    .results > div { flex-wrap: nowrap; }
    .results dt { flex: 1; }
    .results dd { flex: none; }
    .collected { padding-inline-start: var(--space-6); }
    .collected > li::marker { color: var(--muted); }
    dl > div:not(:has(ab-attachment + ab-attachment, .entries)) { break-inside: avoid; }
    ab-attachment { max-width: 100%; }
  `;

  @property({ attribute: false }) fields: readonly ShownField[] = [];
  @property({ attribute: false }) values: JsonObject = {};
  @property({ attribute: false }) attachments!: AttachmentSource;
  /** An answer as it was given is keyed by `name`; a visit's output and the context by `key`. */
  @property({ attribute: 'keyed-by' }) keyedBy: 'name' | 'key' = 'name';
  /** What the values replaced, keyed like them. Each row then shows both. */
  @property({ attribute: false }) replaced: JsonObject | undefined;
  /** Nothing is folded away, as on paper. */
  @property({ type: Boolean }) whole = false;

  @state() private showsAll = false;

  private renderLevel(
    fields: readonly ShownField[],
    values: JsonObject,
    keyedBy = 'name',
    before?: JsonObject,
  ): TemplateResult | typeof nothing {
    const declared = new Map(
      fields.filter(holdsAnswer).map((field) => [keyedBy === 'key' ? keyOf(field) : field.name, field]),
    );
    const keys = new Set([...declared.keys(), ...Object.keys(values)]);
    const bySection = new Map<ShownField | undefined, TemplateResult[]>();
    for (const key of keys) {
      const value = getOwn(values, key);
      if (value === undefined || (!declared.has(key) && (key === ANSWER_DAY || key === OPEN_PAGE))) continue;
      const field = declared.get(key) ?? { name: key };
      // A question that may never have been shown is not listed as unanswered.
      if ((value === null && mayBeHidden(field, fields) && !before) || repeatsAnother(field)) continue;
      const width = (formKindOf(field).withEntries || field.isEntry) && isAnswer(kindOf(field), value) ? 'wide' : '';
      const now = this.renderValue(field, value);
      const shown = before
        ? html`<div><span class="muted">${t('Was:')}</span> ${this.renderValue(field, getOwn(before, key) ?? null)}</div>
            <div><span class="muted">${t('Now:')}</span> ${now}</div>`
        : now;
      append(
        bySection,
        sectionOf(field, fields),
        html`<div><dt>${labelOf(field)}</dt><dd class=${width}>${shown}</dd></div>`,
      );
    }
    if (bySection.size === 0) return nothing;
    return html`${[...bySection].map(
      ([section, rows]) =>
        html`${section?.label ? html`<p class="part">${section.label}</p>` : nothing}<dl>${rows}</dl>`,
    )}`;
  }

  private renderValue(field: ShownField, value: Json): TemplateResult {
    const isListed = field.collected || kindOf(field) === 'lines' || formKindOf(field).hasEntries;
    if (this.whole || this.showsAll || !isListed || !isList(value) || value.length <= FIRST_ENTRIES) {
      return this.renderWhole(field, value);
    }
    const showAll = () => {
      this.showsAll = true;
    };
    return html`${this.renderWhole(field, value.slice(0, FIRST_ENTRIES))}
      <div><button class="quiet small" @click=${showAll}>${ITEM_WORDS.showAll(value.length)}</button></div>`;
  }

  private renderWhole(field: ShownField, value: Json): TemplateResult {
    if (field.collected && isList(value) && value.length > 0) {
      const each = { ...field, collected: false };
      return html`<ol class="collected">${value.map((item) => html`<li>${this.renderValue(each, item)}</li>`)}</ol>`;
    }
    if (field.isEntry && isObject(value)) return html`${this.renderLevel(field.fields ?? [], value)}`;
    if (!isAnswer(kindOf(field), value)) return html`<span class="muted">${t('None')}</span>`;
    if (kindOf(field) === 'checklist' && isChecklistAnswer(value)) {
      return renderChecklist(field, value, this.whole, (followUps) => this.renderLevel(field.fields ?? [], followUps));
    }
    if (formKindOf(field).hasEntries && isList(value) && value.every(isObject)) {
      return html`<ol class="entries stack">${value.map(
        (entry, index) =>
          html`<li><strong>${entryLabel(field, index)}</strong>${this.renderLevel(field.fields ?? [], entry)}</li>`,
      )}</ol>`;
    }
    if (typeof value !== 'object' || ownText(value, field) !== undefined) {
      return html`<span class="text">${readableText(field, value)}</span>`;
    }
    const files = [value].flat();
    if (files.every(isAttachment) && files.length > 0) {
      return html`<div class="row">${files.map(
        (file) =>
          html`<ab-attachment .attachment=${file} .source=${this.attachments} .label=${labelOf(field)}></ab-attachment>`,
      )}</div>`;
    }
    if (attachmentsIn(value).length === 0) return html`<ab-json .value=${value} .whole=${this.whole}></ab-json>`;
    // Photos inside a value that nothing declares, such as a group shown as a later task's input.
    const parts = isList(value)
      ? value.map((item) =>
          isObject(item) && !isAttachment(item)
            ? this.renderLevel([], item)
            : this.renderValue({ name: field.name }, item),
        )
      : [this.renderLevel([], value)];
    return html`<ol class="entries stack">${parts.map((part) => html`<li>${part}</li>`)}</ol>`;
  }

  protected override render() {
    return this.renderLevel(this.fields, this.values, this.keyedBy, this.replaced);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-answers': Answers;
  }
}
