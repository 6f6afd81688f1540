import * as v from 'valibot';
import { occurrenceRow, scheduleGap } from '../../engine/schedule/occurrence.js';
import { count, flag, instant, maybe, text, texts, values } from '../../engine/schema-parts.js';
import { dateTime, hash } from './basics.js';
import { spentStartDraft, startDraft } from './draft.js';
import { instanceSchema } from './instance.js';
import { publicKey, signature } from './log.js';

/** The version that is written. Every earlier one is read. */
export const FORMAT_VERSION = 2;
export const SNAPSHOT = 'anabranch-snapshot';
export const BACKUP = 'anabranch-backup';
export const ENCRYPTED = 'anabranch-encrypted';

/** How far into a part a piece may belong. It is deeper than any value that an instance can hold. */
const DEEPEST_PIECE = 512;

const version = v.picklist([1, FORMAT_VERSION]);

const base64 = v.pipe(
  text,
  v.check((data) => data.length % 4 === 0 && !/[^A-Za-z0-9+/=]|=[^=]|===/.test(data)),
);

/** A stretch of an attachment's bytes. With `more`, the next one goes on with it. */
const attachment = v.object({ hash, data: base64, more: flag });

export const headSchema = v.object({
  format: v.picklist([SNAPSHOT, BACKUP]),
  version,
  notice: maybe(text),
  exportedOn: dateTime,
});

const contents = {
  workflows: maybe(v.array(values)),
  /** Versions of lists and schedules. */
  editions: maybe(v.array(values)),
  attachments: maybe(v.array(attachment)),
  last: flag,
  /** In the last part: the key of the device that wrote the file, and its signature over all of it. */
  key: maybe(publicKey),
  sig: maybe(signature),
};

export const snapshotPartSchema = v.object({ ...contents, instances: maybe(v.array(instanceSchema)) });

export const backupPartSchema = v.object({
  ...contents,
  /** Checked one by one, so that one that is unsound does not cost the rest. */
  instances: maybe(v.array(v.unknown())),
  /** The published versions of one workflow, oldest first. */
  versions: maybe(v.array(v.object({ hash, publishedAt: instant }))),
  designs: maybe(v.array(v.object({ id: text, workflow: values, basedOn: maybe(text), savedAt: instant }))),
  startDrafts: maybe(v.array(startDraft)),
  spentStartDrafts: maybe(v.array(spentStartDraft)),
  /** The tasks that came by link, with their replies. Checked one by one, as instances are. */
  linkTasks: maybe(v.array(values)),
  tombstones: maybe(v.array(v.object({ id: text, deletedAt: instant }))),
  occurrences: maybe(v.array(occurrenceRow)),
  scheduleGaps: maybe(v.array(scheduleGap)),
  /** The keys that have used each name, the first one first. */
  signers: maybe(v.array(v.object({ name: text, keys: v.array(publicKey) }))),
  /** The titles of the instances that were damaged on the device, and so are not in the backup. */
  damaged: maybe(texts),
});

/** Goes on with a part that was too large to be written at once. */
export const pieceSchema = v.object({
  at: v.pipe(v.array(v.union([text, count])), v.maxLength(DEEPEST_PIECE)),
  add: v.union([v.array(v.unknown()), values]),
});

/** A snapshot of version 1 is one object, where later ones are lists of parts. */
export const wholeSnapshotSchema = v.object({
  ...headSchema.entries,
  version: v.literal(1),
  workflows: v.array(values),
  attachments: v.array(attachment),
  instances: v.array(instanceSchema),
});

export const encryptedHeadSchema = v.object({
  format: v.literal(ENCRYPTED),
  version,
  /** Bounded, so that a file cannot keep a device busy for long. */
  iterations: v.pipe(count, v.minValue(100_000), v.maxValue(5_000_000)),
  salt: base64,
  check: base64,
});

export const encryptedPartSchema = v.object({ data: base64, last: flag });

export type SnapshotPart = v.InferOutput<typeof snapshotPartSchema>;
export type BackupPart = v.InferOutput<typeof backupPartSchema>;
export type PackedAttachment = v.InferOutput<typeof attachment>;
