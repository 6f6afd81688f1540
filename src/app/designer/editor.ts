import { cache } from 'lit/directives/cache.js';
import { html, nothing, type PropertyValues } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import type { ActionTypeSummary } from '../../protocol/actions.js';
import { type Region, regionOf } from '../../workflow/compile.js';
import type { Workflow } from '../../workflow/format.js';
import { errorsIn } from '../../workflow/problems.js';
import { linksOf } from '../diagram/links.js';
import { NO_OVERLAY, type Overlay, overlayOf } from '../diagram/overlay.js';
import { AppElement } from '../ui/element.js';
import { plural } from '../ui/format.js';
import { drawIcon, icon } from '../ui/icons.js';
import { badge } from '../ui/marks.js';
import { announce } from '../ui/toast.js';
import type { Canvas } from './canvas/canvas.js';
import { adding, type CatalogueItem, stepsFor } from './catalogue.js';
import { editorStyles } from './editor.styles.js';
import { type Place, placesFor } from './edits/add.js';
import { followedUp } from './edits/follow-up.js';
import { autoLayout, isPlaced } from './edits/place.js';
import type { Edit, EditEvent, SelectEvent } from './events.js';
import { withFreshRounds } from './fresh-rounds.js';
import { marksOf, nameRemovedQuestions, obstaclesTo, problemsOf } from './problems.js';
import { deleting, duplicating } from './selection-edits.js';
import { type Selection, selectNodes, sizeOfSelection, subjectOf } from './selection.js';
import { actionFor, type DesignerAction } from './shortcuts.js';
import { progressOf, type Trial } from './trial/trial.js';
import { begin, record, redo, select, type Timeline, undo } from './undo.js';
import './selection-actions.js';
import './add-dialog.js';
import './approvals/approvals-dialog.js';
import './canvas/canvas.js';
import './connect-dialog.js';
import './explore/explore-panel.js';
import './outline.js';
import './palette.js';
import './problem-list.js';
import './properties/properties-panel.js';
import './trial/trial-panel.js';

const VIEWS = ['canvas', 'outline'] as const;
const PANELS = ['properties', 'problems', 'trial', 'explore'] as const;

type View = (typeof VIEWS)[number];
type Panel = (typeof PANELS)[number];

const TAB_LABELS: Readonly<Record<View | Panel, string>> = {
  canvas: 'Canvas',
  outline: 'Outline',
  properties: 'Properties',
  problems: 'Problems',
  trial: 'Try it',
  explore: 'Explore it',
};

const TIDY_ICON = 'M3 9.5h5v5H3zM16 3.5h5v5h-5zM16 15.5h5v5h-5zM8 12h4M16 6h-4v12h4';

/**
 * The editing surface: the canvas or the outline, with a panel beside it. It stores nothing.
 *
 * @fires workflow-change - The detail is the workflow after an edit, an undo or a redo.
 */
@customElement('ab-editor')
export class Editor extends AppElement {
  static override styles = editorStyles;

  /** What the editing begins from. */
  @property({ attribute: false }) initial!: Workflow;
  /** The published version, which may still have a question that the draft has lost. */
  @property({ attribute: false }) published: Workflow | undefined;
  @property({ attribute: false }) actionTypes: readonly ActionTypeSummary[] = [];
  @state() private timeline!: Timeline;
  @state() private view: View = 'canvas';
  @state() private panel: Panel = 'properties';
  @state() private dialog: 'add' | 'pattern' | 'connect' | undefined;
  /** Where the approvals that are being asked about will go. */
  @state() private approvalsAt: Place | undefined;
  @state() private trial: Trial | undefined;

  @query('ab-canvas') private canvas!: Canvas | null;
  @query('ab-canvas, ab-outline') private surface!: HTMLElement;
  @query('.panel') private panelBody!: HTMLElement;
  private overlay: Overlay = NO_OVERLAY;
  private overlaid: unknown;
  private region: Region | undefined;

  get workflow(): Workflow {
    return this.timeline.workflow;
  }

  apply(edit: Edit | undefined): void {
    if (!edit) return;
    this.moveTo(record(this.timeline, { ...edit, workflow: followedUp(this.workflow, edit.workflow) }));
    if (edit.mergeKey === undefined)
      announce(`${edit.label}: done. ${plural(errorsIn(problemsOf(this.workflow)).length, 'error')}.`);
  }

  /** Shows what another tab has made of the workflow, as an edit that can be undone. */
  follow(workflow: Workflow): void {
    this.dialog = undefined;
    this.approvalsAt = undefined;
    this.moveTo(record(this.timeline, { workflow, label: 'Changes from another tab', mergeKey: 'another tab' }));
  }

  /** Selects something and opens its properties. */
  goTo(selection: Selection): void {
    this.timeline = select(this.timeline, selection);
    void this.openProperties();
  }

  private moveTo(timeline: Timeline): void {
    const changed = timeline.workflow !== this.workflow;
    this.timeline = timeline;
    if (!changed) return;
    this.trial = undefined;
    this.emit('workflow-change', timeline.workflow);
  }

