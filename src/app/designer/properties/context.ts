import type { ActionTypeSummary } from '../../../protocol/actions.js';
import type { Workflow } from '../../../workflow/format.js';
import type { Links } from '../../diagram/links.js';
import type { Selection } from '../selection.js';
import type { EditDetails } from './binding.js';

/** What the properties panel gives each of its sections: the workflow, and the means to edit it or select in it. */
export interface PanelContext {
  readonly workflow: Workflow;
  readonly links: Links;
  /** The host's own action types. */
  readonly actionTypes: readonly ActionTypeSummary[];
  readonly edit: (workflow: Workflow, change: EditDetails, selection?: Selection) => void;
  readonly select: (selection: Selection) => void;
}
