// A link carries its task in every language, since its sender does not know the recipient's.
// To keep it short, a language gives its fields' texts as a list, in the order in which the fields have them.
import { getOwn } from '../../expression/json.js';
import type { LinkContent, LinkWording } from '../../protocol/links.js';
import type { TaskDetail } from '../../protocol/tasks.js';
import { bestMatch, type Wanted } from '../../workflow/texts/languages.js';
import { translateFields } from '../../workflow/texts/sites.js';
import type { Reading } from '../wording/reading.js';

/** What differs from the original. `shown` is the task as `reading` has it. */
export function wordingOf(content: LinkContent, shown: TaskDetail, reading: Reading): LinkWording {
  const texts: string[] = [];
  translateFields([...content.fields, ...content.inputFields], (text, owner) => {
    const translation = reading.say(text, owner);
    texts.push(translation === text ? '' : translation);
    return text;
  });
  const { title, workflowName, body, holes } = shown;
  return {
    ...(title !== content.title && { title }),
    ...(workflowName !== content.workflowName && { workflowName }),
    ...(body !== content.body && { body, holes }),
    ...(texts.some(Boolean) && { texts }),
  };
}

/** Nothing if the link has only one language, or nobody is asking. */
export function languageOfLink({ translated }: LinkContent, wanted: Wanted | undefined): string | undefined {
  const offered = Object.keys(translated ?? {});
  return wanted && (bestMatch(offered, wanted) ?? offered[0]);
}

export function translateLink(content: LinkContent, wanted: Wanted | undefined): LinkContent {
  const { translated = {}, ...original } = content;
  const wording = getOwn(translated, languageOfLink(content, wanted) ?? '');
  if (!wording) return original;
  const { title = original.title, workflowName = original.workflowName, body, holes, texts = [] } = wording;
  let at = 0;
  const next = (text: string) => texts[at++] || text;
  const fields = translateFields(original.fields, next);
  const inputFields = translateFields(original.inputFields, next);
  return { ...original, title, workflowName, ...(body !== undefined && { body, holes }), fields, inputFields };
}
