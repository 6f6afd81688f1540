// The messages that the source has, and the files that hold their translations.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { listFiles } from '../stages.js';
import { AREAS, messageFaults } from './compare.js';
import { scan } from './scan.js';

const MANIFEST = 'public/manifest.webmanifest';

function areaOf(file) {
  if (
    /^src\/(app\/designer|workflow\/answers|messages\/en\/(problems|designer|controls|explore|expressions))/.test(file)
  )
    return 'designer';
  return file.startsWith('src/messages') ? 'facts' : 'screens';
}

/** A short name for a message, for translating in bulk. It stays the same for as long as the English does. */
const idOf = (text) => String(createHash('sha256').update(text).digest().readUIntBE(0, 6) % 1e9).padStart(9, '0');

/** Every message once, as `{ id, text, file, area }` in the order of the source, and what is wrong in the source. */
export function readSource() {
  const files = ['src/app', 'src/messages/en', 'src/workflow']
    .flatMap((folder) => listFiles(folder, '.ts'))
    .map((file) => file.replaceAll('\\', '/'))
    .toSorted((a, b) => AREAS.indexOf(areaOf(a)) - AREAS.indexOf(areaOf(b)) || a.localeCompare(b, 'en'));
  const messages = new Map();
  const faults = [];
  const add = (text, file) =>
    messages.has(text) || messages.set(text, { id: idOf(text), text, file, area: areaOf(file) });
  add(JSON.parse(readFileSync(MANIFEST, 'utf8')).description, MANIFEST);
  for (const file of files) {
    const found = scan(file, readFileSync(file, 'utf8'));
    // The format's own strings are names and codes. It has only a few labels, for values that no question asked.
    const own = file.startsWith('src/workflow') ? [] : found.faults;
    faults.push(...own.map(({ line, fault }) => `${file}:${line} ${fault}`));
    for (const message of found.messages) {
      faults.push(...messageFaults(message).map((fault) => `${file}:${message.line} ${fault}`));
      add(message.text, file);
    }
  }
  return { messages: [...messages.values()], faults };
}

const folderOf = (tag) => `src/app/languages/${tag}`;

export function readTranslations(tag) {
  const files = AREAS.map((area) => `${folderOf(tag)}/${area}.json`).filter((file) => existsSync(file));
  return new Map(files.flatMap((file) => Object.entries(JSON.parse(readFileSync(file, 'utf8')))));
}

/** Writes them in the order of the source, without those whose English is gone. */
export function writeTranslations(tag, translations, messages) {
  mkdirSync(folderOf(tag), { recursive: true });
  for (const area of AREAS) {
    const kept = messages.filter((message) => message.area === area && translations.has(message.text));
    const entries = Object.fromEntries(kept.map(({ text }) => [text, translations.get(text)]));
    writeFileSync(`${folderOf(tag)}/${area}.json`, `${JSON.stringify(entries, null, 2)}\n`);
  }
}
