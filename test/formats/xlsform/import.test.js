import { describe, it } from 'node:test';
import { expect } from 'chai';
import { importXlsForm } from '../../../dist/lib/formats/index.js';
import { withIds, withLists } from '../../../dist/lib/formats/on-device.js';
import { convert } from '../../../dist/lib/formats/convert.js';
import { isXlsForm } from '../../../dist/lib/formats/xlsform/detect.js';
import { kindOf, labelOf } from '../../../dist/lib/workflow/fields/field.js';
import { workbook } from '../../lists/workbook.js';
import { choices, HOUSEHOLD, imported, xlsform } from './forms.js';

const YES_NO = { choices: choices('yn', 'yes', 'no') };

describe('an XLSForm’s questions', () => {
  it('become fields of their kinds', async () => {
    const KINDS = {
      text: 'text',
      integer: 'number',
      decimal: 'number',
      range: 'number',
      date: 'date',
      time: 'time',
      dateTime: 'datetime',
      geopoint: 'location',
      geoshape: 'repeat',
      image: 'photo',
      audio: 'file',
      file: 'file',
      barcode: 'text',
      acknowledge: 'choice',
      note: 'note',
      'select_one yn': 'choice',
      'select multiple yn': 'choices',
    };
    const form = await imported(
      Object.keys(KINDS).map((type, at) => [`${type} q${at}`, { label: 'Q' }]),
      YES_NO,
    );
    expect(form.fields.map(kindOf)).to.eql(Object.values(KINDS));
    expect(form.errors).to.eql([]);
    expect(form.warnings).to.have.length(3);
  });

  it('keep defaults, steps of a range, and answers that nobody may change', async () => {
    const { answer, errors } = await imported(
      [
        ['integer n', { default: 3 }],
        ['date day', { default: 'today() - 1' }],
        ['date fixed', { default: new Date('2026-05-01Z') }],
        ['select_multiple yn both', { default: 'yes no' }],
        ['text code', { label: 'Code', default: 'A-1', read_only: 'yes' }],
        ['range score', { parameters: 'start=0 end=10 step=2.5' }],
      ],
      YES_NO,
    );
    expect(errors).to.eql([]);
    expect(answer({ code: 'x', score: 7.5 })).to.deep.include({
      values: { n: 3, day: '2027-03-09', fixed: '2026-05-01', both: ['yes', 'no'], code: 'A-1', score: 7.5 },
      refused: [],
    });
    expect(answer({ score: 7 }).refused).to.eql(['score']);
  });

  it('are hidden by every group around them, and by no group that has ended', async () => {
    const { answer, fields } = await imported([
      'integer n',
      ['begin group outer', { label: 'Outer', relevant: '${n} > 0' }],
      ['begin group inner', { label: 'Inner', relevant: '${n} < 5' }],
      'text a',
      'end group',
      ['begin group bare', { relevant: '${n} != 2' }],
      'text b',
      'end group',
      'end group',
      'text c',
    ]);
    const kept = (n) => Object.keys(answer({ n, a: 'x', b: 'x', c: 'x' }).values).join('');
    expect([null, -1, 1, 2, 7].map(kept)).to.eql(['nc', 'nc', 'nabc', 'nac', 'nbc']);
    expect(fields.flatMap(({ label }) => label ?? [])).to.eql(['Outer › Inner', 'Outer']);
  });

  it('ask what “other” is, and stop at a required note', async () => {
    const { answer } = await imported(
      [
        'select_multiple yn or_other q',
        ['note stop', { label: 'No!', required: 'yes', relevant: "selected(${q}, 'no')" }],
      ],
      YES_NO,
    );
    expect(answer({ q: ['other'], q_other: 'Maybe' })).to.deep.include({
      values: { q: ['other'], q_other: 'Maybe' },
      refused: [],
    });
    expect(answer({ q: ['no'], q_other: 'Maybe' }).refused).to.eql(['stop']);
  });

  it('filter their choices, of which two may share a name', async () => {
    const towns = [
      ['york', 'uk'],
      ['york', 'us'],
      ['bath', 'uk'],
    ].map(([name, land]) => ({ list_name: 'town', name, land }));
    const { field, answer, errors } = await imported(
      [
        'select_one land land',
        ['select_one town town', { choice_filter: 'land = ${land}' }],
        ['calculate both', { calculation: "concat(${town}, '/', instance('town')/root/item[name = ${town}]/land)" }],
      ],
      { choices: [...choices('land', 'uk', 'us'), ...towns] },
    );
    const [british, american] = field('town').rows;
    expect(errors).to.eql([]);
    expect(answer({ land: 'us', town: british }).refused).to.eql(['town']);
    expect(answer({ land: 'us', town: american }).values.both).to.equal('york/us');
  });

  it('hold a repeat to its count, and show answers in labels and messages', async () => {
    const { answer, field, errors } = await imported(...HOUSEHOLD);
    expect(errors).to.have.length(1);
    expect(errors[0]).to.include('villages.csv');
    const member = [
      { first_name: 'Ann', age: 7 },
      { first_name: 'Bo', age: 130 },
    ];
    const { values, problems } = answer({ region: 'n', size: 3, member });
    expect(values.children).to.equal(1);
    expect(problems.map(({ message }) => message)).to.eql([
      'Add or remove entries until there are as many as the form asks for. (2 / 3)',
      'Check the age of Bo.',
    ]);
    expect(answer({ region: 'n', size: 0 }).refused).to.eql([]);
    expect(labelOf(field('member').fields[1])).to.equal('How old is …?');
  });

  it('include KoboToolbox’s ratings and rankings', async () => {
    const { answer, errors } = await imported(
      [
        ['begin_score s', { label: 'Rate', 'kobo--score-choices': 'yn' }],
        'score__row clean',
        'end score',
        ['begin_rank r', { label: 'Order', 'kobo--rank-items': 'yn' }],
        'rank__level first',
        'rank__level second',
        'end rank',
      ],
      YES_NO,
    );
    expect(errors).to.eql([]);
    expect(answer({ clean: 'so-so', first: 'no', second: 'no' }).refused).to.eql(['clean', 'second']);
  });

  it('keep both answers where two have one name', async () => {
    const { fields, warnings } = await imported([
      'begin group a',
      'text n',
      'end group',
      'begin group b',
      'text n',
      'end group',
    ]);
    expect(fields.map(({ name }) => name)).to.eql(['n', 'n_2']);
    expect(warnings[0]).to.include('n_2');
  });
});

