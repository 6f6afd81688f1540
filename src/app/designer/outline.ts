import { css, html, nothing, type PropertyValues } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { rich, t } from '../../messages/t.js';
import type { Region } from '../../workflow/compile.js';
import type { Workflow, WorkflowEdge } from '../../workflow/format.js';
import { nameOf } from '../../workflow/reading.js';
import { type LinkedNode, type Links, linksOf, nameAt } from '../diagram/links.js';
import { type Look, NO_OVERLAY, type Overlay } from '../diagram/overlay.js';
import { signOf } from '../diagram/signs.js';
import { edgeLabel, summaryOf } from '../diagram/words.js';
import { AppElement } from '../ui/element.js';
import { hidden } from '../ui/inline.js';
import { drawIcon, icon } from '../ui/icons.js';
import { badge, type Tone } from '../ui/marks.js';
import { SelectEvent } from './events.js';
import { NOTHING, selectEdge, type Selection, selectNodes } from './selection.js';
import './selection-actions.js';

const badges = (): Readonly<Record<Look, readonly [string, Tone]>> => ({
  active: [t('Open ## a state'), 'accent'],
  joining: [t('Waiting'), 'accent'],
  done: [t('Done'), 'success'],
  ended: [t('Ended'), 'neutral'],
  'ended-badly': [t('Ended'), 'warning'],
  cancelled: [t('Cancelled'), 'neutral'],
  'timed-out': [t('Timed out'), 'warning'],
  interrupted: [t('Interrupted'), 'danger'],
  warning: [t('Warning'), 'warning'],
  error: [t('Error'), 'danger'],
});

/**
 * The workflow as a list of steps, each with the paths that leave it.
 *
 * @fires workflow-select
 */
@customElement('ab-outline')
export class Outline extends AppElement {
  static override styles = css`
    :host { padding: var(--space-3); overflow-y: auto; }
    ol, ul { padding: 0; list-style: none; }
    .card { padding: var(--space-1); content-visibility: auto; contain-intrinsic-size: auto 6rem; }
    ul { margin-inline-start: var(--space-6); }
    button { width: 100%; justify-content: start; padding-inline: var(--space-2); border-color: transparent; text-align: var(--start); outline-offset: -2px; }
    ul button { font-size: var(--text-small); font-weight: 400; }
    button > .icon { color: var(--accent); }
    .help { display: block; }
    ab-selection-actions { margin-block: var(--space-1); }
  `;

  @property({ attribute: false }) workflow!: Workflow;
  @property({ attribute: false }) selection: Selection = NOTHING;
  @property({ attribute: false }) overlay: Overlay = NO_OVERLAY;
  @property({ attribute: false }) region: Region | undefined;
  @property({ type: Boolean }) playing = false;

  @query('[aria-pressed=true]') private selected!: HTMLElement | null;

  override focus(): void {
    void this.updateComplete.then(() => (this.selected ?? this.renderRoot.querySelector('button'))?.focus());
  }

  protected override updated(changed: PropertyValues<this>): void {
    if (changed.has('selection')) this.selected?.scrollIntoView({ block: 'nearest' });
  }

  private renderRow(picks: Selection, pressed: boolean, content: unknown, look: Look | undefined) {
    const { workflow, selection } = this;
    return html`<button aria-pressed=${pressed} @click=${() => this.dispatchEvent(new SelectEvent(pressed ? NOTHING : picks))}>
        ${content}${look ? badge(...badges()[look]) : nothing}
      </button>
      ${pressed && !this.playing ? html`<ab-selection-actions .workflow=${workflow} .selection=${selection}></ab-selection-actions>` : nothing}`;
  }

  private renderEdge(links: Links, edge: WorkflowEdge) {
    const [source, target] = [nameAt(links, edge.source), nameAt(links, edge.target)];
    const loops = links.loops.has(edge.id);
    const content = html`${icon(loops ? 'undo' : 'forward')}<span class="grow">
      ${rich('<hidden>From {source} </hidden>{loops, select, true {back to} other {to}} {target}', { source, target, loops, hidden })} <span class="help">${edgeLabel(links, edge)}</span>
    </span>`;
    return html`<li>${this.renderRow(selectEdge(edge.id), this.selection.edgeIds.includes(edge.id), content, this.overlay.edges.get(edge.id))}</li>`;
  }

  private renderNode(links: Links, linked: LinkedNode) {
    const { node, outgoing } = linked;
    const mark = this.overlay.nodes.get(node.id);
    const role =
      this.region?.splitId === node.id ? t('Its split') : this.region?.nodeIds.includes(node.id) && t('On its paths');
    const content = html`${drawIcon(signOf(linked))}
      <span class="grow">${nameOf(node)} <span class="help">${summaryOf(links, linked)}${mark?.tally ? `; ${mark.tally}` : ''}</span></span>
      ${role ? badge(role, 'info') : nothing}`;
    return html`<li class="card">
      ${this.renderRow(selectNodes(node.id), this.selection.nodeIds.includes(node.id), content, mark?.look)}
      ${
        outgoing.length > 0
          ? html`<ul>${repeat(
              outgoing,
              ({ id }) => id,
              (edge) => this.renderEdge(links, edge),
            )}</ul>`
          : nothing
      }
    </li>`;
  }

  protected override render() {
    const links = linksOf(this.workflow);
    return html`<ol class="stack tight" aria-label=${t('Outline')}>
      ${repeat(
        links.nodes.values(),
        ({ node }) => node.id,
        (linked) => this.renderNode(links, linked),
      )}
    </ol>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-outline': Outline;
  }
}
