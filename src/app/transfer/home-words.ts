// What the screens say of an instance's home, and so of who must get a file.
import type { Home } from '../../snapshot/delivery.js';

type Known = Pick<Home, 'place' | 'keeper'>;

/** Names the receiver of a file. */
export function fileFor({ place, keeper }: Known): string {
  if (place === 'here' || place === 'was-here') return 'From this device';
  if (place === 'moving') return 'For its next home';
  return keeper === undefined ? 'For its home device' : `For ${keeper}`;
}

/** Says what must happen before the answers on a copy count. */
export function whoMustGet({ place, keeper }: Known): string {
  if (place === 'was-here') return 'Nothing counts until a device is made its home.';
  if (place === 'moving') return 'The device that becomes its home must get a file.';
  return keeper === undefined ? 'Its home device must get a file.' : `${keeper} must get a file.`;
}
