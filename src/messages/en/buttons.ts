// What the screens say of a workflow's own buttons, such as “Stop work”, and of their presses.
import { t } from '../t.js';

type Press = { label: string; step: string; by?: string | undefined; when: string };

export const BUTTON_WORDS = {
  get group() {
    return t('Buttons of the workflow');
  },
  closes: (step: string) => t('This stops “{step}” at once, with all that is open in it.', { step }),
  keepsOpen: (step: string) => t('“{step}” goes on meanwhile.', { step }),
  more: (left: number) => t('Show {left, plural, one {# more button} other {# more buttons}}', { left }),
  done: (label: string) => t('“{label}” is recorded.', { label }),
  doneInTeam: (label: string) =>
    t('“{label}” is recorded on this device. The others learn of it once this device is in step.', { label }),
  donePending: (label: string) => t('“{label}” is recorded on this device. Send the news to the others.', { label }),
  doneLate: (label: string) =>
    t('“{label}” came too late. It is kept, with its answers, until someone acknowledges it.', { label }),

  get stopped() {
    return t('Stopped.');
  },
  stop: ({ label, step, by, when }: Press) =>
    by === undefined
      ? t('“{label}” was pressed on {when}, and stopped “{step}”.', { label, when, step })
      : t('“{label}” was pressed by {by} on {when}, and stopped “{step}”.', { label, by, when, step }),
  stopInBrief: ({ label, by, when }: Press) =>
    by === undefined
      ? t('“{label}” was pressed on {when}.', { label, when })
      : t('“{label}” was pressed by {by} on {when}.', { label, by, when }),
  stoppedCount: (instances: number) =>
    t('{instances, plural, one {# instance is} other {# instances are}} stopped', { instances }),
  get news() {
    return t('Other devices know only once the news reaches them. Tell the people at work yourself, too.');
  },
  get send() {
    return t('Send the news');
  },
  sendHeading: (title: string) => t('Send the news of “{title}”', { title }),
  get sendHelp() {
    return t('A device shows the stop once it has imported this file. The file shows every answer so far.');
  },
  get sendHome() {
    return t('The device in charge must get it too.');
  },

  late: ({ label }: { label: string }) => t('“{label}” came too late.', { label }),
  mayBeLate: ({ label }: { label: string }) => t('“{label}” will probably come too late.', { label }),
  pressedOn: (when: string) => t('It was pressed on {when}.', { when }),
  lateCount: (presses: number) => t('{presses, plural, one {# press} other {# presses}} came too late', { presses }),
  get acknowledge() {
    return t('Acknowledge');
  },
  get acknowledgedAtHome() {
    return t('It stays here until it is acknowledged on the device in charge.');
  },
  get seeAll() {
    return t('See all');
  },
  andMore: (left: number) => t('And {left, plural, one {# more} other {# more}}', { left }),
};
