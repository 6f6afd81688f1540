// Arithmetic as on paper. A number stands for the decimal that it is written as, and each result is worked out exactly.
import Big from 'big.js';
import { fact } from '../messages/fact.js';
import type { Budget } from './budget.js';
import { ExpressionError } from './error.js';

export type Arithmetic = '+' | '-' | '*' | '/' | '%';

interface Fraction {
  readonly top: Big;
  readonly bottom: Big;
  /** It rests on a number that had already been cut short, such as a square root or a third that was stored. */
  readonly approximate: boolean;
}

/** A JSON number holds any decimal of this many digits. */
const RELIABLE_DIGITS = 15;
/** A result of no more digits than this is a round number, and not the start of one that goes on. */
const ROUND_DIGITS = 12;
/** Enough to find the nearest JSON number. A fraction that grows past `MOST_DIGITS` is cut to this many. */
const QUOTIENT_DIGITS = 25;
const MOST_DIGITS = 80;

const Decimal = Object.assign(Big(), { DP: QUOTIENT_DIGITS });
const ONE = new Decimal(1);

/**
 * Lists and lambdas pass plain numbers around, and no plain number is a third. So each evaluation, which its budget
 * identifies, remembers the fraction behind such a result. That makes `1 / 3 * 3` exactly 1.
 */
const fractions = new WeakMap<Budget, Map<number, Fraction>>();

let binary = false;

/**
 * Runs synchronous `work` with the binary arithmetic of version 0.1, in which 0.1 + 0.2 is 0.30000000000000004.
 * It serves only to work out what a task showed to someone who answered it in that version.
 */
export function withBinaryArithmetic<T>(work: () => T): T {
  const before = binary;
  binary = true;
  try {
    return work();
  } finally {
    binary = before;
  }
}

export function finite(number: number): number {
  if (!Number.isFinite(number)) throw new ExpressionError(fact('expression.notFinite'));
  // JSON has no negative zero.
  return number === 0 ? 0 : number;
}

/** Takes the noise off an approximate result that is all but round: 0.49999999999999994 is 0.5. */
export function withoutNoise(number: number): number {
  if (binary) return finite(number);
  const reliable = new Decimal(finite(number)).prec(RELIABLE_DIGITS);
  return reliable.c.length <= ROUND_DIGITS && !Number.isInteger(number) ? reliable.toNumber() : finite(number);
}

/** A number as people write it: with no exponent, and a fraction that goes on cut to its reliable digits. */
export function numberText(number: number): string {
  if (binary || Number.isSafeInteger(number) || !Number.isFinite(number)) return String(number);
  const decimal = new Decimal(number);
  return (isCutShort(decimal) ? decimal.prec(RELIABLE_DIGITS) : decimal).toFixed();
}

/** A very large amount with its cents is long too, but exact. */
function isCutShort({ c: digits, e: exponent }: Big): boolean {
  const places = digits.length - exponent - 1;
  return digits.length > RELIABLE_DIGITS && places > 4;
}

function fractionOf(number: number, budget: Budget): Fraction {
  const known = fractions.get(budget)?.get(number);
  if (known) return known;
  const top = new Decimal(finite(number));
  return { top, bottom: ONE, approximate: isCutShort(top) };
}

function quotientOf({ top, bottom }: Fraction, budget: Budget): Big {
  if (bottom.eq(ONE)) return top;
  budget.spend(QUOTIENT_DIGITS + bottom.c.length);
  // big.js divides to a number of places, so the quotient is moved next to 1 and back.
  const shift = top.e - bottom.e;
  return top.times(`1e${-shift}`).div(bottom).times(`1e${shift}`);
}

function numberOf(fraction: Fraction, budget: Budget): number {
  const quotient = quotientOf(fraction, budget);
  const nearest = finite(quotient.toNumber());
  const number = fraction.approximate ? withoutNoise(nearest) : nearest;
  const goesOn = fraction.approximate || quotient.c.length > RELIABLE_DIGITS;
  if (goesOn && new Decimal(number).c.length > ROUND_DIGITS) {
    fractions.set(budget, (fractions.get(budget) ?? new Map<number, Fraction>()).set(number, fraction));
  }
  return number;
}

function combine(operator: Arithmetic, a: Fraction, b: Fraction, budget: Budget): Fraction {
  const fraction = (top: Big, bottom: Big): Fraction => {
    const result = { top, bottom, approximate: a.approximate || b.approximate };
    const digits = top.c.length + bottom.c.length;
    budget.spend(1 + (digits * digits) / MOST_DIGITS);
    if (digits <= MOST_DIGITS) return result;
    return { top: quotientOf(result, budget).prec(QUOTIENT_DIGITS), bottom: ONE, approximate: result.approximate };
  };
  if (operator === '*') return fraction(a.top.times(b.top), a.bottom.times(b.bottom));
  if (operator === '/') return fraction(a.top.times(b.bottom), a.bottom.times(b.top));
  const [left, right, bottom] = a.bottom.eq(b.bottom)
    ? [a.top, b.top, a.bottom]
    : [a.top.times(b.bottom), b.top.times(a.bottom), a.bottom.times(b.bottom)];
  if (operator !== '%') return fraction(operator === '+' ? left.plus(right) : left.minus(right), bottom);
  budget.spend(Math.abs(left.e - right.e) * right.c.length);
  return fraction(left.mod(right), bottom);
}

const WHOLE: Record<Arithmetic, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => (a % b === 0 ? a / b : Number.NaN),
  '%': (a, b) => a % b,
};

export function calculate(operator: Arithmetic, a: number, b: number, budget: Budget): number {
  if (b === 0 && (operator === '/' || operator === '%')) {
    throw new ExpressionError(fact('expression.divisionByZero'));
  }
  if (binary) return finite(operator === '/' ? a / b : WHOLE[operator](a, b));
  if (Number.isSafeInteger(a) && Number.isSafeInteger(b)) {
    const whole = WHOLE[operator](a, b);
    if (Number.isSafeInteger(whole)) return finite(whole);
  }
  return numberOf(combine(operator, fractionOf(a, budget), fractionOf(b, budget), budget), budget);
}

/** Exact for a whole exponent, by repeated squaring. */
export function power(base: number, exponent: number, budget: Budget): number {
  const estimate = finite(base ** exponent);
  if (binary || !Number.isSafeInteger(exponent) || estimate === 0) return withoutNoise(estimate);
  let result = fractionOf(1, budget);
  let square = fractionOf(base, budget);
  for (let left = Math.abs(exponent); left > 0; left = Math.floor(left / 2)) {
    if (left % 2 === 1) result = combine(exponent < 0 ? '/' : '*', result, square, budget);
    square = combine('*', square, square, budget);
  }
  return numberOf(result, budget);
}

/** Halves go away from zero, so a refund is rounded like the charge. */
export function round(number: number, places: number): number {
  const bounded = Math.max(-400, Math.min(400, Math.trunc(places)));
  return finite(new Decimal(finite(number)).round(bounded, Big.roundHalfUp).toNumber());
}
