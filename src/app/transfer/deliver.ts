// The two ways in which a finished file leaves the device.
import type { ExportedFile } from '../../protocol/exchange.js';
import { download, fileName } from '../ui/download.js';
import { toast } from '../ui/toast.js';

export type Deliver = (file: ExportedFile) => void | Promise<void>;

/** Chrome shares no `.json`, and an import does not look at a file's name. */
const asText = (content: BlobPart, title: string) =>
  new File([content], fileName(title, 'txt'), { type: 'text/plain' });

export function canShare(): boolean {
  return 'canShare' in navigator && navigator.canShare({ files: [asText('{}', 'file')] });
}

export function downloadFile({ title, blob, notes }: ExportedFile): void {
  const name = fileName(title, 'json');
  download(blob, name);
  toast(`Downloaded as ${name}.\n${notes.join(' ')}`, { stays: true });
}

export async function shareFile(file: ExportedFile): Promise<void> {
  try {
    await navigator.share({ files: [asText(file.blob, file.title)] });
    toast(`Shared.\n${file.notes.join(' ')}`, { stays: true });
  } catch (error) {
    // A browser refuses a large file, and one that took so long to write that the tap no longer counts.
    if (!(error instanceof DOMException && error.name === 'AbortError')) return downloadFile(file);
    // The device has noted by now that the file went out, so this must not pass unseen.
    const action = { label: 'Download', run: () => downloadFile(file) };
    toast('The file was not shared, so nobody has it yet.', { tone: 'danger', action });
  }
}
