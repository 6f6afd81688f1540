// Where a task stands, in words.
import { html, nothing, type TemplateResult } from 'lit';
import { t } from '../../messages/t.js';
import { word } from '../../messages/word.js';
import type { Closing, TaskDetail } from '../../protocol/tasks.js';
import type { AppContext } from '../context.js';
import { paths } from '../paths.js';
import { travelsByTeam } from '../people.js';
import { formatDateTime } from '../ui/format.js';
import { linkTo } from '../ui/link.js';
import { banner } from '../ui/marks.js';

const OUTCOMES: Record<Exclude<Closing['outcome'], 'answered'>, string> = {
  cancelled: 'This task was withdrawn',
  'timed-out': 'This task closed unanswered',
  failed: 'This task failed',
  skipped: 'This task was skipped',
  interrupted: 'This task was interrupted',
};

export function closingText({ outcome, at, answeredAt, by, onBehalfOf, reason, uncounted }: Closing): string {
  const when = formatDateTime(answeredAt ?? at);
  if (outcome !== 'answered') {
    const how = uncounted ? 'This task closed before its answer came,' : OUTCOMES[outcome];
    return `${how} on ${when}. ${word(reason ?? '')}`.trim();
  }
  return `This task was answered${by ? ` by ${by}` : ''}${onBehalfOf ? ` on behalf of ${onBehalfOf}` : ''} on ${when}.`;
}

/** The exact times behind the badges. */
export function timesOf({ due, deadline }: TaskDetail): string {
  const wanted = due === undefined || due === deadline ? '' : `Due ${formatDateTime(due)}.`;
  return deadline === undefined ? wanted : `${wanted} Takes no answer after ${formatDateTime(deadline)}.`.trim();
}

/** What someone should know before answering an open task. */
export function cautions(
  app: AppContext,
  { refusal, actionType, home, team, keeper, lastNewsAt, instanceId }: TaskDetail,
): TemplateResult {
  const news = lastNewsAt === undefined ? '' : ` The last news from there is of ${formatDateTime(lastNewsAt)}.`;
  const copy =
    keeper === undefined
      ? t('This is a copy. Your answer counts once the instance’s home device has taken it.')
      : t('This is a copy. Your answer counts once {keeper} has it.', { keeper });
  return html`
    ${
      refusal?.code === 'DEADLINE_PASSED'
        ? banner(
            'warning',
            word(refusal.message),
            html`<a class="button small" ${linkTo(app, paths.instance(instanceId))}>Open the instance</a>`,
          )
        : nothing
    }
    ${home || travelsByTeam(app.people.value, { team }) ? nothing : banner('info', copy + news)}
    ${
      actionType === undefined
        ? nothing
        : banner(
            'info',
            html`This app cannot run the action <code>${actionType}</code>, so it is a task for a person. Do what it asks, then record the result.`,
          )
    }`;
}
