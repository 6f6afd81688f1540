// A spreadsheet keeps the asset number 00042 as 42, with a format that pads it. What people know it by is what is shown.
import { strFromU8, strToU8 } from 'fflate';

/** A digit's place, or what a format writes as it stands. */
const PIECE = /0|"[^"]*"|\\.|[- ()]/g;
const LONGEST_FORMAT = 40;

const NUMBER_CELL =
  /<((?:\w+:)?c)(\s[^<>]*)>((?:<(?:\w+:)?f\b[^<>]*>(?:[^<>]*<\/(?:\w+:)?f>)?)?<(?:\w+:)?v>)(\d{1,15})(?:\.0)?</g;

const attribute = (tag: string, name: string) => new RegExp(`\\s${name}=(["'])(.*?)\\1`).exec(tag)?.[2];
const tagsIn = (xml: string, name: string) => xml.match(new RegExp(`<(?:\\w+:)?${name}\\b[^<>]*`, 'g')) ?? [];

/** The pieces of a format such as `00000`, `000-000` or `"SC-"0000`. Their text stays as XML spells it. */
function paddingOf(code = ''): string[] | undefined {
  const format = code.replaceAll('&quot;', '"').replace(/;@$/, '');
  const pieces: string[] = (format.length <= LONGEST_FORMAT && format.match(PIECE)) || [];
  return pieces.join('') === format && pieces.filter((piece) => piece === '0').length > 1 ? pieces : undefined;
}

/** By the number of the style. */
function paddingsIn(styles: string): (string[] | undefined)[] {
  const formats = new Map(
    tagsIn(styles, 'numFmt')
      // Those of conditional formatting come later, and may use the same ids.
      .toReversed()
      .map((tag) => [attribute(tag, 'numFmtId'), paddingOf(attribute(tag, 'formatCode'))]),
  );
  const [, ofCells = ''] = styles.split(/<\/?(?:\w+:)?cellXfs\b/);
  return tagsIn(ofCells, 'xf').map((tag) => formats.get(attribute(tag, 'numFmtId')));
}

/** Places are filled from the right, and the first takes all the digits that are left. */
function pad(number: string, pieces: readonly string[]): string {
  const digits = number.split('');
  const first = pieces.indexOf('0');
  return pieces.reduceRight((shown, piece, at) => {
    if (piece !== '0') return piece.replace(/^\\|^"|"$/g, '') + shown;
    return ((at === first ? digits.join('') : digits.pop()) || '0') + shown;
  }, '');
}

/** A workbook's parts, with each whole number that its format pads turned into the text that is shown. */
export function withPaddedCodes(parts: Record<string, Uint8Array>): Record<string, Uint8Array> {
  const paddings = paddingsIn(strFromU8(parts['xl/styles.xml'] ?? new Uint8Array()));
  if (!paddings.some(Boolean)) return parts;
  const asShown = (cell: string, tag: string, attributes: string, beforeValue: string, number: string) => {
    const pieces = paddings[Number(attribute(attributes, 's') ?? 0)];
    if (!pieces || (attribute(attributes, 't') ?? 'n') !== 'n') return cell;
    return `<${tag}${attributes.replace(/\st=["']n["']/, '')} t="str">${beforeValue}${pad(number, pieces)}<`;
  };
  return Object.fromEntries(
    Object.entries(parts).map(([name, part]) => [
      name,
      name.startsWith('xl/worksheets/') ? strToU8(strFromU8(part).replace(NUMBER_CELL, asShown)) : part,
    ]),
  );
}
