// An instance as a file holds it. A member that format version 1 lacks must be optional.
import * as v from 'valibot';
import { flag, instant, maybe, texts } from '../../engine/schema-parts.js';
import { taskDraft } from './draft.js';
import { issuedLink } from './link.js';
import { headProof, logEntry, pending } from './log.js';
import { sender } from './sender.js';
import { historyEntry, state } from './state.js';

export const pastSchema = v.object({ state, history: v.array(historyEntry) });

export const instanceSchema = v.object({
  ...pastSchema.entries,
  log: v.pipe(v.array(logEntry), v.minLength(1)),
  pending: v.array(pending),
  headProof: maybe(headProof),
  news: maybe(instant),
  received: maybe(texts),
  sender: maybe(sender),
  move: flag,
  drafts: maybe(v.array(taskDraft)),
  links: maybe(v.array(issuedLink)),
});

export const backupInstanceSchema = v.object({
  ...instanceSchema.entries,
  home: flag,
  notices: maybe(texts),
});

export type PackedInstance = v.InferOutput<typeof instanceSchema>;
