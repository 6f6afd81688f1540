/** "Site address" becomes `siteAddress`. */
export function columnNameFor(heading: string): string {
  const words = heading.toLowerCase().match(/\p{ID_Continue}+/gu) ?? [];
  const joined = words.map((word, at) => (at === 0 ? word : word.charAt(0).toUpperCase() + word.slice(1))).join('');
  return /^\p{ID_Start}/u.test(joined) ? joined : `column${joined}`;
}
