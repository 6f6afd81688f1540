// What can be done to a schedule besides editing it.
import { html } from 'lit';
import { t } from '../../messages/t.js';
import type { Schedule, ScheduleChange } from '../../protocol/schedules.js';
import type { AppContext } from '../context.js';
import { isCrew, operatesTeam } from '../people.js';
import type { MenuItem } from '../ui/menu.js';
import { confirmAbout } from '../ui/questions.js';
import { SCHEDULE_TOPICS } from './words.js';

export function mayChange(app: AppContext, { isTeams }: Schedule): boolean {
  return !isCrew(app.people.value) && (!isTeams || operatesTeam(app.profile));
}

async function change(app: AppContext, { id }: Schedule, what: Omit<ScheduleChange, 'id'>, done: string) {
  await app.engine.saveSchedule({ ...what, id: crypto.randomUUID(), scheduleId: id, by: app.actor });
  app.toast(done);
}

async function stop(app: AppContext, schedule: Schedule, state: 'paused' | 'ended'): Promise<void> {
  const { name } = schedule;
  const [heading, action, done] =
    state === 'paused'
      ? [t('Pause “{name}”?', { name }), t('Pause'), t('The schedule is paused.')]
      : [t('End “{name}”?', { name }), t('End ## a schedule'), t('The schedule has ended.')];
  let callOff = false;
  const choose = ({ target }: Event & { target: HTMLInputElement }) => (callOff = target.checked);
  const agreed = await confirmAbout(app, SCHEDULE_TOPICS, async () => {
    const { dates } = await app.engine.listDue({ scheduleId: schedule.id, limit: 0 });
    const due = dates.reduce((sum, { counts }) => sum + counts.due, 0);
    const body = html`<p>${t('Nothing new will be due unless you resume it. What was done and missed stays on record.')}</p>
      ${due > 0 ? html`<label class="choice"><input type="checkbox" @change=${choose} />${t('Call off what is due now ({due, number}), so that it does not count as missed', { due })}</label>` : ''}`;
    return { heading, body, action };
  });
  if (agreed) await change(app, schedule, { state, callOff }, done);
}

export function menuOf(app: AppContext, schedule: Schedule): MenuItem[] {
  const { state } = schedule;
  const item = (label: string, run: () => Promise<void>) => ({ label, run: () => run().catch(app.toastError) });
  return [
    state === 'active'
      ? item(t('Pause'), () => stop(app, schedule, 'paused'))
      : item(t('Resume'), () =>
          change(app, schedule, { state: 'active' }, t('The schedule goes on from its next date.')),
        ),
    ...(state === 'ended' ? [] : [item(t('End ## a schedule'), () => stop(app, schedule, 'ended'))]),
  ];
}

export async function startHere(app: AppContext, schedule: Schedule): Promise<void> {
  const agreed = await confirmAbout(app, [], async () => ({
    heading: t('Start “{name}” on this device?', { name: schedule.name }),
    body: t(
      'It begins with the next date. The other device goes on too until it hears of this, so send it the workflow’s file, or end the schedule there.',
    ),
    action: t('Start it here'),
  }));
  if (agreed) await change(app, schedule, { startHere: true }, t('This device starts it from now on.'));
}
