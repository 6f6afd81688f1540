import type { TeamStatus } from '../../protocol/team.js';
import { formatNumber } from '../ui/format.js';
import type { IconName } from '../ui/icons.js';
import type { Tone } from '../ui/marks.js';

type Cause = NonNullable<TeamStatus['trouble']>['cause'];

/** Being out of reach is a normal day's work, and needs nobody to act. */
const TROUBLES: Record<Cause, readonly [string, Tone]> = {
  offline: ['No network', 'neutral'],
  unreachable: ['The server does not answer', 'warning'],
  cors: ['The server does not allow this app (CORS)', 'warning'],
  removed: ['This device was removed from the team', 'danger'],
  'no-account': ['The server does not know this device', 'warning'],
  'no-database': ['The server has lost the team’s database', 'warning'],
  'server-full': ['The server is full', 'warning'],
  'server-error': ['The server has a fault', 'warning'],
  'needs-key': ['Waiting for the team’s new key', 'info'],
  'other-office': ['Another copy of this office is running', 'warning'],
  storage: ['This device cannot store what comes', 'danger'],
  'invitation-used': ['The invitation was already used', 'danger'],
  'invitation-expired': ['The invitation has expired', 'danger'],
  'invitation-revoked': ['The invitation was withdrawn', 'danger'],
};

/** How a device stands with its team, in a few words. */
export function statusWords({ state, waiting, trouble }: TeamStatus): { words: string; tone: Tone; symbol: IconName } {
  const count = `${formatNumber(waiting)} waiting`;
  const withCount = (words: string) => (waiting > 0 ? `${words} · ${count}` : words);
  if (trouble) {
    const [words, tone] = TROUBLES[trouble.cause];
    return { words: withCount(words), tone, symbol: tone === 'neutral' ? 'globe' : 'alert' };
  }
  if (state === 'joining') return { words: 'Waiting to be let in', tone: 'info', symbol: 'clock' };
  if (state === 'catching-up') return { words: withCount('Catching up'), tone: 'info', symbol: 'retry' };
  return state === 'in-step'
    ? { words: 'In step', tone: 'success', symbol: 'check' }
    : { words: count, tone: 'info', symbol: 'clock' };
}
