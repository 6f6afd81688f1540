// The shapes of a workflow's `language` and `translations`.
import { isObject, type Json } from '../../expression/json.js';
import { LIMITS } from '../limits.js';
import { clip } from '../report.js';
import type { Shape } from './shape.js';

/** A translation of an earlier wording, `was`. It is kept for its translator, and shown to nobody else. */
export interface Outdated {
  readonly text: string;
  readonly was: string;
}

/** By the text as the workflow has it. A key that goes on with ` ## name` is for one step, path or field. */
export type Dictionary = Readonly<Record<string, string | Outdated | null>>;

const TAG = '^[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8}){0,5}$';

export const isLanguageTag = (value: Json): boolean => typeof value === 'string' && new RegExp(TAG).test(value);

export const languageTag: Shape<string> = {
  wanted: 'languageTag',
  fits: isLanguageTag,
  json: { type: 'string', pattern: TAG, examples: ['en', 'es', 'pt-BR'] },
};

const isEntry = (value: Json) =>
  value === null ||
  typeof value === 'string' ||
  (isObject(value) && typeof value['text'] === 'string' && typeof value['was'] === 'string');

export const translations: Shape<Readonly<Record<string, Dictionary>>> = {
  wanted: 'translations',
  fits: (value) => isObject(value) && Object.values(value).every(isObject),
  checkParts(value, path, report) {
    const languages = Object.entries(value as Record<string, Record<string, Json>>);
    if (languages.length > LIMITS.translations) {
      return report.error('INVALID_TRANSLATIONS', 'translation.tooMany', { limit: LIMITS.translations });
    }
    for (const [tag, dictionary] of languages) {
      const [wrong] = Object.entries(dictionary).find(([, entry]) => !isEntry(entry)) ?? [];
      if (!isLanguageTag(tag)) {
        report.error('INVALID_TRANSLATIONS', 'shape.wrong', { member: path, found: clip(tag), wanted: 'languageTag' });
      } else if (wrong !== undefined) {
        report.error('INVALID_TRANSLATIONS', 'translation.notText', { tag, text: clip(wrong) });
      }
    }
  },
  json: {
    type: 'object',
    propertyNames: { pattern: TAG },
    additionalProperties: {
      type: 'object',
      additionalProperties: { type: ['string', 'object', 'null'], required: ['text', 'was'] },
    },
  },
};
