import { shared } from './device.js';
import { vote } from './workflows.js';

/** A copy's snapshot with an open join, a running deadline, and answers that are applied, set aside and pending. */
export async function busySnapshot() {
  const { chair, north, south } = await shared(vote({ count: 3, timeout: { after: 'P4D' } }));
  await chair.answer('a', { yes: true, remark: 'Größe: 5 m²' });
  await north.answer('a', { yes: false });
  await chair.import(await north.export());
  await south.import(await chair.export());
  await south.answer('b', { yes: true });
  return await south.export();
}
