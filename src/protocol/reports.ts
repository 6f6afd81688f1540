import type { JsonObject } from '../expression/json.js';
import type { ItemResult } from '../workflow/fields/checklist.js';
import type { Wanted } from '../workflow/texts/languages.js';
import type { InstanceQuery, InstanceSummary } from './instances.js';
import type { Page } from './paging.js';

/** The first answer to a form that has a checklist or a score. */
export interface FormResult {
  /** The version that asked, and its step. */
  readonly workflowHash: string;
  readonly nodeId: string;
  /** Null if nothing applied. */
  readonly score: number | null;
  readonly unit: string;
  /** Each by its field's name, with its results by item. */
  readonly checklists: readonly { readonly name: string; readonly results: Readonly<Record<string, ItemResult>> }[];
}

export interface InstanceResults extends Pick<InstanceSummary, 'id' | 'status' | 'good' | 'createdAt' | 'steps'> {
  /** Absent if the instance's data is damaged. */
  readonly forms: readonly FormResult[] | undefined;
}

export interface ReportsApi {
  /** The instances of `listInstances`, each with its scores and checklists. */
  listResults(query: InstanceQuery, languages?: Wanted): Promise<Page<InstanceResults>>;
  /** For each instance: what its context has under these keys. One that is gone or damaged has nothing. */
  getValues(instanceIds: readonly string[], keys: readonly string[]): Promise<JsonObject[]>;
}
