// A workflow's instances as a spreadsheet, read from the worker a page at a time.
import { isVisit } from '../../engine/history.js';
import type { JsonObject } from '../../expression/json.js';
import type { InstanceData } from '../../protocol/instances.js';
import { type Field, keyOf } from '../../workflow/fields/field.js';
import { engine } from '../bridge/engine.js';
import { eachItem } from '../bridge/pages.js';
import { readHistory } from '../instance/history.js';
import { pendingAnswers } from '../instance/standing.js';
import { contextFields, InstanceView } from '../instance/view.js';
import { messageOf } from '../ui/errors.js';
import type { Instant } from '../ui/format.js';
import { STATUSES } from './filter.js';
import { Sheet } from './sheet.js';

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

interface Table {
  readonly sheet: Sheet;
  readonly add: (instance: InstanceData) => Promise<void>;
}

/** Local time, in the one form that spreadsheets of every region take for a date and time. */
function timeCell(at: Instant): string {
  const time = new Date(at);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 19).replace('T', ' ');
}

const timeHeading = (name: string) => `${name} (${new Intl.DateTimeFormat().resolvedOptions().timeZone})`;

const yesOrNo = (yes: boolean) => (yes ? 'Yes' : 'No');

function valuesOf(values: JsonObject, fields: ReadonlyMap<string, Field>) {
  return Object.entries(values).map(([key, value]) => [key, value, fields.get(key)] as const);
}

function instancesTable(): Table {
  const times = [timeHeading('Started'), timeHeading('Last changed')];
  const sheet = new Sheet(['Instance', 'Id', 'Version', 'Status', 'Confirmed', 'At', 'Failure', ...times]);
  const versions = new Map<string, { readonly number: number | ''; readonly fields: Map<string, Field> }>();

  async function versionOf(hash: string) {
    const workflow = (await engine.getDefinition(hash))?.workflow;
    const fields = workflow ? contextFields(workflow) : new Map<string, Field>();
    for (const [key, field] of fields) sheet.column(key, field);
    const version = { number: workflow?.version ?? '', fields } as const;
    versions.set(hash, version);
    return version;
  }

  return {
    sheet,
    async add(instance) {
      const { title, id, workflowHash, status, steps, failureReason = '', createdAt, updatedAt, context } = instance;
      const version = versions.get(workflowHash) ?? (await versionOf(workflowHash));
      const standing = [
        STATUSES.find(([name]) => name === status)?.[1] ?? status,
        yesOrNo(pendingAnswers(instance) === 0),
      ];
      sheet.add(
        [
          title,
          id,
          version.number,
          ...standing,
          steps.join(', '),
          failureReason,
          timeCell(createdAt),
          timeCell(updatedAt),
        ],
        valuesOf(context, version.fields),
      );
    },
  };
}

/** The context keeps only the last value under a key. This keeps every vote and every round. */
function answersTable(): Table {
  const sheet = new Sheet(['Instance', 'Id', 'Step', 'By', 'On behalf of', timeHeading('Answered'), 'Confirmed']);
  return {
    sheet,
    async add({ id, title }) {
      const unreadable = (error: unknown) =>
        sheet.add([title, id, `Left out. ${messageOf(error)}`, '', '', '', ''], []);
      const [detail, history] = await Promise.all([engine.getInstance(id).catch(unreadable), readHistory(id)]);
      if (!detail) return;
      const view = new InstanceView(detail);
      for (const visit of history.filter(isVisit)) {
        const { seq, nodeId, nodeName, by = '', onBehalfOf = '', completedOn, answeredOn = completedOn } = visit;
        const type = view.nodes.get(nodeId)?.type;
        const values = type === 'start' ? (visit.input ?? {}) : visit.output;
        if (!values || answeredOn === undefined || !(type === 'start' || type === 'human-task' || by)) continue;
        const fields = new Map(
          view.fieldsOf(nodeId).map((field) => [type === 'start' ? field.name : keyOf(field), field]),
        );
        sheet.add(
          [
            title,
            id,
            visit.outcome === 'skipped' ? `${nodeName} (skipped)` : nodeName,
            by,
            onBehalfOf,
            timeCell(answeredOn),
            yesOrNo(!view.unconfirmed.has(seq)),
          ],
          valuesOf(values, fields),
        );
      }
    },
  };
}

export async function exportCsv(
  workflowId: string,
  { rows, decimalComma, signal, onProgress }: CsvOptions,
): Promise<Blob> {
  const { sheet, add } = rows === 'answers' ? answersTable() : instancesTable();
  const total = Object.values(await engine.countInstances(workflowId)).reduce((sum, count) => sum + count);
  // An instance that changes its place in the list meanwhile can come up twice.
  const done = new Set<string>();
  for await (const instance of eachItem((after) => engine.listInstanceData({ workflowId, after, limit: PAGE }))) {
    if (!done.has(instance.id)) await add(instance);
    done.add(instance.id);
    signal?.throwIfAborted();
    onProgress?.({ done: done.size, total });
  }
  return sheet.toCsv(decimalComma);
}
