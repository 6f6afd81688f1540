import { expect } from 'chai';
import Papa from 'papaparse';
import { exportCsv } from '../../../src/app/instances/csv-export.js';
import { Sheet } from '../../../src/app/instances/sheet.js';
import { withoutGuard } from '../../../src/snapshot/text-guard.js';
import { failureOf, useEngine, useOtherDevice } from '../../support/engine.js';
import { sketch } from '../designer/sketch.js';
import { withLateBallot } from '../instance/steps.js';
import { CHAIR, DOUBLING, PRICING, REWORK, SHARED_KEYS, VOTE } from '../instance/workflows.js';

function sheetOf(values) {
  const sheet = new Sheet(['Name']);
  sheet.add(
    ['row'],
    Object.entries(values).map(([id, value]) => [{ id, heading: id }, value]),
  );
  return sheet;
}

const csvOf = async (sheet, decimalComma = false) => (await sheet.toCsv(decimalComma)).text();
const cellsOf = (text, delimiter) => Papa.parse(text, { delimiter, skipEmptyLines: true }).data;

describe('a sheet', () => {
  it('is UTF-8 with a byte-order mark and CRLF, and quotes what needs it', async () => {
    const file = await sheetOf({ größe: 'a "b",\nc', other: 'x;y' }).toCsv(false);
    expect([...new Uint8Array(await file.arrayBuffer()).slice(0, 3)]).to.deep.equal([0xef, 0xbb, 0xbf]);
    expect(await file.text()).to.equal('Name,größe,other\r\nrow,"a ""b"",\nc","x;y"\r\n');
  });

  it('keeps text from being a formula under either separator, in a cell and in a heading', async () => {
    const starts = ['=1+1', '+1', '-1', '@A1', '\t=1', '\r=1', '  =1', '\n=1', '＝1', '\u200b=1', '"=1'];
    const texts = starts.flatMap((text) => [text, `ok;${text};`, `ok,${text},`, `ok\n${text}`]);
    for (const decimalComma of [false, true]) {
      const csv = await csvOf(sheetOf(Object.fromEntries(texts.map((text) => [text, text]))), decimalComma);
      const [own, other] = decimalComma ? ';,' : ',;';
      const cells = [...cellsOf(csv, own).flat(), ...csv.split(new RegExp(`[${other}\t\r\n]`))];
      expect(cells.filter((cell) => /^[\s\p{C}"]*[=+\-@＝]/u.test(cell))).to.deep.equal([]);
      expect(cellsOf(csv, own)[1].map((cell) => cell.replaceAll("'", ''))).to.deep.equal(['row', ...texts]);
    }
  });

  it('keeps the digits of a reference, and leaves other text alone', async () => {
    const csv = await csvOf(sheetOf({ a: '007', b: '9007199254740993', c: '70', d: 'a-b, -5 = cold' }));
    expect(cellsOf(csv, ',')[1]).to.deep.equal(['row', "'007", "'9007199254740993", '70', 'a-b, -5 = cold']);
  });

  it('keeps figures from becoming another number or a date, in a way that a list’s import undoes', async () => {
    const guarded = ['1.10', '1,000', '12E3', '.5', '(5)', '5-', '1/2', '3-4', '1.2.3', '1 1/2', '＝1'];
    const plain = ['0', '2027-02-01', '2027-02-01 14:30:00', '1, 2, 3', '12\n14', 'E3', '3-4 m', '...', "'tis"];
    const [, [, ...cells]] = cellsOf(await csvOf(sheetOf([...guarded, ...plain])), ',');
    expect(cells).to.deep.equal([...guarded.map((text) => `'${text}`), ...plain]);
    expect(cells.map(withoutGuard)).to.deep.equal([...guarded, ...plain]);
  });

  it('writes numbers as on paper, with either decimal sign', async () => {
    const sheet = sheetOf({ a: -1.5, b: 1234567.25, c: 0, d: '1.5', e: 1e-7 });
    expect(await csvOf(sheet)).to.equal("Name,a,b,c,d,e\r\nrow,-1.5,1234567.25,0,'1.5,0.0000001\r\n");
    expect(await csvOf(sheet, true)).to.equal(`Name;a;b;c;d;e\r\nrow;"-1,5";"1234567,25";0;'1.5;"0,0000001"\r\n`);
  });

  it('tells columns with one label apart, and fills those that the rows of a long table lack', async () => {
    const sheet = new Sheet(['Name']);
    const long = 'x'.repeat(300_000);
    for (const name of [long, long, 'one']) sheet.add([name], [[{ id: 'a', heading: 'Size', step: 'Wall' }, 1]]);
    sheet.add(['two'], [[{ id: 'b', heading: 'Size', step: 'Roof' }, 2]]);
    expect((await csvOf(sheet)).replaceAll(long, 'long')).to.equal(
      'Name,Wall: Size,Roof: Size\r\nlong,1,\r\nlong,1,\r\none,1,\r\ntwo,,2\r\n',
    );
  });
});

describe('a text that is too long for a spreadsheet’s cell', () => {
  it('goes on in further columns, with no line cut and nothing lost', async () => {
    const text = Array.from({ length: 5000 }, (_, at) => `Item ${at}: For`).join('\n');
    const [header, [, ...parts]] = cellsOf(await csvOf(sheetOf({ Vote: text })), ',');
    expect(header).to.deep.equal(['Name', 'Vote', 'Vote (continued)', 'Vote (continued) (2)']);
    expect(parts.join('')).to.equal(text);
    expect(parts.filter((part) => part.length > 32_767 || !part.startsWith('Item'))).to.deep.equal([]);
  });
});

describe('the CSV export', () => {
  const device = useEngine({ frozenAt: new Date(2027, 0, 5, 14, 30).getTime() });

  const other = useOtherDevice({ frozenAt: new Date(2027, 0, 5, 14, 30).getTime() });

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

  it('has every answer under its own question and unit where steps share a key, and a place as two numbers', async () => {
    const id = await device.start(SHARED_KEYS);
    await device.answer(id, 'gas', { ok: false, value: 2.5 });
    const [place, when] = [{ latitude: -33.9, longitude: 18.4 }, '2027-01-04T09:30+01:00'];
    await device.answer(id, 'sign', { ok: true, value: 40, place, when });
    const gas = { 'Leak found?': 'No', 'Pressure (bar)': '2.5' };
    const sign = {
      'Safe to use?': 'Yes',
      'Cost (EUR)': '40',
      'Place (latitude)': '-33.9',
      'Place (longitude)': '18.4',
      When: '2027-01-04 09:30',
      'When (time zone)': 'UTC+01:00',
    };
    expect((await exported())[0]).to.include({ ...gas, ...sign });
    const [, first, second] = await exported({ rows: 'answers' });
    expect(first).to.include({ ...gas, 'Safe to use?': '', 'Cost (EUR)': '' });
    expect(second).to.include({ ...sign, 'Leak found?': '', 'Pressure (bar)': '' });
  });

  it('gives the round of each answer, and says which a new round cleared', async () => {
    const id = await device.start(REWORK);
    await device.answer(id, 'request', { amount: 5000 });
    await device.answer(id, 'director', { approved: false });
    await device.answer(id, 'request', { amount: 800 });
    expect((await exported())[0]).to.include({ 'request: Round': '2', 'Amount (EUR)': '800', 'Approved?': '' });
    const rows = (await exported({ rows: 'answers' })).slice(1);
    expect(rows.map((row) => [row.Step, row.Round, row.Standing, row['Old values']].join())).to.deep.equal([
      'request,1,Counted,',
      'director,1,Cleared,',
      'request,2,Counted,',
    ]);
  });

  it('has an operator’s correction beside the answer, and the corrected value for the instance', async () => {
    const id = await device.start(PRICING);
    await device.answer(id, 'price', { amount: 500 });
    const [{ id: incident }] = (await device.engine.getInstance(id)).state.incidents;
    await device.operate(id, { type: 'resolve', incident, resolution: 'skip', values: { amount: 499 } }, CHAIR);
    expect((await exported())[0]).to.include({ 'Amount (EUR)': '499' });
    const [, answer, correction] = await exported({ rows: 'answers' });
    expect(answer).to.include({ 'Amount (EUR)': '500' });
    expect(correction).to.include({
      Step: 'price',
      Standing: 'Corrected',
      By: 'Chair',
      'Old values': 'Amount: 500 EUR',
      'Amount (EUR)': '499',
    });
  });

  it('has a ballot that was cast and not counted, apart from those that were', async () => {
    await withLateBallot(device, other);
    expect((await exported())[0]).to.include({
      'a: Vote': 'In favour',
      'c: Vote': '',
      'c: Vote (cast, not counted)': 'Against',
    });
    expect((await exported({ rows: 'answers' })).at(-1)).to.include({
      Step: 'c',
      Standing: 'Cast, not counted',
      By: 'Carl',
      Vote: 'Against',
    });
  });

  it('says whether an end is a good one', async () => {
    for (const good of [true, false, undefined])
      await device.start(sketch('start > end', { end: { config: { good } } }));
    expect((await exported()).map((row) => row['Good end'])).to.have.members(['Yes', 'No', '']);
  });

  it('reads page after page with progress, and stops when told', async () => {
    const numbered = { config: { inputs: [{ name: 'n', type: 'number' }] } };
    const { hash } = await device.engine.publishWorkflow(sketch('start > end', { start: numbered }));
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
