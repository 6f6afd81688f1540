import { html, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { ITEM_WORDS } from '../../messages/en/items.js';
import { t } from '../../messages/t.js';
import { word } from '../../messages/word.js';
import type { TaskRef } from '../../protocol/tasks.js';
import type { Work } from '../../protocol/work.js';
import type { Field } from '../../workflow/fields/field.js';
import { Live } from '../bridge/live.js';
import type { AppContext } from '../context.js';
import { hidesWork } from '../instance/sealed.js';
import { fieldsOfWork } from '../instance/work-fields.js';
import { AppElement } from '../ui/element.js';
import { formatDateTime } from '../ui/format.js';
import { badge, notConfirmedBadge } from '../ui/marks.js';
import '../form/answers.js';

interface Uncounted {
  readonly work: Work;
  readonly fields: readonly Field[];
  readonly isHidden: boolean;
}

async function uncountedFor(
  app: AppContext,
  { instanceId, visit }: TaskRef,
  counted: string | undefined,
): Promise<Uncounted[]> {
  const instance = await app.engine.getInstance(instanceId);
  if (!instance?.betweenDevices) return [];
  const status = await app.engine.getExchangeStatus(instanceId);
  return [...(status?.pending ?? []), ...(status?.setAside ?? [])].flatMap((work) => {
    if (work.kind !== 'answer' || work.visit !== visit || work.id === counted) return [];
    return { work, fields: fieldsOfWork(instance, work), isHidden: hidesWork(instance, work, app.actor) };
  });
}

/** Answers that were given to a task, and are not what closed it: they wait for home, or home has set them aside. */
@customElement('ab-uncounted-answers')
export class UncountedAnswers extends AppElement {
  @property({ attribute: false }) task!: TaskRef;
  /** The id of the command that closed the task. */
  @property({ attribute: false }) counted: string | undefined;

  private readonly answers = new Live(this, {
    topics: ['instances'],
    args: () => ({ task: this.task, counted: this.counted }),
    load: ({ task, counted }) => uncountedFor(this.app, task, counted),
  });

  protected override updated(): void {
    this.hidden = !this.answers.value?.length;
  }

  protected override render() {
    return html`<div class="stack">${this.answers.value?.map(
      ({ work: { by, at, standing, reason, values = {} }, fields, isHidden }) => html`<div class="card stack tight">
        <div class="row">
          <h2>${by ? t('Answer by {by}', { by }) : t('Another answer')}</h2>
          ${standing === 'pending' ? notConfirmedBadge() : badge(t('Set aside'), 'warning')}
        </div>
        <p class="muted small">${t('Given on {date}.', { date: formatDateTime(at) })} ${reason ? word(reason.message) : nothing}</p>
        ${isHidden ? html`<p class="small muted">${ITEM_WORDS.sealed}</p>` : html`<ab-answers .fields=${fields} .values=${values} .attachments=${this.app.attachments}></ab-answers>`}
      </div>`,
    )}</div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-uncounted-answers': UncountedAnswers;
  }
}
