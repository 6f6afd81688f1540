import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { fact } from '../../messages/fact.js';
import { rich, t } from '../../messages/t.js';
import { word } from '../../messages/word.js';
import type { Outbox, OutboxItem } from '../../protocol/actions.js';
import { engine } from '../bridge/engine.js';
import { Live } from '../bridge/live.js';
import { paths } from '../router.js';
import { AppElement } from '../ui/element.js';
import { errorBanner } from '../ui/errors.js';
import { formatList, timeAgo } from '../ui/format.js';
import { badge, banner, type Tone } from '../ui/marks.js';
import { toastError } from '../ui/toast.js';
import { titleText } from '../ui/title.js';
import { whyBlocked } from './blocked-origin.js';
import { reviewOrigin } from './review-origin.js';

const statuses = (): Record<OutboxItem['status'], [string, Tone]> => ({
  queued: [t('Queued'), 'neutral'],
  running: [t('Sending'), 'accent'],
  unreachable: [t('Cannot reach the server; trying again'), 'warning'],
  offline: [t('Waiting for the network'), 'info'],
  'not-allowed': [t('Waiting for permission'), 'warning'],
  'missing-type': [t('This device cannot run it'), 'warning'],
});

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
    if (requested.length + allowed.length === 0) return html`<p class="muted">${t('No address is allowed.')}</p>`;
    return html`<ul class="list" aria-label=${t('Addresses')}>
      ${requested.map(
        (origin) => html`<li>
          ${describeOrigin(origin, badge(t('Asked for'), 'warning'))}
          <button class="small" aria-label=${t('Review {origin}', { origin })} @click=${() => reviewOrigin(this.app, origin)}>${t('Review')}</button>
        </li>`,
      )}
      ${allowed.map(
        (origin) => html`<li>
          ${describeOrigin(origin, badge(t('Allowed'), 'success'))}
          <button class="small" aria-label=${t('Revoke {origin}', { origin })} @click=${() => engine.revokeOrigin(origin).catch(toastError)}>${t('Revoke')}</button>
        </li>`,
      )}
    </ul>`;
  }

  private renderOutbox({ items }: Outbox) {
    if (items.length === 0) return html`<p class="muted">${t('Nothing is waiting to be sent.')}</p>`;
    return html`<ul class="list" aria-label=${t('Outbox')}>
      ${items.map(
        ({ instanceId, instanceTitle, stepName, origin, attempt, queuedAt, status, actionType }) => html`<li>
          <div class="grow">
            <a class="cover" href=${paths.instance(instanceId)}>${titleText(instanceTitle)}</a>
            <p class="small muted">${rich('{list} · queued {when}', { list: formatList([origin ? t('{step} to {origin}', { step: stepName, origin }) : stepName, ...(attempt > 1 ? [t('attempt {attempt}', { attempt })] : [])], 'none'), when: timeAgo(queuedAt) })}</p>
            ${badge(...statuses()[status])}
            ${status === 'missing-type' ? html`<p class="help">${rich('This device has no action type {type}. Open the instance to record the result by hand.', { type: html`<code>${actionType}</code>` })}</p>` : nothing}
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
      <p class="help">${t('A workflow can send data only to an address that you have allowed on this device.')}</p>
      ${this.renderOrigins(value)}
      <form class="field" @submit=${this.allow}>
        <label for="origin">${t('Allow an address')}</label>
        <div class="row">
          <input class="grow" id="origin" type="url" required autocomplete="off" placeholder="https://example.org" />
          <button>${t('Allow')}</button>
        </div>
      </form>
      <hr />
      <div class="stack tight"><h3>${t('Outbox')}</h3>${this.renderOutbox(value)}</div>
    </div>`;
  }
}
