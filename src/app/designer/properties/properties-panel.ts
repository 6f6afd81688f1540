import { html, nothing, type PropertyValues } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { t } from '../../../messages/t.js';
import { wordProblem } from '../../../messages/word-problem.js';
import type { ActionTypeSummary } from '../../../protocol/actions.js';
import type { Problem, Workflow } from '../../../workflow/format.js';
import { groupPathOf, levelAt, wholeOf } from '../../diagram/levels.js';
import { linksOf } from '../../diagram/links.js';
import { typeName } from '../../diagram/words.js';
import { AppElement } from '../../ui/element.js';
import { icon } from '../../ui/icons.js';
import { badge } from '../../ui/marks.js';
import { EditEvent, SelectEvent } from '../events.js';
import { mendButton } from '../mend-button.js';
import { NOTHING, placeOf, type Selection, subjectOf } from '../selection.js';
import { Binding, ControlMemory } from './binding.js';
import type { PanelContext } from './context.js';
import { panelStyles } from './properties-panel.styles.js';
import { edgeFields } from './sections/edge.js';
import { jsonView } from './sections/json.js';
import { nodeFields } from './sections/node.js';
import { workflowFields } from './sections/workflow.js';

const CONTROLS = 'input, select, textarea, button, ab-expression-input, h2';

/**
 * The settings of the selected node or edge or, with no single one selected, of the workflow.
 * It changes nothing itself: it shows the workflow that it is given.
 *
 * @fires workflow-edit - An `EditEvent` with the changed workflow.
 * @fires designer-action - The person wants to see inside the selected group.
 * @fires workflow-select - A `SelectEvent`, when the person opens an edge from its node.
 */
@customElement('ab-properties')
export class PropertiesPanel extends AppElement {
  static override styles = panelStyles;

  @property({ attribute: false }) workflow!: Workflow;
  @property({ attribute: false }) selection: Selection = NOTHING;
  /** Those of the whole workflow; the panel shows its subject's. */
  @property({ attribute: false }) problems: readonly Problem[] = [];
  /** The host's own action types, to offer beside the built-in ones. */
  @property({ attribute: false }) actionTypes: readonly ActionTypeSummary[] = [];
  /** The published workflows that a step can use. */
  @property({ attribute: false }) callable: readonly Workflow[] | undefined;

  @state() private showsJson = false;

  private readonly memories = new Map<string, ControlMemory>();
  /** The id of the part that takes the focus once the edit or selection that was asked for has come back. */
  private focusNext: string | undefined;

  private get subjectKey(): string {
    const { nodeId, edgeId } = subjectOf(this.selection);
    return JSON.stringify([nodeId, edgeId]);
  }

  private get memory(): ControlMemory {
    const memory = this.memories.get(this.subjectKey) ?? new ControlMemory(() => this.requestUpdate());
    this.memories.set(this.subjectKey, memory);
    return memory;
  }

  private get panel(): PanelContext {
    return {
      workflow: this.workflow,
      links: linksOf(this.workflow),
      actionTypes: this.actionTypes,
      callable: this.callable,
      open: () => this.emit('designer-action', 'open'),
      edit: (workflow, { label, typedIn, focus, divert }, selection) => {
        if (divert) return divert(workflow);
        this.focusNext = focus;
        // Shown at once: a render with the old value in between would move the caret.
        this.workflow = levelAt(workflow, groupPathOf(this.workflow));
        this.dispatchEvent(
          new EditEvent({
            workflow: wholeOf(workflow),
            label,
            mergeKey: typedIn && this.subjectKey + typedIn,
            selection,
          }),
        );
      },
      select: (selection) => {
        this.focusNext = 'heading';
        this.dispatchEvent(new SelectEvent(selection));
      },
    };
  }

  protected override updated(changed: PropertyValues<this>): void {
    if (!this.focusNext || !(changed.has('workflow') || changed.has('selection'))) return;
    const part = this.shadowRoot?.getElementById(this.focusNext);
    this.focusNext = undefined;
    const control = part?.matches(CONTROLS) ? part : part?.querySelector(CONTROLS);
    if (!(control instanceof HTMLElement)) return;
    if (control instanceof AppElement) void control.updateComplete.then(() => control.focus());
    else control.focus();
    if (control instanceof HTMLInputElement) control.select();
  }

  /** The list stands at the foot, where it moves no control as it comes and goes; this leads to it. */
  private renderTally(own: readonly Problem[]) {
    if (own.length === 0) return nothing;
    const tone = own.some(({ severity }) => severity === 'error') ? 'danger' : 'warning';
    const jump = () => this.shadowRoot?.getElementById('problems')?.focus();
    return html`<button class="quiet small tally" aria-label=${t('Show {count, plural, one {# problem} other {# problems}} here', { count: own.length })} @click=${jump}>
      ${badge(String(own.length), tone, 'alert')}
    </button>`;
  }

  private renderProblems(own: readonly Problem[]) {
    if (own.length === 0) return nothing;
    return html`<div id="problems" class="problems stack tight" role="group" aria-label=${t('Problems here')} tabindex="-1">
      ${own.map(
        (problem) => html`<p class="banner ${problem.severity === 'error' ? 'danger' : 'warning'}">
          ${icon('alert')}<span><span class="visually-hidden">${problem.severity}: </span>${wordProblem(problem.message)}</span>
        </p>${mendButton(this, this.workflow, problem)}`,
      )}
    </div>`;
  }

  private renderTab(label: string, json: boolean) {
    const show = () => {
      this.showsJson = json;
    };
    return html`<button aria-current=${this.showsJson === json} @click=${show}>${label}</button>`;
  }

  protected override render() {
    const { panel, memory, workflow } = this;
    const { nodeId, edgeId } = subjectOf(this.selection);
    const linked = nodeId === undefined ? undefined : panel.links.nodes.get(nodeId);
    const edge = workflow.edges.find(({ id }) => id === edgeId);
    const own = this.problems.filter((problem) => {
      const place = subjectOf(placeOf(workflow, problem));
      return edge ? place.edgeId === edge.id : !place.edgeId && place.nodeId === linked?.node.id;
    });
    const whole = wholeOf(workflow);
    const settings = () => {
      if (linked) return nodeFields(panel, linked, memory);
      if (edge) return edgeFields(panel, edge, memory);
      return workflowFields(
        new Binding(whole, 'workflow', memory, (next, change) => panel.edit(next ?? whole, change)),
      );
    };
    return html`
      <header>
        <h2 id="heading" class="grow" tabindex="-1">${linked ? typeName(linked) : edge ? t('Path') : t('Workflow')}</h2>
        ${this.renderTally(own)}
        <div class="tabs">${this.renderTab(t('Details'), false)}${this.renderTab('JSON', true)}</div>
      </header>
      ${keyed(this.subjectKey, this.showsJson ? jsonView(panel, linked?.node ?? edge ?? whole, memory) : settings())}
      ${this.renderProblems(own)}
    `;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-properties': PropertiesPanel;
  }
}
