import { mkdir, open, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';

/** Puts a folder's list of files on disk. Windows does that by itself, and cannot open a folder. */
export async function syncFolder(folder: string): Promise<void> {
  if (process.platform === 'win32') return;
  const handle = await open(folder);
  await handle.sync().finally(() => handle.close());
}

/** Makes a folder that only its owner can enter, unless it is there. */
export async function makeFolder(folder: string): Promise<void> {
  if ((await mkdir(folder, { recursive: true, mode: 0o700 })) !== undefined) await syncFolder(dirname(folder));
}

/** Whoever watches the folder sees the whole file or none of it, whenever this is cut short. One call at a time. */
export async function writeDurably(path: string, blob: Blob): Promise<void> {
  const folder = dirname(path);
  const partial = join(folder, '.partial');
  await makeFolder(folder);
  await writeFile(partial, blob.stream(), { flush: true });
  await rename(partial, path);
  await syncFolder(folder);
}
