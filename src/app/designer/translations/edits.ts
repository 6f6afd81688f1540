// Edits of a workflow's translations, and how far each language has come.
import { getOwn } from '../../../expression/json.js';
import type { Workflow } from '../../../workflow/format.js';
import { hasText } from '../../../workflow/optional.js';
import type { Dictionary, Outdated } from '../../../workflow/schema/translations.js';
import { keyIn } from '../../../workflow/texts/dictionary.js';
import { type TextSite, textsOf } from '../../../workflow/texts/sites.js';
import { textsToTranslate } from '../../../workflow/texts/translate.js';

/** One text to translate, at the first place that has it. */
export interface Row {
  readonly key: string;
  readonly site: TextSite;
  readonly translation: string;
  /** If it is out of date: the wording that it was made for. */
  readonly was: string | undefined;
  readonly isDone: boolean;
}

const dictionaryOf = (workflow: Workflow, tag: string): Dictionary => getOwn(workflow.translations ?? {}, tag) ?? {};

export const isOutdated = (entry: Dictionary[string] | undefined): entry is Outdated =>
  typeof entry === 'object' && entry !== null;

export function rowsOf(workflow: Workflow, tag: string): Row[] {
  const dictionary = dictionaryOf(workflow, tag);
  const rows = new Map<string, Row>();
  for (const site of textsToTranslate(workflow)) {
    const key = keyIn(dictionary, site.text, site.owner);
    const entry = getOwn(dictionary, key) ?? '';
    const { text: translation, was } = isOutdated(entry) ? entry : { text: entry, was: undefined };
    if (!rows.has(key))
      rows.set(key, { key, site, translation, was, isDone: was === undefined && hasText(translation) });
  }
  return [...rows.values()];
}

/** With no dictionary, the language goes. */
export function withDictionary(workflow: Workflow, tag: string, dictionary: Dictionary | undefined): Workflow {
  const { translations, ...rest } = workflow;
  const kept = Object.entries({ ...translations, [tag]: dictionary }).flatMap(([each, entries]) =>
    entries ? [[each, entries] as const] : [],
  );
  return kept.length > 0 ? { ...rest, translations: Object.fromEntries(kept) } : rest;
}

export function withTranslation(workflow: Workflow, tag: string, key: string, text: string): Workflow {
  const entries = Object.entries({ ...dictionaryOf(workflow, tag), [key]: text });
  return withDictionary(workflow, tag, Object.fromEntries(entries.filter(([, entry]) => entry !== '')));
}

/** A draft keeps the translations of texts that have gone, in case they come back. A version does not. */
export function withoutSpareTranslations(workflow: Workflow): Workflow {
  const sites = workflow.translations ? textsOf(workflow) : [];
  return Object.entries(workflow.translations ?? {}).reduce((pruned, [tag, dictionary]) => {
    const used = new Set(sites.map(({ text, owner }) => keyIn(dictionary, text, owner)));
    return withDictionary(pruned, tag, Object.fromEntries(Object.entries(dictionary).filter(([key]) => used.has(key))));
  }, workflow);
}
