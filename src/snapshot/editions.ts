// An edition is one version of something that travels beside workflows, such as a list. It never changes and is known
// by its hash, so two devices merge theirs by keeping all of them. The latest is the current one.
import * as v from 'valibot';
import { revisionSchema } from '../engine/schedule/revision.js';
import { count, instant, maybe, text, values } from '../engine/schema-parts.js';
import { isObject } from '../expression/json.js';
import { fact } from '../messages/fact.js';
import type { Message } from '../messages/message.js';
import { FileError } from './file-error.js';
import { listFault, outlineOf } from './list-content.js';
import { checkShape } from './schema/basics.js';

interface EditionKindDescriptor {
  /** What is wrong with a content, if anything. */
  readonly faultOf: (content: unknown) => Message | undefined;
  /** What can be read of a sound content without loading it. */
  readonly summarise: (content: never) => unknown;
}

export const EDITION_KINDS = {
  list: { faultOf: listFault, summarise: outlineOf },
  schedule: {
    faultOf: (content) => (v.is(revisionSchema, content) ? undefined : fact('schedule.unreadable')),
    summarise: (content: unknown) => v.parse(revisionSchema, content),
  },
} satisfies Record<string, EditionKindDescriptor>;

export type EditionKind = keyof typeof EDITION_KINDS;

/** What editions are versions of. */
export interface Subject {
  readonly kind: EditionKind;
  readonly id: string;
}

export interface Edition<Content extends object = object> extends Subject {
  readonly name: string;
  /** For people. Two devices that publish at once use the same number. */
  readonly version: number;
  /** When it was published, and always later than every edition that its device knew. */
  readonly at: number;
  /** The id of the workflow that it belongs to, and travels with. */
  readonly workflow?: string | undefined;
  /** What must travel with it. */
  readonly needs?: readonly Subject[] | undefined;
  readonly content: Content;
}

export interface EditionHead<Summary = unknown> extends Omit<Edition, 'content'> {
  readonly hash: string;
  readonly summary: Summary;
}

const filled = v.pipe(text, v.minLength(1), v.maxLength(200));
const subject = { kind: v.picklist(Object.keys(EDITION_KINDS) as EditionKind[]), id: filled };

const editionSchema = v.object({
  ...subject,
  name: filled,
  version: count,
  at: instant,
  workflow: maybe(text),
  needs: maybe(v.array(v.object(subject))),
  content: values,
});

/** Oldest first, and the same on every device. */
export function byAge(a: Pick<EditionHead, 'at' | 'hash'>, b: Pick<EditionHead, 'at' | 'hash'>): number {
  return a.at - b.at || Number(a.hash > b.hash) - Number(a.hash < b.hash);
}

/** Throws a `FileError` unless it is a sound edition. Members that an edition does not have are left out. */
export function unpackEdition(input: unknown): Edition {
  checkShape(editionSchema, input);
  const { kind, id, name, version, at, workflow, needs, content } = input;
  const cause = EDITION_KINDS[kind].faultOf(content);
  if (cause) throw new FileError('DAMAGED', fact('edition.unsound', { name, cause }));
  return { kind, id, name, version, at, ...(workflow !== undefined && { workflow }), ...(needs && { needs }), content };
}

/** A workflow's file carries editions in a member of its own, which is no part of the definition. */
export function splitEditions<T>(file: T): { readonly definition: T; readonly editions: Edition[] } {
  if (!isObject(file) || !Array.isArray(file['editions'])) return { definition: file, editions: [] };
  const { editions: _, ...definition } = file;
  return { definition: definition as T, editions: file['editions'].map(unpackEdition) };
}
