import { html, type TemplateResult } from 'lit';
import type { OnError, Workflow } from '../../../../workflow/format.js';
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

export const ON_ERROR: readonly Choice<OnError>[] = [
  ['incident', 'Wait for someone to sort it out'],
  ['fail', 'Fail the whole instance'],
];

export function workflowFields(binding: Binding<Workflow>): TemplateResult {
  const defaults = binding.at('defaults');
  const onError = defaults.at('onError');
  return html`
    <div class="stack lead">
      ${parsedField(binding.at('name'), KEPT_TEXT, { label: 'Workflow name' })}
      ${textField(binding.at('description'), { label: 'Description', rows: 3 })}
    </div>
    ${section('When something goes wrong', true, [
      selectField(
        onError.as('choice', onError.value ?? 'fail', (next) => next),
        ON_ERROR,
        { label: 'If a step fails' },
      ),
      retryFields(defaults.at('retry'), 'Try failed actions again'),
    ])}
    ${section('More', false, [
      checkbox(defaults.at('strictDeadlines'), {
        label: 'Close deadlines on time',
        help: 'Otherwise a deadline waits while a task is out on another device, so that answers given in time still count.',
      }),
      numberField(binding.at('version'), { label: 'Revision number', whole: true, least: 0, most: 2 ** 31 - 1 }),
    ])}
  `;
}
