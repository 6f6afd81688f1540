// A workflow's instances as a spreadsheet, read from the worker one at a time.
import type { InstanceSummary } from '../../protocol/instances.js';
import { EngineError } from '../bridge/engine-error.js';
import { engine } from '../bridge/engine.js';
import { eachItem } from '../bridge/pages.js';
import { readChronicle } from '../instance/history.js';
import { InstanceView } from '../instance/view.js';
import { stockApp } from '../stock-app.js';
import { messageOf } from '../ui/errors.js';
import { answersTable } from './answers-table.js';
import { instancesTable } from './instances-table.js';
import type { Table } from './table.js';

const PAGE = 100;

export interface Progress {
  readonly done: number;
  readonly total: number;
}

export interface CsvOptions {
  readonly rows: 'instances' | 'answers';
  readonly decimalComma: boolean;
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

export async function exportCsv(
  workflowId: string,
  { rows, decimalComma, signal, onProgress }: CsvOptions,
): Promise<Blob> {
  const table = rows === 'answers' ? answersTable() : instancesTable();
  const total = Object.values(await engine.countInstances(workflowId)).reduce((sum, count) => sum + count);
  // An instance that changes its place in the list meanwhile can come up twice.
  const done = new Set<string>();
  for await (const instance of eachItem((after) => engine.listInstances({ workflowId, after, limit: PAGE }))) {
    if (!done.has(instance.id)) await addInstance(table, instance);
    done.add(instance.id);
    signal?.throwIfAborted();
    onProgress?.({ done: done.size, total });
  }
  return table.sheet.toCsv(decimalComma);
}
