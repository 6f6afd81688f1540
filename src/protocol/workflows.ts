import type { Message } from '../messages/message.js';
import type { Workflow } from '../workflow/format.js';
import type { Translated, Wanted } from '../workflow/texts/languages.js';

export interface WorkflowVersion {
  readonly hash: string;
  readonly version: number | undefined;
  readonly publishedAt: number;
}

export interface WorkflowSummary {
  readonly id: string;
  readonly name: string;
  readonly description: string | undefined;
  /** Of the current version, which new instances start on. */
  readonly hash: string;
  readonly version: number | undefined;
  /** Oldest first; the last is the current one. */
  readonly versions: readonly (WorkflowVersion & { readonly running: number })[];
  /** Starting it takes a form. */
  readonly hasInputs: boolean;
  /** Only in a stored row. */
  readonly translated?: Translated<Pick<WorkflowSummary, 'name' | 'description'>> | undefined;
  readonly instances: number;
  /** Its instances that have not finished. */
  readonly running: number;
}

export interface Definition {
  readonly hash: string;
  readonly workflow: Workflow;
}

/** The designer's unfinished work. It need not be valid. */
export interface Design {
  /** Chosen by the designer: for an edit, the workflow's id. */
  readonly id: string;
  readonly workflow: Workflow;
  /** The hash of the published version that the edit began from. */
  readonly basedOn?: string | undefined;
}

export interface SavedDesign extends Design {
  readonly savedAt: number;
}

export interface DesignSummary {
  readonly id: string;
  readonly name: string;
  readonly savedAt: number;
}

/** A published workflow that calls another, directly or through others. */
export interface Caller {
  readonly id: string;
  readonly name: string;
  /** The version of the called workflow that it carries. */
  readonly uses: number | undefined;
  /** That is not the current one, and is no later than it. */
  readonly outdated: boolean;
}

export interface WorkflowsApi {
  /** By name. */
  listWorkflows(languages?: Wanted): Promise<WorkflowSummary[]>;
  /** The current version. */
  getWorkflow(id: string): Promise<Definition | undefined>;
  /** Any version that is published or that an instance runs on. */
  getDefinition(hash: string): Promise<Definition | undefined>;
  /**
   * Makes it the current version, numbered after the last, and discards the design `designId`.
   * It is given the workflows that it calls, as by `withCalledWorkflows`.
   * Publishing what is already current changes nothing. Fails with INVALID_WORKFLOW.
   */
  publishWorkflow(workflow: Workflow, designId?: string): Promise<Definition>;
  /**
   * The workflow with its `workflows` filled: of each that it calls, the current version on this device, unless it
   * carries a later one. It need not be valid, and a call that cannot be found is left for the checks to report.
   */
  withCalledWorkflows(workflow: Workflow): Promise<Workflow>;
  /** By name. */
  listCallers(id: string): Promise<Caller[]>;
  /**
   * Publishes a new version of each outdated caller, or of those named, that carries the current version of `id`.
   * A caller that would have errors stays as it is, and has a `problem`. Running instances stay on their versions.
   */
  updateCallers(id: string, callerIds?: readonly string[]): Promise<(Caller & { readonly problem?: Message })[]>;
  /** Its instances stay, and run on. */
  deleteWorkflow(id: string): Promise<void>;
  /** Latest first. */
  listDesigns(): Promise<DesignSummary[]>;
  getDesign(id: string): Promise<SavedDesign | undefined>;
  saveDesign(design: Design): Promise<void>;
  /**
   * Replaces the draft that has the content `known` with `next`, or deletes it if there is no `next`.
   * If some other content is stored, as after an edit in another tab, it changes nothing and gives false.
   */
  replaceDesign(id: string, known: Workflow | undefined, next: Design | undefined): Promise<boolean>;
  deleteDesign(id: string): Promise<void>;
}
