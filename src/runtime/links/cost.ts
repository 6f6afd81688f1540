// A link comes from anywhere, so its form is tried once before it is kept: its rules must not stall the app.
import { fillTemplate, withinSteps } from '../../expression/index.js';
import type { LinkContent } from '../../protocol/links.js';
import { checkAnswer } from '../../workflow/fields/check-answer.js';
import { atEveryDepth } from '../../workflow/fields/every-depth.js';
import { withTextsFilledIn } from '../../workflow/fields/live-text.js';
import { isOffered } from '../../workflow/fields/picker.js';
import { translateLink } from './languages.js';
import { LINK_LIMITS } from './limits.js';

/** Works out all that the blank form shows: its rules, its pickers' rows, and its texts in each language. */
function drawBlank(content: LinkContent): void {
  const scope = { today: '2000-01-01', ...content.scope };
  const roots = { ...scope, form: checkAnswer(content.fields, {}, scope).values };
  for (const { rows, rowIf } of atEveryDepth(content.fields)) {
    for (const row of rows ?? []) isOffered(row, rowIf, roots);
  }
  const translations = Object.keys(content.translated ?? {}).map((tag) => translateLink(content, [tag]));
  for (const field of [content, ...translations].flatMap(({ fields }) => atEveryDepth(fields))) {
    withTextsFilledIn(field, roots);
    fillTemplate(field.body, roots);
  }
}

export function isTooCostly(content: LinkContent): boolean {
  return withinSteps(LINK_LIMITS.steps, () => drawBlank(content)).exceeded;
}
