// Text as people see it, whatever the script and whichever way a keyboard encoded it.

const COMPLEX = /[\u{300}-\u{10ffff}]/u;
const DIGIT = /\p{Nd}/u;
/** Some engines take time in proportion to the whole text for each character, so they are given a piece at a time. */
const PIECE = 256;

let segmenter: Intl.Segmenter | undefined;

/** Below U+0300 nothing combines, so each code unit is a character. */
export function isSimple(text: string): boolean {
  return !COMPLEX.test(text);
}

/** One spelling for texts that read the same: é is one code point, and not e with an accent after it. */
export function composed(text: string): string {
  return isSimple(text) ? text : text.normalize('NFC');
}

/** The characters that a reader would count: a flag, or a letter with its marks, is one. Simple text is given back. */
export function charactersOf(text: string): string | readonly string[] {
  if (isSimple(text)) return text;
  segmenter ??= new Intl.Segmenter('en');
  const characters: string[] = [];
  for (let at = 0; at < text.length; ) {
    const found = Array.from(segmenter.segment(text.slice(at, at + PIECE)), ({ segment }) => segment);
    // The end of a piece may cut through a character, so its last two are read again with the next piece.
    const whole = at + PIECE < text.length ? found.slice(0, Math.max(1, found.length - 2)) : found;
    characters.push(...whole);
    at += whole.join('').length;
  }
  return characters;
}

/** Writes the digits of any script as 0 to 9. Unicode lays out every set of digits as a run of ten, from zero. */
export function asciiDigits(text: string): string {
  return text.replaceAll(/(?!\d)\p{Nd}/gu, (digit) => {
    const code = digit.codePointAt(0) ?? 0;
    let before = 0;
    while (DIGIT.test(String.fromCodePoint(code - before - 1))) before++;
    return String(before % 10);
  });
}