describe('an XLSForm’s languages', () => {
  it('become translations, with the default one as the original', async () => {
    const row = (name, French) => [
      `text ${name}`,
      { 'label::English': 'Other', 'Label ： French （fr）': French, 'label::Zzyx': 'Z' },
    ];
    const { workflow, warnings } = await imported([row('a', 'Autre'), row('b', 'Autres')]);
    expect(workflow.language).to.equal('en');
    expect(workflow.translations).to.eql({ fr: { Other: 'Autre', 'Other ## b': 'Autres' }, qac: { Other: 'Z' } });
    expect(warnings[0]).to.include('Zzyx');
    const french = await imported([row('a', 'Autre')], { settings: [{ default_language: 'french' }] });
    expect([french.workflow.language, french.fields[0].label]).to.eql(['fr', 'Autre']);
  });
});

describe('what has no equivalent', () => {
  const CASES = [
    ['osm q', {}, 'osm'],
    ['rank yn q', {}, 'rank'],
    ['select_one absent q', {}, 'absent'],
    ['calculate q', { calculation: 'uuid()' }, 'uuid()'],
    ['calculate q', { calculation: 'now()' }, 'now()'],
    ['calculate q', { calculation: "pulldata('f', 'a', 'b', ${n})" }, 'pulldata'],
    ['text q', { relevant: '${typo} = 1' }, '${typo}'],
    ['text q', { relevant: '${n} = ' }, 'relevant'],
    ['text q', { constraint: "regex(., '(?=a)')" }, '(?=a)'],
    ['text q', { default: '${n}' }, 'default'],
    ['integer q', { default: 'many' }, 'many'],
    ['text q', { calculation: '1', trigger: '${n}' }, 'trigger'],
    ['text q', { read_only: '${n} > 1' }, 'read_only'],
    ['text q', { 'media::image': 'a.png' }, 'image'],
    ['text q', { appearance: 'ex:org.app' }, 'ex:org.app'],
  ];
  for (const [words, cells, part] of CASES) {
    it(`is an error that names its question: ${JSON.stringify([words, cells])}`, async () => {
      const { notes, workflow, field } = await imported(['integer n', [words, cells]], YES_NO);
      expect(notes.map(({ severity, elementId }) => [severity, elementId])).to.eql([['error', 'q']]);
      expect(notes[0].message).to.include(part);
      expect(workflow.importNotes).to.have.length(1);
      expect(field('q')).to.not.equal(undefined);
    });
  }
});

describe('the workbook', () => {
  it('reads the same however its headings are typed', async () => {
    const clean = await importXlsForm(
      xlsform([['select_one yn a', { label: 'A', required: 'yes', constraint: ". = 'no'" }]], YES_NO),
    );
    const typed = workbook({
      'Read me': [['Type', 'anything']],
      'SURVEY ': [
        ['My form'],
        [],
        [null, ' Type', 'NAME ', 'Caption', 'bind::required', 'Constraint'],
        [],
        [null, 'Select One  yn ', ' a', 'A\u00a0', 'TRUE', '. = ‘no’'],
      ],
      Choices: [['List Name', 'Value', 'Label'], ['yn', 'yes', 'YES'], [], ['yn ', 'no', 'NO']],
    });
    expect(await importXlsForm(typed)).to.eql(clean);
  });

  it('is told from a list that has a sheet “Survey”', async () => {
    const list = workbook({
      Survey: [
        ['Name', 'Type'],
        ['Oak', 'Tree'],
        ['Ivy', 'Climber'],
      ],
    });
    expect(await isXlsForm(new Blob([list]))).to.equal(false);
    expect(await isXlsForm(new Blob([xlsform(['text a'])]))).to.equal(true);
  });
});

describe('on a device', () => {
  it('a picker takes the list that has its file’s name', async () => {
    const { workflows, notes } = withLists(await convert('xlsform', xlsform(...HOUSEHOLD)), [
      { id: 'list-1', name: 'Villages' },
    ]);
    expect(workflows[0].nodes[0].config.inputs.find(({ name }) => name === 'village').list).to.equal('list-1');
    expect([...notes, ...workflows[0].importNotes].filter(({ severity }) => severity === 'error')).to.eql([]);
  });

  it('a called workflow that gets another id is called by it', () => {
    const calling = (call) => ({
      id: 'a',
      nodes: [{ id: 'b', type: 'subflow', config: { call } }],
      workflows: [{ id: call }],
    });
    expect(withIds(calling('b'), new Map([['b', 'b-2']]))).to.eql(calling('b-2'));
  });
});
