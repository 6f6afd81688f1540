import * as v from 'valibot';
import { count, dateTime, flag, hash, instant, maybe, text, values } from './basics.js';
import { startDraft } from './draft.js';
import { instanceSchema } from './instance.js';

export const FORMAT_VERSION = 1;
export const SNAPSHOT = 'anabranch-snapshot';
export const BACKUP = 'anabranch-backup';
export const ENCRYPTED = 'anabranch-encrypted';

const base64 = v.pipe(
  text,
  v.check((data) => data.length % 4 === 0 && !/[^A-Za-z0-9+/=]|=[^=]|===/.test(data), 'Expected base64'),
);

const contents = {
  workflows: v.array(values),
  attachments: v.array(v.object({ hash, data: base64 })),
};

export const snapshotSchema = v.object({
  format: v.literal(SNAPSHOT),
  version: v.literal(FORMAT_VERSION),
  notice: maybe(text),
  exportedOn: dateTime,
  ...contents,
  instances: v.pipe(v.array(instanceSchema), v.minLength(1)),
  checksum: hash,
});

export const backupHeadSchema = v.object({
  format: v.literal(BACKUP),
  version: v.literal(FORMAT_VERSION),
  exportedOn: dateTime,
  checksum: hash,
});

export const backupPartSchema = v.object({
  ...v.partial(v.object(contents)).entries,
  /** Checked one by one. */
  instances: maybe(v.array(v.unknown())),
  /** The published versions of the one workflow in this part, oldest first. */
  versions: maybe(v.array(v.object({ hash, publishedAt: instant }))),
  designs: maybe(v.array(v.object({ id: text, workflow: values, basedOn: maybe(text), savedAt: instant }))),
  startDrafts: maybe(v.array(startDraft)),
  tombstones: maybe(v.array(v.object({ id: text, deletedAt: instant }))),
  last: flag,
  checksum: hash,
});

export const encryptedHeadSchema = v.object({
  format: v.literal(ENCRYPTED),
  version: v.literal(FORMAT_VERSION),
  /** Bounded, so that a file cannot keep a device busy for long. */
  iterations: v.pipe(count, v.minValue(100_000), v.maxValue(5_000_000)),
  salt: base64,
  check: base64,
});

export const encryptedPartSchema = v.object({ data: base64, last: flag });

type Snapshot = v.InferOutput<typeof snapshotSchema>;
export type BackupPart = v.InferOutput<typeof backupPartSchema>;
export type { PackedDraft } from './draft.js';
export type PackedAttachment = Snapshot['attachments'][number];
