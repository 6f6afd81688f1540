// Looks up a workflow's texts in its translations. See docs/translating-workflows.md.
import { getOwn } from '../../expression/json.js';
import type { Workflow } from '../format.js';
import { oncePer } from '../once.js';
import { hasText } from '../optional.js';
import type { Dictionary } from '../schema/translations.js';
import { bestMatch, type Translated, type Wanted } from './languages.js';

/** Gives a text in one language, or as it is. `owner` is the id of its step or path, or the name of its field. */
export type Say = (text: string, owner?: string) => string;

export const originalLanguage = ({ language }: Workflow): string => language ?? 'en';

/** The key of a translation that holds for one owner only. */
export const keyFor = (text: string, owner: string): string => `${text} ## ${owner}`;

/** The key that the text's translation has, or would get. */
export function keyIn(dictionary: Dictionary, text: string, owner: string | undefined): string {
  return owner !== undefined && Object.hasOwn(dictionary, keyFor(text, owner)) ? keyFor(text, owner) : text;
}

/** Nothing if it is missing, blank or out of date. */
export function lookUp(dictionary: Dictionary, text: string, owner?: string): string | undefined {
  const entry = getOwn(dictionary, keyIn(dictionary, text, owner));
  return typeof entry === 'string' && hasText(entry) ? entry : undefined;
}

/** By tag, the original language first. A called workflow's translations fill in what its caller's lack. */
export const dictionariesOf = oncePer((root: Workflow): ReadonlyMap<string, Dictionary> => {
  const all = [root, ...(root.workflows ?? [])];
  const tags = new Set([originalLanguage(root), ...all.flatMap((each) => Object.keys(each.translations ?? {}))]);
  const entriesIn = (tag: string) =>
    all.toReversed().flatMap((each) => {
      const best = bestMatch([...Object.keys(each.translations ?? {}), originalLanguage(each)], [tag]);
      return Object.entries(getOwn(each.translations ?? {}, best ?? '') ?? {});
    });
  return new Map([...tags].map((tag) => [tag, Object.fromEntries(entriesIn(tag))]));
});

/** The language that a person is shown. Nothing if the workflow has no translations, or nobody is asking. */
export function languageFor(workflow: Workflow, wanted: Wanted | undefined): string | undefined {
  const offered = [...dictionariesOf(workflow).keys()];
  const isTranslated = offered.length > 1 || workflow.workflows?.some(({ translations }) => translations);
  return wanted && isTranslated ? (bestMatch(offered, wanted) ?? offered[0]) : undefined;
}

export function sayIn(workflow: Workflow, tag: string): Say {
  const dictionary = dictionariesOf(workflow).get(tag) ?? {};
  return (text, owner) => lookUp(dictionary, text, owner) ?? text;
}

/** What `describe` gives in each of the workflow's languages, as a row's `translated`. Empty if it has only one. */
export function inEachLanguage<T>(
  workflow: Workflow,
  describe: (say: Say, tag: string) => Partial<T>,
): { readonly translated?: Translated<T> } {
  if (languageFor(workflow, []) === undefined) return {};
  const each = [...dictionariesOf(workflow)].map(
    ([tag, dictionary]) =>
      [tag, Object.keys(dictionary).length > 0 ? describe(sayIn(workflow, tag), tag) : {}] as const,
  );
  return { translated: Object.fromEntries(each) };
}
