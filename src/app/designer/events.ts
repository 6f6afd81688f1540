// Every part of the designer shows the workflow that it is given and asks for changes with these events.
import type { Workflow } from '../../workflow/format.js';
import type { Selection } from './selection.js';

export interface Edit {
  readonly workflow: Workflow;
  /** What was done, to finish "Undo …": "Rename step". */
  readonly label: string;
  /** Edits in a row with the same key are undone together, such as the keys typed into one field. */
  readonly mergeKey?: string | undefined;
  /** What to select afterwards; by default the selection stays. */
  readonly selection?: Selection | undefined;
}

export class EditEvent extends Event {
  readonly edit: Edit;

  constructor(edit: Edit) {
    super('workflow-edit', { bubbles: true, composed: true });
    this.edit = edit;
  }
}

export class SelectEvent extends Event {
  readonly selection: Selection;

  constructor(selection: Selection) {
    super('workflow-select', { bubbles: true, composed: true });
    this.selection = selection;
  }
}

declare global {
  interface HTMLElementEventMap {
    'workflow-edit': EditEvent;
    'workflow-select': SelectEvent;
  }
}
