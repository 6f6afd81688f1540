// Where a task stands, in words.
import { html, nothing, type TemplateResult } from 'lit';
import { rich, t } from '../../messages/t.js';
import { word } from '../../messages/word.js';
import type { Closing, TaskDetail } from '../../protocol/tasks.js';
import type { AppContext } from '../context.js';
import { paths } from '../paths.js';
import { travelsByTeam } from '../people.js';
import { formatDateTime } from '../ui/format.js';
import { linkTo } from '../ui/link.js';
import { banner } from '../ui/marks.js';

const OUTCOMES: Record<Exclude<Closing['outcome'], 'answered'>, (when: string) => string> = {
  cancelled: (when) => t('This task was withdrawn on {when}.', { when }),
  'timed-out': (when) => t('This task closed unanswered on {when}.', { when }),
  failed: (when) => t('This task failed on {when}.', { when }),
  skipped: (when) => t('This task was skipped on {when}.', { when }),
  interrupted: (when) => t('This task was interrupted on {when}.', { when }),
};

export function closingText({ outcome, at, answeredAt, by, onBehalfOf, reason, uncounted }: Closing): string {
  const when = formatDateTime(answeredAt ?? at);
  if (outcome !== 'answered') {
    const how = uncounted
      ? t('This task closed before its answer came, on {when}.', { when })
      : OUTCOMES[outcome](when);
    return `${how} ${word(reason ?? '')}`.trim();
  }
  return by
    ? onBehalfOf
      ? t('This task was answered by {by} on behalf of {onBehalfOf} on {when}.', { by, onBehalfOf, when })
      : t('This task was answered by {by} on {when}.', { by, when })
    : onBehalfOf
      ? t('This task was answered on behalf of {onBehalfOf} on {when}.', { onBehalfOf, when })
      : t('This task was answered on {when}.', { when });
}

/** The exact times behind the badges. */
export function timesOf({ due, deadline }: TaskDetail): string {
  const wanted = due === undefined || due === deadline ? '' : t('Due {date}.', { date: formatDateTime(due) });
  return deadline === undefined
    ? wanted
    : `${wanted} ${t('Takes no answer after {date}.', { date: formatDateTime(deadline) })}`.trim();
}

/** A copy that is this new needs no word of its age. */
const FRESH_FOR = 86_400_000;

/** What someone should know before answering an open task. */
export function cautions(
  app: AppContext,
  { refusal, actionType, home, team, keeper, lastNewsAt, instanceId }: TaskDetail,
): TemplateResult {
  const news =
    lastNewsAt === undefined || Date.now() - lastNewsAt < FRESH_FOR
      ? ''
      : t('The last news from there is of {date}.', { date: formatDateTime(lastNewsAt) });
  const copy =
    keeper === undefined
      ? t('This is a copy. Your answer counts once the device in charge has it.')
      : t('This is a copy. Your answer counts once {keeper} has it.', { keeper });
  return html`
    ${
      refusal?.code === 'DEADLINE_PASSED'
        ? banner(
            'warning',
            word(refusal.message),
            html`<a class="button small" ${linkTo(app, paths.instance(instanceId))}>${t('Open the instance')}</a>`,
          )
        : nothing
    }
    ${home || travelsByTeam(app.people.value, { team }) ? nothing : banner('info', `${copy} ${news}`.trim())}
    ${
      actionType === undefined
        ? nothing
        : banner(
            'info',
            rich(
              'This app cannot run the action {type}, so it is a task for a person. Do what it asks, then record the result.',
              { type: html`<code>${actionType}</code>` },
            ),
          )
    }`;
}
