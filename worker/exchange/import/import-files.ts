import type { FileReport, ImportItem, ImportReport } from '../../../src/protocol/exchange.js';
import { FileError } from '../../../src/snapshot/file-error.js';
import { importApitomy } from './apitomy.js';
import type { Importing } from './importing.js';
import { importInstances } from './instances.js';
import { type Opened, openFile } from './open-file.js';
import { restoreBackup } from './restore.js';
import { importWorkflows } from './workflows.js';

export async function importFiles(files: readonly File[], importing: Importing): Promise<ImportReport> {
  const reports: FileReport[] = files.map(({ name }) => ({ name }));
  const attempt = async <T>(at: number, work: () => Promise<T>): Promise<T[]> => {
    try {
      return [await work()];
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      const { code, message, problems, draft } = error;
      reports[at] = { name: files[at]?.name ?? '', error: { code, message, problems, draft } };
      return [];
    }
  };

  const opened: (Opened & { readonly at: number })[] = [];
  for (const [at, file] of files.entries()) {
    importing.onProgress({ stage: 'checking', fraction: at / files.length });
    opened.push(...(await attempt(at, async () => ({ ...(await openFile(file, importing)), at }))));
  }

  const items: ImportItem[] = [];
  for (const each of opened) {
    if (each.kind === 'backup') items.push(...(await attempt(each.at, () => restoreBackup(each.file, importing))));
  }
  const graphs = opened.flatMap((each) => (each.kind === 'workflow' ? each.graph : []));
  if (graphs.length > 0) items.push(...(await importWorkflows(graphs, importing)));
  const claimed = new Map<string, string>();
  for (const each of opened) {
    if (each.kind === 'apitomy')
      items.push(...(await attempt(each.at, () => importApitomy(each.content, graphs, claimed, importing))));
  }
  const snapshots = opened.filter((each) => each.kind === 'snapshot');
  const bytes = new Map(snapshots.flatMap((snapshot) => [...snapshot.bytes]));
  const instances = await importInstances(
    snapshots.flatMap(({ parcels }) => parcels),
    bytes,
    importing,
  );

  // The same file twice is one item: the first, which did the work.
  const keys = new Set<string>();
  return { files: reports, items: [...items, ...instances].filter(({ key }) => !keys.has(key) && keys.add(key)) };
}
