// How text is searched. Stored text and searches are folded alike, and a search's word must begin a stored one.
import { fold } from '../../expression/fold.js';

const LONGEST = 24;
/** In a script without spaces, a stored word begins at every letter and runs this far. */
const LONGEST_UNSPACED = 6;
const MOST = 200;

const UNSPACED_LETTER = String.raw`(?=[\p{L}\p{M}])[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]`;
const UNSPACED = new RegExp(`(?:${UNSPACED_LETTER})+`, 'gu');
const WORD = /[\p{L}\p{N}\p{M}]+/gu;
/** Signs that people search for, unlike the punctuation that every title has. */
const SIGN = /[\p{S}#%&@*§]/gu;

const spacedWords = (plain: string) =>
  (plain.replace(UNSPACED, ' ').match(WORD) ?? []).map((word) => word.slice(0, LONGEST));

/** The stretches of unspaced text that begin at every so many letters. */
function stretches(plain: string, every: number): string[] {
  return (plain.match(UNSPACED) ?? []).flatMap((run) => {
    const letters = Array.from(run);
    return letters.flatMap((_, at) => (at % every === 0 ? letters.slice(at, at + LONGEST_UNSPACED).join('') : []));
  });
}

const distinct = (words: readonly string[]) => [...new Set(words)].slice(0, MOST);

/** The words under which a text is stored. */
export function storedWordsOf(text: string): string[] {
  const plain = fold(text);
  return distinct([...spacedWords(plain), ...(plain.match(SIGN) ?? []), ...stretches(plain, 1)]);
}

function addSpaces(run: string): string {
  const words = new Intl.Segmenter(undefined, { granularity: 'word' }).segment(run);
  return Array.from(words, ({ segment }) => segment).join(' ');
}

/** The words of a search. Its signs count only if it has nothing else, so "#12" finds 12 and "#" does not find all. */
export function wordsOf(search: string): string[] {
  const plain = fold(search.replace(UNSPACED, addSpaces));
  const words = [...spacedWords(plain), ...stretches(plain, LONGEST_UNSPACED)];
  return distinct(words.length > 0 ? words : (plain.match(/\S/gu) ?? []));
}
