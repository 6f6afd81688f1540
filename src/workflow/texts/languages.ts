// Which of several languages to show a person. The inbox loads this, so it needs nothing else.

/** Language tags, the most wanted first. */
export type Wanted = readonly string[];

/** What differs in each language, by tag. The first is the language that the workflow is written in. */
export type Translated<T> = Readonly<Record<string, Partial<T>>>;

const baseOf = (tag: string) => tag.toLowerCase().split('-', 1)[0];

/** For each wanted tag in turn: that tag, then its bare language, then that language in any region. */
export function bestMatch(offered: readonly string[], wanted: Wanted): string | undefined {
  for (const tag of wanted) {
    const related = offered.filter((each) => baseOf(each) === baseOf(tag));
    const named = (name: string | undefined) => related.find((each) => each.toLowerCase() === name);
    if (related.length > 0) return named(tag.toLowerCase()) ?? named(baseOf(tag)) ?? related[0];
  }
  return undefined;
}

/** A stored row as a person reads it, without its other languages. */
export function inLanguage<T extends { readonly translated?: Translated<object> | undefined }>(
  row: T,
  wanted: Wanted = [],
): T {
  const { translated, ...own } = row;
  return translated ? ({ ...own, ...translated[bestMatch(Object.keys(translated), wanted) ?? ''] } as T) : row;
}
