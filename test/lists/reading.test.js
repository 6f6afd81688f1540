import { expect } from 'chai';
import fc from 'fast-check';
import { wordProblem } from '../../src/messages/word-problem.js';
import { readList } from '../../src/runtime/lists/import/read-list.js';
import { readSheets } from '../../src/sheets/read-sheets.js';
import { checkProperty } from '../support/property.js';
import { workbook } from './workbook.js';

const read = (source, options = {}, earlier) =>
  readList(typeof source === 'string' ? source : new Blob([source]), options, earlier);
const rowsOf = async (...args) => (await read(...args)).content.rows;
const obstacleOf = async (...args) => wordProblem((await read(...args)).obstacle);
const refusalOf = (source) =>
  read(source).then(
    () => 'taken',
    (error) => wordProblem(error.fact),
  );

const CLEAN = 'Tag,Name,Height,Erected\n007,"Bay, east",1034.5,2026-11-23\n012,Façade,-6,2026-12-01\n';
const ROWS = [
  ['007', 'Bay, east', 1034.5, '2026-11-23'],
  ['012', 'Façade', -6, '2026-12-01'],
];

describe('Reading a list', () => {
  it('finds the columns, their types, the key and the label', async () => {
    expect((await read(CLEAN)).content).to.deep.equal({
      columns: [
        { name: 'tag', label: 'Tag', type: 'text' },
        { name: 'name', label: 'Name', type: 'text' },
        { name: 'height', label: 'Height', type: 'number' },
        { name: 'erected', label: 'Erected', type: 'date' },
      ],
      key: ['tag'],
      label: 'name',
      rows: ROWS,
    });
  });

  for (const [how, source] of Object.entries({
    'by a German Excel':
      '\uFEFFTag;Name;Height;Erected\r\n007;Bay, east;1.034,5;23.11.2026\r\n012;Façade;-6;01.12.2026\r\n',
    'from the clipboard, in America':
      'Tag\tName\tHeight\tErected\n007\tBay, east\t1,034.50\t11/23/2026\n012\tFac\u0327ade\t(6)\tDec 1, 2026',
    'with a title, units, gaps and a total': `Scaffold register\nPrinted:,5 March\n\n${CLEAN.replace('\n', '\n,,m,\n\n')}Total,,1028.5,\n`,
    'with its headings again, and spare separators': `sep=,\n${(CLEAN + CLEAN).replaceAll('\n', ',,\n')}`,
    'with its codes guarded for a spreadsheet': CLEAN.replace('007', "'007").replace('012', '"=""012"""'),
    'as a workbook with a cover, away from the corner': workbook({
      Cover: [['Read me first']],
      Register: [
        [],
        [null, 'Tag', 'Name', 'Height', 'Erected'],
        [null, '007', ' Bay, east ', 1034.5000000000002, new Date('2026-11-23')],
        [null, '012', 'Façade', '-6', new Date('2026-12-01')],
      ],
    }),
  })) {
    it(`gives the same rows for a register saved ${how}`, async () => {
      const { content, obstacle } = await read(source);
      expect([content.rows, content.key, obstacle]).to.deep.equal([ROWS, ['tag'], undefined]);
    });
  }

  it('says what it leaves out', async () => {
    const { reading } = await read(`Register\n\n${CLEAN}Total,,1028.5,\n`);
    expect(reading.notes.map(wordProblem).join(' ')).to.contain('“Register”').and.contain('Row 6 is left out');
  });

  it('takes a column of names as one column, commas and all', async () => {
    expect(await rowsOf('Name\nSmith, Ann\nNowak, Jan')).to.deep.equal([['Smith, Ann'], ['Nowak, Jan']]);
    expect(await rowsOf('Ann\nBen', { headings: 0 })).to.deep.equal([['Ann'], ['Ben']]);
  });

  it('keeps telephone numbers, long codes and numbered paragraphs as text', async () => {
    const rows = [
      ['a', '+44123', '12345678901234567', '1.1'],
      ['b', '0171', '22345678901234567', '1.10'],
    ];
    expect(await rowsOf(`Name,Phone,Chip,Clause\n${rows.join('\n')}`)).to.deep.equal(rows);
  });

  for (const [cell, format, value] of [
    ['01/02/2027', 'day-first', '2027-02-01'],
    ['01/02/2027', 'month-first', '2027-01-02'],
    ['1.250', 'comma', 1250],
    ['1.250', 'point', 1.25],
    ['46349', 'serial', '2026-11-23'],
  ]) {
    it(`asks what ${cell} means, and can be told that it is ${value}`, async () => {
      const source = `Name;Value\nTower;${cell}`;
      expect(await obstacleOf(source)).to.contain(`“${cell}”, in row 2 under “Value”, can be read in two ways`);
      expect(await rowsOf(source, { formats: { value: format } })).to.deep.equal([['Tower', value]]);
    });
  }

  it('names the rows whose key is repeated, blank or shifted', async () => {
    expect(await obstacleOf('ID,Name\n1,Tower\n\n1,Bay')).to.contain('Rows 2 and 4 both have “1” under “ID”');
    expect(await obstacleOf('ID,Name\n1,Tower\n,Bay')).to.contain('Row 3 has nothing under “ID”');
    expect(await obstacleOf('ID,Name,Site\n1,Tower,Mill\n2,Bay, east,Mill\n3,Roof,Mill')).to.contain(
      'Row 3 has more cells',
    );
  });

  it('takes a number that is repeated once for a slip, and says why a column is not one of numbers', async () => {
    const rows = Array.from({ length: 20 }, (_, at) => `S${Math.max(at, 1)},Tower ${at},${at === 4 ? 'about 9' : at}`);
    const { reading } = await read(`Scaffold no,Name,Height\n${rows.join('\n')}`);
    expect(wordProblem(reading.problem)).to.contain('Rows 2 and 3 both have “S1” under “Scaffold no”');
    expect(reading.notes.map(wordProblem)).to.deep.equal(['“Height” is kept as text, since row 6 has “about 9”.']);
  });

  it('tells rows apart by several columns where no one will do', async () => {
    expect((await read('Site,Bay\nMill,A\nMill,B\nQuay,A')).content.key).to.deep.equal(['site', 'bay']);
  });

  it('keeps the key and the columns’ names of the version that it replaces, and counts the changes', async () => {
    const earlier = (await read(CLEAN)).content;
    const { content, reading } = await read('HEIGHT,name,TAG\n9,Façade,012\n3,Chimney,020', {}, earlier);
    expect([content.key, content.columns.map(({ name }) => name)]).to.deep.equal([['tag'], ['height', 'name', 'tag']]);
    expect(reading.notes.map(wordProblem).join(' '))
      .to.contain('added: 1. Changed: 1. Removed: 1')
      .and.contain('no longer has “Erected”');
    expect(await obstacleOf('Name\nChimney', {}, earlier)).to.contain(
      '“Tag”, which tells this list’s rows apart, is missing',
    );
  });
});

