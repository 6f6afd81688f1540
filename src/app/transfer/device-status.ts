import { css, html, nothing } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { ITEM_WORDS } from '../../messages/en/items.js';
import { t } from '../../messages/t.js';
import type { ExchangeStatus, Outstanding, PendingWork, SetAsideWork } from '../../protocol/exchange.js';
import type { InstanceDetail } from '../../protocol/instances.js';
import type { Work } from '../../protocol/work.js';
import { Live } from '../bridge/live.js';
import { hidesWork } from '../instance/sealed.js';
import { fieldsOfWork } from '../instance/work-fields.js';
import { paths } from '../paths.js';
import { travelsByTeam } from '../people.js';
import { AppElement } from '../ui/element.js';
import { errorBanner } from '../ui/errors.js';
import { formatDateTime, formatList } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { linkTo } from '../ui/link.js';
import { badge } from '../ui/marks.js';
import { titleText } from '../ui/title.js';
import { whoMustConfirm, whoMustGet } from './home-words.js';
import { moveInstances, takeOver } from './instances.js';
import { sendAnswers } from './send-instances.js';
import { workSummary } from './work.js';
import '../form/answers.js';

function awaited({ assignee, audience }: Outstanding): string {
  const person = assignee ?? audience?.person;
  return (
    person ??
    (audience?.groups?.length
      ? t('someone in {list}', { list: formatList(audience.groups, 'or') })
      : t('anyone with a copy'))
  );
}

/** Where an instance stands between devices. It shows nothing for one that has no such story. */
@customElement('ab-device-status')
export class DeviceStatus extends AppElement {
  static override styles = css`
    :host { display: contents; }
    h2:focus { outline: none; }
    .role { flex-wrap: nowrap; align-items: start; }
    .role > .icon { margin-top: 0.125rem; color: var(--muted); }
    ul { padding: 0; list-style: none; }
    li { padding: var(--space-2) var(--space-3); border-radius: var(--radius); background: var(--ground); }
  `;

  @property({ attribute: false }) instance!: InstanceDetail;

  @query('h2') private heading!: HTMLElement;

  private readonly status = new Live(this, {
    topics: ['instances'],
    // The status takes the whole log to work out.
    args: () => (this.instance.betweenDevices ? this.instance.id : undefined),
    load: async (id) => (id === undefined ? undefined : this.app.engine.getExchangeStatus(id)),
  });

  private async dismiss({ id }: Work): Promise<void> {
    await this.app.engine.dismissSetAside(this.instance.id, id);
    // The button is about to go.
    this.heading.focus({ preventScroll: true });
  }

  private renderRole({ place, unannounced, keeper, lastNews }: ExchangeStatus) {
    const { id, title } = this.instance;
    const role = (words: string) =>
      html`<p class="role row">${icon(place === 'here' ? 'home' : 'copy')}<span class="grow">${words}</span></p>`;
    const makeHome = html`<button class="small" @click=${() => takeOver(this.app, id, title).catch(this.app.toastError)}>${t('Make this device home')}</button>`;
    if (place === 'here') {
      return html`${role(t('This device is in charge. Answers from other devices count once they are imported here.'))}
        ${unannounced ? html`<p>${t('Export it for everyone who has a copy, so that they send their answers here.')}</p>` : nothing}`;
    }
    if (place === 'moving') {
      return html`${role(t('It is on the move: its home gave it up, and no device is known to have taken it yet.'))}
        <div class="row">
          <button class="small" @click=${() => moveInstances(this.app, [id], title)}>${t('Send the move again')}</button> ${makeHome}
        </div>`;
    }
    if (place === 'was-here') {
      return html`${role(t('This device was its home, and has it back as a copy. Nothing is decided until a device is made home.'))}
        <div class="row">${makeHome}</div>`;
    }
    const news = lastNews === undefined ? '' : t('Last news from there: {date}.', { date: formatDateTime(lastNews) });
    const inCharge =
      keeper === undefined
        ? t('Another device is in charge of it.')
        : t('{keeper}’s device is in charge of it.', { keeper });
    return role(`${inCharge} ${news}`);
  }

  private renderOutstanding(task: Outstanding) {
    return html`<div class="row spread"><strong>${titleText(task.title)}</strong> ${task.held === undefined ? nothing : badge(t('Deadline held'), 'warning', 'lock')}</div>
      <p class="small muted">${t('From {awaited}', { awaited: awaited(task) })}</p>`;
  }

  private renderValues(work: Work) {
    if (hidesWork(this.instance, work, this.app.actor)) return html`<p class="small muted">${ITEM_WORDS.sealed}</p>`;
    const { values } = work;
    const fields = fieldsOfWork(this.instance, work);
    return values
      ? html`<ab-answers .fields=${fields} .values=${values} .attachments=${this.app.attachments} keyed-by="name"></ab-answers>`
      : nothing;
  }

