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

export function nodeFields(panel: PanelContext, linked: LinkedNode, memory: ControlMemory): TemplateResult {
  const { node } = linked;
  const binding = nodeBinding(panel, node, memory);
  const own = ownSections(panel, linked, binding);
 const join = joinSection(panel, linked, binding);
  return html`
    <div class="lead">${textField(binding.at('name'), { label: 'Name', placeholder: node.id })}</div>
    ${own.main}${join}${pathsSection(panel, linked, binding)}
    ${section('More', false, [
      selectField(binding.at('onError'), [[undefined, 'As set for the workflow'], ...ON_ERROR], {
        label: 'If this step fails',
      }),
      own.more,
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

