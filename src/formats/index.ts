// anabranch-flow/formats: other tools' files. See docs/formats.md.
import { wordProblem } from '../messages/word-problem.js';
import { FileError } from '../snapshot/file-error.js';
import type { Workflow } from '../workflow/format.js';
import type { Conversion, Note as FoundNote } from './conversion.js';
import { convert } from './convert.js';

export type { Workflow };

export interface Note extends Omit<FoundNote, 'message'> {
  readonly message: string;
}

export interface Imported {
  /** The main one comes first. One that has an error note cannot be started until that is settled. */
  readonly workflows: readonly Workflow[];
  readonly notes: readonly Note[];
}

/** A file that cannot be read at all, or a workflow that cannot be written. The message names the cause and the way out. */
export class FormatError extends Error {
  override readonly name = 'FormatError';
  readonly code: FileError['code'];

  constructor({ code, fact }: FileError) {
    super(wordProblem(fact));
    this.code = code;
  }
}

function inWords(error: unknown): never {
  throw error instanceof FileError ? new FormatError(error) : error;
}

async function imported(converting: Promise<Conversion>): Promise<Imported> {
  const { workflows, notes } = await converting.catch(inWords);
  return { workflows, notes: notes.map((note) => ({ ...note, message: wordProblem(note.message) })) };
}

/** Reads a BPMN 2.0 file, given as text or as bytes. Each of its processes becomes a workflow. */
export function importBpmn(xml: string | Uint8Array): Promise<Imported> {
  if (typeof xml !== 'string') return imported(convert('bpmn', xml));
  return imported(import('./bpmn/read/file.js').then(({ readBpmn }) => readBpmn(xml)));
}

/** Reads an XLSForm, as ODK and KoboToolbox use it. `fileName` names a form whose settings do not. */
export function importXlsForm(bytes: Uint8Array | ArrayBuffer, fileName?: string): Promise<Imported> {
  return imported(convert('xlsform', new Uint8Array(bytes), fileName));
}

/** Writes a workflow, and those that it calls, as BPMN 2.0 with a layout. */
export async function exportBpmn(workflow: Workflow): Promise<string> {
  const { writeBpmn } = await import('./bpmn/write/file.js');
  return writeBpmn(workflow).catch(inWords);
}
