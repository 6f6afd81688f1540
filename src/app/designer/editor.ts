import { html, nothing, type PropertyValues } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { cache } from 'lit/directives/cache.js';
import { t, texts } from '../../messages/t.js';
import type { ActionTypeSummary } from '../../protocol/actions.js';
import { type Region, regionOf } from '../../workflow/compile.js';
import type { Workflow, WorkflowNode } from '../../workflow/format.js';
import { errorsIn } from '../../workflow/problems.js';
import { nameOf } from '../../workflow/reading.js';
import { type GroupPath, levelAt, stepsInside } from '../diagram/levels.js';
import { linksOf } from '../diagram/links.js';
import { canOpen, type Opened, openedAt, pathShowing } from '../diagram/opened.js';
import { NO_OVERLAY, type Overlay, overlayOf } from '../diagram/overlay.js';
import { renderTrail, trailStyles } from '../diagram/trail.js';
import { titleOf } from '../diagram/words.js';
import { AppElement } from '../ui/element.js';
import { formatList } from '../ui/format.js';
import { drawIcon, icon } from '../ui/icons.js';
import { badge } from '../ui/marks.js';
import { announce, toast } from '../ui/toast.js';
import './add-dialog.js';
import './approvals/approvals-dialog.js';
import './canvas/canvas.js';
import type { Canvas } from './canvas/canvas.js';
import { adding, type CatalogueItem, stepsFor } from './catalogue.js';
import './connect-dialog.js';
import { editorStyles } from './editor.styles.js';
import { type Place, placesFor } from './edits/add.js';
import { followedUp } from './edits/follow-up.js';
import { whyNotGroup } from './edits/groups.js';
import { autoLayout, isPlaced } from './edits/place.js';
import type { Edit, EditEvent, SelectEvent } from './events.js';
import './explore/explore-panel.js';
import { withFreshRounds } from './fresh-rounds.js';
import './outline.js';
import './palette.js';
import './problem-list.js';
import { marksOf, nameRemovedQuestions, obstaclesTo, problemsOf } from './problems.js';
import './properties/properties-panel.js';
import './selection-actions.js';
import { deleting, duplicating, groupEdit } from './selection-edits.js';
import { NOTHING, type Selection, selectNodes, sizeOfSelection, subjectOf } from './selection.js';
import { actionFor, type DesignerAction } from './shortcuts.js';
import './trial/trial-panel.js';
import { progressOf, type Trial } from './trial/trial.js';
import { begin, openTo, record, redo, select, type Timeline, undo } from './undo.js';

const VIEWS = ['canvas', 'outline'] as const;
const PANELS = ['properties', 'problems', 'trial', 'explore'] as const;

type View = (typeof VIEWS)[number];
type Panel = (typeof PANELS)[number];

const TAB_LABELS: Readonly<Record<View | Panel, string>> = texts({
  canvas: 'Canvas',
  outline: 'Outline',
  properties: 'Properties',
  problems: 'Problems',
  trial: 'Try it',
  explore: 'Explore it',
});

const TIDY_ICON = 'M3 9.5h5v5H3zM16 3.5h5v5h-5zM16 15.5h5v5h-5zM8 12h4M16 6h-4v12h4';

/**
 * The editing surface: the canvas or the outline, with a panel beside it. It stores nothing.
 *
 * @fires workflow-change - The detail is the workflow after an edit, an undo or a redo.
 */
@customElement('ab-editor')
export class Editor extends AppElement {
  static override styles = [trailStyles, editorStyles];

  /** What the editing begins from. */
  @property({ attribute: false }) initial!: Workflow;
  /** The published version, which may still have a question that the draft has lost. */
  @property({ attribute: false }) published: Workflow | undefined;
  @property({ attribute: false }) actionTypes: readonly ActionTypeSummary[] = [];
  /** The published workflows that a step can use. */
  @property({ attribute: false }) callable: readonly Workflow[] | undefined;

  @state() private timeline!: Timeline;
  @state() private view: View = 'canvas';
  @state() private panel: Panel = 'properties';
  @state() private dialog: 'add' | 'pattern' | 'connect' | undefined;
  /** Where the approvals that are being asked about will go. */
  @state() private approvalsAt: Place | undefined;
  @state() private trial: Trial | undefined;
  /** What is open during a trial, which can also look inside the workflows that are called. */
  @state() private trialPath: GroupPath = [];

