import { html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { fold } from '../../../expression/fold.js';
import { t } from '../../../messages/t.js';
import type { FoundRows } from '../../../protocol/lists.js';
import { isListRow, type ListRow } from '../../../workflow/fields/list-row.js';
import { columnsOf, rowsIn } from '../../../workflow/fields/picker.js';
import { messageOf } from '../../ui/errors.js';
import { icon } from '../../ui/icons.js';
import { countNote, describedBy, type FieldView, frame, invalid, labelId, typedIn } from '../controls/frame.js';
import { findRows } from './find-rows.js';
import { rowDetails } from './row-text.js';

const canScan = () => 'BarcodeDetector' in globalThis && 'mediaDevices' in navigator;

export function pickerControl(view: FieldView): TemplateResult {
  return frame(view, html`<ab-row-picker .view=${view}></ab-row-picker>`);
}

/**
 * A search field with the rows that it finds under it. For one row, what is typed is the field's value until a row is
 * picked, so a form cannot be sent with a search that looks like an answer.
 */
@customElement('ab-row-picker')
export class RowPicker extends LitElement {
  @property({ attribute: false }) view!: FieldView;
  @state() private isOpen = false;
  @state() private found: FoundRows | undefined;
  @state() private failure = '';
  /** The position of the row that the arrow keys have reached. */
  @state() private active = -1;
  /** What is typed, where the field takes several rows. */
  @state() private typed = '';
  private searches = 0;

  /** The label and the notes that it refers to are in the form's root. */
  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  private get search(): string {
    const value = this.view.latest();
    if (this.view.field.multiple) return this.typed;
    return typeof value === 'string' ? value : '';
  }

  private async show(): Promise<void> {
    if (this.view.readonly) return;
    const [turn, wasOpen] = [++this.searches, this.isOpen];
    if (!wasOpen) this.found = undefined;
    this.isOpen = true;
    const [outcome] = await Promise.allSettled([findRows(this.view, this.search)]);
    if (turn !== this.searches) return;
    this.found = outcome.status === 'fulfilled' ? outcome.value : undefined;
    this.failure = outcome.status === 'rejected' ? messageOf(outcome.reason) : '';
    this.active = -1;
    await this.updateComplete;
    this.querySelector('[role=listbox]')?.scrollTo(0, 0);
    if (!wasOpen) this.querySelector('.found')?.scrollIntoView({ block: 'nearest' });
  }

  private type(text: string): void {
    if (this.view.field.multiple) this.typed = text;
    else this.view.set(text === '' ? null : text);
    this.active = -1;
    void this.show();
  }

  private pick(row: ListRow): void {
    const { view } = this;
    const others = rowsIn(view.latest()).filter(({ key }) => key !== row.key);
    view.set(view.field.multiple ? [...others, row] : row);
    [this.typed, this.isOpen, this.active] = ['', false, -1];
    view.app.announce(t('{row} is picked.', { row: row.label }));
  }

  /** Picks the best row that the search finds, if it is beyond doubt. */
  private settle(isSure: (found: FoundRows, best: ListRow) => boolean): void {
    const { search } = this;
    if (search.trim() === '') return;
    this.view.run('', async () => {
      const found = await findRows(this.view, search);
      const [best] = found.rows;
      if (search === this.search && best && isSure(found, best)) this.pick(best);
    });
  }

  private async scan(): Promise<void> {
    const code = await (await import('./scan-dialog.js')).scanCode(this.view.app);
    if (code === undefined) return;
    this.querySelector('input')?.focus();
    this.type(code.trim());
    this.settle(({ exact }) => exact === 1);
  }

  private async move(by: number): Promise<void> {
    if (!this.isOpen) return this.show();
    this.active = Math.max(0, Math.min(this.active + by, (this.found?.rows.length ?? 0) - 1));
    await this.updateComplete;
    this.querySelector('[aria-selected=true]')?.scrollIntoView({ block: 'nearest' });
  }

  private key(event: KeyboardEvent): void {
    if (event.isComposing || this.view.readonly) return;
    const active = this.isOpen ? this.found?.rows[this.active] : undefined;
    if (event.key === 'ArrowDown' || event.key === 'ArrowUp') void this.move(event.key === 'ArrowDown' ? 1 : -1);
    else if (event.key === 'Escape' && this.isOpen) this.isOpen = false;
    else if (event.key === 'Enter' && active) this.pick(active);
    else if (event.key === 'Enter' && this.search !== '') this.settle(({ exact, total }) => exact === 1 || total === 1);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  private leave(): void {
    this.isOpen = false;
    const typed = fold(this.search.trim());
    this.settle(({ exact }, { key, label }) => exact === 1 && [fold(key), fold(label)].includes(typed));
  }

  private get status(): string {
    if (!this.found) return this.failure;
    const { rows, total, offered } = this.found;
    if (offered === 0 && this.view.field.rowIf) return t('Nothing in the list goes with the earlier answers.');
    if (total === 0) return t('Nothing in the list matches.');
    return total > rows.length
      ? t('The first {shown, number} of {total, number}. Type to narrow them.', { shown: rows.length, total })
      : '';
  }

  private renderFound() {
    const { view, found } = this;
    const options = found?.rows.map(
      (
        row,
        at,
      ) => html`<li id="${view.id}-row-${at}" role="option" aria-selected=${at === this.active} @click=${() => this.pick(row)}>
        <span dir="auto">${row.label}</span> <span class="help" dir="auto">${rowDetails(row, found.columns)}</span>
      </li>`,
    );
    // Pressing a row must not take the focus from the field, which would close the rows before the press ends.
    return html`<div class="found" ?hidden=${!this.isOpen || !(found ?? this.failure)} @mousedown=${(event: Event) => event.preventDefault()}>
      <ul id="${view.id}-rows" role="listbox" tabindex="-1" aria-label=${t('Matches')} ?hidden=${!options?.length}>${this.isOpen ? options : nothing}</ul>
      <p class="help" role="status">${this.status}</p>
    </div>`;
  }

  private renderPicked(rows: readonly ListRow[]) {
    const { view } = this;
    const details = (row: ListRow) => rowDetails(row, this.found?.columns ?? columnsOf(view.field));
    if (!view.field.multiple)
      return html`<p class="help" id="${view.id}-note" dir="auto" ?hidden=${!rows[0]}>${rows.map(details)}</p>`;
    const remove = (row: ListRow) => {
      view.set(rowsIn(view.latest()).filter(({ key }) => key !== row.key));
      view.app.announce(t('{row} is removed.', { row: row.label }));
    };
    return html`<ul class="list picked" aria-label=${t('Picked')} ?hidden=${rows.length === 0}>${rows.map(
      (row) => html`<li>
        <div class="grow" dir="auto">${row.label} <span class="help">${details(row)}</span></div>
        ${view.readonly ? nothing : html`<button type="button" class="quiet icon-only" aria-label=${t('Remove {name}', { name: row.label })} @click=${() => remove(row)}>${icon('close')}</button>`}
      </li>`,
    )}</ul>${countNote(view, rows.length)}`;
  }

  protected override render() {
    const { view } = this;
    const [{ id, readonly }, value] = [view, view.latest()];
    const isExpanded = this.isOpen && Boolean(this.found?.rows.length);
    const open = ({ target }: Event) => {
      if (isListRow(view.latest())) (target as HTMLInputElement).select();
      if (!this.isOpen) void this.show();
    };
    return html`<div class="line">
        <div class="search">${icon('search')}
          <input id=${id} type="text" role="combobox" dir="auto" autocomplete="off" autocapitalize="off" spellcheck="false"
            aria-autocomplete="list" aria-expanded=${isExpanded} aria-controls="${id}-rows" aria-required=${view.required}
            aria-activedescendant=${isExpanded && this.active >= 0 ? `${id}-row-${this.active}` : nothing}
            aria-invalid=${invalid(view)} aria-describedby=${describedBy(view, 'note')} ?readonly=${readonly}
            .value=${live(isListRow(value) ? value.label : this.search)}
            @input=${(event: Event) => this.type(typedIn(event))} @click=${open} @keydown=${this.key} @blur=${this.leave}>
        </div>
        ${canScan() && !readonly ? html`<button type="button" aria-haspopup="dialog" aria-describedby=${labelId(view)} @click=${() => this.scan().catch(view.app.toastError)}>${icon('camera')}${t('Scan')}</button>` : nothing}
        ${this.renderFound()}
      </div>
      ${this.renderPicked(rowsIn(value))}`;
  }
}
