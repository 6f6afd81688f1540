import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { isVisit } from '../../engine/history.js';
import { hasText } from '../../workflow/optional.js';
import { Live } from '../bridge/live.js';
import type { AppContext } from '../context.js';
import { AppElement } from '../ui/element.js';
import { errorBanner } from '../ui/errors.js';
import { formatNumber } from '../ui/format.js';
import { entryStyles, type Telling } from './entry-frame.js';
import { renderEntry, workEntry } from './entry.js';
import { readHistory } from './history.js';
import { type Fork, intoLanes, type Lane } from './lanes.js';
import { roundsIn } from './rounds.js';
import { readUnsettled, Uncounted } from './uncounted.js';
import type { InstanceView } from './view.js';
import '../ui/progress.js';
import { renamedIn } from './renamed.js';

const PAGE = 100;

async function readPage(app: AppContext, view: InstanceView, first: number) {
  const { id, state } = view.detail;
  const [{ items }, unsettled] = await Promise.all([
    app.engine.listHistory(id, { after: [first - 1], limit: PAGE }),
    readUnsettled(app, view.detail),
  ]);
  // Only the whole history tells whether an answer from another device is in it.
  const known = unsettled.length > 0 && state.entries > PAGE ? await readHistory(app, id) : items;
  const rounds = first === 0 ? roundsIn(items, view.loopStarts) : undefined;
  return { items, trunk: intoLanes(items), uncounted: new Uncounted(view, known, unsettled), rounds };
}

/** What happened, by branch. One page is loaded and drawn at a time, so a history of any length costs the same. */
@customElement('ab-timeline')
export class Timeline extends AppElement {
  static override styles = [
    entryStyles,
    css`
      .fork { display: grid; gap: var(--space-2); padding-bottom: var(--space-4); }
      .fork:last-child { padding-bottom: 0; }
      .lane { min-width: 0; padding: var(--space-2) 0 var(--space-3) var(--space-3); border-left: 3px solid var(--accent); border-radius: 0 var(--radius) var(--radius) 0; background: color-mix(in srgb, var(--sunken) 45%, var(--surface)); }
      .lane > .entries { padding-right: var(--space-2); }
      .lane > p { margin-bottom: var(--space-2); color: var(--accent); font-weight: 600; }
      .fork { margin-left: calc(0.75rem - 1.5px); }
      nav .row { gap: var(--space-1); }
    `,
  ];

  @property({ attribute: false }) view!: InstanceView;
  /** The first entry shown. Without one, the page follows the latest. */
  @state() private from: number | undefined;

  private readonly page = new Live(this, {
    topics: ['instances'],
    args: () => ({ id: this.view.detail.id, first: this.first, between: this.view.detail.betweenDevices }),
    load: ({ first }) => readPage(this.app, this.view, first),
  });

  private get lastPage(): number {
    return Math.max(0, this.view.detail.state.entries - PAGE);
  }

  private get first(): number {
    return Math.min(this.from ?? Infinity, this.lastPage);
  }

  private renderPager() {
    const { first, lastPage } = this;
    if (lastPage === 0) return nothing;
    // These stay focusable at either end, so that the keyboard keeps its place.
    const turn = (label: string, to: number) => {
      const target = Math.max(0, Math.min(to, lastPage));
      const go = () => {
        this.from = target === lastPage ? undefined : target;
      };
      return html`<button class="quiet small" aria-disabled=${target === first} @click=${go}>${label}</button>`;
    };
    return html`<nav class="row spread" aria-label="Pages of the timeline">
      <p class="small muted" role="status">Entries ${formatNumber(first + 1)} to ${formatNumber(first + PAGE)} of ${formatNumber(lastPage + PAGE)}</p>
      <div class="row">${turn('First', 0)}${turn('Earlier', first - PAGE)}${turn('Later', first + PAGE)}${turn('Latest', lastPage)}</div>
    </nav>`;
  }

  private renderFork(telling: Telling, { lanes }: Fork): TemplateResult {
    return html`<li class="fork">${lanes.map((lane, at) => {
      const [opening] = lane.items;
      const edge =
        opening && 'seq' in opening && isVisit(opening) ? this.view.edges.get(opening.edgeId ?? '') : undefined;
      const name = edge?.timer ? 'Sent by a timer' : `Branch ${at + 1}`;
      const caption = hasText(edge?.label) ? `${name}: ${edge.label}` : name;
      return html`<div class="lane"><p class="small">${caption}</p>${this.renderLane(telling, lane, caption)}</div>`;
    })}</li>`;
  }

  private renderLane(telling: Telling, { items }: Lane, name: string, after: unknown = nothing): TemplateResult {
    return html`<ol class="entries" aria-label=${name}>${repeat(
      items,
      (item, at) => ('seq' in item ? item.seq : `fork ${at}`),
      (item) => ('seq' in item ? renderEntry(telling, item) : this.renderFork(telling, item)),
    )}${after}</ol>`;
  }

  protected override render() {
    const { value: page, error } = this.page;
    if (error) return errorBanner(error, () => this.page.refresh());
    if (!page) return html`<ab-progress></ab-progress>`;
    const telling = { ...page, view: this.view, attachments: this.app.attachments, inFull: false };
    const elsewhere = this.first === this.lastPage ? page.uncounted.elsewhere : [];
    const after = elsewhere.map((work) => workEntry(telling, work));
    return html`<div class="stack">${this.renderPager()}${renamedIn(page.items, this.app.people.value)}${this.renderLane(telling, page.trunk, 'Timeline', after)}</div>`;
  }
}
