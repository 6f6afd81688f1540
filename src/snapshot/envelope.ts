// What Anabranch's own files have in common: a format, a version and a checksum.
import { isObject, type Json, type JsonObject } from '../expression/json.js';
import { fact } from '../messages/fact.js';
import { hashJson } from '../workflow/json.js';
import { FileError } from './file-error.js';
import { BACKUP, ENCRYPTED, FORMAT_VERSION, SNAPSHOT } from './schema/files.js';

export type FileKind = typeof SNAPSHOT | typeof BACKUP | typeof ENCRYPTED | 'workflow' | 'apitomy-instance';

/** Tells a file, or the first part of one, by its content. Its name says nothing. */
export function kindOfFile(content: Json): FileKind {
  if (!isObject(content)) throw foreign();
  const { format, version } = content;
  if (format === SNAPSHOT || format === BACKUP || format === ENCRYPTED) {
    if (typeof version === 'number' && version > FORMAT_VERSION) throw newer();
    return format;
  }
  if ('nodes' in content || 'edges' in content) return 'workflow';
  if ('workflowId' in content && 'status' in content) return 'apitomy-instance';
  throw typeof format === 'string' && format.startsWith('anabranch-') ? newer() : foreign();
}

export function foreign(): FileError {
  return new FileError('FOREIGN', fact('file.otherJson'));
}

function newer(): FileError {
  return new FileError('NEWER_VERSION', fact('file.newer'));
}

export function changedSinceExport(): FileError {
  return new FileError('CHECKSUM', fact('file.changed'));
}

/** Adds the checksum. The parts of a file chain theirs, so that none can go missing or change places. */
export function seal<T extends object>(content: T, previous = ''): T & { readonly checksum: string } {
  return { ...content, checksum: hashJson([previous, content]) };
}

/** Checks the checksum, which ignores spacing and the order of keys, and gives it. */
export function checkSeal(sealed: Json, previous = ''): string {
  const { checksum, ...content }: JsonObject = isObject(sealed) ? sealed : {};
  if (checksum !== hashJson([previous, content])) throw changedSinceExport();
  return checksum;
}
