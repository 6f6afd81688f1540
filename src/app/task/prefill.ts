import { html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { JsonObject } from '../../expression/json.js';
import type { TaskDetail, TaskRef } from '../../protocol/tasks.js';
import { engine } from '../bridge/engine.js';
import { Live } from '../bridge/live.js';
import { confirmAction } from '../ui/confirm.js';
import { AppElement } from '../ui/element.js';
import { timeAgo } from '../ui/format.js';
import { banner } from '../ui/marks.js';
import { announce } from '../ui/toast.js';
import { unsigned } from '../../engine/earlier/signatures.js';

interface Offer {
  readonly what: string;
  readonly at: number;
  readonly values: JsonObject;
}

const MOST_OFFERS = 3;

async function offersFor(task: TaskRef, nodeId: string, setAside: number): Promise<Offer[]> {
  const [draft, status] = await Promise.all([
    engine.getEarlierDraft(task),
    setAside > 0 ? engine.getExchangeStatus(task.instanceId) : undefined,
  ]);
  const offers = (status?.setAside ?? []).flatMap(({ kind, nodeId: answered, by, at, values }) =>
    kind === 'answer' && answered === nodeId && values
      ? { what: `An answer${by ? ` by ${by}` : ''} was set aside`, at, values }
      : [],
  );
  if (draft)
    offers.push({
      what: `A draft${draft.by ? ` by ${draft.by}` : ''} was left on an earlier round`,
      at: draft.savedAt,
      values: draft.values,
    });
  return offers.sort((a, b) => b.at - a.at).slice(0, MOST_OFFERS);
}

/**
 * Offers answers to the same step that did not count: set aside, or left in a withdrawn task's form.
 *
 * @fires ab-prefill - The detail is the values to start the form from.
 */
@customElement('ab-prefill')
export class Prefill extends AppElement {
  @property({ attribute: false }) task!: TaskDetail;
  /** The form already holds something, which filling in would replace. */
  @property({ type: Boolean }) overwrites = false;

  @state() private taken: Offer | undefined;
  private readonly offers = new Live(this, {
    topics: [],
    args: () => ({
      instanceId: this.task.instanceId,
      visit: this.task.visit,
      nodeId: this.task.nodeId,
      setAside: this.task.setAside,
    }),
    load: ({ nodeId, setAside, ...task }) => offersFor(task, nodeId, setAside),
  });

  private async take(offer: Offer): Promise<void> {
    const question = {
      heading: 'Replace what is in the form?',
      body: 'What you have typed here will be gone.',
      action: 'Replace',
    };
    if (this.overwrites && !(await confirmAction(question))) return;
    this.taken = offer;
    this.emit('ab-prefill', unsigned(this.task.fields, offer.values));
    announce('The form is filled in.');
  }

  protected override updated(): void {
    this.hidden = !this.offers.value?.length;
  }

  protected override render() {
    return html`<div class="stack tight">${this.offers.value?.map((offer) =>
      banner(
        'info',
        html`${offer.what} (typed ${timeAgo(offer.at)}). ${offer === this.taken ? 'It is in the form: check it before you complete the task.' : nothing}`,
        html`<button class="small" @click=${() => this.take(offer)}>Fill in from it</button>`,
      ),
    )}</div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-prefill': Prefill;
  }
}