  @state() private trialSelection: Selection = NOTHING;
  @query('ab-canvas') private canvas!: Canvas | null;
  @query('ab-canvas, ab-outline') private surface!: HTMLElement;
  @query('.panel') private panelBody!: HTMLElement;
  private overlay: Overlay = NO_OVERLAY;
  private overlaid: readonly unknown[] = [];
  private opened!: Opened;
  private shownPath = '[]';
  private region: Region | undefined;

  get workflow(): Workflow {
    return this.timeline.workflow;
  }

  /** The level that is being edited: the workflow, or the inside of a group. */
  private get level(): Workflow {
    return levelAt(this.workflow, this.timeline.path);
  }

  apply(edit: Edit | undefined): void {
    if (!edit) return;
    this.moveTo(record(this.timeline, { ...edit, workflow: followedUp(this.workflow, edit.workflow) }));
    if (edit.mergeKey === undefined)
      announce(
        t('{label}: done. {count, plural, one {# error} other {# errors}}.', {
          label: edit.label,
          count: errorsIn(problemsOf(this.workflow)).length,
        }),
      );
  }

  /** Shows what another tab has made of the workflow, as an edit that can be undone. */
  follow(workflow: Workflow): void {
    this.dialog = undefined;
    this.approvalsAt = undefined;
    this.moveTo(record(this.timeline, { workflow, label: t('Changes from another tab'), mergeKey: 'another-tab' }));
  }

  /** Selects something and opens its properties; for nothing, the workflow's own. */
  goTo(selection: Selection): void {
    if (sizeOfSelection(selection) === 0) this.timeline = openTo(this.timeline, []);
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
    const { workflow, path, selection, past } = this.timeline;
    const edited = past.map((entry) => entry.workflow).toReversed();
    nameRemovedQuestions(workflow, { edited, opened: this.initial, published: this.published });
    const trial = this.playing ? this.trial : undefined;
    this.opened = openedAt(workflow, trial ? this.trialPath : path);
    const { level, prefix } = this.opened;
    const overlaid = [trial, level, prefix];
    if (overlaid.some((part, index) => part !== this.overlaid[index]))
      this.overlay = trial ? overlayOf(level, progressOf(trial), prefix) : marksOf(level, problemsOf(workflow));
    this.overlaid = overlaid;
    if (!changed.has('timeline')) return;
    const linked = linksOf(this.level).nodes.get(subjectOf(selection).nodeId ?? '');
    this.region =
      linked && (linked.incoming.length > 1 || linked.node.join) ? regionOf(this.level, linked.node.id) : undefined;
  }

  protected override updated(changed: PropertyValues<{ timeline: Timeline; panel: Panel }>): void {
    const before = changed.get('timeline')?.selection;
    const moved = before && before !== this.timeline.selection && this.panel === 'properties';
    if (moved || changed.has('panel')) this.panelBody.scrollTop = 0;
    const shownPath = JSON.stringify(this.opened.trail.map(({ id }) => id));
    const { canvas } = this;
    if (shownPath !== this.shownPath) void canvas?.updateComplete.then(() => canvas.showAfresh());
    this.shownPath = shownPath;
  }

  private openTo(path: GroupPath): void {
    if (this.playing) this.trialPath = path;
    else this.timeline = openTo(this.timeline, path);
    announce(
      t('{list}: open.', {
        list: formatList([titleOf(this.workflow), ...openedAt(this.workflow, path).trail.map(nameOf)], 'none'),
      }),
    );
    void this.refocus();
  }

  /** The selected step, if there is something inside it to show. */
  private get openable(): WorkflowNode | undefined {
    const { level } = this.opened;
    const { nodeId = '' } = subjectOf(this.playing ? this.trialSelection : this.timeline.selection);
    const node = linksOf(level).nodes.get(nodeId)?.node;
    return node && (this.playing ? canOpen(level, node) : stepsInside(node)) ? node : undefined;
  }

