import { rejects } from 'node:assert';
import { describe, it } from 'node:test';
import { expect } from 'chai';
import fc from 'fast-check';
import { strToU8 } from 'fflate';
import { FormatError, importXlsForm } from '../../../dist/lib/formats/index.js';
import { workbook } from '../../lists/workbook.js';
import { checkProperty } from '../../support/property.js';
import { choices, HOUSEHOLD, imported, sheet, xlsform } from './forms.js';

const times = (length, make) => Array.from({ length }, (_, at) => make(at));
const survey = sheet(['text a']);

describe('a file that cannot be imported as an XLSForm', () => {
  const CASES = {
    'save it as .xlsx without': () => Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0),
    'cut short': () => xlsform(['text a']).subarray(0, 300),
    'is damaged': () =>
      workbook({ survey }, { 'xl/sharedStrings.xml': strToU8('<!DOCTYPE a [<!ENTITY b "c">]><sst/>') }),
    'damaged or': () => workbook({ survey }, { 'xl/_rels/workbook.xml.rels': strToU8('<Relationships/>') }),
    'not an XLSForm': () => workbook({ Sites: [['Name'], ['Mill']] }),
    'row 3 of': () => xlsform(['text a', 'begin repeat r', 'text b', 'end group']),
    'row 2 of': () => xlsform(['begin group g', 'text b']),
    'two columns for “label”': () =>
      workbook({
        survey: [
          ['type', 'name', 'label', 'Label'],
          ['text', 'a', 'A', 'B'],
        ],
      }),
    'more than 10,000 rows': () => xlsform(times(10_001, (at) => `text q${at}`)),
    'more than 30 groups': () => xlsform(times(31, (at) => `begin group g${at}`)),
    '20,000,000 characters': () =>
      xlsform(
        times(300, (at) => `select_one l q${at}`),
        { choices: times(100, (at) => ({ list_name: 'l', name: at, label: 'x'.repeat(1000) })) },
      ),
  };
  for (const [cause, bytes] of Object.entries(CASES)) {
    it(`is refused with its cause: ${cause}`, () =>
      rejects(importXlsForm(bytes()), (error) => error instanceof FormatError && error.message.includes(cause)));
  }

  it('has a note for an expression that is too deep, or grows too long', async () => {
    const grown = `${'coalesce('.repeat(30)}\${a}${', ${a})'.repeat(30)}`;
    for (const calculation of [`${'('.repeat(4000)}1${')'.repeat(4000)}`, `${'-'.repeat(9000)}1`, grown]) {
      expect((await imported(['integer a', ['calculate c', { calculation }]])).errors).to.have.length(1);
    }
  });
});

describe('any workbook', () => {
  async function givesResultOrCause(bytes) {
    const result = await importXlsForm(bytes).catch((error) => {
      if (!(error instanceof FormatError)) throw error;
    });
    const fields = result?.workflows[0].nodes[0].config.inputs;
    expect(result?.notes.filter(({ message }) => /undefined|\[object/.test(message)) ?? []).to.eql([]);
    expect(JSON.stringify(fields) ?? '').to.not.include('undefined');
  }

  it('gives a workflow or a cause, whatever its cells hold', async () => {
    const name = fc.constantFrom('a', 'b', 'r', 'and', '__proto__', 'constructor', '$today', 'a b', "'");
    const FUNCTIONS =
      'if sum count position selected selected-at substr concat join date round indexed-repeat pulldata instance jr:choice-name coalesce regex format-date max current not';
    const { xpath } = fc.letrec((tie) => ({
      xpath: fc.oneof(
        { maxDepth: 3 },
        fc.oneof(
          name.map((each) => `\${${each}}`),
          fc.constantFrom('.', '..', '../a', 'name', '1', "''", "'l'", 'today()', '/data/r', '${', '"'),
        ),
        fc
          .tuple(tie('xpath'), fc.constantFrom('=', '<', '+', 'div', 'or', '/', '|'), tie('xpath'))
          .map((parts) => parts.join(' ')),
        fc.tuple(tie('xpath'), tie('xpath')).map(([nodes, test]) => `${nodes}[${test}]`),
        fc
          .tuple(fc.constantFrom(...FUNCTIONS.split(' ')), fc.array(tie('xpath'), { maxLength: 4 }))
          .map(([call, inputs]) => `${call}(${inputs.join(', ')})`),
      ),
    }));
    const columns =
      'label label::fr hint relevant constraint required calculation default choice_filter repeat_count parameters read_only';
    const cells = fc.dictionary(fc.constantFrom(...columns.split(' ')), xpath, { maxKeys: 3 });
    const type = fc.constantFrom(
      ...'text integer date time geopoint image calculate note range today start odd'.split(' '),
      'select_one l',
      'select_multiple l or_other',
      'select_one_from_file l.csv',
    );
    const row = fc.tuple(type, name, cells).map(([kind, called, more]) => [{ type: kind, name: called, ...more }]);
    const within = (inner) =>
      fc
        .tuple(fc.constantFrom('group', 'repeat'), name, cells, fc.array(inner, { maxLength: 3 }))
        .map(([block, called, more, rows]) => [
          { type: `begin ${block}`, name: called, ...more },
          ...rows.flat(),
          { type: `end ${block}` },
        ]);
    const rows = fc.array(fc.oneof(row, row, within(fc.oneof(row, within(row)))), { minLength: 1, maxLength: 6 });
    await checkProperty(
      fc.asyncProperty(rows, (all) => givesResultOrCause(xlsform(all.flat(), { choices: choices('l', 'x', 'y') }))),
      150,
    );
  });

  it('gives a workflow or a cause, whatever byte is changed', async () => {
    const bytes = xlsform(...HOUSEHOLD);
    await checkProperty(
      fc.asyncProperty(fc.nat(bytes.length - 1), fc.nat(255), (at, byte) => givesResultOrCause(bytes.with(at, byte))),
    );
  });
});
