import { t } from '../../messages/t.js';
import type { TeamStatus } from '../../protocol/team.js';
import type { IconName } from '../ui/icons.js';
import type { Tone } from '../ui/marks.js';

type Cause = NonNullable<TeamStatus['trouble']>['cause'];

/** Being out of reach is a normal day's work, and needs nobody to act. */
const troubles = (): Record<Cause, readonly [string, Tone]> => ({
  offline: [t('No network'), 'neutral'],
  unreachable: [t('The server does not answer'), 'warning'],
  cors: [t('The server does not allow this app (CORS)'), 'warning'],
  removed: [t('This device was removed from the team'), 'danger'],
  'no-account': [t('The server does not know this device'), 'warning'],
  'no-database': [t('The server has lost the team’s database'), 'warning'],
  'server-full': [t('The server is full'), 'warning'],
  'server-error': [t('The server has a fault'), 'warning'],
  'needs-key': [t('Waiting for the team’s new key'), 'info'],
  'other-office': [t('Another copy of this office is running'), 'warning'],
  storage: [t('This device cannot store what comes'), 'danger'],
  'invitation-used': [t('The invitation was already used'), 'danger'],
  'invitation-expired': [t('The invitation has expired'), 'danger'],
  'invitation-revoked': [t('The invitation was withdrawn'), 'danger'],
});

/** How a device stands with its team, in a few words. */
export function statusWords({ state, waiting, trouble }: TeamStatus): { words: string; tone: Tone; symbol: IconName } {
  const count = t('{waiting, number} waiting', { waiting });
  const withCount = (words: string) => (waiting > 0 ? `${words} · ${count}` : words);
  if (trouble) {
    const [words, tone] = troubles()[trouble.cause];
    return { words: withCount(words), tone, symbol: tone === 'neutral' ? 'globe' : 'alert' };
  }
  if (state === 'joining') return { words: t('Waiting to be let in'), tone: 'info', symbol: 'clock' };
  if (state === 'catching-up') return { words: withCount(t('Catching up')), tone: 'info', symbol: 'retry' };
  return state === 'in-step'
    ? { words: t('In step'), tone: 'success', symbol: 'check' }
    : { words: count, tone: 'info', symbol: 'clock' };
}
