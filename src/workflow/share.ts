// A quorum's share of its branches, written as a fraction.

export interface Fraction {
  readonly part: number;
  readonly whole: number;
}

/** Reads "2/3". Nothing for a fraction that is not above 0 and up to 1. */
export function readShare(text: string): Fraction | undefined {
  const [, part = 0, whole = 0] = /^(\d{1,6})\/(\d{1,6})$/.exec(text)?.map(Number) ?? [];
  return part > 0 && part <= whole ? { part, whole } : undefined;
}

/** The wholes whose fractions have no exact percentage. */
const WHOLES = [3, 6, 7, 9];

/** "2/3" for 66.67, 66.7, 66.6, 66 or 67: the fraction of which a percentage looks like a rounded or a cut-off copy. */
export function shareBehind(percent: number): string | undefined {
  const decimals = String(percent).split('.')[1]?.length ?? 0;
  // Most whole percentages are near some seventh or ninth by chance.
  for (const whole of decimals === 0 ? [3] : WHOLES) {
    const part = Math.round((percent * whole) / 100);
    const gap = Math.abs((part * 100) / whole - percent);
    const isExact = (part * 100) % whole === 0;
    if (!isExact && gap < Math.max(0.7 * 10 ** -decimals, 1e-9)) return `${part}/${whole}`;
  }
  return undefined;
}
