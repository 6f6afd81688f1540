import type { Workflow } from '../workflow/format.js';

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
  readonly versions: readonly WorkflowVersion[];
  /** Starting it takes a form. */
  readonly hasInputs: boolean;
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

export interface WorkflowsApi {
  /** By name. */
  listWorkflows(): Promise<WorkflowSummary[]>;
  /** The current version. */
  getWorkflow(id: string): Promise<Definition | undefined>;
  /** Any version that is published or that an instance runs on. */
  getDefinition(hash: string): Promise<Definition | undefined>;
  /**
   * Makes it the current version, numbered after the last, and discards the design `designId`.
   * Publishing what is already current changes nothing. Fails with INVALID_WORKFLOW.
   */
  publishWorkflow(workflow: Workflow, designId?: string): Promise<Definition>;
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
