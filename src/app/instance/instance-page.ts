import { css, html, nothing } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import { MOVE_WORDS } from '../../messages/en/moving.js';
import { t } from '../../messages/t.js';
import { word } from '../../messages/word.js';
import type { Button } from '../../protocol/buttons.js';
import { Live } from '../bridge/live.js';
import '../buttons/buttons.js';
import { latePressNotices, stopNotice } from '../buttons/notices.js';
import { linkButton, linksOut } from '../links/on-instance.js';
import { paths, type Query } from '../paths.js';
import { isCrew } from '../people.js';
import { clock } from '../ui/clock.js';
import { AppElement } from '../ui/element.js';
import { errorBanner } from '../ui/errors.js';
import { timeAgo } from '../ui/format.js';
import { banner } from '../ui/marks.js';
import type { MenuItem } from '../ui/menu.js';
import { deleteUnreadable, instanceCommands } from './commands/instance.js';
import { upcomingDeadlines } from './deadlines.js';
import { Folds } from './folds.js';
import { withoutInstance } from './missing.js';
import { menuItems, nowStyles, type Screen } from './now-parts.js';
import { whatWaits } from './now.js';
import { openName } from './open-items.js';
import { readSituation, SITUATION_TOPICS } from './situation.js';
import { clockCaution, earlierVersions, ending, statusMarks } from './standing.js';
import type { InstanceView } from './view.js';
import '../transfer/device-status.js';
import '../transfer/export-buttons.js';
import '../ui/menu.js';
import '../ui/page-header.js';
import './context.js';
import './live-diagram.js';
import './timeline.js';

/** A diagram needs a layout and the whole history. Past these sizes it waits to be asked for. */
const DRAWN_UNASKED = { nodes: 150, entries: 1000 };

/** One instance: what needs doing first, then what happened. */
@customElement('ab-instance-page')
export class InstancePage extends AppElement {
  static override styles = [
    nowStyles,
    css`
      .columns, .column { display: flex; flex-direction: column; gap: var(--space-5); min-width: 0; }
      .columns:not(:has(.column > *)), .column:not(:has(*)) { display: none; }
      ab-page-header { margin-bottom: var(--space-3); }
      .marks { flex: 1 1 auto; }
      .page { container-type: inline-size; gap: var(--space-5); }
      .page:focus { outline: none; }
      .fold { padding-block: var(--space-1); }
      .fold[open] { padding-bottom: var(--space-4); }
      .fold h2 { display: inline; }
      @container (width >= 51rem) {
        .columns { flex-direction: row; align-items: start; }
        .column { flex: 1; }
        .column + .column { flex: 0 0 21rem; }
      }
    `,
  ];

  @property() instanceId = '';
  /** The list's filter, so that the way back leads to the same list. */
  @property({ attribute: false }) query: Query = {};

  @query('.page') private page!: HTMLElement | null;

  private readonly instance = new Live(this, {
    topics: SITUATION_TOPICS,
    args: () => ({
      id: this.instanceId,
      actor: this.app.actor,
      role: this.app.profile.member?.role,
      crew: isCrew(this.app.people.value),
    }),
    load: ({ id }) => readSituation(this.app, id),
  });

  private readonly folds = new Folds(this);
  private acting = false;
  private lastFocused: Element | null | undefined;

  constructor() {
    super();
    clock.follow(this);
  }

  private readonly act = (action: () => Promise<void>): void => {
    if (this.acting) return;
    this.acting = true;
    void action()
      .catch(this.app.toastError)
      .finally(() => {
        this.acting = false;
        this.requestUpdate();
      });
  };

  private noteFocus(): void {
    this.lastFocused = this.shadowRoot?.activeElement;
  }

  /** A resolved row takes its buttons along, and the keyboard would be back at the top of the document. */
  protected override updated(): void {
    if (this.lastFocused?.isConnected === false && document.activeElement === document.body) {
      this.page?.focus({ preventScroll: true });
    }
  }

  private menuFor(screen: Screen): MenuItem[] {
    const report = () => this.app.navigate(paths.report(this.instanceId));
    return [
      { label: t('Printable report'), icon: 'print', run: report },
      ...menuItems(screen, instanceCommands(screen)),
    ];
  }