  private openOrFold(action: 'open' | 'fold'): void {
    const path = this.opened.trail.map(({ id }) => id);
    if (action === 'fold' && path.length > 0) this.openTo(path.slice(0, -1));
    if (action === 'open' && this.openable) this.openTo([...path, this.openable.id]);
  }

  private group(): void {
    const { nodeIds } = this.timeline.selection;
    if (nodeIds.length === 0) return;
    const refusal = whyNotGroup(this.level, nodeIds);
    if (refusal) return toast(refusal, { tone: 'info' });
    this.apply(groupEdit(this.level, nodeIds));
    void this.openProperties();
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
    const { level: workflow } = this;
    const { selection, past, future } = this.timeline;
    if (action === 'add' || action === 'connect') this.dialog = action;
    else if (action === 'open' || action === 'fold') this.openOrFold(action);
    else if (action === 'group') this.group();
    else if (action === 'properties') void this.openProperties();
    else if (action === 'select-all')
      this.timeline = select(this.timeline, selectNodes(...linksOf(workflow).nodes.keys()));
    else if (action === 'undo' || action === 'redo') {
      const turn = (action === 'undo' ? past : future).at(-1);
      this.moveTo((action === 'undo' ? undo : redo)(this.timeline));
      if (turn)
        announce(
          action === 'undo'
            ? t('{label}: undone.', { label: turn.label })
            : t('{label}: done again.', { label: turn.label }),
        );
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
    const isBarred = this.playing && action !== 'open' && action !== 'fold';
    if (!action || isBarred || !(anywhere || event.composedPath().includes(this.surface))) return;
    event.preventDefault();
    this.act(action);
  }

  private picked({ selection }: SelectEvent, from?: 'stage'): void {
    if (this.playing) this.trialSelection = selection;
    else this.timeline = select(this.timeline, selection);
    if (from === 'stage' && !this.playing && sizeOfSelection(selection) > 0) this.panel = 'properties';
  }

  private add({ detail: item }: CustomEvent<CatalogueItem>): void {
    this.apply(adding(this.level, item, placesFor(this.level, this.timeline.selection)[0].place));
    if (this.panel !== 'problems') this.panel = 'properties';
  }

  private tried({ detail: trial }: CustomEvent<Trial | null>): void {
    if (this.panel === 'explore') this.surface.scrollIntoView({ block: 'nearest' });
    this.trial = trial ?? undefined;
    this.trialPath = pathShowing(this.workflow, trial?.now.state.activeBranches.map(({ nodeId }) => nodeId) ?? []);
    this.panel = 'trial';
  }

  private renderTab<T extends View | Panel>(name: T, current: T, choose: (name: T) => void, extra?: unknown) {
    return html`<button aria-pressed=${name === current} @click=${() => choose(name)}>${TAB_LABELS[name]} ${extra}</button>`;
  }

  private renderTools() {
    const { level: workflow } = this;
    const { past, future } = this.timeline;
    const tool = (label: string, detail: string | undefined, symbol: unknown, run: () => void) =>
      html`<button class="quiet small icon-only" aria-label=${label} title=${detail ? `${label}: ${detail}` : label} aria-disabled=${!detail} data-repeats @click=${run}>${symbol}</button>`;
    const tidy = () => this.apply({ workflow: autoLayout(workflow), label: t('Arrange automatically') });
    const show = (view: View) => {
      this.view = view;
    };
    return html`<div class="tools">
      <div class="tabs" role="group" aria-label=${t('View')}>${VIEWS.map((view) => this.renderTab(view, this.view, show))}</div>
      ${tool(t('Undo'), past.at(-1)?.label, icon('undo'), () => this.act('undo'))}
      ${tool(t('Redo'), future.at(-1)?.label, icon('redo'), () => this.act('redo'))}
      ${tool(t('Arrange automatically'), isPlaced(workflow) ? t('until you next move a step') : undefined, drawIcon(TIDY_ICON), tidy)}
    </div>`;
  }

  private renderSurface() {
    const { overlay, playing, region } = this;
    const { level: workflow } = this.opened;
    const selection = playing ? this.trialSelection : this.timeline.selection;
    if (this.view === 'outline') {
      return html`<ab-outline .workflow=${workflow} .selection=${selection} .overlay=${overlay} .region=${region} .playing=${playing}></ab-outline>`;
    }
    const actions = html`<ab-selection-actions .workflow=${workflow} .selection=${selection}></ab-selection-actions>`;
    const hint =
      workflow.nodes.length < 3 &&
      html`<p class="hint small">${t('Add a task, approvals or a pattern from the row above.')}</p>`;
    return html`<ab-canvas .workflow=${workflow} .selection=${selection} .overlay=${overlay} .region=${region} .playing=${playing}
      @open-properties=${this.openProperties} @open-step=${() => (this.openable ? this.openOrFold('open') : playing || this.openProperties())}>${playing ? nothing : sizeOfSelection(selection) > 0 ? actions : hint || nothing}</ab-canvas>`;
  }

  /** During a trial there are no buttons for the selection, so each group on show has its own. */
  private renderLevels() {
    const { level, trail } = this.opened;
    const path = trail.map(({ id }) => id);
    const groups = this.playing ? level.nodes.filter((node) => canOpen(level, node)) : [];
    const buttons = groups.map(
      (node) =>
        html`<button class="small" @click=${() => this.openTo([...path, node.id])}>${icon('down')}${t('Open {name}', { name: nameOf(node) })}</button>`,
    );
    return html`${renderTrail(this.workflow, this.opened, (next) => this.openTo(next))}
      ${buttons.length > 0 ? html`<div class="trail">${buttons}</div>` : nothing}`;
  }

  private renderPanel() {
    const { workflow, selection } = this.timeline;
    const problems = problemsOf(workflow);
    const blocked = obstaclesTo(workflow);
    const list = (shown: typeof problems) =>
      html`<ab-problem-list .workflow=${workflow} .problems=${shown}></ab-problem-list>`;
    if (this.panel === 'properties')
      return html`<ab-properties .workflow=${this.level} .callable=${this.callable} .selection=${selection} .problems=${problems} .actionTypes=${this.actionTypes}></ab-properties>`;
    if (this.panel === 'problems') return list(problems);
    if (blocked.length === 0) return nothing;
    return html`<div class="stack"><p>${t('A workflow with errors cannot run. Mend these first.')}</p>${list(blocked)}</div>`;
  }

  /** These stay in the page while another panel is shown, so that a search runs on and a trial keeps what was typed. */
  private renderTrialAndExplore() {
    const workflow = withFreshRounds(this.workflow);
    const selected = this.trialSelection.nodeIds.map((id) => this.opened.prefix + id);
    const canRun = obstaclesTo(this.workflow).length === 0;
    const trial = html`<ab-trial-panel .workflow=${workflow} .trial=${this.trial} .selected=${selected} .shown=${this.panel === 'trial'} ?hidden=${this.panel !== 'trial'}></ab-trial-panel>`;
    return html`${canRun ? trial : nothing}
      <ab-explore-panel .workflow=${workflow} ?hidden=${!canRun || this.panel !== 'explore'}></ab-explore-panel>`;
  }

  private renderDialog() {
    const { level: workflow } = this;
    const { selection } = this.timeline;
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
    const likeliestPlace = () => placesFor(this.level, this.timeline.selection)[0].place;
    return html`
      <div class="stage" @keydown=${this.key} @workflow-edit=${edited} @workflow-select=${(event: SelectEvent) => this.picked(event, 'stage')}
        @designer-action=${({ detail }: CustomEvent<DesignerAction>) => this.act(detail)} @dismiss=${({ detail }: CustomEvent<Place | null>) => ask(undefined, detail ?? undefined)}>
        ${this.renderTools()}
        <ab-palette ?hidden=${this.playing} .items=${stepsFor(this.level)} .carry=${(item: CatalogueItem) => this.canvas?.carry(item)}
          @add-item=${this.add} @add-approvals=${() => ask(undefined, likeliestPlace())} @add-other=${() => ask('pattern')}></ab-palette>
        ${this.renderLevels()}${this.renderSurface()}${this.renderDialog()}
      </div>
      <div class="side" @keydown=${this.key} @workflow-edit=${edited} @workflow-select=${this.picked} @trial-change=${this.tried}
        @designer-action=${({ detail }: CustomEvent<DesignerAction>) => this.act(detail)}>
        <div class="tabs" role="group" aria-label=${t('Panel')}>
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
