import { css, html, nothing } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import type { ExchangeStatus, Outstanding, SetAsideWork, Work } from '../../protocol/exchange.js';
import type { InstanceDetail } from '../../protocol/instances.js';
import { declaredFields } from '../../workflow/reading.js';
import { engine } from '../bridge/engine.js';
import { Live } from '../bridge/live.js';
import '../form/answers.js';
import { storedAttachments } from '../form/stored-attachments.js';
import { paths } from '../router.js';
import { AppElement } from '../ui/element.js';
import { errorBanner } from '../ui/errors.js';
import { formatDateTime, formatList } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { badge } from '../ui/marks.js';
import { toastError } from '../ui/toast.js';
import { moveInstances, takeOver } from './instances.js';
import { workSummary } from './work.js';

function awaited({ assignee, audience }: Outstanding): string {
  const person = assignee ?? audience?.person;
  return (
    person ?? (audience?.groups?.length ? `someone in ${formatList(audience.groups, 'or')}` : 'anyone with a copy')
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
    load: async (id) => (id === undefined ? undefined : engine.getExchangeStatus(id)),
  });

  private async dismiss({ id }: Work): Promise<void> {
    await engine.dismissSetAside(this.instance.id, id);
    // The button is about to go.
    this.heading.focus({ preventScroll: true });
  }

  private renderRole({ home, moving, keeper, lastNews }: ExchangeStatus) {
    const { id } = this.instance;
    const role = (words: string) =>
      html`<p class="role row">${icon(home ? 'home' : 'copy')}<span class="grow">${words}</span></p>`;
    if (home) return role('This device is home. Answers from other devices count once they are imported here.');
    if (moving) {
      return html`${role('It is on the move: its home gave it up, and no device is known to have taken it yet.')}
        <div class="row">
          <button class="small" @click=${() => moveInstances([id])}>Send the move again</button>
          <button class="small" @click=${() => takeOver(id).catch(toastError)}>Make this device home</button>
        </div>`;
    }
    const news = lastNews === undefined ? '' : ` Last news from there: ${formatDateTime(lastNews)}.`;
    return role(`Its home is ${keeper === undefined ? 'another device' : `${keeper}’s device`}.${news}`);
  }

  private renderOutstanding(task: Outstanding) {
    return html`<div class="row spread"><strong>${task.title}</strong> ${task.held === undefined ? nothing : badge('Deadline held', 'warning', 'lock')}</div>
      <p class="small muted">From ${awaited(task)}</p>`;
  }

  private renderSetAside(work: SetAsideWork) {
    const { id, nodeId, values, openVisit, inInbox } = work;
    const node = this.instance.workflow.nodes.find((each) => each.id === nodeId);
    const fields = node ? declaredFields(node) : [];
    const actions = html`<div class="row no-print">
      ${openVisit === undefined ? nothing : html`<a class="button small" href=${paths.task(this.instance.id, openVisit)} aria-describedby=${id}>Use it in the open task</a>`}
      ${inInbox ? html`<button class="small" aria-describedby=${id} @click=${() => this.dismiss(work).catch(toastError)}>Dismiss from the inbox</button>` : nothing}
    </div>`;
    return html`<div class="stack tight">
      <div id=${id}>${workSummary(work, badge('Set aside', 'warning', 'undo'))}</div>
      ${values ? html`<ab-answers .fields=${fields} .values=${values} .attachments=${storedAttachments} keyed-by="name"></ab-answers>` : nothing}
      ${inInbox || openVisit !== undefined ? actions : nothing}
    </div>`;
  }

  private renderList<T>(
    name: string,
    help: string,
    items: readonly T[],
    keyOf: (item: T) => string,
    render: (item: T) => unknown,
  ) {
    if (items.length === 0) return nothing;
    return html`<div class="stack tight">
      <div><h3>${name}</h3><p class="help">${help}</p></div>
      <ul class="stack tight" aria-label=${name}>${repeat(items, keyOf, (item) => html`<li>${render(item)}</li>`)}</ul>
    </div>`;
  }

  private renderPending(name: string, help: string, pending: readonly Work[]) {
    return this.renderList(
      name,
      help,
      pending,
      ({ id }) => id,
      (work) => workSummary(work, nothing),
    );
  }

  protected override render() {
    const { value: status, error } = this.status;
    if (error) return errorBanner(error, () => this.status.refresh());
    if (!status) return nothing;
    const { home, outstanding, pending, setAside } = status;
    const waiting = home
      ? this.renderPending('Waiting for an earlier step', 'These count once their tasks open here.', pending)
      : [
          this.renderPending(
            'Not yet sent',
            'Export the instance and send the file to its home.',
            pending.filter(({ sent }) => !sent),
          ),
          this.renderPending(
            'Sent, not yet confirmed',
            'The next file from home says whether these count.',
            pending.filter(({ sent }) => sent),
          ),
        ];
    return html`<section class="card stack" aria-labelledby="heading">
      <div class="stack tight"><h2 id="heading" tabindex="-1">Between devices</h2>${this.renderRole(status)}</div>
      ${this.renderList(
        'Outstanding answers',
        'These tasks went out in a file.',
        outstanding,
        ({ visit }) => visit,
        (task) => this.renderOutstanding(task),
      )}
      ${waiting}
      ${this.renderList(
        'Set-aside answers',
        'These do not count, and are kept here.',
        setAside,
        ({ id }) => id,
        (work) => this.renderSetAside(work),
      )}
    </section>`;
  }
}
