const LONGEST = 24;
const MOST = 48;

const WORD = /[\p{L}\p{N}\p{M}]+/gu;
/** Scripts that are written without spaces are searched letter by letter. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu;
const ACCENTS = /[\u0300-\u036f]/g;

/** The different words of a text, without case or accents. Stored text and searches are read alike. */
export function wordsOf(text: string): string[] {
  const plain = text.normalize('NFKD').toUpperCase().replace(ACCENTS, '').replace(UNSPACED, ' $& ');
  return [...new Set(plain.match(WORD)?.map((word) => word.slice(0, LONGEST)))].slice(0, MOST);
}
