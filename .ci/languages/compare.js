// Whether a translation can stand for its English: the same values, elements and cases, and its language's plurals.
import { runnerImport } from 'vite';

const load = async (path) => (await runnerImport(path, { configFile: false, logLevel: 'silent' })).module;

const { parsePattern } = await load('./src/messages/pattern.ts');
export const { AREAS, LANGUAGES } = await load('./src/app/languages/languages.ts');

function placeholders(pattern) {
  return pattern
    .filter((part) => typeof part !== 'string')
    .flatMap((part) => [part, ...[part.content ?? [], ...(part.cases?.values() ?? [])].flatMap(placeholders)]);
}

const read = (text) => placeholders(parsePattern(text.split(' ## ')[0]));
const spell = ({ kind, name }) => (kind === 'tag' ? `<${name}>` : `{${name}}`);
const lacking = (all, some) => [...new Set(all)].filter((item) => !some.includes(item));

/** The forms that counts up to a few hundred take. Spanish has one more for millions, which `other` stands in for. */
export function pluralForms(tag, hasOwnCase = () => false) {
  const rules = new Intl.PluralRules(tag);
  const counts = Array.from({ length: 200 }, (_, count) => count).filter((count) => !hasOwnCase(count));
  return [...new Set([...counts.map((count) => rules.select(count)), 'other'])];
}

function pluralFaults(parts, tag) {
  const known = new Intl.PluralRules(tag).resolvedOptions().pluralCategories;
  return parts
    .filter(({ kind }) => kind === 'plural')
    .flatMap(({ name, cases }) => {
      const needed = pluralForms(tag, (count) => cases.has(`=${count}`));
      const given = [...cases.keys()].filter((form) => !form.startsWith('='));
      return [
        ...lacking(needed, given).map((form) => `{${name}} lacks the plural form "${form}".`),
        ...lacking(given, known).map((form) => `{${name}} has the plural form "${form}", which ${tag} has not.`),
      ];
    });
}

function caseFaults(english, translated) {
  const casesOf = (parts, name) =>
    parts.filter((part) => part.kind === 'select' && part.name === name).flatMap(({ cases }) => [...cases.keys()]);
  return english
    .filter(({ kind }) => kind === 'select')
    .flatMap(({ name }) => {
      const [wanted, given] = [casesOf(english, name), casesOf(translated, name)];
      return [
        ...lacking(wanted, given).map((key) => `{${name}} lacks the case "${key}".`),
        ...lacking(given, wanted).map((key) => `{${name}} has the unknown case "${key}".`),
      ];
    });
}

function caught(find) {
  try {
    return [...new Set(find())];
  } catch (error) {
    if (error instanceof SyntaxError) return [error.message];
    throw error;
  }
}

/** What is wrong with a message as the source has it. `values` has the names that its call gives, if they are known. */
export function messageFaults({ text, values }) {
  return caught(() => {
    const parts = read(text);
    const names = parts.map(({ name }) => name);
    const notGiven = lacking(names, values ?? names).map((name) => `No value is given for {${name}}.`);
    return [...notGiven, ...pluralFaults(parts, 'en')];
  });
}

export function translationFaults(english, translation, tag) {
  return caught(() => {
    const [wanted, given] = [read(english), read(translation)];
    return [
      ...(translation.trim() === '' ? ['It is blank.'] : []),
      ...(translation.includes(' ## ') ? ['Leave out the note that follows ##.'] : []),
      ...lacking(wanted.map(spell), given.map(spell)).map((name) => `It lacks ${name}.`),
      ...lacking(given.map(spell), wanted.map(spell)).map((name) => `The English has no ${name}.`),
      ...pluralFaults(given, tag),
      ...caseFaults(wanted, given),
    ];
  });
}
