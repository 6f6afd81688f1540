import { shared } from './device.js';
import { vote } from './workflows.js';

/** A copy's snapshot with an open join, a running deadline, and answers that are applied, set aside and pending. */
export function busySnapshot() {
  const { chair, north, south } = shared(vote({ count: 3, timeout: { after: 'P4D' } }));
  chair.answer('a', { yes: true, remark: 'Größe: 5 m²' });
  north.answer('a', { yes: false });
  chair.import(north.export());
  south.import(chair.export());
  south.answer('b', { yes: true });
  return south.export();
}
