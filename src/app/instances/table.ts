// What the two spreadsheets of a workflow have in common.
import { t } from '../../messages/t.js';
import type { InstanceSummary } from '../../protocol/instances.js';
import type { Chronicle } from '../instance/history.js';
import { localClock } from '../instance/words.js';
import type { Instant } from '../ui/format.js';
import type { Sheet } from './sheet.js';

export interface Table {
  readonly sheet: Sheet;
  readonly add: (chronicle: Chronicle) => void;
  /** An instance whose data cannot be read still gets a row, which says so. */
  readonly addUnreadable: (instance: InstanceSummary, why: string) => void;
}

/** Local time, in the one form that spreadsheets of every region take for a date and time. */
export const timeCell = (at: Instant) => localClock(at).replace('T', ' ');

export const timeHeading = (name: string) => `${name} (${new Intl.DateTimeFormat().resolvedOptions().timeZone})`;

export const yesOrNo = (yes: boolean | undefined) => (yes === undefined ? '' : yes ? t('Yes') : t('No'));
