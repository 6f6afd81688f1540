// Keeps the translations in step with the source. See docs/languages.md.
import { readFileSync } from 'node:fs';
import { readSource, readTranslations, writeTranslations } from './languages/catalogues.js';
import { LANGUAGES, pluralForms, translationFaults } from './languages/compare.js';

const USAGE = `Usage: npm run -s languages -- COMMAND
  check [TAG]         fail on text outside the catalogue, and on a missing, stale or ill-fitting translation
  missing TAG [AREA]  list what is still to translate, each as an id and its English
  add TAG [FILE]      take lines of an id and its translation, and drop the translations that are stale`;

// The reader of a long list, such as `head`, may stop early.
process.stdout.on('error', () => process.exit());

const [command, tag, option] = process.argv.slice(2);
const { messages, faults: sourceFaults } = readSource();

function faultsOf(language) {
  const translations = readTranslations(language);
  const current = new Set(messages.map(({ text }) => text));
  const stale = [...translations.keys()].filter((text) => !current.has(text));
  const missing = messages.filter(({ text }) => !translations.has(text));
  const some = (texts) => texts.slice(0, 3).map((text) => `\n  ${text}`);
  return [
    ...(missing.length > 0
      ? [`${missing.length} missing, such as:${some(missing.map(({ text }) => text)).join('')}`]
      : []),
    ...(stale.length > 0 ? [`${stale.length} stale, such as:${some(stale).join('')}`] : []),
    ...[...translations].flatMap(([text, translation]) =>
      translationFaults(text, translation, language).map((fault) => `${fault}\n  ${text}`),
    ),
  ].map((fault) => `${language}: ${fault}`);
}

function check() {
  const tags = tag ? [tag] : LANGUAGES.map((language) => language.tag);
  const faults = tags.flatMap((language) => (language === 'en' ? sourceFaults : faultsOf(language)));
  console.log(faults.join('\n') || `${messages.length} messages are in order in ${tags.join(', ')}.`);
  return faults.length === 0;
}

function missing() {
  const translations = readTranslations(tag);
  const wanted = messages.filter(({ text, area }) => !translations.has(text) && (option ?? area) === area);
  console.log(`# ${wanted.length} to translate. Plural forms: ${pluralForms(tag).join(', ')}.`);
  for (const [at, { id, text, file }] of wanted.entries()) {
    if (file !== wanted[at - 1]?.file) console.log(`# ${file}`);
    console.log(`${id} ${text.replaceAll('\n', '\\n')}`);
  }
  return true;
}

function add() {
  const translations = readTranslations(tag);
  const byId = new Map(messages.map(({ id, text }) => [id, text]));
  const lines = option === undefined ? [] : readFileSync(option, 'utf8').split(/\r?\n/);
  let refused = 0;
  for (const line of lines.filter((text) => /^[^#]/.test(text.trim()))) {
    const [, id, written] = /^(\S*) ?(.*)$/.exec(line.trim());
    const [english, translation] = [byId.get(id), written.replaceAll('\\n', '\n')];
    const faults = english === undefined ? ['No message has this id.'] : translationFaults(english, translation, tag);
    if (faults.length === 0) translations.set(english, translation);
    else console.log(`Not taken (${++refused}): ${id} ${english ?? written}\n  ${faults.join(' ')}`);
  }
  writeTranslations(tag, translations, messages);
  console.log(`${messages.filter(({ text }) => translations.has(text)).length} of ${messages.length} are translated.`);
  return refused === 0;
}

const run = (tag ? { check, missing, add } : { check })[command];
if (!run) console.error(USAGE);
process.exitCode = run?.() ? 0 : 1;
