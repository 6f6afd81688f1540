import { expect } from 'chai';
import fc from 'fast-check';
import { FileError } from '../../src/snapshot/file-error.js';
import { ItemSplitter } from '../../src/snapshot/item-splitter.js';
import { checkFileSize, FILE_LIMITS, readJsonFile } from '../../src/snapshot/json-file.js';
import { checkProperty } from '../support/property.js';
import { expectRefusal } from './refusal.js';

const encode = (text) => new TextEncoder().encode(text);
const read = (text) => readJsonFile(encode(text));

describe('reading a JSON file', () => {
  const value = { name: 'Prüfung 検査', steps: [1, -2.5e3, null, true, 'a "quoted" \\ }]'] };
  const text = JSON.stringify(value, null, 2);

  it('reads the same after a byte-order mark, other line ends or other indentation', () => {
    for (const travelled of [
      `\uFEFF${text}`,
      text.replaceAll('\n', '\r\n'),
      text.replaceAll('\n', '\r'),
      `\n${JSON.stringify(value, null, '\t')}\n\n`,
    ]) {
      expect(read(travelled)).to.eql(value);
    }
  });

  it('keeps __proto__ as a key', () => {
    expect(Object.entries(read('{"__proto__": {"admin": true}}'))).to.eql([['__proto__', { admin: true }]]);
  });

  it('says that a file is cut short, wherever it is cut', () => {
    const bytes = encode(text);
    for (let length = 1; length < bytes.length; length++) {
      expectRefusal(() => readJsonFile(bytes.subarray(0, length))).with.property('code', 'TRUNCATED');
    }
  });

  for (const [what, content, code, words] of [
    ['an empty file', ' \n', 'EMPTY', 'empty'],
    ['a web page', '<!doctype html>', 'FOREIGN', 'not JSON'],
    ['a missing comma', '{\n  "a": 1\n  "b": 2\n}', 'DAMAGED', 'line 3, column 3: a comma is missing'],
    ['a trailing comma', '{"a": 1,}', 'DAMAGED', 'line 1, column 9'],
    ['a comment', '// mine\n{}', 'DAMAGED', 'JSON has no comments'],
    ['curly quotes', '{“a”: 1}', 'DAMAGED', 'line 1, column 2'],
    ['text after the end', '{} sent from a phone', 'DAMAGED', 'line 1, column 4'],
    ['a name given twice', '{"a": 1, "a": 2}', 'DAMAGED', '"a" is given twice'],
    ['a number that would lose digits', '{"id": 12345678901234567891}', 'DAMAGED', 'put it in quotes'],
    ['an infinite number', '[1e999]', 'DAMAGED', 'too large'],
    ['endless nesting', '['.repeat(1e6), 'TOO_LARGE', 'levels deep'],
  ]) {
    it(`names the cause for ${what}`, () => {
      expectRefusal(() => read(content))
        .that.includes({ code })
        .and.has.property('message')
        .that.includes(words);
    });
  }

  it('refuses bytes that are not UTF-8 rather than guess', () => {
    expectRefusal(() => readJsonFile(Uint8Array.of(...encode('{"a":"'), 0xfc, ...encode('"}'))))
      .with.property('message')
      .that.includes('UTF-8');
  });

  for (const [name, content] of Object.entries({
    'an Excel workbook': `PK\x03\x04\x14\0[Content_Types].xml${'\xe9'.repeat(20_000)}xl/workbook.xml`,
    'a Word document': 'PK\x03\x04\x14\0\xe9word/document.xml',
    'a ZIP archive': 'PK\x03\x04\x14\0\xe9snapshot.txt',
    'a compressed archive': '\x1f\x8b\x08\0',
    'an older Excel': '\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1',
    'a PDF document': '%PDF-1.7\n%\xe2\xe3',
    'a rich text document': '{\\rtf1\\ansi \\{"nodes"',
    'an image': '\xff\xd8\xff\xe0\0\x10JFIF',
    'a video': '\0\0\0\x20ftypisom\xff',
    'not JSON': 'Name;Gr\xf6\xdfe\r\n',
  })) {
    it(`tells a file that it is ${name}, and not to be saved as UTF-8`, () => {
      expectRefusal(() => readJsonFile(Uint8Array.from(content, (letter) => letter.charCodeAt(0))))
        .with.property('message')
        .that.includes(`is ${name}`)
        .and.not.includes('UTF-8');
    });
  }

  it('asks for UTF-8 where JSON was saved as UTF-16', () => {
    for (const bytes of [
      [0xff, 0xfe, 0x7b, 0, 0x7d, 0],
      [0x7b, 0, 0x7d, 0],
      [0, 0x7b, 0, 0x7d],
    ]) {
      expectRefusal(() => readJsonFile(Uint8Array.from(bytes)))
        .with.property('message')
        .that.includes('UTF-8');
    }
  });

  it('refuses a file past the size limit', () => {
    expectRefusal(() => checkFileSize(FILE_LIMITS.bytes + 1)).with.property('code', 'TOO_LARGE');
  });

  it('gives what JSON.parse gives, or a clear error, for any damage', () => {
    const damaged = fc
      .tuple(
        fc.jsonValue(),
        fc.nat(),
        fc.nat(3),
        fc.string({ unit: fc.constantFrom(...'{}[]",:\\ \n\f\u00a0\u20280e-.a/'.split('')), maxLength: 3 }),
      )
      .map(([json, place, cut, noise]) => {
        const whole = JSON.stringify([json]);
        return whole.slice(0, place % whole.length) + noise + whole.slice((place % whole.length) + cut);
      });
    return checkProperty(
      fc.property(damaged, (content) => {
        try {
          expect(read(content)).to.eql(JSON.parse(content.toWellFormed()));
        } catch (error) {
          if (!(error instanceof FileError)) throw error;
        }
      }),
      2000,
    );
  });
});

describe('splitting a list of parts', () => {
  it('finds the same items however the list is indented and wherever its chunks end', () => {
    const lists = fc.array(fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 3 })), { minLength: 1 });
    return checkProperty(
      fc.property(lists, fc.nat(4), fc.integer({ min: 1, max: 40 }), (items, indent, size) => {
        const bytes = encode(`\uFEFF${JSON.stringify(items, null, indent)}\r\n`);
        const splitter = new ItemSplitter();
        const found = [];
        for (let at = 0; at < bytes.length; at += size) found.push(...splitter.push(bytes.subarray(at, at + size)));
        splitter.end();
        for (const item of found) expect(bytes.subarray(item.start, item.start + item.bytes.length)).to.eql(item.bytes);
        expect(JSON.stringify(found.map((item) => readJsonFile(item.bytes)))).to.equal(JSON.stringify(items));
      }),
    );
  });
});
