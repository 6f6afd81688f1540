import { html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { t } from '../../messages/t.js';
import type { InstanceDetail } from '../../protocol/instances.js';
import type { LinkRow } from '../../protocol/links.js';
import { Live } from '../bridge/live.js';
import { withoutInstance } from '../instance/missing.js';
import { paths } from '../paths.js';
import { pasteLinks } from '../transfer/import-files.js';
import { clock } from '../ui/clock.js';
import { AppElement } from '../ui/element.js';
import '../ui/empty.js';
import { errorBanner } from '../ui/errors.js';
import { icon } from '../ui/icons.js';
import { linkTo } from '../ui/link.js';
import { banner } from '../ui/marks.js';
import '../ui/page-header.js';
import { titleText } from '../ui/title.js';
import { isLoopback } from './address.js';
import './link-row.js';
import { shareResult } from './result-dialog.js';
import { isOpen, ofLinkedSteps, summaryOf } from './standing.js';

const SHOWN = 50;

/** An instance's links: who has been sent one, who has replied, and who needs a reminder. */
@customElement('ab-links-page')
export class LinksPage extends AppElement {
  @property() instanceId = '';
  @state() private shown = SHOWN;

  private readonly instance = new Live(this, {
    topics: ['instances'],
    args: () => this.instanceId,
    load: (id) => this.app.engine.getInstance(id),
  });

  private readonly links = new Live(this, {
    topics: ['instances'],
    args: () => this.instanceId,
    load: (id) => this.app.engine.listLinks(id),
  });

  constructor() {
    super();
    clock.follow(this);
  }

  private renderCautions() {
    const { profile, stock } = this.app;
    const setName = html`<button class="small" @click=${() => stock?.editProfile(profile)}>${t('Set your name')}</button>`;
    const loopback = t(
      'Others cannot open these links, since {host} is an address on this device alone. They work in another browser here. To reach others, serve the app at an address that they can open.',
      { host: location.host },
    );
    return html`${isLoopback() ? banner('warning', loopback) : nothing}
      ${profile.unnamed ? banner('info', t('The links say that they are from {name}.', { name: profile.name }), setName) : nothing}
      <p>${icon('lock')} <strong>${t('Send each link privately.')}</strong> ${t('Whoever has it can answer with it.')}</p>`;
  }

  /** What to do once no more replies can be written. */
  private renderNext({ id, status }: InstanceDetail, rows: readonly LinkRow[]) {
    const linked = ofLinkedSteps(rows);
    const toInstance = html`<a class="button small" ${linkTo(this.app, paths.instance(id))}>${t('Open the instance')}</a>`;
    if (linked.some(({ obstacle }) => obstacle === 'deadline-passed')) {
      const words = t(
        'The deadline has passed. Replies that were given in time count until you close it, so paste in any that you have. Then close it on the instance.',
      );
      return banner('warning', words, toInstance);
    }
    if (linked.length === 0 || linked.some(isOpen)) return nothing;
    const share = html`<button class="small primary" @click=${() => shareResult(this.app, id)}>${t('Share the result')}</button>`;
    return banner(
      'success',
      t('No more replies are awaited.'),
      html`${share}${status === 'waiting' ? toInstance : nothing}`,
    );
  }

  private renderRows(rows: readonly LinkRow[]) {
    if (rows.length === 0) return html`<ab-empty class="card" heading=${t('No task is open')}></ab-empty>`;
    const more = rows.length - this.shown;
    const showMore = () => {
      this.shown += SHOWN;
    };
    const lacking = rows.filter(({ standing, obstacle }) => standing === 'none' && !obstacle).map(({ visit }) => visit);
    const issue = () =>
      this.app.engine.issueLinks(this.instanceId, { by: this.app.actor, visits: lacking }).catch(this.app.toastError);
    return html`<ul class="list" aria-label=${t('Tasks')}>
        ${repeat(
          rows.slice(0, this.shown),
          ({ visit }) => visit,
          (row) => html`<li><ab-link-row .instanceId=${this.instanceId} .row=${row}></ab-link-row></li>`,
        )}
      </ul>
      ${more > 0 ? html`<button @click=${showMore}>${t('Show more ({left, number} left)', { left: more })}</button>` : nothing}
      ${lacking.length > 1 ? html`<button @click=${issue}>${t('Make links for tasks that have none ({count, number})', { count: lacking.length })}</button>` : nothing}`;
  }

  protected override render() {
    const detail = this.instance.value;
    if (!detail) return withoutInstance(this.app, this.instance);
    const { value, error } = this.links;
    const rows = value?.rows ?? [];
    const awaited = rows.filter(({ standing }) => standing === 'out');
    return html`<ab-page-header heading=${t('Send by link')} back=${paths.instance(detail.id)}>
        <a ${linkTo(this.app, paths.instance(detail.id))}>${titleText(detail.title)}</a>
      </ab-page-header>
      <div class="stack">
        ${error ? errorBanner(error, () => this.links.refresh()) : nothing}
        ${awaited.some(({ obstacle }) => obstacle !== 'deadline-passed') ? this.renderCautions() : nothing}
        ${this.renderNext(detail, rows)}
        <div class="row spread">
          <p role="status"><strong>${summaryOf(rows)}</strong></p>
          ${awaited.length > 0 ? html`<button @click=${() => pasteLinks()}>${icon('copy')}${t('Paste replies')}</button>` : nothing}
        </div>
        ${value ? this.renderRows(rows) : nothing}
        ${awaited.length > 0 ? html`<p class="small muted">${t('The app cannot see whether a link has arrived, or a reply that you have not yet opened or pasted here.')}</p>` : nothing}
      </div>`;
  }
}
