import { stockApp } from '../stock-app.js';
import { ImportDialog } from './import-dialog.js';
import { PasteDialog } from './paste-dialog.js';

let latest: ImportDialog | undefined;

/** Shows what the files would do, and imports them on consent. Files that come while a preview is open join it. */
export function importFiles(files: readonly File[]): void {
  if (!latest?.takesFiles) latest = stockApp.overlay.appendChild(new ImportDialog());
  latest.add(files);
}

let pasting: PasteDialog | undefined;

/** Asks for a text that holds links or, given a reply that was opened, shows its preview at once. */
export function pasteLinks(reply?: string): void {
  if (reply === undefined && pasting?.takesFiles) return;
  pasting = stockApp.overlay.appendChild(Object.assign(new PasteDialog(), { reply }));
}
