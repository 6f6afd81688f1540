// What can be wrong with a workflow's translations.
import { languageName } from '../../language-name.js';
import type { Message, Say } from '../../message.js';
import { t } from '../../t.js';
import type { About } from './parts.js';

type OfText = About & { tag: string; text: string };

const named = ({ tag, text }: OfText) => ({ language: languageName(tag), text });

export const translations = {
  'translation.tooMany': (p: About & { limit: number }) =>
    t('The workflow has more than {limit} translations. Remove those that nobody reads.', { limit: p.limit }),
  'translation.notText': (p: OfText) => t('{language}: the translation of “{text}” must be text in quotes.', named(p)),
  'translation.unfinishedHole': (p: OfText) =>
    t(
      '{language}: in the translation of “{text}”, a value is empty or not closed. Copy it from the original.',
      named(p),
    ),
  'translation.syntax': (p: OfText & { cause: Message }, say: Say) =>
    t('{language}: the translation of “{text}” has a mistake. {cause}', { ...named(p), cause: say(p.cause) }),
  'translation.otherValue': (p: OfText & { value: string }) =>
    t(
      '{language}: the translation of “{text}” shows {value}, and the original does not. Keep the values as the original has them.',
      {
        ...named(p),
        value: p.value,
      },
    ),
  'translation.lacksValue': (p: OfText & { value: string }) =>
    t('{language}: the translation of “{text}” leaves out {value}. Copy it from the original.', {
      ...named(p),
      value: p.value,
    }),
  'translation.missing': (p: OfText & { count: number }) =>
    t(
      '{language}: {count, plural, one {“{text}” is not translated, or is out of date. People see the original.} other {# texts are not translated, or are out of date, such as “{text}”. People see the originals.}}',
      {
        ...named(p),
        count: p.count,
      },
    ),
  'translation.unused': (p: OfText & { count: number }) =>
    t(
      '{language}: {count, plural, one {“{text}” is translated, but is not in the workflow. Correct or remove it.} other {# texts are translated, but are not in the workflow, such as “{text}”. Correct or remove them.}}',
      {
        ...named(p),
        count: p.count,
      },
    ),
  'translation.inLanguage': (p: About & { tag: string; cause: Message }, say: Say) =>
    t('{language}: {cause}', { language: languageName(p.tag), cause: say(p.cause) }),
};
