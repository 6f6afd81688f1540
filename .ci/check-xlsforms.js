// Imports a folder of other people's XLSForms. Every question must become a field or be named by a note.
import { deepStrictEqual, ok, rejects } from 'node:assert';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { importXlsForm } from '../dist/lib/formats/index.js';
import { readWorkbook } from '../dist/lib/sheets/workbook.js';
import { validateDesign } from '../dist/lib/workflow/validate.js';
import { checkAnswer } from '../dist/lib/workflow/fields/check-answer.js';

const folder = process.argv[2];
const bytesOf = (file) => readFileSync(join(folder, file));
const namesIn = (fields) => fields.flatMap(({ name, fields: inner = [] }) => [name, ...namesIn(inner)]);
const lower = (cell) => String(cell).trim().toLowerCase();

async function questionsIn(file) {
  const [headings, ...rows] = (await readWorkbook(bytesOf(file))).find(({ name }) => lower(name) === 'survey').rows;
  const [type, name] = ['type', 'name'].map((heading) => headings.map(lower).indexOf(heading));
  const isQuestion = (row) => row[type] !== null && !/^(?:end[ _]|begin[ _]group)/.test(lower(row[type]));
  return rows.filter(isQuestion).map((row) => String(row[name]).trim());
}

for (const file of readdirSync(folder).filter((each) => /\.xlsx?$/.test(each))) {
  void test(file, async () => {
    if (file.endsWith('.xls')) return rejects(importXlsForm(bytesOf(file)), /save it as \.xlsx/);
    const { workflows, notes } = await importXlsForm(bytesOf(file));
    const noted = notes.flatMap(({ message }) => /^“(.*?)”:/.exec(message)?.[1].split(', ') ?? []);
    const known = new Set([...namesIn(workflows[0].nodes[0].config.inputs), ...noted]);
    const questions = await questionsIn(file);
    ok(questions.length > 0);
    deepStrictEqual(
      questions.filter((name) => !known.has(name)),
      [],
    );
    const problems = validateDesign({ ...workflows[0], importNotes: [] });
    return deepStrictEqual(
      problems.filter(({ severity }) => severity === 'error'),
      [],
    );
  });
}

void test('the biomass form corrects a plot’s radius for its slope', async () => {
  const { workflows } = await importXlsForm(bytesOf('UCL_Biomass_Plot_Form.xlsx'));
  const answer = (values) => checkAnswer(workflows[0].nodes[0].config.inputs, values, { context: {} });
  // Worked out another way, as r × (1 + (slope / 100)²)^¼ for r = 15 and r = 5.
  const RADII = [
    [0, 15, 5],
    [12, 15.05, 5.02],
    [30, 15.33, 5.11],
    [-30, 15.33, 5.11],
    [45, 15.71, 5.24],
    [100, 17.84, 5.95],
    [null, null, null],
  ];
  for (const [slope, ...radii] of RADII) {
    const { values } = answer({ slope });
    deepStrictEqual([values.slope_radius, values.slope_radius_inner], radii);
  }
  const tree = (tag, distance) => ({ tag, tree_distance: distance, stem_count: 1, stems: [{ cbh: 10 }] });
  const plot = { key: 'P7', label: 'Plot 7', name: 'P7' };
  const trees = [tree(1, 5.11), tree(2, 5.12), tree(3, 15.33)];
  const { values, problems } = answer({ slope: 30, plot_id: plot, any_trees: 'yes', trees });
  deepStrictEqual(
    values.trees.map((each) => [each.plot_id1, each.size_constraint, each.stems[0].tag_1]),
    [
      ['P7', 6, 1],
      ['P7', 15, 2],
      ['P7', 15, 3],
    ],
  );
  deepStrictEqual(
    problems.map(({ field }) => field).filter((path) => /cbh|tree_distance/.test(path)),
    ['trees[1].stems[0].cbh', 'trees[2].tree_distance', 'trees[2].stems[0].cbh'],
  );
});
