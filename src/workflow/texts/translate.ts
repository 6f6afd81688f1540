import { templateHoles } from '../../expression/index.js';
import { readTemplate } from '../../expression/template.js';
import type { Workflow } from '../format.js';
import { oncePer } from '../once.js';
import { dictionariesOf, languageFor, sayIn } from './dictionary.js';
import type { Wanted } from './languages.js';
import { replaceTexts, type TextSite, textsOf } from './sites.js';

const translationsOf = oncePer<Workflow, Map<string, Workflow>>(() => new Map());

/**
 * The workflow as a person reads it. It has another hash, so it is for showing and never for storing.
 * Its `language` is the one shown, and its `translations` keep only that, for the captions of a task's values.
 */
export function translateWorkflow(workflow: Workflow, wanted: Wanted | undefined): Workflow {
  const tag = languageFor(workflow, wanted);
  if (tag === undefined) return workflow;
  const known = translationsOf(workflow).get(tag);
  if (known) return known;
  const say = sayIn(workflow, tag);
  const translate = (each: Workflow): Workflow => ({
    ...replaceTexts(each, ({ text, owner }) => say(text, owner)),
    language: tag,
    translations: undefined,
  });
  const shown = {
    ...translate(workflow),
    translations: { [tag]: dictionariesOf(workflow).get(tag) ?? {} },
    workflows: workflow.workflows?.map(translate),
  };
  translationsOf(workflow).set(tag, shown);
  return shown;
}

/** The expressions in a text. */
export function expressionsIn({ text, syntax }: Pick<TextSite, 'text' | 'syntax'>): string[] {
  return syntax === 'plain' ? [] : syntax === 'template' ? templateHoles(text) : [text];
}

const LETTER = /\p{L}/u;
const QUOTED = /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"/gs;

function hasWords(site: TextSite): boolean {
  const parts = site.syntax === 'template' ? readTemplate(site.text) : undefined;
  const written =
    parts?.flatMap((part) => ('text' in part ? part.text : [])) ?? (site.syntax === 'expression' ? [] : [site.text]);
  const quoted = expressionsIn(site).flatMap((source) => source.match(QUOTED) ?? []);
  return [...written, ...quoted].some((words) => LETTER.test(words));
}

/** The texts that need a translation: not "%", a title that is only an answer, or a key that a program gives. */
export const textsToTranslate = oncePer((workflow: Workflow): readonly TextSite[] =>
  textsOf(workflow).filter(
    (site) => hasWords(site) && !(site.node?.type === 'action' && site.text === site.field?.name),
  ),
);
