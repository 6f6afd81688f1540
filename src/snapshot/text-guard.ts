// The apostrophe that keeps a spreadsheet from taking a cell's text for a formula, a number or a date.

/** What makes a spreadsheet read a cell as a formula, in the full-width forms too. */
const FORMULA_SIGN = /[=+\-@＝＋－＠]/;
/** In some region's spreadsheet each of these is a number or a date: `007`, `1.10`, `1,000`, `12E3`, `(5)`, `3-4`, `1 1/2`. */
const FIGURES = /^(?=\D*\d)(?:[\d ./()-]|,(?! ))+(?:e[+-]?\d+)? *$/i;
/** A spreadsheet shows these as they are written. It keeps 15 digits of a number. */
const SAFE_FIGURES = /^(?:0|[1-9]\d{0,14}|\d{4}-\d\d-\d\d)$/;

/**
 * Puts an apostrophe before figures that would be changed, and wherever a formula could begin. A spreadsheet that expects
 * the other separator does not see the quotes around a cell. It then also begins a cell after each such separator, tab
 * or line break inside the text.
 */
export function keepAsText(text: string, otherSeparator: ',' | ';'): string {
  const gaps = new RegExp(`[\\s\\p{C}"${otherSeparator}]+`, 'gu');
  const breaks = new RegExp(`[\\t\\r\\n${otherSeparator}]`);
  const inside = text.replaceAll(gaps, (gap: string, at: number) =>
    breaks.test(gap) && FORMULA_SIGN.test(text.charAt(at + gap.length)) ? `${gap}'` : gap,
  );
  const first = /[^\s\p{C}"]/u.exec(inside)?.[0] ?? '';
  const wouldChange = FIGURES.test(text) && !SAFE_FIGURES.test(text);
  return FORMULA_SIGN.test(first) || /^[\t\r]/.test(text) || wouldChange ? `'${inside}` : inside;
}

/** Takes such an apostrophe off the front of a cell that is read. */
export function withoutGuard(text: string): string {
  if (!text.startsWith("'")) return text;
  const rest = text.slice(1);
  return FORMULA_SIGN.test(rest.charAt(0)) || FIGURES.test(rest) ? rest : text;
}
