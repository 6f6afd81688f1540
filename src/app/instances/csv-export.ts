// A workflow's instances as a spreadsheet, read from the worker one at a time.
import type { InstanceQuery, InstanceSummary } from '../../protocol/instances.js';
import { EngineError } from '../bridge/engine-error.js';
import { engine } from '../bridge/engine.js';
import { eachItem } from '../bridge/pages.js';
import { readChronicle } from '../instance/history.js';
import { InstanceView } from '../instance/view.js';
import { stockApp } from '../stock-app.js';
import { messageOf } from '../ui/errors.js';
import { answersTable } from './answers-table.js';
import { instancesTable } from './instances-table.js';
import { type Range, startedIn } from './range.js';
import type { Table } from './table.js';

const PAGE = 100;

export interface Progress {
  readonly done: number;
  readonly total: number;
}

export interface CsvOptions {
  readonly rows: 'instances' | 'answers';
  readonly decimalComma: boolean;
  readonly range?: Range;
  /** The keys of the questions that get columns. With none, all do. */
  readonly columns?: readonly string[];
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

async function addInstance(table: Table, instance: InstanceSummary): Promise<void> {
  try {
    const detail = await engine.getInstance(instance.id);
    if (detail) table.add(await readChronicle(stockApp, new InstanceView(detail)));
  } catch (error) {
    // Damaged data stops no other instance. Any other failure would leave out instances that are sound.
    if (
      !(error instanceof EngineError) ||
      error.code.startsWith('STORAGE_') ||
      ['OUTDATED', 'UNAVAILABLE'].includes(error.code)
    )
      throw error;
    table.addUnreadable(instance, messageOf(error));
  }
}

async function countOf(query: InstanceQuery): Promise<number> {
  if ((query.startedFrom ?? query.startedBefore) === undefined) {
    return Object.values(await engine.countInstances(query.workflowId)).reduce((sum, count) => sum + count);
  }
  let count = 0;
  for await (const _ of eachItem((after) => engine.listInstances({ ...query, after }))) count++;
  return count;
}

export async function exportCsv(
  workflowId: string,
  { rows, decimalComma, range = {}, columns = [], signal, onProgress }: CsvOptions,
): Promise<Blob> {
  const table = rows === 'answers' ? answersTable(columns) : instancesTable(columns);
  const query = { workflowId, ...startedIn(range), limit: PAGE };
  const total = await countOf(query);
  // An instance that changes its place in the list meanwhile can come up twice.
  const done = new Set<string>();
  for await (const instance of eachItem((after) => engine.listInstances({ ...query, after }))) {
    if (!done.has(instance.id)) await addInstance(table, instance);
    done.add(instance.id);
    signal?.throwIfAborted();
    onProgress?.({ done: done.size, total });
  }
  return table.sheet.toCsv(decimalComma);
}