  private renderSetAside(work: SetAsideWork) {
    const { id, openVisit, inInbox } = work;
    const actions = html`<div class="row no-print">
      ${openVisit === undefined ? nothing : html`<a class="button small" ${linkTo(this.app, paths.task(this.instance.id, openVisit))} aria-describedby=${id}>${t('Use it in the open task')}</a>`}
      ${inInbox ? html`<button class="small" aria-describedby=${id} @click=${() => this.dismiss(work).catch(this.app.toastError)}>${t('Dismiss from the inbox')}</button>` : nothing}
    </div>`;
    return html`<div class="stack tight">
      <div id=${id}>${workSummary(work, badge(t('Set aside'), 'warning', 'undo'))}</div>
      ${this.renderValues(work)}
      ${inInbox || openVisit !== undefined ? actions : nothing}
    </div>`;
  }

  private renderList<T>(
    name: string,
    help: string,
    items: readonly T[],
    keyOf: (item: T) => string,
    render: (item: T) => unknown,
    action: unknown = nothing,
  ) {
    if (items.length === 0) return nothing;
    return html`<div class="stack tight">
      <div><h3>${name}</h3><p class="help">${help}</p></div>
      <ul class="stack tight" aria-label=${name}>${repeat(items, keyOf, (item) => html`<li>${render(item)}</li>`)}</ul>
      ${action}
    </div>`;
  }

  private renderPending(status: ExchangeStatus) {
    const send = (label: string) =>
      status.place === 'was-here'
        ? nothing
        : html`<div class="row no-print"><button class="small" @click=${() => sendAnswers(this.app, [this.instance.id]).catch(this.app.toastError)}>${icon('send')}${label}</button></div>`;
    const section = (delivery: PendingWork['delivery'], name: string, help: string, action?: unknown) =>
      this.renderList(
        name,
        help,
        status.pending.filter((work) => work.delivery === delivery),
        ({ id }) => id,
        (work) =>
          workSummary(work, work.carried && delivery === 'to-send' ? badge(t('To pass on'), 'info', 'send') : nothing),
        action,
      );
    const waits = status.home
      ? t('These count once their tasks open here.')
      : t('The device in charge has these. They count once their tasks open there.');
    return [
      section('to-send', t('To send'), whoMustGet(status), send(t('Send'))),
      section('exported', t('Exported, not yet confirmed'), whoMustConfirm(status), send(t('Send again'))),
      section('received', t('Waiting for an earlier step'), waits),
    ];
  }

  private renderAttachments({ missing, missingAtHome }: ExchangeStatus) {
    const here = html`<p>${t('Not on this device: {list}. Import a file from a device that has them.', { list: formatList(missing) })}</p>`;
    const atHome = html`<p>${t('The device in charge lacks {list}. Export it, and send the file there.', { list: formatList(missingAtHome) })}</p>`;
    return [missing.length > 0 ? here : nothing, missingAtHome.length > 0 ? atHome : nothing];
  }

  private renderAllSetAside(setAside: readonly SetAsideWork[]) {
    const help = t('These do not count, and are kept here.');
    return this.renderList(
      t('Set-aside answers'),
      help,
      setAside,
      ({ id }) => id,
      (work) => this.renderSetAside(work),
    );
  }

  /** Nobody has a file to carry, so there is a story only while something waits or was set aside. */
  private renderInTeam({ pending, setAside }: ExchangeStatus) {
    if (pending.length + setAside.length === 0) return nothing;
    const help = t('These are saved here, and go on by themselves.');
    return html`<section class="card stack" aria-labelledby="heading">
      <h2 id="heading" tabindex="-1">${t('Between devices')}</h2>
      ${this.renderList(
        t('Not yet confirmed'),
        help,
        pending,
        ({ id }) => id,
        (work) => workSummary(work, nothing),
      )}
      ${this.renderAllSetAside(setAside)}
    </section>`;
  }

  protected override render() {
    const { value: status, error } = this.status;
    if (error) return errorBanner(error, () => this.status.refresh());
    if (!status) return nothing;
    const { outstanding, setAside } = status;
    if (travelsByTeam(this.app.people.value, this.instance)) return this.renderInTeam(status);
    return html`<section class="card stack" aria-labelledby="heading">
      <div class="stack tight"><h2 id="heading" tabindex="-1">${t('Between devices')}</h2>${this.renderRole(status)} ${this.renderAttachments(status)}</div>
      ${this.renderList(
        t('Outstanding answers'),
        t('These tasks may be answered on other devices.'),
        outstanding,
        ({ visit }) => visit,
        (task) => this.renderOutstanding(task),
      )}
      ${this.renderPending(status)}
      ${this.renderAllSetAside(setAside)}
    </section>`;
  }
}