describe('Reading a spreadsheet', () => {
  it('reads a number that its format pads as the code that is shown', async () => {
    const formats = ['00000', '&quot;SC-&quot;0000', '00\\-00', '0.00', '0&quot; m&quot;'];
    const styles = `<styleSheet><numFmts>${formats.map((code, at) => `<numFmt numFmtId="${164 + at}" formatCode="${code}"/>`).join('')}</numFmts>
      <cellStyleXfs><xf numFmtId="0"/></cellStyleXfs>
      <cellXfs>${formats.map((_, at) => `<xf numFmtId="${164 + at}"/>`).join('')}</cellXfs></styleSheet>`;
    const row = (number, content) =>
      `<row r="${number}">${formats.map((_, at) => `<c r="${'ABCDE'[at]}${number}" s="${at}" t="n">${content}</c>`).join('')}</row>`;
    const rows = row(1, '<v>42</v>') + row(2, '<f>A1+123414</f><v>123456</v>');
    const [sheet] = await readSheets(workbook({ One: rows }, { 'xl/styles.xml': new TextEncoder().encode(styles) }));
    expect(sheet.rows).to.deep.equal([
      ['00042', 'SC-0042', '00-42', 42, 42],
      ['123456', 'SC-123456', '1234-56', 123456, 123456],
    ]);
  });

  it('names the way out of a file that it cannot read', async () => {
    expect(await refusalOf(Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0, 0xa1, 0xb1))).to.contain('save it as .xlsx');
    expect(await refusalOf(Uint8Array.of(0x47, 0x72, 0xf6, 0xdf, 0x65))).to.contain('“CSV UTF-8”');
    expect(await refusalOf(workbook({ One: ROWS }).slice(0, 400))).to.contain('damaged or cut short');
    expect(await refusalOf('Tag,Name\n1,"Tower\n2,Bay')).to.contain('In row 2, a cell begins with a quotation mark');
    expect(await refusalOf(' \n')).to.contain('There is nothing in it');
  });

  it('refuses a workbook that says it unpacks to too much, or has a value in a far corner', async () => {
    const noise = Uint8Array.from({ length: 300_000 }, (_, at) => at % 251);
    const bytes = workbook({ One: ROWS }, { 'xl/large.xml': [noise, { level: 0 }] });
    const directory = bytes.findLastIndex((byte, at) => byte === 0x50 && bytes[at + 1] === 0x4b && bytes[at + 2] === 1);
    new DataView(bytes.buffer).setUint32(directory + 24, 2 ** 28, true);
    expect(await refusalOf(bytes)).to.contain('unpacks to more than 200 MB');
    expect(await refusalOf(workbook({ One: '<row r="99999"><c r="XFD99999"><v>1</v></c></row>' }))).to.contain(
      '5,000,000 cells',
    );
    expect(await refusalOf(workbook({ One: '<row r="4000000000"/>' }))).to.contain('5,000,000 cells');
  });

  it('refuses a table with too many columns', async () => {
    const row = Array.from({ length: 101 }, (_, at) => `c${at}`).join();
    expect(await refusalOf(`${row}\n${row}x`)).to.contain('at most 100 columns');
  });

  it('reads a damaged workbook or refuses it, and fails in no other way', async () => {
    const sound = workbook({ One: ROWS });
    const damage = fc.array(fc.tuple(fc.nat(sound.length - 1), fc.nat(255)), { minLength: 1, maxLength: 4 });
    await checkProperty(
      fc.asyncProperty(damage, async (changes) => {
        const bytes = sound.slice();
        for (const [at, byte] of changes) bytes[at] = byte;
        await readSheets(bytes).catch((error) => expect(error.name).to.equal('FileError'));
      }),
    );
  });
});
