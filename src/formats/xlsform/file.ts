// An XLSForm becomes a workflow whose start asks the form. See docs/xlsform.md.
import { fact } from '../../messages/fact.js';
import { t } from '../../messages/t.js';
import { readWorkbook } from '../../sheets/workbook.js';
import { FileError } from '../../snapshot/file-error.js';
import type { Workflow } from '../../workflow/format.js';
import { copyJson } from '../../workflow/json.js';
import { type Conversion, conclude } from '../conversion.js';
import { Form } from './form.js';
import { fieldsOf, withHelpers } from './layout.js';
import { noteSettings } from './leftovers.js';
import { FORM_STEP } from './notes.js';
import { readType } from './question-types.js';
import { translateCalculations } from './rules.js';
import { cell, rowsOf, sheetNamed } from './tables.js';

/** `title` names a form whose settings do not. Throws a `FileError` if the file cannot be read at all. */
export async function readXlsForm(bytes: Uint8Array, title = 'Form'): Promise<Conversion> {
  const sheets = await readWorkbook(bytes);
  const rows = rowsOf(sheetNamed(sheets, 'survey') ?? (sheets.length === 1 ? sheets[0] : undefined), /^type$/);
  const isForm = rows.some((row) => row.cells.has('name') && readType(cell(row, 'type') ?? ''));
  if (!isForm) throw new FileError('FOREIGN', fact('xlsform.noSurvey'));
  const form = new Form(sheets, rows, title);
  const { top, holder } = form.survey;
  translateCalculations(form);
  const inputs = withHelpers(fieldsOf(form, top, holder), top);
  noteSettings(form, sheets);
  const workflow = copyJson({
    id: form.id,
    name: form.name,
    ...form.languages.members(),
    defaults: { freshRounds: true, onError: 'incident' },
    nodes: [
      { id: FORM_STEP, type: 'start', name: form.name, position: { x: 0, y: 0 }, config: { inputs } },
      { id: 'end', type: 'end', name: t('Done'), position: { x: 320, y: 0 } },
    ],
    edges: [{ id: 'done', source: FORM_STEP, target: 'end' }],
  }) as Workflow;
  return conclude([{ workflow, notes: form.notes.list(), elementAt: () => form.id }]);
}