  private get playing(): boolean {
    return this.panel === 'trial' && this.trial !== undefined;
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has('initial')) this.timeline = begin(this.initial);
    const { workflow, selection, past } = this.timeline;
    const edited = past.map((entry) => entry.workflow).toReversed();
    nameRemovedQuestions(workflow, { edited, opened: this.initial, published: this.published });
    const trial = this.playing ? this.trial : undefined;
    if (this.overlaid !== (trial ?? workflow))
      this.overlay = trial ? overlayOf(workflow, progressOf(trial)) : marksOf(problemsOf(workflow));
    this.overlaid = trial ?? workflow;
    if (!changed.has('timeline')) return;
    const linked = linksOf(workflow).nodes.get(subjectOf(selection).nodeId ?? '');
    this.region =
      linked && (linked.incoming.length > 1 || linked.node.join) ? regionOf(workflow, linked.node.id) : undefined;
  }

  protected override updated(changed: PropertyValues<{ timeline: Timeline; panel: Panel }>): void {
    const before = changed.get('timeline')?.selection;
    const moved = before && before !== this.timeline.selection && this.panel === 'properties';
    if (moved || changed.has('panel')) this.panelBody.scrollTop = 0;
  }

  private async openProperties(): Promise<void> {
    this.panel = 'properties';
    await this.updateComplete;
    const properties = this.panelBody.querySelector('ab-properties');
    await properties?.updateComplete;
    properties?.renderRoot.querySelector('input')?.select();
    properties?.renderRoot.querySelector('input')?.focus();
  }

  private act(action: DesignerAction): void {
    const { workflow, selection, past, future } = this.timeline;
    if (action === 'add' || action === 'connect') this.dialog = action;
    else if (action === 'properties') void this.openProperties();
    else if (action === 'select-all')
      this.timeline = select(this.timeline, selectNodes(...linksOf(workflow).nodes.keys()));
    else if (action === 'undo' || action === 'redo') {
      const turn = (action === 'undo' ? past : future).at(-1);
      this.moveTo((action === 'undo' ? undo : redo)(this.timeline));
      if (turn) announce(`${turn.label}: ${action === 'undo' ? 'undone' : 'done again'}.`);
    } else {
      this.apply((action === 'delete' ? deleting : duplicating)(workflow, selection));
      void this.refocus();
    }
  }

  /** The button that had the focus may have gone with the edit. */
  private async refocus(): Promise<void> {
    await this.updateComplete;
    this.surface.focus();
  }

  /** Undo and redo work from anywhere; the other keys only on the drawing or the outline. */
  private key(event: KeyboardEvent): void {
    const action = actionFor(event);
    const anywhere = action === 'undo' || action === 'redo';
    if (!action || this.playing || !(anywhere || event.composedPath().includes(this.surface))) return;
    event.preventDefault();
    this.act(action);
  }

  private picked({ selection }: SelectEvent, from?: 'stage'): void {
    this.timeline = select(this.timeline, selection);
    if (from === 'stage' && !this.playing && sizeOfSelection(selection) > 0) this.panel = 'properties';
  }

  private add({ detail: item }: CustomEvent<CatalogueItem>): void {
    const { workflow, selection } = this.timeline;
    this.apply(adding(workflow, item, placesFor(workflow, selection)[0].place));
    if (this.panel !== 'problems') this.panel = 'properties';
  }

  private tried({ detail: trial }: CustomEvent<Trial | null>): void {
    if (this.panel === 'explore') this.surface.scrollIntoView({ block: 'nearest' });
    this.trial = trial ?? undefined;
    this.panel = 'trial';
  }

  private renderTab<T extends View | Panel>(name: T, current: T, choose: (name: T) => void, extra?: unknown) {
    return html`<button aria-pressed=${name === current} @click=${() => choose(name)}>${TAB_LABELS[name]} ${extra}</button>`;
  }

  private renderTools() {
    const { workflow, past, future } = this.timeline;
    const tool = (label: string, detail: string | undefined, symbol: unknown, run: () => void) =>
      html`<button class="quiet small icon-only" aria-label=${label} title=${detail ? `${label}: ${detail}` : label} aria-disabled=${!detail} data-repeats @click=${run}>${symbol}</button>`;
    const tidy = () => this.apply({ workflow: autoLayout(workflow), label: 'Arrange automatically' });
    const show = (view: View) => {
      this.view = view;
    };
    return html`<div class="tools">
      <div class="tabs" role="group" aria-label="View">${VIEWS.map((view) => this.renderTab(view, this.view, show))}</div>
      ${tool('Undo', past.at(-1)?.label, icon('undo'), () => this.act('undo'))}
      ${tool('Redo', future.at(-1)?.label, icon('redo'), () => this.act('redo'))}
      ${tool('Arrange automatically', isPlaced(workflow) ? 'until you next move a step' : undefined, drawIcon(TIDY_ICON), tidy)}
    </div>`;
  }

  private renderSurface() {
    const { workflow, selection } = this.timeline;
    const { overlay, playing, region } = this;
    if (this.view === 'outline') {
      return html`<ab-outline .workflow=${workflow} .selection=${selection} .overlay=${overlay} .region=${region} .playing=${playing}></ab-outline>`;
    }
    const actions = html`<ab-selection-actions .workflow=${workflow} .selection=${selection}></ab-selection-actions>`;
    const hint =
      workflow.nodes.length < 3 &&
      html`<p class="hint small">Add a task, approvals or a pattern from the row above.</p>`;
    return html`<ab-canvas .workflow=${workflow} .selection=${selection} .overlay=${overlay} .region=${region} .playing=${playing}
      @open-properties=${this.openProperties}>${playing ? nothing : sizeOfSelection(selection) > 0 ? actions : hint || nothing}</ab-canvas>`;
  }

  private renderPanel() {
    const { workflow, selection } = this.timeline;
    const problems = problemsOf(workflow);
    const blocked = obstaclesTo(workflow);
    const list = (shown: typeof problems) =>
      html`<ab-problem-list .workflow=${workflow} .problems=${shown}></ab-problem-list>`;
    if (this.panel === 'properties')
      return html`<ab-properties .workflow=${workflow} .selection=${selection} .problems=${problems} .actionTypes=${this.actionTypes}></ab-properties>`;
    if (this.panel === 'problems') return list(problems);
    if (blocked.length === 0) return nothing;
    return html`<div class="stack"><p>A workflow with errors cannot run. Mend these first.</p>${list(blocked)}</div>`;
  }

  /** These stay in the page while another panel is shown, so that a search runs on and a trial keeps what was typed. */
  private renderTrialAndExplore() {
    const workflow = withFreshRounds(this.workflow);
    const canRun = obstaclesTo(this.workflow).length === 0;
    const trial = html`<ab-trial-panel .workflow=${workflow} .trial=${this.trial} .selection=${this.timeline.selection}
      .shown=${this.panel === 'trial'} ?hidden=${this.panel !== 'trial'}></ab-trial-panel>`;
    return html`${canRun ? trial : nothing}
      <ab-explore-panel .workflow=${workflow} ?hidden=${!canRun || this.panel !== 'explore'}></ab-explore-panel>`;
  }

  private renderDialog() {
    const { workflow, selection } = this.timeline;
    if (this.approvalsAt)
      return html`<ab-approvals-dialog .workflow=${workflow} .place=${this.approvalsAt}></ab-approvals-dialog>`;
    if (this.dialog === 'connect')
      return html`<ab-connect-dialog .workflow=${workflow} .selection=${selection}></ab-connect-dialog>`;
    return (
      this.dialog &&
      html`<ab-add-dialog .workflow=${workflow} .selection=${selection} .patternsFirst=${this.dialog === 'pattern'}></ab-add-dialog>`
    );
  }

  protected override render() {
    const problems = problemsOf(this.workflow);
    const count =
      problems.length > 0
        ? badge(
            problems.length > 99 ? '99+' : String(problems.length),
            errorsIn(problems).length > 0 ? 'danger' : 'warning',
          )
        : nothing;
    const edited = ({ edit }: EditEvent) => this.apply(edit);
    const show = (panel: Panel) => {
      this.panel = panel;
    };
    const ask = (dialog?: 'pattern', approvalsAt?: Place) => {
      this.dialog = dialog;
      this.approvalsAt = approvalsAt;
      if (!dialog && !approvalsAt) void this.refocus();
    };
    const likeliestPlace = () => placesFor(this.workflow, this.timeline.selection)[0].place;
    return html`
      <div class="stage" @keydown=${this.key} @workflow-edit=${edited} @workflow-select=${(event: SelectEvent) => this.picked(event, 'stage')}
        @designer-action=${({ detail }: CustomEvent<DesignerAction>) => this.act(detail)} @dismiss=${({ detail }: CustomEvent<Place | null>) => ask(undefined, detail ?? undefined)}>
        ${this.renderTools()}
        <ab-palette ?hidden=${this.playing} .items=${stepsFor(this.workflow)} .carry=${(item: CatalogueItem) => this.canvas?.carry(item)}
          @add-item=${this.add} @add-approvals=${() => ask(undefined, likeliestPlace())} @add-other=${() => ask('pattern')}></ab-palette>
        ${this.renderSurface()}${this.renderDialog()}
      </div>
      <div class="side" @keydown=${this.key} @workflow-edit=${edited} @workflow-select=${this.picked} @trial-change=${this.tried}>
        <div class="tabs" role="group" aria-label="Panel">
          ${PANELS.map((panel) => this.renderTab(panel, this.panel, show, panel === 'problems' ? count : nothing))}
        </div>
        <section class="panel" aria-label=${TAB_LABELS[this.panel]}>
          ${cache(this.renderPanel())}${this.renderTrialAndExplore()}
        </section>
      </div>
    `;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-editor': Editor;
  }
}
