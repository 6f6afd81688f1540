// Numbers as people type them: with either decimal mark, and with the grouping of any region.
import { numberText } from '../../expression/arithmetic.js';
import { asciiDigits } from '../../expression/unicode.js';
import { t, texts } from '../../messages/t.js';

export type NumberReading =
  | { readonly number: number }
  /** `readings` lists what an ambiguous text could mean. */
  | { readonly fault: string; readonly readings?: readonly number[] };

export type DecimalMark = '.' | ',';

const NOT_A_NUMBER = texts({ fault: 'Enter a number, such as 12 or 3.5.' });
/** Threes, or the Indian twos with a last three. One sign groups throughout. */
const GROUPED = /^[1-9]\d{0,2}([ ',.])(?:(?:\d{3}\1)*|(?:\d{2}\1)+)\d{3}$/;

const deviceMark: DecimalMark = (1.5).toLocaleString(undefined, { numberingSystem: 'latn' }).includes(',') ? ',' : '.';

/** A number as it would be typed on this device, with no grouping. */
export function writeNumber(value: number, mark = deviceMark): string {
  return numberText(value).replace('.', mark);
}

/** `1,234` is a fraction where the comma is the device's decimal mark, and is questioned elsewhere; so is `1.234`. */
export function readNumber(typed: string, mark = deviceMark): NumberReading {
  const [, sign = '', digits = '', exponent = ''] = /^([+-]?) ?([\d ',.]+)(e[+-]?\d+)?$/i.exec(plain(typed)) ?? [];
  if (!/\d/.test(digits)) return NOT_A_NUMBER;
  const asWhole = digits.replaceAll(/\D/g, '');
  const [, whole, point, fraction = ''] = /^(.*)([.,])(\d*)$/.exec(digits) ?? [];
  const isFraction =
    whole !== undefined &&
    point !== undefined &&
    !whole.includes(point) &&
    (/^\d*$/.test(whole) || GROUPED.test(whole));
  if (!isFraction)
    return asWhole === digits || GROUPED.test(digits) ? exactly(sign + asWhole + exponent) : NOT_A_NUMBER;

  const asFraction = `${sign}${whole.replaceAll(/\D/g, '')}.${fraction}${exponent}`;
  if (point === mark || exponent || !GROUPED.test(digits)) return exactly(asFraction);
  return {
    fault: t('{typed} can be read in two ways. Choose the one you mean.', { typed: typed.trim() }),
    readings: [Number(sign + asWhole), Number(asFraction)],
  };
}

/** Degrees are never grouped, so either mark is the decimal one. */
export function readDegrees(typed: string): number | undefined {
  const text = plain(typed).replace(/ ?°$/, '').replace(',', '.');
  return /^[+-]?\d+(?:\.\d*)?$/.test(text) ? Number(text) : undefined;
}

function plain(typed: string): string {
  // Right-to-left keyboards and copied numbers bring unseen marks of direction with them.
  return asciiDigits(typed.replaceAll(/\p{Cf}/gu, ''))
    .trim()
    .replaceAll(/\s/g, ' ')
    .replaceAll(/[！-～]/g, (wide) => wide.normalize('NFKC'))
    .replace(/^[−–]/, '-')
    .replaceAll(/[’٬]/g, "'")
    .replaceAll('،', ',')
    .replaceAll('٫', '.');
}

function exactly(text: string): NumberReading {
  const number = Number(text) || 0;
  return significant(text) === significant(String(number))
    ? { number }
    : { fault: t('This number has more digits than can be kept exactly. Use at most 15.') };
}

function significant(text: string): string {
  return /[1-9](?:\d*[1-9])?/.exec(text.replace(/e.*/i, '').replace('.', ''))?.[0] ?? '';
}
