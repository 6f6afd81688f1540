// What the timeline, the report and the spreadsheets call presses, interruptions and moves.
import { t } from '../t.js';

export const RECORD_WORDS = {
  get stopped() {
    return t('Stopped');
  },
  ofItem: (item: string, value: string) => `${item} – ${value}`,
  get late() {
    return t('Came too late');
  },
  sentBy: (button: string) => t('Sent by “{button}”', { button }),
  get sentByEvent() {
    return t('Sent by an event');
  },
  press: (step: string, button: string) => `${step}: ${button}`,
  get added() {
    return t('Item added');
  },
  get itemColumn() {
    return t('Item');
  },
  continued: (heading: string) => t('{heading} (continued)', { heading }),
  moved: ({ from, to, by = t('an operator ## follows “by”') }: { from: number; to: number; by?: string | undefined }) =>
    t('It was moved from version {from} to version {to} by {by}.', { from, to, by }),
  replacedStep: (from: string, to: string) => t('“{from}” goes on as “{to}”.', { from, to }),
  get earlierVersions() {
    return t('Before that');
  },
  version: (version: number | null | undefined) =>
    typeof version === 'number' ? t('Version {version}', { version }) : t('An unnumbered version'),
};
