import { expect } from 'chai';
import fc from 'fast-check';
import { readBackup } from '../../src/snapshot/backup.js';
import { seal } from '../../src/snapshot/envelope.js';
import { FileError } from '../../src/snapshot/file-error.js';
import { checkProperty } from '../support/property.js';
import BACKUP from '../worker/exchange/fixtures/backup-v1.json' with { type: 'json' };
import { placesIn } from './places.js';

/** With checksums that fit, so that the reader looks inside. */
async function* resealed(parts) {
  let previous;
  for (const { checksum: _, ...part } of parts) yield (previous = seal(part, previous?.checksum));
}

describe('reading a backup', () => {
  it('gives its contents or a clear error, whichever value in it is replaced', () => {
    const graphs = new Map();
    const damage = fc.tuple(fc.nat(), fc.noBias(fc.nat()), fc.jsonValue({ maxDepth: 2 }));
    return checkProperty(
      fc.asyncProperty(damage, async ([part, place, value]) => {
        const parts = structuredClone(BACKUP);
        const places = placesIn(parts[part % parts.length]);
        const [parent, key] = places[place % places.length];
        parent[key] = value;
        try {
          for await (const { faults } of readBackup(resealed(parts), graphs)) {
            for (const fault of faults) expect(fault).not.to.match(/^$|undefined|\[object/);
          }
        } catch (error) {
          if (!(error instanceof FileError)) throw error;
        }
      }),
      500,
    );
  });
});
