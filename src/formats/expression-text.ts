// Writing texts and members in Anabranch's expressions.

const PLAIN_NAME = /^[\p{L}_][\p{L}\p{N}_]*$/u;
const KEYWORDS = /^(?:and|or|not|eq|ne|lt|gt|le|ge|div|mod|empty|true|false|null|instanceof)$/;

export function quoted(text: string): string {
  return `'${text.replace(/['\\]/g, '\\$&')}'`;
}

export function member(owner: string, key: string): string {
  return PLAIN_NAME.test(key) && !KEYWORDS.test(key) ? `${owner}.${key}` : `${owner}[${quoted(key)}]`;
}
