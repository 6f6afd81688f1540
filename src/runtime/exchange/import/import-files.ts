// One computation for a whole set of files: all are opened first, and then each thing in them is decided once.
import { fact } from '../../../messages/fact.js';
import type { FileReport, ImportItem, ImportReport } from '../../../protocol/import.js';
import { FileError } from '../../../snapshot/file-error.js';
import { hashJson } from '../../../workflow/json.js';
import { importLinkTasks } from '../../links/open-text.js';
import { type BackedUpRecord, noteArrival } from '../../schedules/handing-on.js';
import { type StoreAhead, withArrivals } from '../../store/arrivals.js';
import { subjectKey } from '../../store/editions.js';
import { HostError } from '../../store/failure.js';
import { importApitomy } from './apitomy.js';
import { BackupSummary } from './backup-summary.js';
import { IncomingBytes } from './bytes.js';
import { importEditions } from './editions.js';
import { gather } from './gather.js';
import { choicesFor, type Importing, type Taken, transact } from './importing.js';
import { importInstances } from './instances.js';
import { KnownVersions } from './known-versions.js';
import { restoreLinkTasks } from './link-tasks.js';
import { type Opened, openFile } from './open-file.js';
import { readAhead } from './read-ahead.js';
import {
  restoreDesigns,
  restoreOccurrences,
  restoreSigners,
  restoreSpentStartDrafts,
  restoreStartDrafts,
  restoreTombstones,
  restoreVersions,
} from './restore.js';
import { importSpreadsheet } from './spreadsheets.js';
import { importWorkflows } from './workflows.js';

type Numbered = Opened & { readonly at: number };

/** Runs work for the file at a position. If that refuses the file, it notes why and gives nothing. */
type Attempt = <T>(at: number, work: () => Promise<T>) => Promise<T[]>;

export async function importFiles(files: readonly File[], importing: Importing): Promise<ImportReport> {
  const reports: FileReport[] = files.map(({ name }) => ({ name }));
  const attempt: Attempt = async (at, work) => {
    try {
      return [await work()];
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      const { code, fact: message, problems, draft } = error;
      reports[at] = { name: files[at]?.name ?? '', error: { code, message, problems, draft } };
      return [];
    }
  };

  const opened: Numbered[] = [];
  for (const [at, file] of files.entries()) {
    const onFraction = (fraction: number) =>
      importing.onProgress({ stage: 'checking', fraction: (at + fraction) / files.length });
    onFraction(0);
    opened.push(...(await attempt(at, async () => ({ ...(await openFile(file, importing, onFraction)), at }))));
  }

  for (const each of opened) {
    if (each.kind === 'links' && each.skipped.length > 0)
      reports[each.at] = { name: files[each.at]?.name ?? '', skipped: each.skipped };
  }
  const carried = new Map(opened.flatMap((each) => ('carried' in each ? [...each.carried] : [])));
  const run = (store: StoreAhead) =>
    importOpened(opened, new IncomingBytes(carried, store, importing), attempt, importing);
  try {
    const items = await (importing.writes
      ? withArrivals(importing.database, ({ store }) => run(store))
      : run(() => Promise.resolve()));
    return { files: reports, items };
  } catch (error) {
    // A file that was sound a moment ago can no longer be read.
    throw error instanceof FileError ? new HostError('BAD_FILE', error.fact) : error;
  }
}

/** What each backup that holds the schedule knows of its past. */
function recordsOf(id: string, key: string, opened: readonly Opened[]): BackedUpRecord[] {
  return opened
    .filter((each) => each.kind === 'backup')
    .filter(({ editions }) => editions.some(({ head }) => subjectKey(head) === key))
    .map(({ exportedOn, scheduleGaps }) => ({
      madeAt: Date.parse(exportedOn),
      gaps: scheduleGaps.filter((gap) => gap.id === id),
    }));
}

