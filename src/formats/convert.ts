// The way in for the app and the command. Each reader loads when its first file comes.
import type { Conversion } from './conversion.js';
import type { Format } from './detect.js';
import { checkSourceSize } from './size.js';

/** `title` is the file's name without its ending, for a workflow that has no name of its own. */
type Reader = (bytes: Uint8Array, title?: string) => Promise<Conversion>;

const READERS: Readonly<Record<Format, () => Promise<Reader>>> = {
  bpmn: async () => (await import('./bpmn/read/file.js')).readBpmn,
  xlsform: async () => (await import('./xlsform/file.js')).readXlsForm,
};

/** Throws a `FileError` if the file cannot be read at all. */
export async function convert(format: Format, bytes: Uint8Array, fileName?: string): Promise<Conversion> {
  checkSourceSize(bytes.length);
  const read = await READERS[format]();
  return read(bytes, fileName?.replace(/(?:\.bpmn(?:20)?)?\.\w+$/i, ''));
}
