// Text as a search compares it.

const PLAIN = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789'.split(''), 'AE', 'OE', ''];
const folded = new Map<string, string>();
let collator: Intl.Collator | undefined;

/** The plain letter or digit that a dictionary sorts this one as: L for Ł, 4 for ๔, and nothing for an accent. */
function foldCharacter(character: string): string {
  let plain = folded.get(character);
  if (plain === undefined) {
    const { compare } = (collator ??= new Intl.Collator('en', { sensitivity: 'base' }));
    plain = PLAIN.find((candidate) => compare(character, candidate) === 0) ?? character;
    folded.set(character, plain);
  }
  return plain;
}

/** Without case and accents, and with plain digits. */
export const fold = (text: string) =>
  text
    .normalize('NFKD')
    .toUpperCase()
    .replace(/\P{ASCII}/gu, foldCharacter);
