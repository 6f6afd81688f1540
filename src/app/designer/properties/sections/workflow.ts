import { html, type TemplateResult } from 'lit';
import { t } from '../../../../messages/t.js';
import type { OnError, Workflow } from '../../../../workflow/format.js';
import '../../translations/languages-section.js';
import {
  type Choice,
  checkbox,
  KEPT_TEXT,
  numberField,
  parsedField,
  section,
  selectField,
  textField,
} from '../controls/basic.js';
import type { Binding } from '../binding.js';
import { retryFields } from './retry.js';

export const onErrorList = (): readonly Choice<OnError>[] => [
  ['incident', t('Wait for someone to sort it out')],
  ['fail', t('Fail the whole instance')],
];

export function workflowFields(binding: Binding<Workflow>): TemplateResult {
  const defaults = binding.at('defaults');
  const onError = defaults.at('onError');
  return html`
    <div class="stack lead">
      ${parsedField(binding.at('name'), KEPT_TEXT, { label: t('Workflow name') })}
      ${textField(binding.at('description'), { label: t('Description'), rows: 3 })}
    </div>
    ${section(t('When something goes wrong'), true, [
      selectField(
        onError.as('choice', onError.value ?? 'fail', (next) => next),
        onErrorList(),
        { label: t('If a step fails') },
      ),
      retryFields(defaults.at('retry'), t('Try failed actions again')),
    ])}
    ${section(t('Languages'), Boolean(binding.value?.translations), html`<ab-workflow-languages .workflow=${binding.value}></ab-workflow-languages>`)}
    ${section(t('More'), false, [
      checkbox(defaults.at('strictDeadlines'), {
        label: t('Close deadlines on time'),
        help: t(
          'Otherwise a deadline waits while a task is out on another device, so that answers given in time still count.',
        ),
      }),
      numberField(binding.at('version'), { label: t('Revision number'), whole: true, least: 0, most: 2 ** 31 - 1 }),
    ])}
  `;
}
