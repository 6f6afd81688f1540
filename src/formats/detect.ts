// Tells another tool's file by its first bytes, whatever its name. It loads no reader.

export type Format = 'bpmn';

/** How many bytes `formatOf` needs. */
export const FORMAT_SAMPLE = 8192;

/** Undefined for Anabranch's own files, and for any that no reader takes. */
export function formatOf(firstBytes: Uint8Array): Format | undefined {
  const beginning = new TextDecoder().decode(firstBytes.subarray(0, FORMAT_SAMPLE));
  return /^\s*</.test(beginning) && /<(?:[\w.-]+:)?definitions[\s>]/.test(beginning) ? 'bpmn' : undefined;
}
