import { html, nothing, type TemplateResult } from 'lit';
import type { EndConfig, WorkflowNode } from '../../../../workflow/format.js';
import { nameOf } from '../../../../workflow/reading.js';
import { groupsAround } from '../../../diagram/levels.js';
import { Binding } from '../binding.js';
import type { PanelContext } from '../context.js';
import { checkbox, type Choice, FILLED, parsedField, selectField } from '../controls/basic.js';

const RESULTS: readonly Choice<boolean>[] = [
  [undefined, 'Neither good nor bad'],
  [true, 'A good result'],
  [false, 'A bad result'],
];

function errorFields(node: WorkflowNode, config: Binding<EndConfig>, help: string): unknown {
  const error = config.at('error');
  const raises = error.as('on', error.value !== undefined, (on) => (on ? nameOf(node) : undefined));
  return [
    checkbox(raises, { label: 'Raise an error', help }),
    raises.value ? parsedField(error, FILLED, { label: 'Name of the error' }) : nothing,
  ];
}

export function endFields({ workflow }: PanelContext, node: WorkflowNode, config: Binding<EndConfig>): TemplateResult {
  const group = groupsAround(workflow)[0]?.group;
  if (group) {
    const name = `“${nameOf(group)}”`;
    return html`<div class="stack lead">
      ${config.value?.error ? nothing : html`<p class="help">This ends only a path of ${name}. The workflow goes on after the group.</p>`}
      ${config.value?.error ? nothing : checkbox(config.at('terminate'), { label: 'Stop all other work in the group', help: 'Otherwise the group goes on until every path has ended.' })}
      ${errorFields(node, config, `That closes ${name}, and takes the path for this error under its “Can be interrupted by”.`)}
    </div>`;
  }
  return html`<div class="stack lead">
    ${selectField(config.at('good'), RESULTS, { label: 'Ending here is' })}
    ${checkbox(config.at('terminate'), { label: 'Stop all other work', help: 'Otherwise the instance goes on until every path has ended.' })}
    ${errorFields(node, config, 'For a workflow that others use: the step that uses it can be interrupted by this error.')}
  </div>`;
}
