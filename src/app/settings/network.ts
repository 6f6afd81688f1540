import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { fact } from '../../messages/fact.js';
import { word } from '../../messages/word.js';
import type { Outbox, OutboxItem } from '../../protocol/actions.js';
import { engine } from '../bridge/engine.js';
import { Live } from '../bridge/live.js';
import { paths } from '../router.js';
import { AppElement } from '../ui/element.js';
import { errorBanner } from '../ui/errors.js';
import { timeAgo } from '../ui/format.js';
import { badge, banner, type Tone } from '../ui/marks.js';
import { toastError } from '../ui/toast.js';
import { whyBlocked } from './blocked-origin.js';
import { reviewOrigin } from './review-origin.js';

const STATUSES: Record<OutboxItem['status'], [string, Tone]> = {
  queued: ['Queued', 'neutral'],
  running: ['Sending', 'accent'],
  unreachable: ['Cannot reach the server; trying again', 'warning'],
  offline: ['Waiting for the network', 'info'],
  'not-allowed': ['Waiting for permission', 'warning'],
  'missing-type': ['This device cannot run it', 'warning'],
};

function describeOrigin(origin: string, mark: TemplateResult) {
  const obstacle = whyBlocked(origin);
  return html`<div class="grow"><p>${origin} ${mark}</p>${obstacle ? html`<p class="help">${obstacle}</p>` : nothing}</div>`;
}

/** Where workflows may send data, and what is waiting to go. */
@customElement('ab-network-settings')
export class NetworkSettings extends AppElement {
  static override styles = css`
    .list { box-shadow: none; }
  `;

  private readonly outbox = new Live(this, { topics: ['outbox'], load: () => engine.getOutbox() });

  private async allow(event: Event & { target: HTMLFormElement }): Promise<void> {
    event.preventDefault();
    const form = event.target;
    try {
      await engine.allowOrigin(form.querySelector('input')?.value.trim() ?? '');
      form.reset();
    } catch (error) {
      toastError(error);
    }
  }

  private renderOrigins({ requested, allowed }: Outbox) {
    if (requested.length + allowed.length === 0) return html`<p class="muted">No address is allowed.</p>`;
    return html`<ul class="list" aria-label="Addresses">
      ${requested.map(
        (origin) => html`<li>
          ${describeOrigin(origin, badge('Asked for', 'warning'))}
          <button class="small" aria-label="Review ${origin}" @click=${() => reviewOrigin(this.app, origin)}>Review</button>
        </li>`,
      )}
      ${allowed.map(
        (origin) => html`<li>
          ${describeOrigin(origin, badge('Allowed', 'success'))}
          <button class="small" aria-label="Revoke ${origin}" @click=${() => engine.revokeOrigin(origin).catch(toastError)}>Revoke</button>
        </li>`,
      )}
    </ul>`;
  }

  private renderOutbox({ items }: Outbox) {
    if (items.length === 0) return html`<p class="muted">Nothing is waiting to be sent.</p>`;
    return html`<ul class="list" aria-label="Outbox">
      ${items.map(
        ({ instanceId, instanceTitle, stepName, origin, attempt, queuedAt, status, actionType }) => html`<li>
          <div class="grow">
            <a class="cover" href=${paths.instance(instanceId)}>${instanceTitle}</a>
            <p class="small muted">${stepName}${origin ? ` to ${origin}` : ''}${attempt > 1 ? `, attempt ${attempt}` : ''} · queued ${timeAgo(queuedAt)}</p>
            ${badge(...STATUSES[status])}
            ${status === 'missing-type' ? html`<p class="help">This device has no action type <code>${actionType}</code>. Open the instance to record the result by hand.</p>` : nothing}
          </div>
        </li>`,
      )}
    </ul>`;
  }

  protected override render() {
    const { value, error } = this.outbox;
    if (error) return errorBanner(error, () => this.outbox.refresh());
    if (!value) return nothing;
    return html`<div class="stack">
      ${value.moduleFault === undefined ? nothing : banner('danger', word(fact('action.moduleFault', { cause: value.moduleFault })))}
      <p class="help">A workflow can send data only to an address that you have allowed on this device.</p>
      ${this.renderOrigins(value)}
      <form class="field" @submit=${this.allow}>
        <label for="origin">Allow an address</label>
        <div class="row">
          <input class="grow" id="origin" type="url" required autocomplete="off" placeholder="https://example.org" />
          <button>Allow</button>
        </div>
      </form>
      <hr />
      <div class="stack tight"><h3>Outbox</h3>${this.renderOutbox(value)}</div>
    </div>`;
  }
}
