import type { ActionTypeSummary } from '../../../protocol/actions.js';
import type { Workflow } from '../../../workflow/format.js';
import type { Links } from '../../diagram/links.js';
import type { Selection } from '../selection.js';
import type { EditDetails } from './binding.js';

/** What the properties panel gives each of its sections: the workflow, and the means to edit it or select in it. */
export interface PanelContext {
  /** The level that is open: the workflow, or the inside of a group. An edit may give any view of the workflow. */
  readonly workflow: Workflow;
  readonly links: Links;
  /** The host's own action types. */
  readonly actionTypes: readonly ActionTypeSummary[];
  /** The published workflows. Absent until they have loaded. */
  readonly callable: readonly Workflow[] | undefined;
  /** Shows the inside of the selected group. */
  readonly open: () => void;
  readonly edit: (workflow: Workflow, change: EditDetails, selection?: Selection) => void;
  readonly select: (selection: Selection) => void;
}
