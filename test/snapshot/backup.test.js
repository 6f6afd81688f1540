import { expect } from 'chai';
import fc from 'fast-check';
import { wordProblem } from '../../src/messages/word-problem.js';
import { instanceIdsIn, unpackInstances, unpackWorkflows } from '../../src/snapshot/backup.js';
import { FileError } from '../../src/snapshot/file-error.js';
import { checkShape } from '../../src/snapshot/schema/basics.js';
import { backupPartSchema } from '../../src/snapshot/schema/files.js';
import { checkProperty } from '../support/property.js';
import BACKUP from '../worker/exchange/fixtures/backup-v1.json' with { type: 'json' };
import { placesIn } from './places.js';

describe('reading a backup', () => {
  it('gives its contents or a clear error, whichever value in it is replaced', () => {
    const graphs = new Map();
    const damage = fc.tuple(fc.nat(), fc.noBias(fc.nat()), fc.jsonValue({ maxDepth: 2 }));
    return checkProperty(
      fc.property(damage, ([part, place, value]) => {
        const parts = structuredClone(BACKUP);
        const places = placesIn(parts[part % parts.length]);
        const [parent, key] = places[place % places.length];
        parent[key] = value;
        try {
          const faults = [];
          for (const each of parts.slice(1)) {
            checkShape(backupPartSchema, each);
            unpackWorkflows(each, graphs, faults);
            expect(instanceIdsIn(each)).to.include.members([...unpackInstances(each, graphs, faults).keys()]);
          }
          for (const fault of faults) expect(wordProblem(fault)).not.to.match(/^$|undefined|\[object/);
        } catch (error) {
          if (!(error instanceof FileError)) throw error;
        }
      }),
      500,
    );
  });
});
