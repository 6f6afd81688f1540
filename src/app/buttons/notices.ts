// What a press leaves at the top of a screen: the work is stopped, or the press came too late.
import { html, nothing, type TemplateResult } from 'lit';
import { BUTTON_WORDS } from '../../messages/en/buttons.js';
import { t } from '../../messages/t.js';
import { word } from '../../messages/word.js';
import type { LatePress, PressAnswers, Stopped, StoppedDetail } from '../../protocol/buttons.js';
import type { InstanceDetail, InstanceSummary } from '../../protocol/instances.js';
import type { AppContext } from '../context.js';
import '../form/answers.js';
import { type MaybeTeams, mayOperate, travelsByTeam } from '../people.js';
import { takesEffectLater } from '../ui/pending.js';
import { formatDateTime } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { banner, notConfirmedBadge } from '../ui/marks.js';
import type { Pressed } from './press.js';

/** More stops than this, as of the items of one list, are left to the timeline. */
const STOPS_SHOWN = 3;

export const pressFacts = (press: Stopped) => ({ ...press, when: formatDateTime(press.at) });

function pressAnswers(app: AppContext, { fields, values }: PressAnswers) {
  if (Object.keys(values).length === 0) return nothing;
  return html`<ab-answers .fields=${fields} .values=${values} .attachments=${app.attachments}></ab-answers>`;
}

async function sendNews(app: AppContext, { id, title }: Pressed, pending: boolean): Promise<void> {
  const [{ askToSend }, { snapshotOf }] = await Promise.all([
    import('../transfer/send-dialog.js'),
    import('../transfer/send-instances.js'),
  ]);
  askToSend(app, {
    heading: BUTTON_WORDS.sendHeading(title),
    paragraphs: [BUTTON_WORDS.sendHelp, ...(pending ? [BUTTON_WORDS.sendHome] : [])],
    write: snapshotOf(app, [id], { to: 'anyone' }),
  });
}

export function stopNotice(app: AppContext, instance: Pressed & MaybeTeams, stops: readonly StoppedDetail[]) {
  if (stops.length === 0) return nothing;
  const pending = stops.some((stop) => stop.pending);
  const needsFile = !travelsByTeam(app.people.value, instance);
  const renderStop = (stop: StoppedDetail, at: number) =>
    html`<p>${at === 0 ? html`<strong>${BUTTON_WORDS.stopped}</strong>` : nothing} ${BUTTON_WORDS.stop(pressFacts(stop))}</p>
      ${pressAnswers(app, stop)}`;
  return banner(
    'danger',
    html`<div class="stack tight">
      ${stops.slice(0, STOPS_SHOWN).map(renderStop)}
      ${stops.length > STOPS_SHOWN ? html`<p>${BUTTON_WORDS.andMore(stops.length - STOPS_SHOWN)}</p>` : nothing}
      <p class="small">${BUTTON_WORDS.news}</p>
      ${needsFile ? html`<div class="row no-print"><button class="small" @click=${() => sendNews(app, instance, pending).catch(app.toastError)}>${icon('send')}${BUTTON_WORDS.send}</button></div>` : nothing}
    </div>`,
  );
}

/** What was pressed, why it had no effect and what was answered, with the way to acknowledge it. */
export function latePressStory(app: AppContext, instance: InstanceSummary, press: LatePress): TemplateResult {
  const { id: instanceId } = instance;
  const people = app.people.value;
  const elsewhere = travelsByTeam(people, instance)
    ? t('It stays here until an operator acknowledges it.')
    : BUTTON_WORDS.acknowledgedAtHome;
  const mayAcknowledge = mayOperate(people, instance) && (instance.home || !press.pending);
  const acknowledge = () =>
    app.engine
      .acknowledgePress({ id: crypto.randomUUID(), by: app.actor, instanceId, press: press.id })
      .then(({ pending }) => pending && app.toast(takesEffectLater()))
      .catch(app.toastError);
  const button = html`<button class="small" aria-describedby="press-${press.id}" @click=${acknowledge}>${BUTTON_WORDS.acknowledge}</button>`;
  return html`<p id="press-${press.id}">${word(press.reason)} ${BUTTON_WORDS.pressedOn(formatDateTime(press.at))}</p>
    ${pressAnswers(app, press)}
    <div class="row no-print">${mayAcknowledge ? button : press.pending ? notConfirmedBadge() : html`<p class="small">${elsewhere}</p>`}</div>`;
}

export function latePressNotices(app: AppContext, instance: InstanceDetail) {
  return instance.latePresses.map((press) =>
    banner(
      'danger',
      html`<div class="stack tight">
        <p><strong>${press.pending ? BUTTON_WORDS.mayBeLate(press) : BUTTON_WORDS.late(press)}</strong></p>
        ${latePressStory(app, instance, press)}
      </div>`,
    ),
  );
}
