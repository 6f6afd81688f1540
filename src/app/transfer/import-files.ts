import { FORMAT_SAMPLE, formatOf } from '../../formats/detect.js';
import { stockApp } from '../stock-app.js';
import { ImportDialog } from './import-dialog.js';
import { PasteDialog } from './paste-dialog.js';

let latest: ImportDialog | undefined;

/** Shows what the files would do, and imports them on consent. Files that come while a preview is open join it. */
export function importFiles(files: readonly File[]): void {
  sorting = sorting.then(() => preview(files)).catch(stockApp.toastError);
}

/** Keeps files in the order in which they came. */
let sorting = Promise.resolve();

/** A file that cannot be read goes to the usual preview, which says why. */
async function formatOfFile(file: File) {
  try {
    const format = formatOf(new Uint8Array(await file.slice(0, FORMAT_SAMPLE).arrayBuffer()));
    if (format !== 'xlsform') return format;
    // Any other workbook is a list.
    return (await (await import('../../formats/xlsform/detect.js')).isXlsForm(file)) ? format : undefined;
  } catch {
    return undefined;
  }
}

/** Other tools' files become drafts, and have a preview of their own. */
async function preview(files: readonly File[]): Promise<void> {
  const formats = await Promise.all(files.map(formatOfFile));
  const own = files.filter((_, at) => !formats[at]);
  const sources = files.flatMap((file, at) => (formats[at] ? { file, format: formats[at] } : []));
  if (own.length > 0) {
    if (!latest?.takesFiles) latest = stockApp.overlay.appendChild(new ImportDialog());
    latest.add(own);
  }
  if (sources.length === 0) return;
  const { ConvertDialog } = await import('./convert-dialog.js');
  stockApp.overlay.append(
    Object.assign(new ConvertDialog(), { sources, hasOthersWaiting: latest?.takesFiles === true }),
  );
}

let pasting: PasteDialog | undefined;

/** Asks for a text that holds links or, given a reply that was opened, shows its preview at once. */
export function pasteLinks(reply?: string): void {
  if (reply === undefined && pasting?.takesFiles) return;
  pasting = stockApp.overlay.appendChild(Object.assign(new PasteDialog(), { reply }));
}
