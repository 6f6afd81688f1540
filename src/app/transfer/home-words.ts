// What the screens say of an instance's home, and so of who must get a file.
import type { Home } from '../../snapshot/delivery.js';

type Known = Pick<Home, 'place' | 'keeper'>;

/** Names the receiver of a file. */
export function fileFor({ place, keeper }: Known): string {
  if (place === 'here' || place === 'was-here') return 'From this device';
  if (place === 'moving') return 'For its next home';
  return keeper === undefined ? 'For its home device' : `For ${keeper}`;
}

/** Says who must get the answers that a copy has to send. */
export function whoMustGet({ place, keeper }: Known): string {
  if (place === 'was-here') return 'Nothing counts until a device is made its home.';
  if (place === 'moving') return 'Send a file to the device that becomes its home.';
  return keeper === undefined ? 'Send a file to its home device.' : `Send a file to ${keeper}.`;
}

/** Says whose word is missing for the answers that a copy has exported. */
export function whoMustConfirm(home: Known): string {
  if (home.place !== 'elsewhere') return whoMustGet(home);
  return home.keeper === undefined
    ? 'No word yet that its home has the file.'
    : `No word yet that ${home.keeper} has the file.`;
}
