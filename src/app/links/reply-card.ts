import { html, nothing } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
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
const AFTER: Record<HandOver['way'], (from: string) => string> = {
  share: () => 'Your answer went to the app that you chose',
  copy: (from) => `Your answer was copied, to be pasted into a message to ${from},`,
  code: () => 'Your answer was shown as a QR code',
  download: (from) => `Your answer was downloaded, to be sent to ${from},`,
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
        html`<strong>Your answer has not gone yet.</strong> It counts only once ${from} has it.`,
      );
    return banner(
      'info',
      `${AFTER[sent.way](from)} on ${formatDateTime(sent.at)}. It counts once ${from} has opened it, which this page cannot see.`,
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
          ? html`<ab-hand-over prominent .written=${written} label="Your reply" action="Send your answer to ${from}" .receiver=${from}
              message="Reply from ${answer?.name} to ${from}" ?urgent=${!answer?.sent} @ab-hand-over=${note}></ab-hand-over>`
          : nothing
      }
      <p class="small muted">Only ${from} can read it, even in a group chat.</p>
    </div>`;
  }
}
