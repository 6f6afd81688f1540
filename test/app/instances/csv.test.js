import { expect } from 'chai';
import Papa from 'papaparse';
import { exportCsv } from '../../../src/app/instances/csv-export.js';
import { Sheet } from '../../../src/app/instances/sheet.js';
import { failureOf, useEngine } from '../../support/engine.js';
import { sketch } from '../designer/sketch.js';
import { CHAIR, DOUBLING, VOTE } from '../instance/workflows.js';

function sheetOf(values) {
  const sheet = new Sheet(['Name']);
  sheet.add(
    ['row'],
    Object.entries(values).map(([key, value]) => [key, value, undefined]),
  );
  return sheet;
}

const cellsOf = async (file) => Papa.parse(await file.text(), { delimiter: ',', skipEmptyLines: true }).data;

describe('a sheet', () => {
  it('is UTF-8 with a byte-order mark and CRLF, and quotes what needs it', async () => {
    const file = sheetOf({ größe: 'a "b",\nc', other: 'x;y' }).toCsv(false);
    expect([...new Uint8Array(await file.arrayBuffer()).slice(0, 3)]).to.deep.equal([0xef, 0xbb, 0xbf]);
    expect(await file.text()).to.equal('Name,größe,other\r\nrow,"a ""b"",\nc","x;y"\r\n');
  });

  for (const text of ['=1+1', '+1', '-1', '@A1', '\t1', '\r1', '  =1', '\n=1', '=1\n+1', '＝1', '\u200b=1']) {
    it(`keeps ${JSON.stringify(text)} from being a formula, in a cell and in a heading`, async () => {
      expect(await cellsOf(sheetOf({ [text]: text }).toCsv(false))).to.deep.equal([
        ['Name', `'${text}`],
        ['row', `'${text}`],
      ]);
    });
  }

  it('writes numbers as numbers, with either decimal sign', async () => {
    const sheet = sheetOf({ a: -1.5, b: 1234567.25, c: 0, d: '1.5' });
    expect(await sheet.toCsv(false).text()).to.equal('Name,a,b,c,d\r\nrow,-1.5,1234567.25,0,1.5\r\n');
    expect(await sheet.toCsv(true).text()).to.equal('Name;a;b;c;d\r\nrow;-1,5;1234567,25;0;1.5\r\n');
  });

  it('tells columns with one label apart, and fills those that a row lacks', async () => {
    const sheet = new Sheet(['Name']);
    sheet.add(['one'], [['first', 1, { name: 'first', label: 'Size' }]]);
    sheet.add(['two'], [['second', 2, { name: 'second', label: 'Size' }]]);
    expect(await sheet.toCsv(false).text()).to.equal('Name,Size (first),Size (second)\r\none,1,\r\ntwo,,2\r\n');
  });
});

describe('the CSV export', () => {
  const device = useEngine({ frozenAt: new Date(2027, 0, 5, 14, 30).getTime() });

  async function exported(options) {
    const file = await exportCsv('sketch', { rows: 'instances', decimalComma: false, ...options });
    return Papa.parse(await file.text(), { header: true, skipEmptyLines: true }).data;
  }

  it('has a row for each instance of the workflow, of any version', async () => {
    const first = await device.start(DOUBLING, { amount: '-2', note: '=A1' });
    const inputs = [{ name: 'colour', label: 'Colour', options: [{ value: 'r', label: 'Red' }] }];
    await device.start(sketch('start > a > end', { start: { config: { inputs } } }), { colour: 'r' });
    await device.start({ ...VOTE, id: 'another' });

    const rows = await exported();
    expect(rows).to.have.length(2);
    const done = rows.find(({ Id }) => Id === first);
    expect(done).to.include({
      Status: 'Completed',
      Confirmed: 'Yes',
      At: 'end',
      note: "'=A1",
      Twice: '-4',
      Colour: '',
    });
    expect(Object.entries(done).find(([heading]) => heading.startsWith('Started'))[1]).to.equal('2027-01-05 14:30:00');
    expect(rows.find(({ Id }) => Id !== first)).to.include({ Status: 'Running', Colour: 'Red', Twice: '' });
  });

  it('has a row for each answer, where the context keeps only the last', async () => {
    const id = await device.start(VOTE, {}, CHAIR);
    await device.answer(id, 'a', { agree: true }, CHAIR);
    await device.answer(id, 'b', { agree: false }, { name: '@Treasurer' });
    expect((await exported({ rows: 'answers' })).map(({ Step, By, agree }) => [Step, By, agree])).to.deep.equal([
      ['start', 'Chair', ''],
      ['a', 'Chair', 'Yes'],
      ['b', "'@Treasurer", 'No'],
    ]);
  });

  it('reads page after page with progress, and stops when told', async () => {
    const { hash } = await device.engine.publishWorkflow(sketch('start > end'));
    const start = (_, n) => device.engine.start({ id: crypto.randomUUID(), workflowHash: hash, inputs: { n } });
    await Promise.all(Array.from({ length: 110 }, start));
    const reports = [];
    const rows = await exported({ onProgress: (progress) => reports.push(progress) });
    expect(new Set(rows.map(({ n }) => n)).size).to.equal(110);
    expect(reports.at(-1)).to.deep.equal({ done: 110, total: 110 });

    const stopper = new AbortController();
    const error = await failureOf(exported({ signal: stopper.signal, onProgress: () => stopper.abort() }));
    expect(error.name).to.equal('AbortError');
  });
});
