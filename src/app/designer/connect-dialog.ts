import { html, nothing } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import type { Workflow, WorkflowEdge } from '../../workflow/format.js';
import { isWaitingStep, nameOf } from '../../workflow/reading.js';
import { linksOf, nameAt } from '../diagram/links.js';
import type { Dialog } from '../ui/dialog.js';
import { AppElement } from '../ui/element.js';
import { banner } from '../ui/marks.js';
import { connect, edgeKinds, reconnect, whyNotConnect } from './edits/edges.js';
import { type Edit, EditEvent } from './events.js';
import { NOTHING, selectEdge, type Selection, subjectOf } from './selection.js';
import '../ui/dialog.js';

/**
 * Draws an edge from the selected node, or moves the ends of the selected edge, with no dragging.
 *
 * @fires workflow-edit
 * @fires dismiss - It has closed.
 */
@customElement('ab-connect-dialog')
export class ConnectDialog extends AppElement {
  @property({ attribute: false }) workflow!: Workflow;
  @property({ attribute: false }) selection: Selection = NOTHING;
  @state() private source = '';
  @state() private target = '';
  @state() private refusal: string | undefined;

  @query('ab-dialog') private dialog!: Dialog;
  @query('#kind') private kind!: HTMLSelectElement | null;
  private edge: WorkflowEdge | undefined;
  private edit: Edit | undefined;

  protected override willUpdate(): void {
    if (this.hasUpdated) return;
    const { nodeId = '', edgeId = '' } = subjectOf(this.selection);
    this.edge = linksOf(this.workflow).edges.get(edgeId);
    this.source = this.edge?.source ?? nodeId;
    this.target = this.edge?.target ?? '';
  }

  private submit(): void {
    const { workflow, source, target, edge } = this;
    if (source !== edge?.source || target !== edge.target) {
      this.refusal = source && target ? whyNotConnect(workflow, source, target) : t('Choose a step at each end.');
      if (this.refusal) return;
      if (edge) {
        this.edit = { workflow: reconnect(workflow, edge.id, { source, target }), label: t('Reconnect') };
      } else {
        const made = connect(workflow, source, target, edgeKinds().find(([kind]) => kind === this.kind?.value)?.[0]);
        this.edit = { workflow: made.workflow, label: t('Connect'), selection: selectEdge(made.edgeId) };
      }
    }
    this.dialog.open = false;
  }

  private closed(): void {
    if (this.edit) this.dispatchEvent(new EditEvent(this.edit));
    this.emit('dismiss');
  }

  private renderEnd(end: 'source' | 'target', label: string, barred: 'start' | 'end') {
    const nodes = [...linksOf(this.workflow).nodes.values()]
      .map(({ node }) => node)
      .filter(({ type }) => type !== barred);
    const choose = ({ target }: Event) => {
      if (target instanceof HTMLSelectElement) this[end] = target.value;
      this.refusal = undefined;
    };
    return html`<div class="field">
      <label for=${end}>${label}</label>
      <select id=${end} ?autofocus=${end === 'target'} @change=${choose}>
        <option value="">${t('Choose a step')}</option>
        ${nodes.map((node) => html`<option value=${node.id} ?selected=${node.id === this[end]}>${nameOf(node)}</option>`)}
      </select>
    </div>`;
  }

  private renderKind() {
    const from = linksOf(this.workflow).nodes.get(this.source);
    if (this.edge || !from || !isWaitingStep(from.node)) return nothing;
    const kinds = edgeKinds().filter(
      ([kind]) => kind !== 'timeout' || !from.outgoing.some(({ isTimeout }) => isTimeout),
    );
    return html`<div class="field">
      <label for="kind">${t('Followed')}</label><select id="kind">${kinds.map(([kind, label]) => html`<option value=${kind}>${label}</option>`)}</select>
    </div>`;
  }

  protected override render() {
    const name = (id = '') => `“${nameAt(linksOf(this.workflow), id)}”`;
    const heading = this.edge
      ? t('Reconnect the path from {name} to {name2}', { name: name(this.edge.source), name2: name(this.edge.target) })
      : this.source
        ? t('Connect {name}', { name: name(this.source) })
        : t('Connect two steps');
    return html`<dialog><ab-dialog heading=${heading} open @close=${this.closed}>
      <div class="stack">
        ${this.renderEnd('source', t('From'), 'end')}${this.renderEnd('target', t('To'), 'start')}${this.renderKind()}
        ${this.refusal ? banner('danger', this.refusal) : nothing}
      </div>
      <button slot="actions" class="primary" @click=${this.submit}>${this.edge ? t('Reconnect') : t('Connect')}</button>
    </ab-dialog></dialog>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-connect-dialog': ConnectDialog;
  }
}
