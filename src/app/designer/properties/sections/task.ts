import { html, nothing, type TemplateResult } from 'lit';
import { t } from '../../../../messages/t.js';
import type { TaskConfig } from '../../../../workflow/format.js';
import { nameOf } from '../../../../workflow/reading.js';
import type { LinkedNode } from '../../../diagram/links.js';
import { plainText, plainTitle } from '../answers/shown-labels.js';
import type { Binding } from '../binding.js';
import type { PanelContext } from '../context.js';
import { checkbox, KEPT_TEXT, parsedField, section } from '../controls/basic.js';
import { expressionField } from '../controls/expression.js';
import { inputRows } from '../controls/pairs.js';
import { group } from '../controls/rows.js';
import { computedField } from '../controls/value.js';
import { formBuilder, formPreview } from '../form-builder/form-builder.js';
import type { Vocabulary } from '../vocabulary/vocabulary.js';
import { audienceFields, urgencyFields } from './audience.js';
import { hasLimit, timeLimitFields } from './paths.js';

/** A title or a text without the tests that the designer adds to show labels. */
function asWritten(binding: Binding<string>, plain: (text: string) => string): Binding<string> {
  const { value } = binding;
  return binding.as('written', typeof value === 'string' ? plain(value) : value, (text) => text);
}

export function taskSections(
  panel: PanelContext,
  linked: LinkedNode,
  config: Binding<TaskConfig>,
  known: Vocabulary,
): TemplateResult {
  const { assignee, candidateGroups, distinctFrom, due, inputs, outputs, hideEarlierAnswers } = config.value ?? {};
  const help = config.value?.body
    ? t('The formatted instructions further down are shown in place of these.')
    : undefined;
  const offers = known.answers.map(({ label, path }) => ({ name: label, value: path }));
  return html`
    <div class="lead">${parsedField(config.at('description'), KEPT_TEXT, { label: t('Instructions'), help, rows: 2 })}</div>
    ${section(t('Form'), true, formBuilder(panel, linked.node.id, config.at('outputs'), known))}
    ${formPreview(outputs ?? undefined)}
    ${section(t('Who does it'), Boolean(assignee ?? config.value?.assigneeFrom ?? candidateGroups ?? distinctFrom), audienceFields(panel, linked.node, config, known))}
    ${section(t('What the person sees'), false, [
      computedField(asWritten(config.at('title'), plainTitle), known, {
        label: t('Title in the inbox'),
        placeholder: nameOf(linked.node),
      }),
      checkbox(config.at('hideEarlierAnswers'), {
        label: t('Hide the earlier answers'),
        help: t('Otherwise the task shows what was answered on the way to it.'),
      }),
      hideEarlierAnswers || Object.keys(inputs ?? {}).length > 0
        ? group(
            t('Values to show'),
            undefined,
            inputRows(panel, config.at('inputs'), known, {
              noun: t('answer ## follows “Add” and “Remove”'),
              naming: t('Caption'),
              offers,
            }),
          )
        : nothing,
      expressionField(asWritten(config.at('body'), plainText), {
        label: t('Formatted instructions'),
        help: t('Markdown, shown in place of the plain instructions.'),
        known,
        template: true,
        tall: true,
      }),
    ])}
    ${section(t('Time and priority'), Boolean(due) || hasLimit(config), [urgencyFields(config, known), timeLimitFields(panel, linked, config)])}
  `;
}
