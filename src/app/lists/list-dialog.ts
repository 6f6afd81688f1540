import { css, html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { t } from '../../messages/t.js';
import { wordProblem } from '../../messages/word-problem.js';
import type { ListQuestion, ListReading, ListSource, ListVersion, ReadListOptions } from '../../protocol/lists.js';
import { nameOfFile } from '../../snapshot/list-content.js';
import type { AppContext } from '../context.js';
import '../ui/dialog.js';
import { AppElement } from '../ui/element.js';
import { messageOf } from '../ui/errors.js';
import { icon } from '../ui/icons.js';
import { banner } from '../ui/marks.js';
import { showUntilClosed } from '../ui/overlay.js';
import { questionControl, readingControls } from './reading-controls.js';
import { rowsTable, tableStyles } from './table.js';

export interface ListRequest {
  readonly replaces?: Pick<ListVersion, 'id' | 'name'> | undefined;
  readonly file?: File | undefined;
}

/** Makes a list, or a list's next version, from a file or from pasted rows. Nothing is stored until it is saved. */
@customElement('ab-list-dialog')
class ListDialog extends AppElement {
  static override styles = [
    tableStyles,
    css`
      dialog { --dialog-width: 46rem; }
      textarea { font-size: var(--text-small); white-space: pre; }
      .settings { display: grid; grid-template-columns: repeat(auto-fit, minmax(11rem, 1fr)); gap: var(--space-3); }
      .banner { flex-wrap: nowrap; }
      .notes { padding-inline-start: var(--space-5); }
      .file { overflow-wrap: anywhere; }
    `,
  ];

  request: ListRequest = {};
  saved: ListVersion | undefined;

  @state() private open = true;
  @state() private name = '';
  @state() private source: ListSource = '';
  @state() private options: ReadListOptions = {};
  @state() private reading: ListReading | undefined;
  @state() private error: string | undefined;
  @state() private isSaving = false;
  @state() private isReading = false;

  /** Made once, so that saving twice makes one list. */
  private readonly newId = `list-${crypto.randomUUID()}`;
  /** By column. A question stays on screen once it is answered, so that the answer can be changed. */
  private readonly questions = new Map<string, ListQuestion>();
  private latestRead: Promise<void> = Promise.resolve();

  override connectedCallback(): void {
    super.connectedCallback();
    const { replaces, file } = this.request;
    this.name = replaces?.name ?? '';
    if (file) this.take(file);
  }

  private take(source: ListSource): void {
    this.source = source;
    if (source instanceof File && this.name === '') this.name = nameOfFile(source.name);
    this.read({});
  }

  private read(options: ReadListOptions): void {
    const { source } = this;
    if (!options.formats) this.questions.clear();
    [this.options, this.isReading] = [options, true];
    const isBlank = typeof source === 'string' && source.trim() === '';
    const reading = isBlank
      ? undefined
      : this.app.engine.readList(source, { ...options, replaces: this.request.replaces?.id });
    const read = Promise.allSettled([Promise.resolve(reading)]).then(([outcome]) => {
      if (this.latestRead !== read) return;
      this.isReading = false;
      this.reading = outcome.status === 'fulfilled' ? outcome.value : undefined;
      this.error = outcome.status === 'rejected' ? messageOf(outcome.reason) : undefined;
      for (const question of this.reading?.questions ?? []) this.questions.set(question.column, question);
    });
    this.latestRead = read;
  }

  private chooseFile(event: Event): void {
    const input = event.target as HTMLInputElement;
    const [file] = input.files ?? [];
    if (file) this.take(file);
    // The same file may be chosen again, once it has been mended.
    input.value = '';
  }

  private async save(): Promise<void> {
    if (this.isSaving || !this.open) return;
    this.isSaving = true;
    await this.latestRead;
    try {
      if (this.reading?.problem || this.reading?.questions.length) return this.showObstacle();
      if (!this.reading) this.error ??= t('Choose a file, or paste some rows.');
      else if (this.name.trim() === '') this.error = t('Give the list a name.');
      else {
        const id = this.request.replaces?.id ?? this.newId;
        this.saved = await this.app.engine.importList(this.source, { ...this.options, id, name: this.name });
        this.app.toast(t('“{name}” is saved.', { name: this.saved.name }));
        this.open = false;
      }
    } catch (error) {
      this.error = messageOf(error);
    } finally {
      this.isSaving = false;
    }
  }

  private showObstacle(): void {
    this.renderRoot.querySelector<HTMLElement>('#problem, fieldset:not(:has(:checked)) input')?.focus();
  }

  private renderReading(reading: ListReading) {
    const { columns, sample, count, notes, problem } = reading;
    const change = (options: ReadListOptions) => this.read(options);
    return html`
      ${problem ? html`<div id="problem" tabindex="-1" role="alert">${banner('danger', wordProblem(problem))}</div>` : nothing}
      ${[...this.questions.values()].map((question) => questionControl(question, this.options, change))}
      <div class="stack tight">
        <p role="status">${t('{count, plural, one {# row} other {# rows}}', { count })}</p>
        ${rowsTable(t('The first rows'), columns, sample)}
        ${notes.length > 0 ? html`<ul class="notes small">${notes.map((note) => html`<li>${wordProblem(note)}</li>`)}</ul>` : nothing}
      </div>
      <details .open=${problem !== undefined || typeof this.source === 'string'}>
        <summary>${t('How it is read')}</summary>
        ${readingControls(reading, this.options, change)}
      </details>`;
  }

  protected override render() {
    const { source, reading, error } = this;
    const { replaces } = this.request;
    const valueOf = ({ target }: Event) => (target as HTMLInputElement).value;
    const heading = replaces ? t('Replace “{name}”', { name: replaces.name }) : t('New list');
    return html`<dialog><ab-dialog .heading=${heading} .open=${this.open} @close=${() => this.dispatchEvent(new Event('close'))}>
      <div class="stack" aria-busy=${this.isReading}>
        <label class="field">${t('Name')}<input maxlength="200" autocomplete="off" .value=${live(this.name)} @input=${(event: Event) => (this.name = valueOf(event))}></label>
        <div class="row">
          <label class="button">${icon('upload')}${t('Choose a spreadsheet')}<input type="file" @change=${this.chooseFile}></label>
          <span class="file small muted">${source instanceof File ? source.name : t('CSV or .xlsx')}</span>
        </div>
        <label class="field">${t('Or paste rows, with their headings')}
          <textarea rows="2" spellcheck="false" .value=${live(typeof source === 'string' ? source : '')} @input=${(event: Event) => this.take(valueOf(event))}></textarea>
        </label>
        ${error ? html`<div role="alert">${banner('danger', error)}</div>` : nothing}
        ${reading ? this.renderReading(reading) : nothing}
      </div>
      <button slot="actions" @click=${() => (this.open = false)}>${t('Cancel')}</button>
      <button slot="actions" class="primary" aria-disabled=${this.isSaving} @click=${this.save}>${t('Save list')}</button>
    </ab-dialog></dialog>`;
  }
}

/** Resolves when the dialog closes, with the version that was saved, if one was. */
export async function askForList(app: AppContext, request: ListRequest = {}): Promise<ListVersion | undefined> {
  const dialog = Object.assign(new ListDialog(), { request });
  await showUntilClosed(app, dialog);
  return dialog.saved;
}
