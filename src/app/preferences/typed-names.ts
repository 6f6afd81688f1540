export const tidy = (text: string): string => text.trim().replace(/\s+/g, ' ');

/** The different groups in a list that was typed with commas. */
export function groupsIn(text: string): string[] {
  return [
    ...new Set(
      text
        .split(/[,;，、،]/)
        .map(tidy)
        .filter(Boolean),
    ),
  ];
}