/** A list that only a backup holds is summed up with it, and one that brings nothing new is not worth a line. */
async function importLists(
  opened: readonly Numbered[],
  summary: BackupSummary,
  attempt: Attempt,
  importing: Importing,
) {
  const editionsIn = (files: readonly Opened[]) => files.flatMap((each) => ('editions' in each && each.editions) || []);
  const listed = new Set(
    editionsIn(opened.filter(({ kind }) => kind !== 'backup')).map(({ head }) => subjectKey(head)),
  );
  const changed = (await importEditions(editionsIn(opened), importing)).filter(({ changes }) => changes);
  const items = changed.filter(({ key }) => listed.has(key));
  summary.editions = changed.length - items.length;
  for (const { kind, key, outcome, id } of importing.writes ? changed : []) {
    if (kind !== 'schedule' || outcome !== 'new' || id === undefined) continue;
    await importing.database.write((tx) => noteArrival(tx, id, recordsOf(id, key, opened)));
  }
  const names = new Set<string>();
  for (const each of opened) {
    if (each.kind !== 'spreadsheet') continue;
    const work = async () => {
      if (names.size === names.add(each.name).size) throw new FileError('UNCLEAR_LIST', fact('list.namedTwice'));
      return importSpreadsheet(each, importing);
    };
    items.push(...(await attempt(each.at, work)));
  }
  return items;
}

async function importOpened(
  opened: readonly Numbered[],
  bytes: IncomingBytes,
  attempt: Attempt,
  importing: Importing,
): Promise<ImportItem[]> {
  const backups = opened
    .filter((each) => each.kind === 'backup')
    .sort((a, b) => Date.parse(a.exportedOn) - Date.parse(b.exportedOn));
  const graphs = opened.flatMap((each) => (each.kind === 'workflow' ? each.graph : []));
  const parcels = opened.flatMap((each) => (each.kind === 'snapshot' || each.kind === 'links' ? each.parcels : []));
  const summary = new BackupSummary(backups);
  const backupChoices = choicesFor(importing, summary.key);
  const taken: Taken = new Map();

  await restoreSigners(backups, importing);
  const lists = await importLists(opened, summary, attempt, importing);
  const known = new KnownVersions();
  summary.workflows = await restoreVersions(backups, known, importing);
  summary.drafts += await restoreDesigns(backups, importing);
  const workflows = graphs.length > 0 ? await importWorkflows(graphs, known, importing) : [];

  // An instance that a snapshot holds has an item of its own, in the snapshots' order. A backup's are summed up.
  const instances = new Map<string, ImportItem[]>(parcels.map(({ record }) => [record.state.id, []]));
  for await (const [batch, fraction] of readAhead(gather(parcels, backups, summary.faults))) {
    importing.onProgress({ stage: importing.writes ? 'importing' : 'checking', fraction });
    const imported = await bytes.transact((tx, writes) =>
      importInstances(tx, batch, { ...importing, writes, bytes, backupChoices }),
    );
    for (const each of imported) {
      if (each.source !== undefined) taken.set(each.gathered.id, each.source);
      instances.get(each.gathered.id)?.push(each.item);
      summary.addInstance(each);
    }
  }

  const versions = backups.flatMap((backup) => backup.workflows.flat().map(({ graph }) => graph));
  const given = [...graphs, ...versions.toReversed()];
  const adopted: ImportItem[] = [];
  const distinct = new Map(opened.flatMap((each) => (each.kind === 'apitomy' ? [[hashJson(each.content), each]] : [])));
  for (const { at, content } of distinct.values()) {
    adopted.push(...(await attempt(at, () => importApitomy(content, given, taken, importing))));
  }

  await restoreLinkTasks(backups, summary, bytes);
  summary.addExtras(await restoreStartDrafts(backups, taken, bytes));
  await restoreSpentStartDrafts(backups, importing);
  await restoreOccurrences(backups, importing);
  summary.tombstones = await restoreTombstones(backups, taken, importing);
  const sent = opened.flatMap((each) => (each.kind === 'links' ? each.tasks : []));
  const tasks =
    sent.length > 0
      ? await transact(importing, (tx) => importLinkTasks(tx, sent, importing.writes, importing.options.languages))
      : [];
  const restored = backups.length > 0 ? [summary.describe(backupChoices)] : [];
  return [...restored, ...workflows, ...lists, ...adopted, ...[...instances.values()].flat(), ...tasks];
}
