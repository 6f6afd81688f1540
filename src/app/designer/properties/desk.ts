import type { Workflow } from '../../../workflow/format.js';
import type { Links } from '../../diagram/links.js';
import type { Selection } from '../selection.js';
import type { Change } from './slot.js';

/** What a section needs beyond its own slots. */
export interface Desk {
  readonly workflow: Workflow;
  readonly links: Links;
  readonly edit: (workflow: Workflow, change: Change, selection?: Selection) => void;
  readonly select: (selection: Selection) => void;
}
