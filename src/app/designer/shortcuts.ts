export type DesignerAction =
  | 'add'
  | 'connect'
  | 'duplicate'
  | 'delete'
  | 'properties'
  | 'select-all'
  | 'group'
  | 'open'
  | 'fold'
  | 'undo'
  | 'redo';

const PLAIN = new Map<string, DesignerAction>([
  ['a', 'add'],
  ['c', 'connect'],
  ['g', 'group'],
  ['o', 'open'],
  ['f', 'fold'],
  ['delete', 'delete'],
  ['backspace', 'delete'],
]);
const WITH_CONTROL = new Map<string, DesignerAction>([
  ['a', 'select-all'],
  ['d', 'duplicate'],
  ['y', 'redo'],
  ['z', 'undo'],
]);

/** What a key asks for. Keys pressed in a field or a dialog are left to it. */
export function actionFor(event: KeyboardEvent): DesignerAction | undefined {
  const taken = event
    .composedPath()
    .some(
      (part) => part instanceof Element && part.matches('textarea, dialog, input:not([type=checkbox], [type=radio])'),
    );
  if (taken || event.altKey || event.defaultPrevented) return undefined;
  const action = (event.ctrlKey || event.metaKey ? WITH_CONTROL : PLAIN).get(event.key.toLowerCase());
  return action === 'undo' && event.shiftKey ? 'redo' : action;
}

/** For the help dialog. */
export const SHORTCUTS = [
  ['← →', 'Follow the flow, over steps and paths'],
  ['↑ ↓', 'Go to the step or path above or below'],
  ['Shift + arrows', 'Move the selected steps, or pan'],
  ['Enter', 'Open the properties'],
  ['A', 'Add a step or a pattern'],
  ['C', 'Connect a step, or reconnect a path'],
  ['G', 'Put the selected steps in a group'],
  ['O, F', 'Open the selected group; fold the open one'],
  ['Ctrl + D', 'Duplicate'],
  ['Delete', 'Delete'],
  ['Ctrl + A', 'Select every step'],
  ['Shift + click or drag', 'Select several'],
  ['Ctrl + Z, Ctrl + Y', 'Undo, redo'],
  ['+, −, 0', 'Zoom in, zoom out, fit'],
] as const;
