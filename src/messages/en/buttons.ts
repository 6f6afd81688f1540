// What the screens say of a workflow's own buttons, such as “Stop work”, and of their presses.
import { count, quote } from './grammar.js';

type Press = { label: string; step: string; by?: string | undefined; when: string };

const pressed = ({ label, by, when }: Press) =>
  `${quote(label)} was pressed${by === undefined ? '' : ` by ${by}`} on ${when}`;

export const BUTTON_WORDS = {
  group: 'Buttons of the workflow',
  closes: (step: string) => `This stops ${quote(step)} at once, with all that is open in it.`,
  keepsOpen: (step: string) => `${quote(step)} goes on meanwhile.`,
  more: (left: number) => `Show ${count(left, 'more button')}`,
  done: (label: string) => `${quote(label)} is recorded.`,
  doneInTeam: (label: string) =>
    `${quote(label)} is recorded on this device. The others learn of it once this device is in step.`,
  donePending: (label: string) => `${quote(label)} is recorded on this device. Send the news to the others.`,
  doneLate: (label: string) =>
    `${quote(label)} came too late. It is kept, with its answers, until someone acknowledges it.`,

  stopped: 'Stopped.',
  stop: (press: Press) => `${pressed(press)}, and stopped ${quote(press.step)}.`,
  stopInBrief: (press: Press) => `${pressed(press)}.`,
  stoppedCount: (instances: number) => `${count(instances, 'instance is', 'instances are')} stopped`,
  news: 'Other devices know only once the news reaches them. Tell the people at work yourself, too.',
  send: 'Send the news',
  sendHeading: (title: string) => `Send the news of ${quote(title)}`,
  sendHelp: 'A device shows the stop once it has imported this file. The file shows every answer so far.',
  sendHome: 'Its home device must get it too.',

  late: ({ label }: { label: string }) => `${quote(label)} came too late.`,
  mayBeLate: ({ label }: { label: string }) => `${quote(label)} will probably come too late.`,
  pressedOn: (when: string) => `It was pressed on ${when}.`,
  lateCount: (presses: number) => `${count(presses, 'press', 'presses')} came too late`,
  acknowledge: 'Acknowledge',
  acknowledgedAtHome: 'It stays here until it is acknowledged on the home device.',
  seeAll: 'See all',
  andMore: (left: number) => `And ${count(left, 'more', 'more')}`,
};
