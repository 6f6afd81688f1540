import { html, nothing } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import { Live } from '../bridge/live.js';
import '../ui/dialog.js';
import { download, fileName } from '../ui/download.js';
import { AppElement } from '../ui/element.js';
import { errorBanner } from '../ui/errors.js';
import { formatNumber } from '../ui/format.js';
import { banner } from '../ui/marks.js';
import '../ui/progress.js';
import { columnChoice, columnStyles, loadQuestions } from './columns.js';
import type { Progress } from './csv-export.js';
import { type Range, rangeFault, rangeFields } from './range.js';

/**
 * Asks which workflow's instances go into a spreadsheet, and how, then downloads the file.
 *
 * @fires close - It has closed. An export that is under way stops.
 */
@customElement('ab-csv-dialog')
export class CsvDialog extends AppElement {
  static override styles = columnStyles;

  @property({ attribute: false }) workflows: readonly { readonly id: string; readonly name: string }[] = [];
  @property() workflowId: string | undefined;
  @property({ attribute: false }) range: Range = {};
  /** The keys of the questions that get columns. With none, all do. */
  @property({ attribute: false }) columns: readonly string[] = [];

  /** What the person has changed of those three. */
  @state() private changed: { workflowId?: string; range?: Range; columns?: readonly string[] } = {};
  @state() private open = true;
  @state() private progress: Progress | undefined;
  @state() private error: unknown;
  @query('form') private form!: HTMLFormElement;
  private readonly stopper = new AbortController();

  private readonly questions = new Live(this, {
    topics: [],
    args: () => this.chosen.workflowId,
    load: (workflowId) => loadQuestions(this.app, workflowId),
  });

  private get chosen() {
    const { range, columns, workflows } = this;
    const workflow = workflows.find(({ id }) => id === this.workflowId) ?? workflows[0];
    return { workflowId: workflow?.id, range, columns, ...this.changed };
  }

  private change(changes: typeof this.changed): void {
    this.changed = { ...this.changed, ...changes };
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.stopper.abort();
  }

  private async save(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const chosen = new FormData(this.form);
    const { workflowId, range, columns } = this.chosen;
    const workflow = this.workflows.find(({ id }) => id === workflowId);
    if (this.progress || !workflow || rangeFault(range)) return;
    this.progress = { done: 0, total: 0 };
    this.error = undefined;
    try {
      const { exportCsv } = await import('./csv-export.js');
      const rows = chosen.get('rows') === 'answers' ? 'answers' : 'instances';
      const file = await exportCsv(workflow.id, {
        rows,
        range,
        columns,
        decimalComma: chosen.get('numbers') === 'comma',
        signal: this.stopper.signal,
        onProgress: (progress) => {
          this.progress = progress;
        },
      });
      download(file, fileName([workflow.name, rows, range.from, range.to].filter(Boolean).join(' '), 'csv'));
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
    const { workflowId, range, columns } = this.chosen;
    const fault = rangeFault(range);
    const comma = formatNumber(1.5).includes(',');
    const choice = (name: string, value: string, checked: boolean, label: string) =>
      html`<label class="choice"><input type="radio" name=${name} value=${value} ?checked=${checked} />${label}</label>`;
    return html`<dialog><ab-dialog heading=${t('Export for a spreadsheet')} .open=${this.open} @close=${() => this.emit('close')}>
      <form id="csv" class="stack" @submit=${this.save}>
        <label class="field">${t('Workflow')}
          <select @change=${({ target }: Event & { target: HTMLSelectElement }) => this.change({ workflowId: target.value, columns: [] })}>
            ${this.workflows.map(({ id, name }) => html`<option value=${id} ?selected=${id === workflowId}>${name}</option>`)}
          </select>
        </label>
        <fieldset>
          <legend>${t('Started')}</legend>
          ${rangeFields(range, (change) => this.change({ range: { ...range, ...change } }))}
        </fieldset>
        ${fault ? banner('danger', fault) : nothing}
        <details>
          <summary>${t('{count, plural, =0 {Columns for all questions} one {Columns for # question} other {Columns for # questions}}', { count: columns.length })}</summary>
          ${columnChoice(this.questions.value ?? [], columns, (keys) => this.change({ columns: keys }))}
        </details>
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
