import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { type HistoryEntry, isVisit, type Visit } from '../../engine/history.js';
import { ITEM_WORDS } from '../../messages/en/items.js';
import { RECORD_WORDS } from '../../messages/en/record.js';
import { t } from '../../messages/t.js';
import type { WorkflowEdge } from '../../workflow/format.js';
import { hasText } from '../../workflow/optional.js';
import { Live } from '../bridge/live.js';
import type { AppContext } from '../context.js';
import { AppElement } from '../ui/element.js';
import { errorBanner } from '../ui/errors.js';
import { entryStyles, type Telling } from './entry-frame.js';
import { isSilent, renderEntry, workEntry } from './entry.js';
import { readHistory } from './history.js';
import { type Fork, intoLanes, type Lane } from './lanes.js';
import { Nesting } from './nesting.js';
import { roundsIn } from './rounds.js';
import { readUnsettled, Uncounted } from './uncounted.js';
import type { InstanceView } from './view.js';
import '../ui/progress.js';
import { renamedIn } from './renamed.js';

const PAGE = 100;

/** The visits on earlier pages that these entries lie inside, in order. */
async function readEnclosing(app: AppContext, id: string, entries: readonly HistoryEntry[], first: number) {
  const found = new Map<number, HistoryEntry>();
  for (let level = entries; level.length > 0; ) {
    const wanted = new Set(
      level.flatMap(
        (entry) => (isVisit(entry) ? entry.within : entry.note === 'item-added' ? entry.visit : undefined) ?? [],
      ),
    );
    const missing = [...wanted].filter((seq) => seq < first && !found.has(seq));
    const pages = await Promise.all(missing.map((seq) => app.engine.listHistory(id, { after: [seq - 1], limit: 1 })));
    level = pages.flatMap(({ items }) => items);
    for (const entry of level) found.set(entry.seq, entry);
  }
  return [...found.values()].sort((a, b) => a.seq - b.seq);
}

async function readPage(app: AppContext, view: InstanceView, first: number) {
  const { id, state } = view.detail;
  const [{ items }, unsettled] = await Promise.all([
    app.engine.listHistory(id, { after: [first - 1], limit: PAGE }),
    readUnsettled(app, view.detail),
  ]);
  // Only the whole history tells whether an answer from another device is in it.
  const known = unsettled.length > 0 && state.entries > PAGE ? await readHistory(app, id) : items;
  const rounds = first === 0 ? roundsIn(items, view.loopStarts) : undefined;
  const nesting = new Nesting([...(await readEnclosing(app, id, items, first)), ...items]);
  return { items, nesting, uncounted: new Uncounted(view, known, unsettled), rounds };
}

/** What sends a branch along an edge while its step stays open. */
function senderOf(edge: WorkflowEdge | undefined): string | undefined {
  if (edge?.timer) return t('Sent by a timer');
  if (!edge?.on?.keepOpen) return undefined;
  return hasText(edge.on.button) ? RECORD_WORDS.sentBy(edge.on.button) : RECORD_WORDS.sentByEvent;
}

