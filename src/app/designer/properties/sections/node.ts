import { html, nothing, type TemplateResult } from 'lit';
import { answersOf } from '../../../../workflow/answers.js';
import type { CommonConfig, GatewayKind, WorkflowNode } from '../../../../workflow/format.js';
import type { LinkedNode } from '../../../diagram/links.js';
import { mapNodes } from '../../edits/members.js';
import { type Choice, checkbox, section, selectField, textField } from '../controls/basic.js';
import { durationField } from '../controls/duration.js';
import type { PanelContext } from '../context.js';
import { formBuilder, formPreview } from '../form-builder/form-builder.js';
import { knownOnEntering } from '../vocabulary/vocabulary.js';
import { type ControlMemory, Binding } from '../binding.js';
import { actionSections } from './action.js';
import { eventSections } from './event.js';
import { joinSection } from './join.js';
import { pathsSection, timeLimitFields } from './paths.js';
import { taskSections } from './task.js';
import { ON_ERROR } from './workflow.js';

const PRESETS: readonly Choice<GatewayKind>[] = [
  [undefined, 'None'],
  ['parallel', 'Parallel: take all, wait for all'],
  ['inclusive', 'Inclusive: all that apply'],
  ['exclusive', 'Exclusive: one path'],
];

const RESULTS: readonly Choice<boolean>[] = [
  [undefined, 'Neither good nor bad'],
  [true, 'A good result'],
  [false, 'A bad result'],
];

export function nodeBinding(panel: PanelContext, node: WorkflowNode, memory: ControlMemory): Binding<WorkflowNode> {
  return new Binding(node, 'node', memory, (next, change) =>
    panel.edit(
      mapNodes(panel.workflow, (other) => (other === node && next ? next : other)),
      change,
    ),
  );
}

/** The node's `config` under the type that the caller has narrowed it to. */
export function configOf<T extends CommonConfig>(
  binding: Binding<WorkflowNode>,
  config: T | null | undefined,
): Binding<T> {
  return binding.at('config').as<T>('of', config, (next) => next);
}

export function nodeFields(panel: PanelContext, linked: LinkedNode, memory: ControlMemory): TemplateResult {
  const { node } = linked;
  const binding = nodeBinding(panel, node, memory);
  const join = joinSection(panel, linked, binding);
  return html`
    <div class="lead">${textField(binding.at('name'), { label: 'Name', placeholder: node.id })}</div>
    ${ownSections(panel, linked, binding)}${join}${pathsSection(panel, linked, binding)}
    ${section('More', false, [
      selectField(binding.at('onError'), [[undefined, 'As set for the workflow'], ...ON_ERROR], {
        label: 'If this step fails',
      }),
      node.type === 'gateway'
        ? selectField(configOf(binding, node.config).at('kind'), PRESETS, {
            label: 'Preset',
            help: 'Applies where nothing is chosen above.',
          })
        : nothing,
      node.config?.keepAnswer || (panel.links.loops.size > 0 && node.type !== 'start' && answersOf(node).length > 0)
        ? checkbox(binding.at('config').at('keepAnswer'), {
            label: 'Keep its answers when a later round skips it',
            help: 'For redoing only what failed. Otherwise a skipped step has no answers in that round.',
          })
        : nothing,
      checkbox(binding.at('config').at('confirmedOnly'), {
        label: 'Only once confirmed',
        help: 'On another device, this step waits until the home device has taken the answers before it.',
      }),
    ])}
  `;
}

function ownSections(panel: PanelContext, linked: LinkedNode, binding: Binding<WorkflowNode>): unknown {
  const { node } = linked;
  const known = knownOnEntering(panel.links, node);
  switch (node.type) {
    case 'human-task':
      return taskSections(panel, linked, configOf(binding, node.config), known);
    case 'action':
      return actionSections(panel, linked, configOf(binding, node.config), known);
    case 'receive-event':
      return eventSections(panel, linked, configOf(binding, node.config), known);
    case 'start': {
      const inputs = configOf(binding, node.config).at('inputs');
      return html`${section('Form to start with', true, formBuilder(panel, node.id, inputs, known))}${formPreview(inputs.value)}`;
    }
    case 'wait': {
      const config = configOf(binding, node.config);
      return html`
        <div class="lead">${durationField(config.at('duration'), { label: 'Wait for', required: true })}</div>
        ${section('Time limit', Boolean(node.config?.timeout), timeLimitFields(panel, linked, config))}
      `;
    }
    case 'end': {
      const help = 'Otherwise the instance goes on until every path has ended.';
      const config = configOf(binding, node.config);
      return html`<div class="stack lead">
        ${selectField(config.at('good'), RESULTS, { label: 'Ending here is' })}
        ${checkbox(config.at('terminate'), { label: 'Stop all other work', help })}
      </div>`;
    }
    case 'gateway':
      return linked.incoming.length > 1 || linked.outgoing.length > 1
        ? nothing
        : html`<p class="help lead">Lead several paths out of it to split, or into it to join.</p>`;
  }
}
