import { t } from '../../messages/t.js';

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
export const shortcuts = () =>
  [
    ['← →', t('Follow the flow, over steps and paths')],
    ['↑ ↓', t('Go to the step or path above or below')],
    [t('Shift + arrows'), t('Move the selected steps, or pan')],
    [t('Enter ## a key'), t('Open the properties')],
    ['A', t('Add a step or a pattern')],
    ['C', t('Connect a step, or reconnect a path')],
    ['G', t('Put the selected steps in a group')],
    ['O, F', t('Open the selected group; fold the open one')],
    ['Ctrl + D', t('Duplicate')],
    [t('Delete ## a key'), t('Delete')],
    ['Ctrl + A', t('Select every step')],
    [t('Shift + click or drag'), t('Select several')],
    ['Ctrl + Z, Ctrl + Y', t('Undo, redo')],
    ['+, −, 0', t('Zoom in, zoom out, fit')],
  ] as const;
