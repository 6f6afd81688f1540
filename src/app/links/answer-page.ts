import { html, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import { Live } from '../bridge/live.js';
import { pasteLinks } from '../transfer/import-files.js';
import { AppElement } from '../ui/element.js';
import { messageOf } from '../ui/errors.js';
import { banner } from '../ui/marks.js';
import '../ui/page-header.js';
import '../ui/progress.js';
import './link-task-page.js';

/**
 * What a task's link opens. The address stays as it came, so that a reload, or "Open in browser" in a chat app, has
 * the whole link again.
 */
@customElement('ab-answer-page')
export class AnswerPage extends AppElement {
  @property() address = '';

  private readonly received = new Live(this, {
    topics: [],
    args: () => this.address,
    load: (address) => this.app.engine.receiveLink(address),
  });

  protected override render() {
    const { value: id, error, loading } = this.received;
    if (loading) return html`<ab-progress></ab-progress>`;
    if (id !== undefined) return html`<ab-link-task-page .taskId=${id}></ab-link-task-page>`;
    return html`<ab-page-header heading=${t('This link does not open')}></ab-page-header>
      ${error ? banner('danger', messageOf(error), html`<button class="small" @click=${() => pasteLinks()}>${t('Paste the whole message')}</button>`) : nothing}`;
  }
}
