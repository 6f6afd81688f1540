import { html, nothing } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import type { HandOver, LinkTask } from '../../protocol/links.js';
import { Live } from '../bridge/live.js';
import { AppElement } from '../ui/element.js';
import { errorBanner } from '../ui/errors.js';
import { formatDateTime } from '../ui/format.js';
import { banner } from '../ui/marks.js';
import '../ui/progress.js';
import { appAddress } from './address.js';
import './hand-over.js';
import type { HandOverWays } from './hand-over.js';

/** What is known to have happened, and what is left to the person. */
const AFTER: Record<HandOver['way'], (when: string, from: string) => string> = {
  share: (when) => t('Your answer went to the app that you chose on {when}.', { when }),
  copy: (when, from) => t('Your answer was copied, to be pasted into a message to {from}, on {when}.', { from, when }),
  code: (when) => t('Your answer was shown as a QR code on {when}.', { when }),
  download: (when, from) => t('Your answer was downloaded, to be sent to {from}, on {when}.', { from, when }),
};

/** The one thing left to do after Complete. It cannot know that a reply has arrived, and never says so. */
@customElement('ab-reply-card')
export class ReplyCard extends AppElement {
  @property({ attribute: false }) task!: LinkTask;
  /** It has just taken the form's place. */
  @property({ type: Boolean }) takesFocus = false;
  @query('ab-hand-over') private ways!: HandOverWays | null;

  private hadFocus = false;

  /** Written ahead, since a share sheet opens only within a tap. */
  private readonly reply = new Live(this, {
    topics: [],
    args: () => ({ id: this.task.id, answer: this.task.answer?.formId }),
    load: ({ id }) => this.app.engine.writeReply(id, { base: appAddress() }),
  });

  protected override updated(): void {
    const { ways } = this;
    if (!ways || !this.takesFocus || this.hadFocus) return;
    this.hadFocus = true;
    void ways.updateComplete.then(() => ways.focus());
  }

  private renderStanding({ from, answer }: LinkTask) {
    const sent = answer?.sent;
    if (!sent)
      return banner(
        'warning',
        html`<strong>${t('Your answer has not gone yet.')}</strong> ${t('It counts only once {from} has it.', { from })}`,
      );
    return banner(
      'info',
      `${AFTER[sent.way](formatDateTime(sent.at), from)} ${t('It counts once {from} has opened it, which this page cannot see.', { from })}`,
    );
  }

  protected override render() {
    const { value: written, error, loading } = this.reply;
    const { id, from, answer } = this.task;
    const note = ({ detail }: CustomEvent<HandOver['way']>) =>
      this.app.engine.noteReplySent(id, detail).catch(this.app.toastError);
    return html`<div class="card stack">
      <div role="status">${this.renderStanding(this.task)}</div>
      ${error ? errorBanner(error, () => this.reply.refresh()) : nothing}
      ${loading ? html`<ab-progress></ab-progress>` : nothing}
      ${
        written && !loading
          ? html`<ab-hand-over prominent .written=${written} label=${t('Your reply')} action=${t('Send your answer to {from}', { from })} .receiver=${from}
              message=${t('Reply from {name} to {from}', { name: answer?.name, from })} ?urgent=${!answer?.sent} @ab-hand-over=${note}></ab-hand-over>`
          : nothing
      }
      <p class="small muted">${t('Only {from} can read it, even in a group chat.', { from })}</p>
    </div>`;
  }
}
