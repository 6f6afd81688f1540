/** Names come from a file. Their control characters are spelt out, so that they cannot drive the terminal or reorder a line. */
export function print(line: string): void {
  const spell = (control: string) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`;
  console.log(line.replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, spell));
}
