// The two ways in which a finished file leaves the device. Its marks are stored only once it has.
import { t } from '../../messages/t.js';
import { word } from '../../messages/word.js';
import type { ExportedFile } from '../../protocol/exchange.js';
import type { AppContext } from '../context.js';
import { download, fileName } from '../ui/download.js';
import type { ToastOptions } from '../ui/feedback.js';

export type Tell = (message: string, action?: ToastOptions['action']) => void;

/** Gives whether the file has left the app. `tell` shows what became of it, and what it holds. */
export type Deliver = (app: AppContext, file: ExportedFile, tell?: Tell) => Promise<boolean>;

/** Chrome refuses a larger share, although `canShare` agrees to it. */
const LARGEST_SHARE = 50 * 2 ** 20;

/** Chrome shares no `.json`, and an import does not look at a file's name. */
const asText = (content: BlobPart, title: string) =>
  new File([content], fileName(title, 'txt'), { type: 'text/plain' });

export function canShare(): boolean {
  return 'canShare' in navigator && navigator.canShare({ files: [asText('{}', 'file')] });
}

/** A file can leave a full device. If its marks cannot be stored, the screens only go on asking for it. */
async function markAsExported(app: AppContext, { marks }: ExportedFile): Promise<true> {
  if (marks) await app.engine.exportFinished(marks).catch(() => undefined);
  return true;
}

/** A note has no tick, since nothing is known to have arrived. */
export function notesOn(app: AppContext): Tell {
  return (message, action) => app.toast(message, { tone: 'info', stays: true, ...(action && { action }) });
}

export const downloadFile: Deliver = (app, file, tell = notesOn(app)) => {
  const name = fileName(word(file.title), 'json');
  download(file.blob, name);
  tell(t('Downloading {name}.\n{list}', { name, list: file.notes.map(word).join(' ') }));
  return markAsExported(app, file);
};

export const shareFile: Deliver = async (app, file, tell = notesOn(app)) => {
  try {
    await navigator.share({ files: [asText(file.blob, word(file.title))] });
  } catch (error) {
    if (error instanceof DOMException && error.name === 'AbortError') {
      const action = { label: t('Download'), run: () => downloadFile(app, file) };
      app.toast(t('The file was not shared, so nobody has it yet.'), { tone: 'danger', action });
      return false;
    }
    if (file.blob.size > LARGEST_SHARE) {
      return downloadFile(app, file, (note) => tell(t('The file is too large for the share sheet. {note}', { note })));
    }
    // A file can take so long to write that the tap no longer counts. A new tap shares it at once.
    const again = { label: t('Share'), run: () => shareFile(app, file) };
    return downloadFile(app, file, (note) => tell(t('The share sheet did not open. {note}', { note }), again));
  }
  tell(t('The file went to the app that you chose.\n{list}', { list: file.notes.map(word).join(' ') }));
  return markAsExported(app, file);
};
