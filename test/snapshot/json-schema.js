import { toJsonSchema } from '@valibot/to-json-schema';
import * as v from 'valibot';
import { actor } from '../../src/engine/commands/table.js';
import { count, flag, instant, texts } from '../../src/engine/schema-parts.js';
import { deadline, hash } from '../../src/snapshot/schema/basics.js';
import { headSchema, pieceSchema, snapshotPartSchema } from '../../src/snapshot/schema/files.js';
import { logEntry, pending, way, work } from '../../src/snapshot/schema/log.js';
import { historyEntry, state } from '../../src/snapshot/schema/state.js';

const sealed = (schema, members) => v.object({ ...schema.entries, ...members, checksum: hash });

/** A part that goes on in pieces is whole only once they are added to it. */
const unfinished = v.object({ more: v.literal(true), checksum: hash });
const snapshotSchema = v.tupleWithRest(
  [sealed(headSchema)],
  v.union([sealed(pieceSchema, { more: flag }), unfinished, sealed(snapshotPartSchema)]),
);

/** What the reader's own schema accepts, as far as a JSON Schema can say it. */
export const jsonSchema = {
  title: 'Anabranch snapshot',
  description:
    'Instances as they travel between devices. A reader also checks the hashes, and the fit to the workflow.',
  ...toJsonSchema(snapshotSchema, {
    definitions: { state, historyEntry, logEntry, pending, work, way, actor, count, deadline, hash, instant, texts },
    ignoreActions: ['check', 'guard'],
    overrideSchema({ valibotSchema: { type } }) {
      if (type === 'custom') return { type: 'object' };
      return type === 'never' ? { not: {} } : undefined;
    },
  }),
};
