// Why an XLSForm is refused, and the notes on its questions. Each note follows its question's name.
import { t } from '../t.js';

export const xlsform = {
  'xlsform.noSurvey': () =>
    t('The workbook is not an XLSForm. It needs a sheet “survey” with questions under the headings “type” and “name”.'),
  'xlsform.nesting': (p: { row: number }) =>
    t('The group or repeat in row {row} of the sheet “survey” lacks its “begin” or its “end”. Add that row.', p),
  'xlsform.twoColumns': (p: { sheet: string; column: string }) =>
    t('The sheet “{sheet}” has two columns for “{column}”. Remove one.', p),
  'xlsform.tooLarge': (p: { part: string; limit: number }) =>
    t(
      '{part, select, rows {The form has more than {limit, number} rows.} depth {The form has more than {limit, number} groups or repeats inside each other.} languages {The form has more than {limit, number} languages.} other {The form would make more than {limit, number} characters of fields and choices.}} Split it into several.',
      p,
    ),

  'xlsform.unsupported': (p: { part: string }) =>
    t('Anabranch has nothing like “{part}”, so that is left out. Check that the form does what you need.', p),
  'xlsform.leftOut': (p: { part: string }) => t('“{part}” is left out.', p),
  'xlsform.expression': (p: { column: string; text: string; part: string }) =>
    t('“{text}” under “{column}” cannot be translated at “{part}”, and is left out. Write it again in the field.', p),
  'xlsform.otherKind': (p: { type: string; kind: string }) =>
    t('No field is quite like “{type}”, so it is asked as: {kind}.', p),
  'xlsform.noChoices': (p: { list: string }) =>
    t('The form has no choices named “{list}”, so it is asked as text. Give the field its options.', p),
  'xlsform.badChoice': (p: { row: number }) =>
    t('The choice in row {row} has no name of its own, and is left out. Add it to the field if you need it.', p),
  'xlsform.file': (p: { file: string }) =>
    t('Its choices are in “{file}”. Give that file to Import file, as CSV, and it becomes the list to pick from.', p),
  'xlsform.metadata': () =>
    t('What the device records by itself is left out. The history says who answered, and when.'),
  'xlsform.renamed': (p: { name: string }) => t('It has no name of its own, so its answer is saved as “{name}”.', p),
  'xlsform.count': () => t('People add the entries themselves, and the form checks their number.'),
  'xlsform.now': () => t('A form has no clock, so “now()” is the date of the answer.'),
  'xlsform.oneLanguage': () => t('The labels of its choices do not change with the reader’s language.'),
  'xlsform.language': (p: { tag: string }) =>
    t('This language is not known, and is kept as “{tag}”. Write its code in the headings, as in “French (fr)”.', p),
};

/** Words that the reader puts into the form. */
export const formWords = {
  other: () => t('Other ## a choice'),
  specify: () => t('Specify other'),
  count: () => t('Add or remove entries until there are as many as the form asks for.'),
};
