/** The format treats null like an absent member. */
export type Optional<T> = T | null | undefined;

export function hasText(text: Optional<string>): text is string {
  return typeof text === 'string' && text.trim() !== '';
}
