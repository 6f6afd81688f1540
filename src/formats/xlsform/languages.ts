// From a column for each language to a workflow's texts and their translations.
import { fold } from '../../expression/fold.js';
import { fact } from '../../messages/fact.js';
import type { Workflow } from '../../workflow/format.js';
import { isLanguageTag } from '../../workflow/schema/translations.js';
import { keyFor } from '../../workflow/texts/dictionary.js';
import { checkLimit } from './limits.js';
import type { Notes } from './notes.js';
import type { Row, Texts } from './tables.js';

const LETTERS = 'abcdefghijklmnopqrstuvwxyz'.split('');
const PAIRS = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));
const TEXT_COLUMNS = ['label', 'hint', 'guidance_hint', 'constraint_message'];

let tagsByName: Map<string, string> | undefined;

/** Each language with a code of two letters, by its name in English, French, Spanish and itself. */
function knownTags(): Map<string, string> {
  const namesIn = (locale: string) => new Intl.DisplayNames(locale, { type: 'language', fallback: 'none' });
  const common = ['en', 'fr', 'es'].map(namesIn);
  const codes = PAIRS.filter((code) => common[0]?.of(code) && Intl.getCanonicalLocales(code)[0] === code);
  const named = (names: Intl.DisplayNames, code: string) => [fold(names.of(code) ?? code), code] as const;
  return new Map([
    ...codes.map((code) => named(namesIn(code), code)),
    ...common.toReversed().flatMap((names) => codes.map((code) => named(names, code))),
  ]);
}

/** Reads "French (fr)", "French", "français" and "fr". */
function tagOf(language: string): string | undefined {
  const code = (/\(([^()]*)\)$/.exec(language)?.[1] ?? language).trim().replace('_', '-');
  const isMeant = isLanguageTag(code) && (language.endsWith(')') || /^..(?:-|$)/.test(code));
  if (isMeant) return code.replace(/^[a-z]+/i, (base) => base.toLowerCase());
  return (tagsByName ??= knownTags()).get(fold(language.replace(/\(.*/, '').trim()));
}

/** Picks one language's text of a cell. */
export type Pick = (texts: Texts | undefined) => string;

export class Languages {
  /** By the name in a heading. */
  readonly #tags = new Map<string, string>();
  readonly #original: string;
  readonly #dictionaries = new Map<string, Map<string, string>>();

  constructor(survey: readonly Row[], choices: readonly Row[], preferred: string | undefined, notes: Notes) {
    const namesIn = (rows: readonly Row[], columns: readonly string[]) =>
      new Set(columns.flatMap((column) => rows.flatMap(({ cells }) => [...(cells.get(column)?.keys() ?? [])])));
    const names = [...namesIn([...survey, ...choices], TEXT_COLUMNS)].filter((name) => name !== '');
    checkLimit('languages', new Set(names.map(fold)).size);
    // "English" and "English (en)" are one language, but two that claim one code must not replace each other.
    const bare = (name: string) => fold(name.replace(/\(.*/, '').trim());
    for (const [index, name] of names.entries()) {
      const same = names.slice(0, index).find((other) => fold(other) === fold(name));
      const known = tagOf(name);
      const isTaken = [...this.#tags].some(([other, tag]) => tag === known && bare(other) !== bare(name));
      // Codes from qaa on are set aside for private use.
      const tag = this.#tags.get(same ?? '') ?? (known && !isTaken ? known : `q${PAIRS[index]}`);
      if (tag !== known && !same) notes.add('warning', name, fact('xlsform.language', { tag }));
      this.#tags.set(name, tag);
    }
    const labelled = [...namesIn(survey, ['label'])];
    const wanted =
      preferred && (this.#tags.get(names.find((name) => bare(name) === bare(preferred)) ?? '') ?? tagOf(preferred));
    const first = labelled.includes('') ? undefined : this.#tags.get(labelled[0] ?? '');
    const tags = [...this.#tags.values()];
    const chosen = wanted && (tags.includes(wanted) || !first) ? wanted : first;
    this.#original = chosen ?? (tags.includes('en') ? 'und' : 'en');
    for (const tag of tags) if (tag !== this.#original) this.#dictionaries.set(tag, new Map());
  }

  get areSeveral(): boolean {
    return this.#dictionaries.size > 0;
  }

  #own(texts: Texts | undefined, tag: string): string | undefined {
    // A dash is how authors fill a cell that they have no translation for.
    return [...(texts ?? [])].find(([name, text]) => this.#tags.get(name) === tag && text !== '-')?.[1];
  }

  readonly original: Pick = (texts) =>
    this.#own(texts, this.#original) ??
    texts?.get('') ??
    [...(texts?.values() ?? [])].find((text) => text !== '-') ??
    '';

  /** A cell's texts in the other languages, by tag. */
  others(texts: Texts | undefined): (readonly [string, string])[] {
    return [...this.#dictionaries.keys()].flatMap((tag) => {
      const text = this.#own(texts, tag);
      return text === undefined ? [] : [[tag, text] as const];
    });
  }

  /** Gives what `write` makes in the original language, and keeps what it makes in each other as the translation. */
  say(owner: string, write: (pick: Pick) => string): string | undefined {
    const text = write(this.original);
    if (text.trim() === '') return undefined;
    for (const [tag, dictionary] of this.#dictionaries) {
      let isTranslated = false;
      const translation = write((texts) => {
        const own = this.#own(texts, tag);
        isTranslated ||= own !== undefined;
        return own ?? this.original(texts);
      });
      if (!isTranslated) continue;
      dictionary.set((dictionary.get(text) ?? translation) === translation ? text : keyFor(text, owner), translation);
    }
    return text;
  }

  members(): { [K in 'language' | 'translations']?: Workflow[K] } {
    const translations = [...this.#dictionaries].map(([tag, entries]) => [tag, Object.fromEntries(entries)] as const);
    return { language: this.#original, ...(this.areSeveral && { translations: Object.fromEntries(translations) }) };
  }
}
