import { css, html, nothing } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { t } from '../../../messages/t.js';
import type { Workflow } from '../../../workflow/format.js';
import { readNumber, writeNumber } from '../../form/read-number.js';
import type { Dialog } from '../../ui/dialog.js';
import '../../ui/dialog.js';
import { AppElement } from '../../ui/element.js';
import { icon } from '../../ui/icons.js';
import { type Place, placeWords } from '../edits/add.js';
import { type Edit, EditEvent } from '../events.js';
import { valueOf } from '../properties/controls/basic.js';
import { selectNodes } from '../selection.js';
import { type Approvals, type Approver, addApprovals } from './add-approvals.js';
import { type Amount, amountsAt, refusalsAt } from './choices.js';

/** One approver, as typed. */
interface Row {
  readonly name: string;
  readonly isGroup: boolean;
  readonly isLimited: boolean;
  /** Which of the amounts on offer. */
  readonly amount: number;
  readonly limit: string;
}

const BLANK: Row = { name: '', isGroup: false, isLimited: false, amount: 0, limit: '' };
const rules = (): readonly (readonly [Approvals['rule'], string])[] => [
  ['all', t('All of them')],
  ['any', t('Any one of them')],
  ['most', t('More than half of them')],
];

function select(
  id: string,
  label: string,
  options: readonly string[],
  chosen: number,
  choose: (index: number) => void,
  name = label,
) {
  const changed = ({ target }: Event) => target instanceof HTMLSelectElement && choose(target.selectedIndex);
  return html`<div class="field">
    <label for=${id}>${label}</label>
    <select id=${id} aria-label=${name} @change=${changed}>
      ${options.map((option, index) => html`<option .selected=${live(index === chosen)}>${option}</option>`)}
    </select>
  </div>`;
}

/**
 * Asks who approves, how many must, and where a refusal goes, and then draws that.
 *
 * @fires workflow-edit
 * @fires dismiss - It has closed.
 */
@customElement('ab-approvals-dialog')
export class ApprovalsDialog extends AppElement {
  static override styles = css`
    dialog { --dialog-width: 36rem; }
    .approver { padding: var(--space-3); border: 1px solid var(--line); border-radius: var(--radius); }
    .line { display: flex; align-items: start; gap: var(--space-2); }
    .pair { display: grid; flex: 1; grid-template-columns: repeat(auto-fit, minmax(min(11rem, 100%), 1fr)); gap: var(--space-2); min-width: 0; }
    .add { align-self: start; }
  `;

  @property({ attribute: false }) workflow!: Workflow;
  @property({ attribute: false }) place!: Place;
  @state() private rows: readonly Row[] = [BLANK];
  @state() private rule = 0;
  @state() private refusal = 0;
  /** Faults are shown once the person has tried to finish. */
  @state() private judged = false;

  @query('ab-dialog') private dialog!: Dialog;
  private edit: Edit | undefined;

  private approverOf(
    { name, isGroup, isLimited, amount, limit }: Row,
    amounts: readonly Amount[],
  ): Approver | undefined {
    if (name.trim() === '') return undefined;
    const approver = { name: name.trim(), isGroup };
    if (!isLimited) return approver;
    const [reading, chosen] = [readNumber(limit), amounts[amount]];
    return 'number' in reading && chosen
      ? { ...approver, above: { amount: chosen, limit: reading.number } }
      : undefined;
  }

  private submit(): void {
    const { workflow, place, rows } = this;
    const amounts = amountsAt(workflow, place);
    const approvers = rows.flatMap((row) => this.approverOf(row, amounts) ?? []);
    const refusal = refusalsAt(workflow, place)[this.refusal];
    this.judged = true;
    if (approvers.length < rows.length || !refusal) return void this.focusOn('[aria-invalid=true]');
    const added = addApprovals(workflow, place, { approvers, rule: rules()[this.rule]?.[0] ?? 'all', refusal });
    this.edit = { workflow: added.workflow, label: t('Add Approvals'), selection: selectNodes(added.fragment.exit) };
    this.dialog.open = false;
  }

  private closed(): void {
    if (this.edit) this.dispatchEvent(new EditEvent(this.edit));
    this.emit('dismiss');
  }

  private async focusOn(selector: string): Promise<void> {
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>(selector)?.focus();
  }

  private addRow(): void {
    this.rows = [...this.rows, BLANK];
    this.judged = false;
    void this.focusOn(`#name-${this.rows.length}`);
  }

  private removeRow(index: number): void {
    this.rows = this.rows.toSpliced(index, 1);
    void this.focusOn('.add');
  }

