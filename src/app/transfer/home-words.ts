// What the screens say of an instance's home, and so of who must get a file.
import { t } from '../../messages/t.js';
import type { Home } from '../../snapshot/delivery.js';

type Known = Pick<Home, 'place' | 'keeper'>;

/** Names the receiver of a file. */
export function fileFor({ place, keeper }: Known): string {
  if (place === 'here' || place === 'was-here') return t('From this device');
  if (place === 'moving') return t('For its next home');
  return keeper === undefined ? t('For the device in charge') : t('For {keeper}', { keeper });
}

/** Says who must get the answers that a copy has to send. */
export function whoMustGet({ place, keeper }: Known): string {
  if (place === 'was-here') return t('Nothing counts until a device is made its home.');
  if (place === 'moving') return t('Send a file to the device that becomes its home.');
  return keeper === undefined ? t('Send a file to the device in charge.') : t('Send a file to {keeper}.', { keeper });
}

/** Says whose word is missing for the answers that a copy has exported. */
export function whoMustConfirm(home: Known): string {
  if (home.place !== 'elsewhere') return whoMustGet(home);
  return home.keeper === undefined
    ? t('No word yet that the device in charge has the file.')
    : t('No word yet that {keeper} has the file.', { keeper: home.keeper });
}
