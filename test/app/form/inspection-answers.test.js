import { expect } from 'chai';
import { html } from 'lit';
import '../../../src/app/form/answers.js';
import { cellsOf } from '../../../src/app/instances/cells.js';
import { checkAnswer } from '../../../src/workflow/fields/check-answer.js';
import { Labels } from '../../../src/workflow/labels.js';
import { sketch } from '../../support/sketch.js';
import { mount, sees } from '../screen.js';

const outputs = [
  ...['Hall', 'Yard'].flatMap((label) => [
    { name: label, label, widget: 'section' },
    { name: `${label}Width`, label: 'Width', type: 'number' },
  ]),
  { name: 'hint', widget: 'note', body: 'Look up.' },
  {
    name: 'checks',
    label: 'Scaffold',
    type: 'object',
    widget: 'checklist',
    options: ['Rails', 'Ties', 'Net', 'Base'].map((value) => ({ value })),
    fields: [{ name: 'why', label: 'Why' }],
  },
];
const checks = { results: { Rails: 'pass', Ties: 'fail', Net: 'na' }, failures: [{ item: 'Ties', why: 'Loose' }] };
const { values } = checkAnswer(outputs, { HallWidth: 3, YardWidth: 9, checks }, {});
const fields = new Labels(sketch('start>a>end', { a: { config: { outputs } } })).outputsOf('a');

describe('an inspection’s answers', () => {
  it('are printed under their sections, with the score and the failures before the other items', async () => {
    await mount(html`<ab-answers .fields=${fields} .values=${values} .whole=${true}></ab-answers>`);
    await sees(
      'Hall Width 3 Yard Width 9 Scaffold Score 50% (1 passed, 1 failed) Fail Ties Why Loose Rails Pass Net N/A Base Not checked',
    );
  });

  it('take five columns for a checklist, and none for a section or a note', () => {
    expect(cellsOf({ fields, values }).map(([, ...cell]) => cell)).to.deep.equal([
      ['Hall: Width', 3],
      ['Yard: Width', 9],
      ['Scaffold: Score (%)', 50],
      ['Scaffold: Items passed', 1],
      ['Scaffold: Items failed', 1],
      ['Scaffold: Failures', 'Ties: Fail (Why: Loose)'],
      ['Scaffold: N/A', 'Net'],
    ]);
  });
});
