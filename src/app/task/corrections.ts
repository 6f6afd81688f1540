import { html } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { type HistoryEntry, isVisit } from '../../engine/history.js';
import { t } from '../../messages/t.js';
import { Live } from '../bridge/live.js';
import type { AppContext } from '../context.js';
import '../form/answers.js';
import { changesIn } from '../instance/answers-given.js';
import { readHistory } from '../instance/history.js';
import { Nesting } from '../instance/nesting.js';
import { InstanceView } from '../instance/view.js';
import { AppElement } from '../ui/element.js';
import { errorBanner } from '../ui/errors.js';
import { formatDateTime } from '../ui/format.js';

/** The changes that operators made to a visit's answer, up to the step's next answer. */
async function readCorrections(app: AppContext, instanceId: string, visit: string | number) {
  const [detail, history] = await Promise.all([app.engine.getInstance(instanceId), readHistory(app, instanceId)]);
  const answered = history.filter(isVisit).find(({ id, seq }) => id === visit || seq === visit);
  if (!detail || !answered) return [];
  const view = new InstanceView(detail);
  // Items share their step's id, so only what happened in the same item counts.
  const nesting = new Nesting(history);
  const itemOf = (entry: HistoryEntry) => nesting.itemsAround(entry).at(-1);
  const later = history.filter((entry) => entry.seq > answered.seq && itemOf(entry) === itemOf(answered));
  const answersAgain = (entry: HistoryEntry) => isVisit(entry) && entry.nodeId === answered.nodeId && entry.output;
  const until = later.find(answersAgain)?.seq ?? Infinity;
  return later.flatMap((entry) => {
    if (entry.note !== 'resolved' || entry.did === 'skip' || entry.seq > until) return [];
    const own = changesIn(view, entry).filter(({ nodeId }) => nodeId === answered.nodeId);
    return own.map((changes) => ({ ...changes, by: entry.by, on: entry.on }));
  });
}

/** Who corrected an answer and when, with each value as it was and as it is. */
@customElement('ab-corrections')
export class Corrections extends AppElement {
  @property() instanceId = '';
  /** The visit's id, or its position in the history. */
  @property({ attribute: false }) visit: string | number = '';

  private readonly corrections = new Live(this, {
    topics: [],
    args: () => ({ instanceId: this.instanceId, visit: this.visit }),
    load: ({ instanceId, visit }) => readCorrections(this.app, instanceId, visit),
  });

  protected override updated(): void {
    this.hidden = !this.corrections.error && !this.corrections.value?.length;
  }

  protected override render() {
    const { value, error } = this.corrections;
    if (error) return errorBanner(error, () => this.corrections.refresh());
    return html`<div class="stack tight">${value?.map(
      ({ by = t('an operator ## follows “by”'), on, fields, values, replaced }) => html`
        <p class="small"><strong>${t('Corrected by {by}', { by })}</strong> <span class="muted">${formatDateTime(on)}</span></p>
        <ab-answers .fields=${fields} .values=${values} .replaced=${replaced} .attachments=${this.app.attachments} keyed-by="key"></ab-answers>`,
    )}</div>`;
  }
}
