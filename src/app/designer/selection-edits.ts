// The edits that both the keys and the buttons offer for a selection.
import { t } from '../../messages/t.js';
import type { Workflow } from '../../workflow/format.js';
import { grouped } from './edits/groups.js';
import { duplicate, remove } from './edits/nodes.js';
import type { Edit } from './events.js';
import { NOTHING, type Selection, selectNodes, sizeOfSelection } from './selection.js';

export function deleting(workflow: Workflow, selection: Selection): Edit | undefined {
  return sizeOfSelection(selection) > 0
    ? { workflow: remove(workflow, selection), label: t('Delete'), selection: NOTHING }
    : undefined;
}

/** Ask `whyNotGroup` first. */
export function groupEdit(workflow: Workflow, nodeIds: readonly string[]): Edit {
  const made = grouped(workflow, nodeIds);
  return { workflow: made.workflow, label: t('Group'), selection: selectNodes(made.groupId) };
}

export function duplicating(workflow: Workflow, selection: Selection): Edit | undefined {
  const added = duplicate(workflow, selection.nodeIds);
  return (
    added && {
      workflow: added.workflow,
      label: t('Duplicate'),
      selection: selectNodes(...added.fragment.nodes.map(({ id }) => id)),
    }
  );
}
