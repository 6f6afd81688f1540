// Why a schedule cannot be saved, or an occurrence started.
import type { Message, Say } from '../message.js';
import { t } from '../t.js';

export const schedules = {
  'schedule.notFound': () => t('This schedule is not on this device.'),
  'schedule.unreadable': () => t('It is not a schedule that this version of the app can read.'),
  'schedule.noOccurrence': () => t('The schedule has nothing for that date and row.'),
  'schedule.notYet': () => t('This is not due yet. Start it once it is.'),
  'schedule.listMissing': (p: { name: string }) =>
    t('The list for “{name}” is not on this device, so what is due is not known. Import the workflow’s file again.', {
      name: p.name,
    }),
  'schedule.noColumn': (p: { column: string }) =>
    t('The list has no column “{column}” to say who each row is for. Choose another.', { column: p.column }),
  'schedule.badZone': (p: { timeZone: string }) =>
    t('“{timeZone}” is not the name of a time zone. Give one such as Europe/Oslo.', { timeZone: p.timeZone }),
  'schedule.endsFirst': () => t('The last date is before the first. Change one of them.'),
  'schedule.automaticFor': () =>
    t('A schedule that starts by itself is for nobody. Its workflow says who gets each task.'),
  'schedule.needsInput': (p: { field: string }) =>
    t(
      'It cannot start by itself, because the workflow’s start form asks for “{field}”. Give that field a default, or let a person start it.',
      { field: p.field },
    ),
  'schedule.notStarted': (p: { cause: Message }, say: Say) =>
    t('It could not start by itself. {cause}', { cause: say(p.cause) }),
  'schedule.otherWorkflow': () => t('A schedule stays with its workflow. End it, and make one for the other workflow.'),
  'schedule.needsOperator': () => t('Only an operator or an admin can change the team’s schedules.'),
  'schedule.badRange': () => t('The range needs a first and a last date, such as 2027-03-01 and 2027-03-31.'),
  'schedule.longRange': (p: { years: number }) =>
    t('Choose a range of at most {years, plural, one {# year} other {# years}}.', { years: p.years }),
};
