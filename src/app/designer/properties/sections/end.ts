import { html, nothing, type TemplateResult } from 'lit';
import { t } from '../../../../messages/t.js';
import type { EndConfig, WorkflowNode } from '../../../../workflow/format.js';
import { nameOf } from '../../../../workflow/reading.js';
import { groupsAround } from '../../../diagram/levels.js';
import { Binding } from '../binding.js';
import type { PanelContext } from '../context.js';
import { checkbox, type Choice, FILLED, parsedField, selectField } from '../controls/basic.js';

const results = (): readonly Choice<boolean>[] => [
  [undefined, t('Neither good nor bad')],
  [true, t('A good result')],
  [false, t('A bad result')],
];

function errorFields(node: WorkflowNode, config: Binding<EndConfig>, help: string): unknown {
  const error = config.at('error');
  const raises = error.as('on', error.value !== undefined, (on) => (on ? nameOf(node) : undefined));
  return [
    checkbox(raises, { label: t('Raise an error'), help }),
    raises.value ? parsedField(error, FILLED, { label: t('Name of the error') }) : nothing,
  ];
}

export function endFields({ workflow }: PanelContext, node: WorkflowNode, config: Binding<EndConfig>): TemplateResult {
  const group = groupsAround(workflow)[0]?.group;
  if (group) {
    const name = `“${nameOf(group)}”`;
    return html`<div class="stack lead">
      ${config.value?.error ? nothing : html`<p class="help">${t('This ends only a path of {name}. The workflow goes on after the group.', { name })}</p>`}
      ${config.value?.error ? nothing : checkbox(config.at('terminate'), { label: t('Stop all other work in the group'), help: t('Otherwise the group goes on until every path has ended.') })}
      ${errorFields(node, config, t('That closes {name}, and takes the path for this error under its “Can be interrupted by”.', { name }))}
    </div>`;
  }
  return html`<div class="stack lead">
    ${selectField(config.at('good'), results(), { label: t('Ending here is') })}
    ${checkbox(config.at('terminate'), { label: t('Stop all other work'), help: t('Otherwise the instance goes on until every path has ended.') })}
    ${errorFields(node, config, t('For a workflow that others use: the step that uses it can be interrupted by this error.'))}
  </div>`;
}
