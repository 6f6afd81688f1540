/** Names come from a file. Their control characters are spelt out, so that they cannot drive the terminal or reorder a line. */
export function printable(line: string): string {
  const spell = (control: string) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`;
  return line.replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, spell);
}

export function print(line: string): void {
  console.log(printable(line));
}
