// Tells another tool's file by its first bytes, whatever its name. It loads no reader.

export type Format = 'bpmn' | 'xlsform';

/** How many bytes `formatOf` needs. */
export const FORMAT_SAMPLE = 8192;

/** Undefined for Anabranch's own files, and for any that no reader takes. Any Office file may be an XLSForm. */
export function formatOf(firstBytes: Uint8Array): Format | undefined {
  const [first, second] = firstBytes;
  if ((first === 0x50 && second === 0x4b && firstBytes[2] === 3) || (first === 0xd0 && second === 0xcf))
    return 'xlsform';
  const beginning = new TextDecoder().decode(firstBytes.subarray(0, FORMAT_SAMPLE));
  return /^\s*</.test(beginning) && /<(?:[\w.-]+:)?definitions[\s>]/.test(beginning) ? 'bpmn' : undefined;
}