/** What happened, by branch. One page is loaded and drawn at a time, so a history of any length costs the same. */
@customElement('ab-timeline')
export class Timeline extends AppElement {
  static override styles = [
    entryStyles,
    css`
      .fork { display: grid; gap: var(--space-2); padding-bottom: var(--space-4); }
      .fork:last-child { padding-bottom: 0; }
      .lane { min-width: 0; padding-block: var(--space-2) var(--space-3); padding-inline: var(--space-3) 0; border-inline-start: 3px solid var(--accent); border-start-end-radius: var(--radius); border-end-end-radius: var(--radius); background: color-mix(in srgb, var(--sunken) 45%, var(--surface)); }
      .lane > .entries { padding-inline-end: var(--space-2); }
      .lane > p { margin-bottom: var(--space-2); color: var(--accent); font-weight: 600; }
      .fork { margin-inline-start: calc(0.75rem - 1.5px); }
      .group { margin-block-start: var(--space-2); padding-inline: var(--space-3); border: 1px solid var(--line); border-radius: var(--radius); }
      .group[open] { padding-block-end: var(--space-3); }
      /* A phone has no room for a frame around each level. */
      .group .group, .lane .group { margin-inline-start: calc(-1 * var(--dot)); padding-inline: var(--space-2); background: var(--surface); position: relative; }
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
    return html`<nav class="row spread" aria-label=${t('Pages of the timeline')}>
      <p class="small muted" role="status">${t('Entries {number, number} to {count, number} of {count2, number}', { number: first + 1, count: first + PAGE, count2: lastPage + PAGE })}</p>
      <div class="row">${turn(t('First'), 0)}${turn(t('Earlier'), first - PAGE)}${turn(t('Later'), first + PAGE)}${turn(t('Latest ## the newest page'), lastPage)}</div>
    </nav>`;
  }

  private renderFork(telling: Telling, { lanes }: Fork): TemplateResult {
    return html`<li class="fork">${lanes.map((lane, at) => {
      const [opening] = lane.items;
      const edge =
        opening && 'seq' in opening && isVisit(opening)
          ? this.view.under(opening).edges.get(opening.edgeId ?? '')
          : undefined;
      const name = senderOf(edge) ?? t('Branch {number}', { number: at + 1 });
      const caption = hasText(edge?.label) ? `${name}: ${edge.label}` : name;
      return html`<div class="lane"><p class="small">${caption}</p>${this.renderLane(telling, lane, caption)}</div>`;
    })}</li>`;
  }

  /** The items of a for-each step, or the steps of a subflow, as far as they are on this page. */
  private renderInside(telling: Telling, visit: Visit) {
    const entries = telling.nesting.inside(visit);
    if (entries.length === 0) return nothing;
    const { items, nodeName, branchId } = visit;
    const list =
      items === undefined
        ? this.renderLane(telling, intoLanes(entries, branchId), ITEM_WORDS.stepsOf(nodeName))
        : this.renderLane(telling, { items: [...entries] }, ITEM_WORDS.itemsOf(nodeName));
    return html`${visit.seq < this.first ? html`<p class="small muted">${ITEM_WORDS.begunEarlier}</p>` : nothing}
      <details class="group" open><summary class="small">${items === undefined ? ITEM_WORDS.steps : ITEM_WORDS.items(items)}</summary>${list}</details>`;
  }

  private renderItem(telling: Telling, item: HistoryEntry | Fork): unknown {
    if (!('seq' in item)) return this.renderFork(telling, item);
    if (isSilent(this.view, item)) return nothing;
    return renderEntry(telling, item, isVisit(item) ? this.renderInside(telling, item) : nothing);
  }

  private renderLane(
    telling: Telling,
    { items }: Pick<Lane, 'items'>,
    name: string,
    after: unknown = nothing,
  ): TemplateResult {
    return html`<ol class="entries" aria-label=${name}>${repeat(
      items,
      (item, at) => ('seq' in item ? item.seq : `fork-${at}`),
      (item) => this.renderItem(telling, item),
    )}${after}</ol>`;
  }

  protected override render() {
    const { value: page, error } = this.page;
    if (error) return errorBanner(error, () => this.page.refresh());
    if (!page) return html`<ab-progress></ab-progress>`;
    const telling = {
      ...page,
      view: this.view,
      reader: this.app.actor,
      attachments: this.app.attachments,
      inFull: false,
    };
    const elsewhere = this.first === this.lastPage ? page.uncounted.elsewhere : [];
    const after = elsewhere.map((work) => workEntry(telling, work));
    return html`<div class="stack">${this.renderPager()}${renamedIn(page.items, this.app.people.value)}${this.renderLane(telling, intoLanes(page.nesting.inside()), t('Timeline'), after)}</div>`;
  }
}
