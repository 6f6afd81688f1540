import { stockApp } from '../stock-app.js';
import { ImportDialog } from './import-dialog.js';

let latest: ImportDialog | undefined;

/** Shows what the files would do, and imports them on consent. Files that come while a preview is open join it. */
export function importFiles(files: readonly File[]): void {
  if (!latest?.takesFiles) latest = stockApp.overlay.appendChild(new ImportDialog());
  latest.add(files);
}
