import { html, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import type { Topic } from '../../protocol/change.js';
import { Live } from '../bridge/live.js';
import type { AppContext } from '../context.js';
import './dialog.js';
import { AppElement } from './element.js';
import { showUntilClosed } from './overlay.js';

export interface Question {
  /** It names the subject: “Delete “Permit 12”?”, never “Delete this?”. */
  readonly heading: string;
  readonly body: string | TemplateResult;
  /** The agreeing button: a verb, such as "Delete". */
  readonly action: string;
  /** The other button, where "Cancel" would be ambiguous. */
  readonly cancel?: string;
  readonly danger?: boolean;
}

@customElement('ab-confirm')
class Confirm extends AppElement {
  @property({ attribute: false }) question!: Question;
  @state() private open = true;
  agreed = false;

  /** Takes the question as it now stands, or the reason why it no longer does. */
  follow(news: Question | string | undefined): void {
    if (!this.open || news === undefined) return;
    if (typeof news !== 'string') this.question = news;
    else {
      this.answer(false);
      this.app.toast(news, { tone: 'info', stays: true });
    }
  }

  private answer(agreed: boolean): void {
    this.agreed = agreed;
    this.open = false;
  }

  protected override render() {
    const { heading, body, action, cancel = t('Cancel'), danger } = this.question;
    return html`<dialog><ab-dialog .heading=${heading} .open=${this.open} @close=${() => this.dispatchEvent(new Event('close'))}>
      <div class="stack tight">${body}</div>
      <button slot="actions" @click=${() => this.answer(false)}>${cancel}</button>
      <button slot="actions" class="primary ${danger ? 'danger' : ''}" @click=${() => this.answer(true)}>${action}</button>
    </ab-dialog></dialog>`;
  }
}

function open(app: AppContext, question: Question): { element: Confirm; answer: Promise<boolean> } {
  const element = Object.assign(new Confirm(), { question });
  return { element, answer: showUntilClosed(app, element).then(() => element.agreed) };
}

/** Asks before something that cannot be undone. Escape, Close and leaving the screen mean no. */
export function confirmAction(app: AppContext, question: Question): Promise<boolean> {
  return open(app, question).answer;
}

/**
 * Asks about something that is stored, and may change while the person reads. `describe` runs first, and again after
 * each commit to the topics or change of a profile, in any tab. It gives the question as it now stands or, once there is nothing left to agree
 * to, a sentence that says why. That sentence is shown in place of the dialog, and the answer is no.
 */
export async function confirmAbout(
  app: AppContext,
  topics: readonly Topic[],
  describe: () => Promise<Question | string>,
): Promise<boolean> {
  const askedOn = app.screen.value;
  const first = await describe();
  if (app.screen.value !== askedOn) return false;
  if (typeof first === 'string') {
    app.toast(first, { tone: 'info', stays: true });
    return false;
  }
  const { element, answer } = open(app, first);
  const subject = new Live(element, { topics, args: () => app.people.value, load: describe });
  element.addController({ hostUpdate: () => element.follow(subject.error?.message ?? subject.value) });
  return answer;
}
