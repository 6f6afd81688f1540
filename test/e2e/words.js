import { readdirSync, readFileSync } from 'node:fs';

/** What the app says for an English message, so that correcting a translation breaks no test. */
export function wordsIn(tag) {
  const folder = `src/app/languages/${tag}`;
  const files = tag === 'en' ? [] : readdirSync(folder).map((file) => JSON.parse(readFileSync(`${folder}/${file}`)));
  const catalogue = Object.assign({}, ...files);
  return (english) => catalogue[english] ?? english;
}
