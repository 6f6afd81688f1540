import { css, html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { type HistoryEntry, isVisit } from '../../engine/history.js';
import { rich, t } from '../../messages/t.js';
import type { Signatures } from '../../protocol/exchange.js';
import { Live } from '../bridge/live.js';
import { latePressNotices, stopNotice } from '../buttons/notices.js';
import type { AppContext } from '../context.js';
import type { AttachmentSource } from '../form/attachments.js';
import { entryStyles, type Telling } from '../instance/entry-frame.js';
import { isSilent, renderEntry, workEntry } from '../instance/entry.js';
import { type Chronicle, readChronicle, revisionOf } from '../instance/history.js';
import { withoutInstance } from '../instance/missing.js';
import { renamedIn } from '../instance/renamed.js';
import { earlierVersions, ending, pendingAnswers, statusMarks } from '../instance/standing.js';
import { InstanceView } from '../instance/view.js';
import { exactTime } from '../instance/words.js';
import { paths } from '../paths.js';
import { AppElement } from '../ui/element.js';
import { errorBanner } from '../ui/errors.js';
import { icon } from '../ui/icons.js';
import { banner } from '../ui/marks.js';
import { findingStyles, renderFindings, stillOpen } from './findings.js';
import { signatureDoubts } from './signatures.js';
import '../ui/page-header.js';
import '../ui/progress.js';

/** Entries drawn in one go. A long report grows by this much at a time, and the page answers in between. */
const SLICE = 200;

/** Deeper levels of items and subflows are indented no further. */
const DEEPEST = 3;

/** An entry, and how many for-each steps and subflows it lies inside. */
interface Line {
  readonly entry: HistoryEntry;
  readonly depth: number;
}

interface Report extends Chronicle {
  readonly slices: readonly (readonly Line[])[];
  readonly madeAt: number;
  readonly signatures: Signatures | undefined;
}

/** A gateway that only routed tells a reader nothing. */
function isTelling(view: InstanceView, entry: HistoryEntry): boolean {
  if (isSilent(view, entry)) return false;
  if (!isVisit(entry) || view.under(entry).nodes.get(entry.nodeId)?.type !== 'gateway') return true;
  return entry.join !== undefined || entry.outcome !== undefined;
}

async function readReport(app: AppContext, view: InstanceView): Promise<Report> {
  const [chronicle, status] = await Promise.all([
    readChronicle(app, view),
    app.engine.getExchangeStatus(view.detail.id),
  ]);
  const entries = chronicle.nesting.inOrder().filter(({ entry }) => isTelling(view, entry));
  const slices = Array.from({ length: Math.ceil(entries.length / SLICE) }, (_, at) =>
    entries.slice(at * SLICE, (at + 1) * SLICE),
  );
  return { ...chronicle, slices, madeAt: Date.now(), signatures: status?.signatures };
}

const listOf = (entries: readonly unknown[]) =>
  entries.length > 0 ? html`<ol class="entries">${entries}</ol>` : nothing;

/** A list for each run of lines at one depth. They do not nest, so that any of them can be split between pages. */
function listsOf(telling: Telling, lines: readonly Line[]) {
  const runs: { readonly depth: number; readonly entries: unknown[] }[] = [];
  for (const { entry, depth } of lines) {
    if (runs.at(-1)?.depth !== depth) runs.push({ depth, entries: [] });
    runs.at(-1)?.entries.push(renderEntry(telling, entry));
  }
  return runs.map(
    ({ depth, entries }) =>
      html`<ol class="entries ${depth > 0 ? `inner depth-${Math.min(depth, DEEPEST)}` : ''}">${entries}</ol>`,
  );
}

/** The whole record of an instance, for paper: every answer with its author, photos and signatures. */
@customElement('ab-report-page')
export class ReportPage extends AppElement {
  static override styles = [
    entryStyles,
    findingStyles,
    css`
      :host { --picture-height: 12rem; --reach: 8cm; }
      :is(.entries, .slice):not(:last-child) { margin-bottom: var(--space-4); }
      .inner { margin-inline-start: calc(var(--depth) * var(--space-5) - 0.8125rem); padding-inline-start: var(--space-3); border-inline-start: 3px solid var(--line-strong); }
      .depth-1 { --depth: 1; }
      .depth-2 { --depth: 2; }
      .depth-3 { --depth: 3; }
      /* Plain blocks, since browsers differ in how they split a flex container between pages. */
      .stack { display: block; }
      .stack > * + * { margin-top: var(--space-4); }
      .card, .entry.long { break-inside: auto; }
      .entry, .head, .opening, .banner { break-inside: avoid; }
      /* Safari ignores break-after. A heading reaches down over what follows it, so both go to the next page together. */
      .long > .head { margin-bottom: calc(-1 * var(--reach)); }
      .long > .head::after { content: ''; display: block; height: var(--reach); }
      h2 { margin-bottom: var(--space-3); }
      .opening:not(:last-child) { margin-bottom: var(--space-4); }
      @media screen {
        .slice + .slice { content-visibility: auto; contain-intrinsic-block-size: auto 1000rem; }
      }
      @media print {
        :host { font-size: 10.5pt; }
        .card { padding: 0; border: 0; }
      }
    `,
  ];

  @property() instanceId = '';
  @state() private drawn = 1;
  @state() private picturesLoading = 0;
  private drawing: ReturnType<typeof setTimeout> | undefined;

  private readonly instance = new Live(this, {
    topics: ['instances'],
    args: () => this.instanceId,
    load: (id) => this.app.engine.getInstance(id),
  });

  private readonly report = new Live(this, {
    topics: [],
    args: () => this.instance.value && [revisionOf(this.instance.value), this.app.actor],
    load: async () => this.instance.value && readReport(this.app, new InstanceView(this.instance.value)),
  });

  /** Counts what is on its way, so that nobody prints a page with its photos missing. */
  private readonly attachments: AttachmentSource = {
    get: (hash) => {
      this.picturesLoading++;
      return this.app.attachments.get(hash).finally(() => this.picturesLoading--);
    },
  };

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    clearTimeout(this.drawing);
  }

  protected override updated(): void {
    clearTimeout(this.drawing);
    if (this.drawn < (this.report.value?.slices.length ?? 0)) this.drawing = setTimeout(() => this.drawn++);
  }

  private renderFacts({ view: { detail }, madeAt }: Report) {
    const { id, workflow, createdAt } = detail;
    return html`<dl class="facts small">
      <dt>${t('Workflow')}</dt><dd>${workflow.version ? t('{name}, version {version}', { name: workflow.name, version: workflow.version }) : workflow.name}</dd>
      ${earlierVersions(detail)}
      <dt>${t('Instance')}</dt><dd><code>${id}</code></dd>
      <dt>${t('Started')}</dt><dd>${exactTime(createdAt)}</dd>
      <dt>${t('This report')}</dt><dd>${rich('{date}. Times are in {timeZone}.', { date: exactTime(madeAt), timeZone: new Intl.DateTimeFormat().resolvedOptions().timeZone })}</dd>
    </dl>`;
  }

  private renderCaution({ detail }: InstanceView) {
    if (detail.home) return nothing;
    const pending = pendingAnswers(detail);
    const { lastNewsAt } = detail;
    const news =
      lastNewsAt === undefined
        ? nothing
        : rich('The last news from the device in charge is of {time}.', { time: exactTime(lastNewsAt) });
    const doubt = html`<strong>${t('Not confirmed.')}</strong> ${t('It rests on {pending, plural, one {# answer} other {# answers}} that the device in charge has yet to take.', { pending })}`;
    return banner('info', html`${pending > 0 ? doubt : nothing} ${t('This report is made from a copy.')} ${news}`);
  }

  private renderReport(report: Report) {
    const { view, slices, uncounted } = report;
    const { detail } = view;
    const telling = { ...report, reader: this.app.actor, attachments: this.attachments, inFull: true };
    const renderSlice = (slice: readonly Line[]) => html`<div class="slice">${listsOf(telling, slice)}</div>`;
    const renderWork = (works: typeof uncounted.elsewhere) => listOf(works.map((work) => workEntry(telling, work)));
    return html`<article class="card stack">
      ${latePressNotices(this.app, detail)} ${stopNotice(this.app, detail, detail.stops)}
      ${this.renderCaution(view)} ${signatureDoubts(report.signatures)} ${ending(view)} ${stillOpen(detail)}
      ${guard([report], () => renderFindings(telling))} ${this.renderFacts(report)} ${renamedIn(report.history, this.app.people.value)}
      <hr />
      <section>
        <div class="opening"><h2>${t('What happened')}</h2>${guard([slices], () => renderSlice(slices[0]?.slice(0, 1) ?? []))}</div>
        ${slices.slice(0, this.drawn).map((slice, at) => guard([slice], () => renderSlice(slice.slice(at === 0 ? 1 : 0))))}
      </section>
      ${
        uncounted.elsewhere.length > 0
          ? html`<section>
              <div class="opening"><h2>${t('Given on other devices, and not counted')}</h2>${renderWork(uncounted.elsewhere.slice(0, 1))}</div>
              ${renderWork(uncounted.elsewhere.slice(1))}
            </section>`
          : nothing
      }
      <p class="small muted">${t('Names and times are as each device gave them.')}</p>
    </article>`;
  }

  protected override render() {
    const detail = this.instance.value;
    if (!detail) return withoutInstance(this.app, this.instance);
    const { value: report, error, loading } = this.report;
    const slices = report?.slices.length ?? 0;
    const ready = report !== undefined && !loading && this.drawn >= slices && this.picturesLoading === 0;
    return html`
      <ab-page-header .heading=${detail.title} back=${paths.instance(detail.id)}>
        <button slot="actions" class="primary" aria-disabled=${!ready} @click=${() => ready && print()}>${icon('print')}${t('Print')}</button>
        <div class="row">${statusMarks(detail)}</div>
      </ab-page-header>
      <div class="stack">
        ${error ? errorBanner(error, () => this.report.refresh()) : nothing}
        ${ready || error ? nothing : html`<ab-progress label=${t('This report is not complete yet')} .value=${this.drawn < slices ? this.drawn : undefined} .max=${slices || 1}></ab-progress>`}
        ${report ? this.renderReport(report) : nothing}
      </div>
    `;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-report-page': ReportPage;
  }
}
