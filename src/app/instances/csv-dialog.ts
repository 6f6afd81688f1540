import { html, nothing } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import '../ui/dialog.js';
import { download, fileName } from '../ui/download.js';
import { AppElement } from '../ui/element.js';
import { errorBanner } from '../ui/errors.js';
import { formatNumber } from '../ui/format.js';
import '../ui/progress.js';
import type { Progress } from './csv-export.js';

/**
 * Asks which workflow's instances go into a spreadsheet, and how, then downloads the file.
 *
 * @fires close - It has closed. An export that is under way stops.
 */
@customElement('ab-csv-dialog')
export class CsvDialog extends AppElement {
  @property({ attribute: false }) workflows: readonly { readonly id: string; readonly name: string }[] = [];
  @property() workflowId: string | undefined;

  @state() private open = true;
  @state() private progress: Progress | undefined;
  @state() private error: unknown;
  @query('form') private form!: HTMLFormElement;
  private readonly stopper = new AbortController();

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.stopper.abort();
  }

  private async save(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const chosen = new FormData(this.form);
    const workflow = this.workflows.find(({ id }) => id === chosen.get('workflow'));
    if (this.progress || !workflow) return;
    this.progress = { done: 0, total: 0 };
    this.error = undefined;
    try {
      const { exportCsv } = await import('./csv-export.js');
      const rows = chosen.get('rows') === 'answers' ? 'answers' : 'instances';
      const file = await exportCsv(workflow.id, {
        rows,
        decimalComma: chosen.get('numbers') === 'comma',
        signal: this.stopper.signal,
        onProgress: (progress) => {
          this.progress = progress;
        },
      });
      download(file, fileName(`${workflow.name} ${rows}`, 'csv'));
      this.open = false;
    } catch (error) {
      this.error = error;
      this.progress = undefined;
    }
  }

  private renderProgress({ done, total }: Progress) {
    const label = t('Read {done, number} of {total, number} instances', { done, total });
    return total > 0 ? html`<ab-progress .label=${label} .value=${done} .max=${total}></ab-progress>` : nothing;
  }

  protected override render() {
    const comma = formatNumber(1.5).includes(',');
    const choice = (name: string, value: string, checked: boolean, label: string) =>
      html`<label class="choice"><input type="radio" name=${name} value=${value} ?checked=${checked} />${label}</label>`;
    return html`<dialog><ab-dialog heading=${t('Export for a spreadsheet')} .open=${this.open} @close=${() => this.emit('close')}>
      <form id="csv" class="stack" @submit=${this.save}>
        <label class="field">${t('All instances of')}
          <select name="workflow">
            ${this.workflows.map(({ id, name }) => html`<option value=${id} ?selected=${id === this.workflowId}>${name}</option>`)}
          </select>
        </label>
        <fieldset>
          <legend>${t('One row for')}</legend>
          ${choice('rows', 'instances', true, t('Each instance, with its latest values'))}
          ${choice('rows', 'answers', false, t('Each answer, with who gave it and when'))}
        </fieldset>
        <fieldset>
          <legend>${t('Your spreadsheet writes numbers as')}</legend>
          ${choice('numbers', 'point', !comma, t('1.5 (commas between columns)'))}
          ${choice('numbers', 'comma', comma, t('1,5 (semicolons between columns)'))}
        </fieldset>
        ${this.progress ? this.renderProgress(this.progress) : nothing} ${this.error ? errorBanner(this.error) : nothing}
      </form>
      <button slot="actions" class="primary" form="csv" aria-disabled=${this.progress !== undefined}>${t('Download')}</button>
    </ab-dialog></dialog>`;
  }
}
