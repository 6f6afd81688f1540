import { importXlsForm } from '../../../dist/lib/formats/index.js';
import { checkAnswer } from '../../../dist/lib/workflow/fields/check-answer.js';
import { workbook } from '../../lists/workbook.js';

/** A sheet from rows that are objects. `['text a', { label }]` is short for a row with that type and name. */
export function sheet(rows) {
  const objects = rows.map((row) => {
    if (typeof row !== 'string' && !Array.isArray(row)) return row;
    const [words, more] = [row].flat();
    const [, type, name] = /^(end .*|.*?)(?: (\S+))?$/.exec(words);
    return { type, name, ...more };
  });
  const headings = [...new Set(objects.flatMap(Object.keys))];
  return [headings, ...objects.map((row) => headings.map((heading) => row[heading] ?? null))];
}

export const choices = (list, ...names) => names.map((name) => ({ list_name: list, name, label: name.toUpperCase() }));

export const xlsform = (survey, others = {}) =>
  workbook(Object.fromEntries(Object.entries({ survey, ...others }).map(([name, rows]) => [name, sheet(rows)])));

export async function imported(survey, others) {
  const { workflows, notes } = await importXlsForm(xlsform(survey, others));
  const [workflow] = workflows;
  const fields = workflow.nodes[0].config.inputs;
  const said = (severity) => notes.filter((note) => note.severity === severity).map(({ message }) => message);
  const answer = (values) => {
    const checked = checkAnswer(fields, values, { context: {}, today: '2027-03-10' });
    return { ...checked, refused: checked.problems.map(({ field }) => field) };
  };
  const field = (name) => fields.find((each) => each.name === name);
  return { workflow, fields, field, answer, notes, errors: said('error'), warnings: said('warning') };
}

const both = (english, spanish) => ({ 'label::English (en)': english, 'label::Español (es)': spanish });

export const HOUSEHOLD = [
  [
    ['start start'],
    ['begin_group place', both('Place', 'Lugar')],
    ['select_one region region', { ...both('Region', 'Región'), required: 'yes' }],
    ['select_one_from_file villages.csv village', { ...both('Village', 'Pueblo'), choice_filter: 'region=${region}' }],
    ['end group'],
    ['begin_group people', both('People', 'Personas')],
    ['integer size', { ...both('How many live here?', '¿Cuántos viven aquí?'), required: 'yes' }],
    ['begin_repeat member', { ...both('Members', 'Miembros'), repeat_count: '${size}' }],
    ['text first_name', { ...both('First name', 'Nombre'), required: 'yes' }],
    [
      'integer age',
      {
        ...both('How old is ${first_name}?', '¿Qué edad tiene ${first_name}?'),
        constraint: '. >= 0 and . < 120',
        constraint_message: 'Check the age of ${first_name}.',
      },
    ],
    ['end repeat'],
    ['calculate children', { calculation: 'count(${member}[age < 18])' }],
    ['note summary', both('Children: **${children}**', 'Niños: **${children}**')],
    ['end group'],
  ],
  {
    choices: [
      { list_name: 'region', name: 'n', ...both('North', 'Norte') },
      { list_name: 'region', name: 's', ...both('South', 'Sur') },
    ],
    settings: [{ form_title: 'Household visit', form_id: 'household' }],
  },
];