  private renderLimit(row: Row, number: number, amounts: readonly Amount[], change: (patch: Partial<Row>) => void) {
    const reading = readNumber(row.limit);
    const fault = 'fault' in reading && (this.judged || reading.readings) ? reading : undefined;
    const labels = amounts.map(({ label }) => label);
    return html`<div class="pair">
        ${select(`amount-${number}`, t('Amount'), labels, row.amount, (amount) => change({ amount }), t('Amount for approver {number}', { number }))}
        <div class="field">
          <label for="limit-${number}">${t('Is above')}</label>
          <input id="limit-${number}" inputmode="decimal" autocomplete="off" aria-label=${t('Is above, for approver {number}', { number })}
            aria-invalid=${Boolean(fault)} aria-describedby="limit-${number}-fault" .value=${live(row.limit)}
            @input=${(event: Event) => change({ limit: valueOf(event) })}>
          <p id="limit-${number}-fault" class="error" ?hidden=${!fault}>${fault?.fault}</p>
          <div class="row" ?hidden=${!fault?.readings}>${fault?.readings?.map(
            (meant) =>
              html`<button class="small" @click=${() => change({ limit: writeNumber(meant) })}>${writeNumber(meant)}</button>`,
          )}</div>
        </div>
      </div>
      <p class="help">
        ${t('Asked after the others have approved, and must approve too.')}
        ${amounts[row.amount]?.mayBeBlank ? t('Also asked if the amount is left blank.') : nothing}
      </p>`;
  }

  private renderRow(row: Row, index: number, amounts: readonly Amount[]) {
    const number = index + 1;
    const change = (patch: Partial<Row>) => {
      this.rows = this.rows.with(index, { ...row, ...patch });
    };
    const isNameless = this.judged && row.name.trim() === '';
    const kinds = [t('A person'), t('Anyone in a group')];
    return html`<div class="approver stack tight" role="group" aria-label=${t('Approver {number}', { number })}>
      <div class="line">
        <div class="pair">
          ${select(`kind-${number}`, t('Approver {number} is', { number }), kinds, Number(row.isGroup), (kind) => change({ isGroup: kind === 1 }))}
          <div class="field">
            <label for="name-${number}">${t('Name')}</label>
            <input id="name-${number}" ?autofocus=${index === 0} autocomplete="off" aria-label=${t('Name of approver {number}', { number })}
              placeholder=${row.isGroup ? t('The group in their profiles') : t('The name in their profile')}
              aria-invalid=${isNameless} aria-describedby="name-${number}-fault" .value=${live(row.name)}
              @input=${(event: Event) => change({ name: valueOf(event) })}>
            <p id="name-${number}-fault" class="error" ?hidden=${!isNameless}>${t('Enter a name, or remove this approver.')}</p>
          </div>
        </div>
        <button class="quiet icon-only" aria-label=${t('Remove approver {number}', { number })} ?hidden=${this.rows.length === 1}
          @click=${() => this.removeRow(index)}>${icon('trash')}</button>
      </div>
      <label class="choice" ?hidden=${amounts.length === 0}>
        <input type="checkbox" aria-label=${t('Only above an amount, for approver {number}', { number })} .checked=${live(row.isLimited)}
          @change=${() => change({ isLimited: !row.isLimited })}>${t('Only above an amount')}
      </label>
      ${row.isLimited ? this.renderLimit(row, number, amounts, change) : nothing}
    </div>`;
  }

  private renderRule() {
    const always = this.rows.filter(({ isLimited }) => !isLimited).length;
    if (always < 2) return nothing;
    const choose = (rule: number) => {
      this.rule = rule;
    };
    const labels = rules().map(([, label]) => label);
    return html`<div class="stack tight">
      ${select('rule', t('Who must approve'), labels, this.rule, choose)}
      <p class="help">${t('The {always, number} who are always asked get their tasks at once. As soon as the result is certain, the tasks still open are withdrawn.', { always })}</p>
    </div>`;
  }

  protected override render() {
    const { workflow, place } = this;
    const amounts = amountsAt(workflow, place);
    const refusals = refusalsAt(workflow, place).map(({ label }) => label);
    const choose = (refusal: number) => {
      this.refusal = refusal;
    };
    return html`<dialog><ab-dialog heading=${t('Add approvals')} open @close=${this.closed}>
      <div class="stack">
        <p class="muted small">${placeWords(workflow, place)}</p>
        ${this.rows.map((row, index) => this.renderRow(row, index, amounts))}
        <button class="small add" @click=${this.addRow}>${icon('add')}${t('Add approver')}</button>
        ${amounts.length === 0 ? html`<p class="help">${t('To ask someone only above an amount, first add a number field to an earlier step.')}</p>` : nothing}
        ${this.renderRule()}
        ${select('refusal', t('A refusal goes'), refusals, this.refusal, choose)}
      </div>
      <button slot="actions" class="primary" @click=${this.submit}>${t('Add to the workflow')}</button>
    </ab-dialog></dialog>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-approvals-dialog': ApprovalsDialog;
  }
}
