// Notes on every cell that no field has taken.
import type { Sheet } from '../../sheets/sheet.js';
import { MEDIA } from './choices.js';
import type { Form } from './form.js';
import { appearancesOf, DROP_DOWN } from './selects.js';
import { parametersOf, type Question } from './survey.js';
import { cell, rowsOf, sheetNamed, yesOrNo } from './tables.js';

const COMMON =
  /^(?:type|name|label|(?:guidance_)?hint|relevant|appearance|parameters|disabled|kobo--(?:score|rank)-.*)$/;
const OF_ANSWERS = /^(?:required|constraint(?:_message)?|calculation|default|read_only)$/;
/** These change what is asked or saved. Any other column is for another tool, or is the author's own. */
const MATTERS =
  /^(?:trigger|save_to|choice_filter|repeat_count|intent|constraint|calculation|default|required|read_only|kobo--matrix_list)$/;

function isTaken({ type: { role, block }, row }: Question, column: string): boolean {
  if (COMMON.test(column)) return true;
  if ((column === 'required' || column === 'read_only') && yesOrNo(cell(row, column)) === false) return true;
  if (role === 'group') return column === 'required' && (block === 'score' || block === 'rank');
  if (role === 'repeat') return column === 'repeat_count';
  if (role === 'note') return column === 'required' || column === 'read_only';
  return OF_ANSWERS.test(column) || (role === 'select' && column === 'choice_filter');
}

function isShown({ type: { kind } }: Question, appearance: string): boolean {
  if (kind === 'section' || kind === 'repeat') return appearance === 'field-list';
  if (kind === 'choice') return DROP_DOWN.test(appearance);
  return (kind === 'text' && appearance === 'multiline') || (kind === 'photo' && appearance === 'signature');
}

export function noteLeftovers({ notes }: Form, question: Question): void {
  const { name, row, type } = question;
  for (const column of row.cells.keys()) {
    if (isTaken(question, column)) continue;
    if (MATTERS.test(column) || MEDIA.includes(column)) notes.unsupported(name, column);
    else notes.leftOut(name, column);
  }
  if (type.block === 'kobomatrix' || type.block === 'loop') notes.unsupported(name, cell(row, 'type') ?? '');
  const looks = appearancesOf(question)
    .filter((each) => !isShown(question, each))
    .join(' ');
  // These fetch the answer or its choices from elsewhere, draw on a picture, or cut a date short.
  if (/\b(?:ex:|search ?\(|printer|annotate|draw|year)/.test(looks)) notes.unsupported(name, `appearance: ${looks}`);
  else if (looks) notes.leftOut(name, `appearance: ${looks}`);
  for (const [parameter, value] of parametersOf(question)) {
    if (!/^(?:start|end|step|value)$/.test(parameter)) notes.leftOut(name, `${parameter}=${value}`);
  }
}

const SETTINGS = /^(?:form_title|title|form_id|id_string|default_language|allow_choice_duplicates)$/;

export function noteSettings({ notes, settings }: Form, sheets: readonly Sheet[]): void {
  for (const column of settings?.cells.keys() ?? []) {
    if (column === 'public_key') notes.unsupported('settings', column);
    else if (!SETTINGS.test(column)) notes.leftOut('settings', column);
  }
  if (rowsOf(sheetNamed(sheets, 'entities'), /^(?:dataset|list_name)$/).length > 0)
    notes.unsupported('entities', 'entities');
}