  private renderCautions({ detail, inTeam }: InstanceView) {
    const { error } = this.instance;
    const copy = t(
      'This is a copy. Its tasks can be answered here, and every other decision is left to the device in charge.',
    );
    return html`${error ? errorBanner(error, () => this.instance.refresh()) : nothing}
      ${detail.fault === undefined ? nothing : banner('warning', t('Its timers could not run, and will be tried again. {fault}', { fault: word(detail.fault) }))}
      ${clockCaution(detail)}
      ${detail.home || inTeam || detail.status !== 'waiting' ? nothing : banner('info', copy)}`;
  }

  private renderPresses(view: InstanceView) {
    const { detail } = view;
    const subjectOf = ({ visit, step }: Button) => {
      const token = view.tokens.get(visit);
      return token ? openName(view, token) : step;
    };
    return html`${latePressNotices(this.app, detail)} ${stopNotice(this.app, detail, detail.stops)}
      <ab-buttons .instance=${detail} .buttons=${detail.buttons} .subjectOf=${subjectOf}></ab-buttons>`;
  }

  private renderAbout({ detail, operable }: InstanceView) {
    const { id, workflow, createdAt, updatedAt, newerVersion } = detail;
    const outdated =
      operable && newerVersion !== undefined ? html`<p class="muted">${MOVE_WORDS.outdated}</p>` : nothing;
    return html`<dl class="facts small">
      <dt>${t('Workflow')}</dt><dd>${workflow.version ? t('{name}, version {version}', { name: workflow.name, version: workflow.version }) : workflow.name}${outdated}</dd>
      ${earlierVersions(detail)}
      <dt>${t('Started')}</dt><dd>${timeAgo(createdAt)}</dd>
      <dt>${t('Changed')}</dt><dd>${timeAgo(updatedAt)}</dd>
      <dt>${t('Id')}</dt><dd><code>${id}</code></dd>
    </dl>`;
  }

  protected override render() {
    const { value } = this.instance;
    if (!value)
      return withoutInstance(this.app, this.instance, () =>
        this.act(() => deleteUnreadable(this.app, this.instanceId)),
      );
    const { view } = value;
    const { detail } = view;
    const { folds } = this;
    const screen: Screen = { ...value, folds, act: this.act };
    const small = view.nodes.size <= DRAWN_UNASKED.nodes && detail.state.entries <= DRAWN_UNASKED.entries;
    const crew = isCrew(this.app.people.value);
    const wide = this.app.fitting?.isWide(this) ?? matchMedia('(width >= 70rem)').matches;
    return html`
      <ab-page-header .heading=${detail.title} back=${crew ? paths.inbox() : paths.instances(this.query)}>
        <div class="row marks">${statusMarks(detail)}</div>
        <div class="no-print">${linkButton(this.app, view, this.act)}</div>
        <div class="row no-print">
          <ab-export-instance .instance=${detail}></ab-export-instance>
          <ab-menu .items=${this.menuFor(screen)}></ab-menu>
        </div>
      </ab-page-header>
      <div class="page stack" tabindex="-1" @focusin=${this.noteFocus}>
        ${this.renderPresses(view)} ${this.renderCautions(view)} ${ending(view)} ${linksOut(this.app, detail)}
        <div class="columns">
          <div class="column">${whatWaits(screen)}</div>
          <div class="column">${upcomingDeadlines(screen)}</div>
        </div>
        <ab-device-status .instance=${detail}></ab-device-status>
        ${crew ? nothing : folds.section(t('Diagram'), wide && small, () => html`<ab-live-diagram .view=${view}></ab-live-diagram>`)}
        <div class="columns">
          <div class="column">${folds.section(t('Timeline'), true, () => html`<ab-timeline .view=${view}></ab-timeline>`)}</div>
          <div class="column">
            ${folds.section(t('Details'), wide, () => this.renderAbout(view))}
            ${folds.section(t('All answers so far'), false, () => html`<ab-context .view=${view}></ab-context>`)}
          </div>
        </div>
      </div>
    `;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-instance-page': InstancePage;
  }
}
