export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}

const MOST_NAMED = 5;

/** “A”, “B” and “C”, with a count in place of a long tail. */
export function listed(names: Iterable<string>): string {
  const all = [...new Set(names)].map((name) => `“${name}”`);
  const rest = all.length > MOST_NAMED ? [counted(all.length - MOST_NAMED, 'other')] : [];
  return new Intl.ListFormat('en-GB').format([...all.slice(0, MOST_NAMED), ...rest]);
}
