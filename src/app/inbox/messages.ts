import { css, html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import type { Notice } from '../../protocol/actions.js';
import { Live } from '../bridge/live.js';
import type { AppContext } from '../context.js';
import { paths } from '../paths.js';
import { clock } from '../ui/clock.js';
import { AppElement } from '../ui/element.js';
import { timeAgo } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { linkTo } from '../ui/link.js';
import { titleText } from '../ui/title.js';

const dismiss = (app: AppContext, notices: readonly Notice[]) =>
  Promise.all(notices.map(({ instanceId, visit }) => app.engine.dismissNotice({ instanceId, visit }))).catch(
    app.toastError,
  );

/** What `notify` actions said, kept until dismissed: a toast is easy to miss. */
@customElement('ab-messages')
export class Messages extends AppElement {
  static override styles = css`
    :host { display: contents; }
    details.card { padding: 0 var(--space-4); }
    summary { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
    summary .muted { font-weight: 400; }
    .list { border: 0; border-radius: 0; box-shadow: none; overflow: visible; }
    .list > li { padding-inline: 0; border-top: 1px solid var(--line); }
    .message { white-space: pre-line; }
    details > button { margin-bottom: var(--space-3); }
  `;

  private readonly notices = new Live(this, { topics: ['notices'], load: () => this.app.engine.listNotices() });

  constructor() {
    super();
    clock.follow(this);
  }

  private renderNotice(notice: Notice) {
    const { title, message, instanceId, instanceTitle, at } = notice;
    return html`<li>
      <div class="grow">
        <p><strong>${titleText(title)}</strong></p>
        <p class="message">${message}</p>
        <p class="small muted"><a ${linkTo(this.app, paths.instance(instanceId))}>${titleText(instanceTitle)}</a> · ${timeAgo(at)}</p>
      </div>
      <button class="quiet icon-only" aria-label=${t('Dismiss {title}', { title })} @click=${() => dismiss(this.app, [notice])}>${icon('close')}</button>
    </li>`;
  }

  protected override render() {
    const notices = this.notices.value ?? [];
    const [latest] = notices;
    if (!latest) return nothing;
    return html`<details class="card">
      <summary>${t('{count, plural, one {# message} other {# messages}}', { count: notices.length })} <span class="muted">· ${latest.title}</span></summary>
      <ul class="list">${notices.map((notice) => this.renderNotice(notice))}</ul>
      ${notices.length > 1 ? html`<button class="small" @click=${() => dismiss(this.app, notices)}>${t('Dismiss all')}</button>` : nothing}
    </details>`;
  }
}
